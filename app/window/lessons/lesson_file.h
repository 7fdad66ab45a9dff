#pragma once

#include "lessons/lesson.h"
#include "support/file_stamp.h"

namespace aglens::window {

/// A teacher's lesson on disk, with its images and its recording.
class LessonFile {
 public:
  explicit LessonFile(std::string path) : path_(std::move(path)) {}

  /// Throws InputError.
  lessons::Lesson read();
  /// Since it was last read.
  [[nodiscard]] bool hasChanged() const;

 private:
  std::string path_;
  std::vector<std::pair<std::string, support::FileStamp>> stamps_;
};

}  // namespace aglens::window
