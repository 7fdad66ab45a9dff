#pragma once

#include <optional>

#include "pages/held_code.h"

namespace aglens::pages {

/// The boxes and edges of a trace that has a graph, for resources/page/graph_view.js, which lays
/// them out itself. It marks how they differ from those of `against`, and holds their lines.
Json graphData(const recording::Recording& run, size_t trace, std::optional<size_t> against,
               HeldCode& held);

}  // namespace aglens::pages
