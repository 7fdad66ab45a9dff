#include "app/cli/page_input.h"

#include <algorithm>
#include <cstring>
#include <filesystem>

#include <fmt/core.h>

#include "app/cli/conversion_flags.h"
#include "app/usage/cli_usage.h"
#include "check/settings/settings_search.h"
#include "export/destination.h"
#include "lessons/course.h"
#include "lessons/rehearsal.h"
#include "pages/course_page.h"
#include "pages/recording_page.h"
#include "recording/reader.h"
#include "support/files.h"

namespace aglens::cli {
namespace {

constexpr std::string_view kBuiltInCourse = "builtin:course";
constexpr std::string_view kLessonSuffix = ".lesson";

bool asksForPage(const Arguments& arguments) {
  return usage::exportFormatNamed(arguments.values("--format").back()) == usage::ExportFormat::Html;
}

void requirePlainPage(const Arguments& arguments, std::string_view what) {
  const std::string& input = arguments.operands.front();
  if (!asksForPage(arguments))
    throw InputError({fmt::format("{} is exported only with --format html", what), input});
  for (const std::string_view flag : {"--function", "--stage", "--step"}) {
    if (arguments.has(flag))
      throw InputError({fmt::format("{} is exported whole, so leave out {}", what, flag), input});
  }
  if (conversionOptions(arguments) != Options())
    throw InputError({fmt::format("{} has its own options of conversion", what), input});
}

void writeWholePage(const Arguments& arguments, std::string page, Report& report) {
  page = exporting::withChecksum(std::move(page), exporting::FileSyntax::Markup);
  const exporting::Destination destination{
      arguments.values("--output").back(), arguments.operands.front(),
      arguments.has("--force") ? exporting::Replace::Anything : exporting::Replace::Exports};
  if (destination.path == "-") {
    report.out = std::move(page);
  } else if (const std::optional<Diagnostic> kept = exporting::writeExport(destination, page)) {
    report.add(*kept, "warning");
  }
}

void exportRecording(const Arguments& arguments, Report& report) {
  requirePlainPage(arguments, "a recording");
  const std::string& input = arguments.operands.front();
  const check::ProjectSettings settings = check::settingsFor(input);
  const program::RecordedRun recorded(input, check::CodeFilter{settings.select, settings.ignore});
  writeWholePage(arguments, pages::recordingPage(recorded), report);
  report.add({std::string(pages::kRecordingPageAdvice)}, "note");
}

lessons::Lesson lessonAt(const Arguments& arguments, const std::string& path) {
  exporting::refuseToReplaceInput(arguments.values("--output").back(), path);
  return lessons::checkedLesson(path, support::readFile(path));
}

void exportLesson(const Arguments& arguments, Report& report) {
  requirePlainPage(arguments, "a lesson");
  const lessons::Lesson lesson = lessonAt(arguments, arguments.operands.front());
  writeWholePage(arguments, pages::coursePage({&lesson, 1}, lesson.title), report);
}

void exportLessonsInFolder(const Arguments& arguments, Report& report) {
  requirePlainPage(arguments, "a course");
  const std::string& folder = arguments.operands.front();
  std::vector<std::string> paths;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == kLessonSuffix) paths.push_back(entry.path());
  }
  if (error) throw InputError({"cannot read the folder: " + error.message(), folder});
  if (paths.empty())
    throw InputError({"a folder is exported as a course, but this has no .lesson file", folder});
  // Lesson 2 comes before lesson 10.
  std::ranges::sort(paths, [](const std::string& first, const std::string& second) {
    return strverscmp(first.c_str(), second.c_str()) < 0;
  });
  std::vector<lessons::Lesson> course;
  course.reserve(paths.size());
  for (const std::string& path : paths) course.push_back(lessonAt(arguments, path));
  const std::string title = std::filesystem::canonical(folder, error).filename();
  writeWholePage(arguments, pages::coursePage(course, title), report);
}

void exportBuiltInCourse(const Arguments& arguments, Report& report) {
  requirePlainPage(arguments, "a course");
  writeWholePage(
      arguments,
      pages::coursePage(lessons::builtInLessons(), std::string(pages::kBuiltInCourseTitle)),
      report);
}

}  // namespace

bool exportPageOfInput(const Arguments& arguments, Report& report) {
  const std::string& input = arguments.operands.front();
  if (input == "-") return false;
  if (std::error_code ignored; std::filesystem::is_directory(input, ignored)) {
    if (!asksForPage(arguments)) return false;
    exportLessonsInFolder(arguments, report);
  } else if (input == kBuiltInCourse) {
    exportBuiltInCourse(arguments, report);
  } else if (input.ends_with(kLessonSuffix)) {
    exportLesson(arguments, report);
  } else if (input.ends_with(recording::kSuffix) || recording::isRecording(input)) {
    exportRecording(arguments, report);
  } else {
    return false;
  }
  return true;
}

}  // namespace aglens::cli
