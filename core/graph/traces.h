#pragma once

#include "recording/recording.h"

namespace aglens::graph {

/// In order, so that the first is "trace 1".
std::vector<size_t> tracesOf(const recording::Recording& run, size_t function);
/// Its place among those, from 1.
size_t numberOfTrace(const recording::Recording& run, size_t trace);

/// Whole sentences, for a trace that has no graph.
std::string whyNoGraph(const recording::Recording& run, size_t trace);

}  // namespace aglens::graph
