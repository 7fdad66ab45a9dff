#pragma once

#include "app/window/run/run_pane.h"
#include "app/window/shell/commands.h"

namespace aglens::window {

void bindRunCommands(Commands& commands, RunPane& pane, Settings& settings,
                     const QString& recordingPath);

}  // namespace aglens::window
