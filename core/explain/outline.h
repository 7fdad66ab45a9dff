#pragma once

#include "explain/stage_facts.h"

namespace aglens {

/// The tree at a position, with the annotations that the pass there reads, in brief.
std::vector<OutlineRow> outlineAt(Recording& recording, FactsCache& cache, Position position);

}  // namespace aglens
