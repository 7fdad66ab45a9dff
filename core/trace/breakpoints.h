#pragma once

#include <set>
#include <string>

#include "text/line_table.h"
#include "trace/navigation.h"

namespace aglens {

struct Breakpoints {
  using Names = std::set<std::string, std::less<>>;

  /// Lines of the user's file, from 1.
  std::set<int> lines;
  Names stages;
  Names rules;
  Names variables;

  /// Whether a step is on one of the lines, applies one of the rules or concerns a variable.
  [[nodiscard]] bool hit(const Trace& trace, const LineTable& source, int step) const;
  /// The next stop with a breakpoint, or else the end of the trace in that direction.
  [[nodiscard]] Stop continueFrom(const Trace& trace, const LineTable& source, Stop stop,
                                  Direction direction) const;
  bool operator==(const Breakpoints&) const = default;
};

}  // namespace aglens
