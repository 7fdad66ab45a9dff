#pragma once

#include "lessons/attachments.h"
#include "lessons/lesson.h"

namespace aglens::lessons {

/// Goes through a lesson as a learner would: follows each link, makes each edit and answers each
/// question. Gives it all as plain text, with the answers. It runs none of the lesson's code.
/// Throws LessonError, with all that does not work.
std::string rehearse(const Lesson& lesson);

/// Reads a lesson and rehearses it. Throws LessonError, with the mistakes of both. Its
/// attachments are by default the files beside it.
Lesson checkedLesson(const std::string& path, std::string bytes,
                     const AttachmentReader& attachments = {});

}  // namespace aglens::lessons
