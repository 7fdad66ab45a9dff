#include "run/block_recorder.h"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "recording/block.h"
#include "recording/reader.h"
#include "run/harness.h"
#include "run/recording_file.h"
#include "support/files.h"
#include "text/json_line.h"

namespace aglens::run {

BlockRecorder::BlockRecorder(const RecordRequest& request, std::string_view pythonVersion)
    : output_(request.output), detail_(request.detail) {
  if (output_.empty() || request.command.empty())
    throw InputError({"name the recording and the program that is running"});
  requireSavable();
  std::error_code ignored;
  support::writeFileAtomically(
      events_.path(),
      headerLine(request, std::filesystem::current_path(ignored), request.python, pythonVersion));
}

std::string BlockRecorder::instructions() const {
  return text::jsonLine({{"bootstrap", harnessBootstrapText()},
                         {"modules", harnessText()},
                         {"detail", detailAsJson(detail_)},
                         {"events", events_.path()}});
}

recording::Recording BlockRecorder::save() const {
  std::string text = support::readFile(events_.path(), support::kMaxNotebookBytes);
  text.resize(text.rfind('\n') + 1);
  recording::Recording run = recording::parseRecording(output_, text);
  if (recording::blockOf(run) == nullptr)
    throw InputError({"the recorder did not start, so nothing is saved", output_});
  requireSavable();
  support::writeFileAtomically(output_, text);
  return run;
}

void BlockRecorder::requireSavable() const {
  requireReplaceable(output_);
  lockRecording(output_);
  const std::filesystem::path path = std::filesystem::absolute(output_);
  std::error_code ignored;
  const bool exists = std::filesystem::exists(path, ignored);
  if (access((exists ? path : path.parent_path() / "").c_str(), W_OK) != 0)
    throw InputError({"cannot write: " + std::generic_category().message(errno), output_});
}

}  // namespace aglens::run
