#pragma once

#include <functional>
#include <string>

namespace aglens::views {

bool hasDot();

/// Has Graphviz lay out a graph, and gives its output in `format`, such as "svg". It waits, so call
/// it on a worker. Throws InputError, also once `cancelled` says so.
std::string runDot(const std::string& graph, const std::string& format,
                   const std::function<bool()>& cancelled);

}  // namespace aglens::views
