#pragma once

#include "pipeline/recording.h"

namespace aglens {

/// Why passes left a node of the user's alone.
std::vector<Explanation> whyLeftAlone(Recording& recording, const Node* node);

}  // namespace aglens
