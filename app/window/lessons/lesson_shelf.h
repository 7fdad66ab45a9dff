#pragma once

#include "app/window/shell/settings.h"
#include "lessons/course.h"

namespace aglens::window {

using lessons::builtInLessons;

/// Whether the learner has ever gone through it, with all its questions and edits.
bool isFinished(const Settings& settings, const lessons::Lesson& lesson);
void markFinished(Settings& settings, const lessons::Lesson& lesson);

}  // namespace aglens::window
