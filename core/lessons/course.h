#pragma once

#include "lessons/lesson.h"

namespace aglens::lessons {

/// The lessons of resources/lessons, in the order of their file names, which are their paths.
const std::vector<Lesson>& builtInLessons();
/// The built-in lesson that comes after this one, or null.
const Lesson* lessonAfter(const Lesson& lesson);

}  // namespace aglens::lessons
