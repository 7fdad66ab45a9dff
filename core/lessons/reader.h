#pragma once

#include "lessons/lesson.h"

namespace aglens::lessons {

/// Reads a lesson's file, without converting its example: see `rehearse` for that.
/// Throws InputError, with the line.
Lesson readLesson(std::string path, std::string bytes);

}  // namespace aglens::lessons
