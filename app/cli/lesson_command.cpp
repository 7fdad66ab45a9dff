#include <fmt/core.h>

#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "lessons/authoring.h"
#include "lessons/reader.h"
#include "lessons/rehearsal.h"
#include "run/recording_file.h"
#include "support/files.h"
#include "text/diagnostic.h"

namespace aglens::cli {
namespace {

/// Other mistakes are left for the check that follows, since they may need the recording.
void recordLesson(const std::string& path, const std::string& bytes, const std::string& python) {
  lessons::Mistakes ignored(path);
  const lessons::Lesson lesson =
      lessons::readLesson(path, bytes, lessons::attachmentsBeside(path), ignored);
  if (lesson.recordingName.empty() || lesson.example.empty() || lesson.isOps) return;
  std::string output;
  try {
    output = lessons::attachmentPath(path, lesson.recordingName);
  } catch (const InputError&) {
    return;
  }
  run::requireReplaceable(output);
  support::writeFileAtomically(output, lessons::recordExample(lesson, python));
  printError(fmt::format("aglens: recorded {}\n", output));
}

}  // namespace

Status runLesson(const Arguments& arguments) {
  const std::string python = arguments.value("--python").value_or("");
  Status status = Status::Success;
  std::vector<lessons::Lesson> sound;
  for (const std::string& path : arguments.operands) {
    try {
      const std::string bytes = support::readFile(path);
      if (arguments.has("--record")) recordLesson(path, bytes, python);
      sound.push_back(lessons::checkedLesson(path, bytes));
      printOutput((sound.size() > 1 ? "\n" : "") + lessons::rehearse(sound.back()));
    } catch (const InputError& error) {
      printError(fmt::format("{}\n", error.what()));
      status = Status::BadInput;
    }
  }
  if (!arguments.has("--run") || sound.empty()) return status;
  try {
    lessons::checkCalls(sound, python);
  } catch (const lessons::LessonError& error) {
    printError(fmt::format("{}\n", error.what()));
    status = std::max(status, Status::Negative);
  }
  return status;
}

}  // namespace aglens::cli
