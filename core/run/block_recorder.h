#pragma once

#include <string>
#include <string_view>

#include "run/recorder.h"
#include "support/temporary_file.h"

namespace aglens::run {

/// Our part in `with aglens.record(path):`, where a program that is already running loads the
/// recorder itself. The events go to a temporary file until the block ends.
class BlockRecorder {
 public:
  /// The request's command and interpreter only describe the program. Throws InputError if the
  /// recording could not be saved.
  BlockRecorder(const RecordRequest& request, std::string_view pythonVersion);

  /// One line of JSON: the recorder's code, its settings, and the file for its events.
  [[nodiscard]] std::string instructions() const;
  /// Replaces the recording whole, even if the program died in the block. Throws InputError.
  [[nodiscard]] recording::Recording save() const;

 private:
  void requireSavable() const;

  std::string output_;
  recording::Detail detail_;
  support::TemporaryFile events_;
};

}  // namespace aglens::run
