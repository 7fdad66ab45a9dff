#include "lessons/course.h"

#include <algorithm>
#include <map>

#include "lessons/reader.h"

namespace aglens {

/// Each file by its name. The build writes this function.
std::map<std::string, std::string_view> courseFiles();

}  // namespace aglens

namespace aglens::lessons {
namespace {

std::vector<Lesson> readBuiltInLessons() {
  const std::map<std::string, std::string_view> files = courseFiles();
  const AttachmentReader attachments = [&](const std::string& name) {
    if (!files.contains(name)) throw InputError({"there is no file '" + name + "'"});
    return std::string(files.at(name));
  };
  std::vector<Lesson> all;
  for (const auto& [name, bytes] : files) {
    if (!name.ends_with(".lesson")) continue;
    // The tests find any mistake. A program that is to record them again must still start.
    Mistakes mistakes(name);
    all.push_back(readLesson(name, std::string(bytes), attachments, mistakes));
    all.back().isBuiltIn = true;
  }
  return all;
}

}  // namespace

const std::vector<Lesson>& builtInLessons() {
  static const std::vector<Lesson> kLessons = readBuiltInLessons();
  return kLessons;
}

const Lesson* lessonAfter(const Lesson& lesson) {
  const auto& all = builtInLessons();
  const auto found = std::ranges::find(all, lesson.path, &Lesson::path);
  return lesson.isBuiltIn && all.end() - found > 1 ? &found[1] : nullptr;
}

}  // namespace aglens::lessons
