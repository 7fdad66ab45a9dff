#pragma once

#include "app/window/shell/commands.h"
#include "app/window/shell/workspace.h"

namespace aglens::window {

class ReplayCursor;

void bindEditCommands(Commands& commands, Document& document, Workspace& workspace,
                      Messages& messages);
void bindViewCommands(Commands& commands, Document& document, Workspace& workspace,
                      Settings& settings);
void bindHelpCommands(Commands& commands, Document& document, QWidget& frame);

void fillToolBar(QToolBar& bar, const Commands& commands, const Document& document,
                 const ReplayCursor& replay);

}  // namespace aglens::window
