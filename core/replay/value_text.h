#pragma once

#include "replay/step_index.h"

namespace aglens::replay {

/// For a cell of a table: "symbolic float32[16, 8]", "[1.0, nan], float32[2]", "list of 6".
/// While tracing, a Python value says that it is one.
std::string valueText(const Contents& contents, bool whileTracing);
/// A sentence on its least and greatest numbers and any NaN; or nothing, if it has no numbers.
std::string rangeText(const Contents& contents);
/// Whether an op that is given the value gets it as a constant.
bool isConstant(const recording::Value& value);
/// What a user would call the variable that the recorder has under that name.
std::string variableTitle(const std::string& name);

/// A tensor's numbers in rows. All axes but the last count along the rows.
struct NumberTable {
  std::vector<std::string> rowTitles;
  size_t columns = 0;
  /// Whether the tensor has more than these.
  bool isCorner = false;
};

NumberTable tableOf(const Contents& contents);

}  // namespace aglens::replay
