#pragma once

#include "lessons/lesson.h"

namespace aglens::lessons {

/// Goes through a lesson as a learner would: follows each link, makes each edit and answers each
/// question. Gives it all as plain text, with the answers. It runs none of the lesson's code.
/// Throws InputError, with the line of the lesson's file, at the first thing that does not work.
std::string rehearse(const Lesson& lesson);

}  // namespace aglens::lessons
