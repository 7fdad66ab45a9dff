#pragma once

#include "graph/boxes.h"

namespace aglens::graph {

/// No group has more children than this, apart from a Case.
constexpr size_t kMaxChildren = 40;

/// Drops the groups that add nothing, and divides those that hold too much. `boxes` need only their
/// children; the result is numbered and counted as `Boxes` has it.
std::vector<Box> tidied(std::vector<Box> boxes);

}  // namespace aglens::graph
