#include "app/window/lessons/lesson_file.h"

#include <algorithm>

#include "lessons/rehearsal.h"
#include "support/files.h"

namespace aglens::window {

lessons::Lesson LessonFile::read() {
  // Each stamp is taken first, so that a write during the reading counts as a change.
  stamps_ = {{path_, support::FileStamp::of(path_)}};
  const lessons::AttachmentReader beside = lessons::attachmentsBeside(path_);
  return lessons::checkedLesson(path_, support::readFile(path_), [&](const std::string& name) {
    const std::string path = lessons::attachmentPath(path_, name);
    stamps_.emplace_back(path, support::FileStamp::of(path));
    return beside(name);
  });
}

bool LessonFile::hasChanged() const {
  return std::ranges::any_of(
      stamps_, [](const auto& each) { return support::FileStamp::of(each.first) != each.second; });
}

}  // namespace aglens::window
