#pragma once

#include "app/window/shell/commands.h"
#include "views/code/source_editor.h"

namespace aglens::window {

class ReplayCursor;

/// The Step menu: the moves and the breakpoints.
void bindStepCommands(Commands& commands, Document& document, const SourceEditor& source,
                      ReplayCursor& replay);

/// A list of commands, one for each stage of the entry on show.
std::vector<ListItem> stageItems(const Document& document,
                                 const std::function<void(int stage)>& run);

}  // namespace aglens::window
