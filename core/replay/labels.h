#pragma once

#include "replay/replay.h"

namespace aglens::replay {

/// A few words on what a line made.
struct Label {
  enum class Kind : uint8_t { Python, Graph, Difference };

  std::string text;
  /// Plain text.
  std::string detail;
  Kind kind = Kind::Python;
};

std::vector<Label> labelsAt(const Replay& replay, size_t position);

/// For each line of a file, those of its latest run up to `position`, or else of its first.
std::map<int, std::vector<Label>> labelsOfFile(const Replay& replay, size_t file, size_t position);

}  // namespace aglens::replay
