#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "recording/recording.h"

namespace aglens::run {

struct RecordRequest {
  /// What would follow `python`: a script, a notebook, or "-m" and a module; then its arguments.
  std::vector<std::string> command;
  /// See `findPython`.
  std::string python;
  /// The working folder, or empty for ours. Relative paths in the request start there.
  std::string folder;
  /// The recording, or empty for `defaultRecordingName`. Only another recording is replaced.
  std::string output;
  /// Whether to run the program again eagerly, and compare.
  bool compare = false;
  recording::Detail detail;
};

/// Hears of a recording as it is made, on the thread that makes it.
struct RecordListener {
  /// If it is unset, the program shares our input, output and terminal. Otherwise it has no input.
  std::function<void(std::string_view text, bool isError)> printed;
  /// The number of traces so far.
  std::function<void(size_t traces)> progressed;
  /// A further run for the comparison begins. Its output is dropped.
  std::function<void()> comparing;
};

struct Recorded {
  /// Absolute.
  std::string path;
  /// The program's exit status, or minus its signal.
  int status = 0;
};

/// "train.aglens", for `train.py` or `-m models.train`.
std::string defaultRecordingName(const std::vector<std::string>& command);

/// Runs the program to its end. A request to stop interrupts it as Ctrl+C does, and kills it if
/// that does not help; what was recorded stays. Throws InputError, before anything is run or
/// replaced.
Recorded recordProgram(const RecordRequest& request, const RecordListener& listener = {},
                       const std::stop_token& stop = {});

}  // namespace aglens::run
