#pragma once

#include "recording/recording.h"

namespace aglens::graph {

/// Whole sentences, for a trace that has no graph.
std::string whyNoGraph(const recording::Recording& run, size_t trace);

}  // namespace aglens::graph
