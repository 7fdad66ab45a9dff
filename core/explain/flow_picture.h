#pragma once

#include "explain/stage_facts.h"

namespace aglens {

/// The flow graph at a position, with live variables. Within a stage, and at the end of
/// `control_flow`, it is the graph that the stage read.
FlowGraph flowGraphAt(Recording& recording, FactsCache& cache, Position position);

}  // namespace aglens
