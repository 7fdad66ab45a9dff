#pragma once

#include "graph/boxes.h"

namespace aglens::graph {

enum class Noise : uint8_t { Folded, Shown };

/// Groups the ops by the user's calls, loops and statements, and below those by name scope. The
/// trace must have a graph. It needs a deep stack.
Boxes groupOps(const recording::Recording& run, size_t trace, Noise noise = Noise::Folded);

}  // namespace aglens::graph
