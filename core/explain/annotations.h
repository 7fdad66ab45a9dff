#pragma once

#include "explain/stage_facts.h"

namespace aglens {

/// All that is known of one node at a position, for the inspector.
std::vector<Annotation> annotationsAt(Recording& recording, FactsCache& cache, Position position,
                                      const Node* node);

}  // namespace aglens
