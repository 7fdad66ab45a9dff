#include "graph/traces.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "recording/trace_search.h"
#include "text/words.h"

namespace aglens::graph {

std::string whyNoGraph(const recording::Recording& run, size_t trace) {
  const size_t number = numberOfTrace(run, trace);
  if (run.traces[trace].state == recording::Trace::State::Unfinished)
    return "The program ended during this trace, so its graph was not recorded.";
  if (std::cmp_greater(number, run.detail.traces)) {
    return fmt::format(
        "The recording has the graphs of each function's first {}, and this is trace {}. To keep "
        "it, record again with --detail-traces {}.",
        text::counted(run.detail.traces, "trace"), number, number);
  }
  if (std::ranges::none_of(run.traces, [](const auto& each) { return each.graph != nullptr; }))
    return "This recording has no graphs. If an earlier aglens made it, record the program again.";
  return "The graph of this trace could not be recorded.";
}

}  // namespace aglens::graph
