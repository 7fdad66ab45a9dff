#pragma once

#include "lessons/attachments.h"
#include "lessons/lesson.h"
#include "lessons/mistakes.h"

namespace aglens::lessons {

/// Reads a lesson's file, with the images and the recording that it names. It does not convert the
/// example: see `checkedLesson` for that. Throws LessonError.
Lesson readLesson(const std::string& path, std::string bytes);
/// The same, but it gives what it could read, and leaves out each block that is a mistake.
Lesson readLesson(std::string path, std::string bytes, const AttachmentReader& attachments,
                  Mistakes& mistakes);

}  // namespace aglens::lessons
