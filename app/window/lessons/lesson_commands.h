#pragma once

#include "app/window/lessons/lesson_guide.h"
#include "app/window/shell/commands.h"
#include "app/window/shell/workspace.h"

namespace aglens::window {

void bindLessonCommands(Commands& commands, LessonGuide& guide, Files& files,
                        const Settings& settings, Workspace& workspace, QWidget& pane);
/// The dialog that lists the glossary, passes, operators and generated names.
void bindReferenceCommand(Commands& commands, Document& document, LessonGuide& guide,
                          QWidget& frame);

}  // namespace aglens::window
