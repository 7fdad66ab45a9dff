#include "run/recording_file.h"

#include <filesystem>
#include <fstream>

#include <nlohmann/json.hpp>

#include "recording/reader.h"
#include "support/files.h"
#include "text/json_line.h"

namespace aglens::run {

Json detailAsJson(const recording::Detail& detail) {
  return {{"traces", detail.traces}, {"iterations", detail.iterations}, {"steps", detail.steps}};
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
