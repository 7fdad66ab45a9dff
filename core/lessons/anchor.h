#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace aglens::lessons {

/// A location in a conversion or in the lesson's recording, named so that it survives edits of the
/// example, new passes and a new recording.
struct Anchor {
  enum class Part { Conversion, Replay, Graph, Finding };

  /// In the conversion: a stage, a rule, "start" or "end"; empty for a line alone. In the replay
  /// and the graph: the function, or empty for the lesson's subject. For a finding: its code.
  std::string name;
  /// A line of the example as the lesson has it, or 0.
  int line = 0;
  Part part = Part::Conversion;
  /// Which of the function's traces, from 1; and the one that its graph is compared with, or 0.
  int trace = 1;
  int against = 0;
  /// Which of the replay's steps on that line, from 1.
  int visit = 1;

  bool operator==(const Anchor&) const = default;
};

/// Commas count as spaces.
std::vector<std::string_view> wordsOf(std::string_view text);

/// Throws InputError, without a location.
Anchor readAnchor(std::string_view text);
/// As a lesson would write it.
std::string spell(const Anchor& anchor);

/// Fills in the words of `pattern` that are in capitals, which are NAME and LINE. False if the
/// other words differ.
bool matchAnchor(const std::vector<std::string_view>& words, std::string_view pattern,
                 Anchor& anchor);

}  // namespace aglens::lessons
