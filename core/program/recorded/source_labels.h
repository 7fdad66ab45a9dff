#pragma once

#include "program/recorded/recorded_run.h"

namespace aglens::replay {
class Replay;
}

namespace aglens::program {

/// A few words on what happened on a line of a recorded file.
struct SourceLabel {
  int line = 0;
  std::string text;
  /// Plain text.
  std::string detail;
  Severity severity = Severity::None;
  /// Whether it tells of a graph op or a tensor, and not of Python.
  bool isOfGraph = false;
};

/// What happened in a file during one trace, and outside every trace. On each line, those that
/// matter most come first. With a replay, a line tells of its run nearest to `position`.
std::vector<SourceLabel> labelsOf(const RecordedRun& recorded, size_t file,
                                  std::optional<size_t> trace,
                                  const replay::Replay* replay = nullptr, size_t position = 0);

}  // namespace aglens::program
