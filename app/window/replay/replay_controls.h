#pragma once

#include "app/window/graph/graph_pane.h"
#include "app/window/replay/replay_cursor.h"
#include "app/window/shell/commands.h"

namespace aglens::window {

/// Has the strip of stages, the timeline and the Why pane show the replay while that is active.
void showReplayInControls(ReplayCursor& cursor, OpenRecording& recording, Workspace& workspace);
/// The graph grows with the replay, and choosing an op goes to the step that made it.
void showReplayInGraph(ReplayCursor& cursor, GraphPane& graph, Workspace& workspace);
/// The commands of the Program menu that lead into the replay.
void bindReplayCommands(Commands& commands, ReplayCursor& cursor);

}  // namespace aglens::window
