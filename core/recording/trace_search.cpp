#include "recording/trace_search.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "recording/wording.h"
#include "text/near_names.h"
#include "text/words.h"

namespace aglens::recording {
namespace {

using TracesByFunction = std::map<size_t, std::vector<size_t>>;

/// From the most exact to the least.
std::vector<std::string> spellingsOf(const Recording& run, size_t index) {
  const Function& function = run.functions[index];
  const std::string own = function.name.substr(function.name.rfind('.') + 1);
  if (!function.site) return {"", "", function.name, "", own};
  const std::string site = describeSite(run, function.site);
  const std::string line = site.substr(site.find(':', site.rfind('/') + 1));
  return {site, function.name + line, function.name, own + line, own};
}

/// Throws InputError if several of the user's functions fit equally well.
std::optional<size_t> functionNamed(const Recording& run, const TracesByFunction& functions,
                                    std::string_view name) {
  // The user's functions come before a library's of the same name.
  std::map<std::pair<bool, ptrdiff_t>, std::vector<size_t>> matches;
  for (const auto& [function, traces] : functions) {
    const std::vector<std::string> spellings = spellingsOf(run, function);
    const auto found = std::ranges::find(spellings, name);
    if (found != spellings.end() && !name.empty())
      matches[{!run.functions[function].site, found - spellings.begin()}].push_back(function);
  }
  if (matches.empty()) return std::nullopt;
  const std::vector<size_t>& best = matches.begin()->second;
  if (best.size() == 1 || !run.functions[best.front()].site) return best.front();
  std::vector<std::string> sites;
  sites.reserve(best.size());
  for (const size_t function : best) sites.push_back(spellingsOf(run, function).front());
  throw InputError({fmt::format("several traced functions are named '{}'; give one of {}", name,
                                fmt::join(sites, ", "))});
}

}  // namespace

std::vector<size_t> tracesOf(const Recording& run, size_t function) {
  std::vector<size_t> traces;
  for (size_t trace = 0; trace < run.traces.size(); ++trace) {
    if (run.traces[trace].function == function) traces.push_back(trace);
  }
  return traces;
}

size_t numberOfTrace(const Recording& run, size_t trace) {
  const std::vector<size_t> traces = tracesOf(run, run.traces[trace].function);
  return std::ranges::lower_bound(traces, trace) - traces.begin() + 1;
}

FoundTrace findTrace(const Recording& run, std::string_view name, int number) {
  TracesByFunction traced;
  TracesByFunction called;
  for (size_t index = 0; index < run.traces.size(); ++index) {
    traced[run.traces[index].function].push_back(index);
    for (const Call& call : run.traces[index].calls) {
      std::vector<size_t>& traces = called[call.function];
      if (traces.empty() || traces.back() != index) traces.push_back(index);
    }
  }
  for (const TracesByFunction* functions : {&traced, &called}) {
    const std::optional<size_t> function = functionNamed(run, *functions, name);
    if (!function) continue;
    const std::vector<size_t>& traces = functions->at(*function);
    if (number >= 1 && number <= std::ssize(traces)) return {*function, traces[number - 1]};
    throw InputError(
        {fmt::format("there is no trace {}; '{}' has {}", number, run.functions[*function].name,
                     text::counted(traces.size(), "trace"))});
  }
  std::vector<std::string> known;
  known.reserve(traced.size());
  for (const auto& [function, traces] : traced) known.push_back(run.functions[function].name);
  throw InputError({text::unknownName("traced function", name, known)});
}

}  // namespace aglens::recording
