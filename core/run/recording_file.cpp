#include "run/recording_file.h"

#include <cerrno>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

#include "recording/reader.h"
#include "support/files.h"
#include "text/json_line.h"

namespace aglens::run {

Json detailAsJson(const recording::Detail& detail) {
  return {{"traces", detail.traces}, {"iterations", detail.iterations}, {"steps", detail.steps}};
}

std::string headerLine(const RecordRequest& request, const std::string& folder,
                       const std::string& python, std::string_view pythonVersion) {
  return text::jsonLine({{"format", recording::kFormatName},
                         {"version", recording::kFormatVersion},
                         {"command", request.command},
                         {"folder", folder},
                         {"python", python},
                         {"python_version", pythonVersion},
                         {"detail", detailAsJson(request.detail)}});
}

Descriptor lockRecording(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() >= 0 && flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError(
        {"another program is being recorded into this file; choose another name", path});
  return file;
}

void requireReplaceable(const std::string& path) {
  std::error_code error;
  const bool isEmpty =
      std::filesystem::is_regular_file(path, error) && std::filesystem::is_empty(path, error);
  if (std::filesystem::exists(path, error) && !isEmpty && !recording::isRecording(path)) {
    throw InputError({"this is not a recording, so it is not replaced; choose another name", path});
  }
}

void appendEvent(const std::string& path, const Json& event) {
  // A killed program may have left half a line, which counts only as long as it is the last.
  std::string text;
  std::ifstream tail(path, std::ios::binary);
  if (tail.seekg(-1, std::ios::end); tail && tail.get() != '\n') {
    text = support::readFile(path, support::kMaxNotebookBytes);
    std::error_code ignored;
    std::filesystem::resize_file(path, text.rfind('\n') + 1, ignored);
  }
  if (tail) std::ofstream(path, std::ios::app | std::ios::binary) << text::jsonLine(event);
}

void appendEagerSteps(const std::string& path, const std::vector<recording::EagerWish>& wishes,
                      const std::string& eagerPath) {
  if (wishes.empty()) return;
  const std::string eager = support::readFile(eagerPath, support::kMaxNotebookBytes);
  for (const Json& event : eagerStepEvents(recording::readRecording(path), wishes, eager))
    appendEvent(path, event);
}

}  // namespace aglens::run
