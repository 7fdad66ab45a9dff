#pragma once

#include <vector>

#include "run/results.h"

namespace aglens::run {

/// How two outcomes differ in all but their values, which only the harness can compare.
std::vector<Difference> differencesBetween(const Outcome& expected, const Outcome& found);

/// Whether both raise one type of exception, but with other messages and from other statements.
bool areRaisedApart(const Outcome& eager, const Outcome& converted);

/// The first line at which two printed texts differ, if they do in more than objects' addresses.
struct LineDifference {
  size_t number = 0;
  /// Nothing where that text has ended.
  std::optional<std::string> expected;
  std::optional<std::string> found;
};
std::optional<LineDifference> firstDifferentLine(std::string_view expected, std::string_view found);

std::string withoutAddresses(std::string_view text);

}  // namespace aglens::run
