#pragma once

#include "replay/replay.h"

// A replay for the command line.

namespace aglens::replay {

/// A line of the file of `definition`. In a notebook, it counts in the cell of that definition.
Site siteNear(const recording::Recording& run, Site definition, int line);

/// One row for each step, with what it made.
std::string stepsAsText(const Replay& replay);
/// Each of those steps in full: why, the call stack and the variables.
std::string stepsInFull(const Replay& replay, const std::vector<size_t>& positions);
Json stepsAsJson(const Replay& replay, const std::vector<size_t>& positions);

}  // namespace aglens::replay
