#include "recording/trace_search.h"

#include <algorithm>

#include <fmt/format.h>

#include "text/words.h"

namespace aglens::recording {
namespace {

constexpr size_t kMaxOfferedNames = 12;

using TracesByFunction = std::map<size_t, std::vector<size_t>>;

std::string nameWithLine(const Function& function) {
  return function.site ? fmt::format("{}:{}", function.name, function.site.line) : function.name;
}

std::string offerOf(const Recording& run, const TracesByFunction& functions, bool withLines) {
  std::vector<std::string> names;
  for (const auto& [index, traces] : functions) {
    const Function& function = run.functions[index];
    if (names.size() == kMaxOfferedNames) return fmt::format("{} and more", fmt::join(names, ", "));
    names.push_back(withLines ? nameWithLine(function) : function.name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

/// A whole name counts for more than the end of one.
TracesByFunction calledSo(const Recording& run, const TracesByFunction& functions,
                          const std::string& name) {
  TracesByFunction whole;
  TracesByFunction ending;
  for (const auto& entry : functions) {
    const Function& function = run.functions[entry.first];
    for (const std::string& own : {function.name, nameWithLine(function)}) {
      if (own == name) whole.insert(entry);
      if (own.ends_with('.' + name)) ending.insert(entry);
    }
  }
  return whole.empty() ? ending : whole;
}

}  // namespace

FoundTrace findTrace(const Recording& run, const std::string& name, int number) {
  TracesByFunction traced;
  TracesByFunction called;
  for (size_t index = 0; index < run.traces.size(); ++index) {
    traced[run.traces[index].function].push_back(index);
    for (const Call& call : run.traces[index].calls) {
      std::vector<size_t>& traces = called[call.function];
      if (traces.empty() || traces.back() != index) traces.push_back(index);
    }
  }
  if (traced.empty()) throw InputError({"the recording has no trace"});
  TracesByFunction found = calledSo(run, traced, name);
  if (found.empty()) found = calledSo(run, called, name);
  if (found.empty()) {
    throw InputError({fmt::format("no function '{}' ran in a trace; these were traced: {}", name,
                                  offerOf(run, traced, false))});
  }
  if (found.size() > 1) {
    throw InputError({fmt::format("'{}' could be any of {}; give one of these", name,
                                  offerOf(run, found, true))});
  }
  const auto& [function, traces] = *found.begin();
  if (number < 1 || static_cast<size_t>(number) > traces.size()) {
    throw InputError({fmt::format("'{}' has {}, so there is no trace {}", name,
                                  text::counted(traces.size(), "trace"), number)});
  }
  return {function, traces[number - 1]};
}

}  // namespace aglens::recording
