#include "graph/traces.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "recording/wording.h"
#include "text/near_names.h"
#include "text/words.h"

namespace aglens::graph {
namespace {

/// From the most exact to the least.
std::vector<std::string> spellingsOf(const recording::Recording& run, size_t index) {
  const recording::Function& function = run.functions[index];
  const std::string own = function.name.substr(function.name.rfind('.') + 1);
  if (!function.site) return {"", "", function.name, "", own};
  const std::string site = recording::describeSite(run, function.site);
  const std::string line = site.substr(site.find(':', site.rfind('/') + 1));
  return {site, function.name + line, function.name, own + line, own};
}

}  // namespace

size_t tracedFunctionNamed(const recording::Recording& run, std::string_view name) {
  std::set<size_t> traced;
  for (const recording::Trace& trace : run.traces) traced.insert(trace.function);
  std::vector<std::string> known;
  // The user's functions come before a library's of the same name.
  std::map<std::pair<bool, ptrdiff_t>, std::vector<size_t>> matches;
  for (const size_t function : traced) {
    known.push_back(run.functions[function].name);
    const std::vector<std::string> spellings = spellingsOf(run, function);
    const auto found = std::ranges::find(spellings, name);
    if (found != spellings.end() && !name.empty())
      matches[{!run.functions[function].site, found - spellings.begin()}].push_back(function);
  }
  if (matches.empty()) throw InputError({text::unknownName("traced function", name, known)});
  const std::vector<size_t>& best = matches.begin()->second;
  if (best.size() == 1 || !run.functions[best.front()].site) return best.front();
  std::vector<std::string> sites;
  sites.reserve(best.size());
  for (const size_t function : best) sites.push_back(spellingsOf(run, function).front());
  throw InputError({fmt::format("several traced functions are named '{}'; give one of {}", name,
                                fmt::join(sites, ", "))});
}

std::vector<size_t> tracesOf(const recording::Recording& run, size_t function) {
  std::vector<size_t> traces;
  for (size_t trace = 0; trace < run.traces.size(); ++trace) {
    if (run.traces[trace].function == function) traces.push_back(trace);
  }
  return traces;
}

size_t numberOfTrace(const recording::Recording& run, size_t trace) {
  const std::vector<size_t> traces = tracesOf(run, run.traces[trace].function);
  return std::ranges::lower_bound(traces, trace) - traces.begin() + 1;
}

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
