#pragma once

#include "graph/difference.h"
#include "graph/opening.h"

namespace aglens::graph {

/// The boxes that are on show, for Graphviz. In both formats, `difference` may be null.
std::string graphAsDot(const Boxes& boxes, const Opening& opening, const Difference* difference);

/// Every op of a trace that has a graph. docs/graph.md lists the keys.
Json graphAsJson(const recording::Recording& run, size_t trace, const Difference* difference);

}  // namespace aglens::graph
