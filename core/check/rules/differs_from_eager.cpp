#include "check/recorded/run_inspection.h"
#include "replay/narration.h"

namespace aglens::check {
namespace {

/// From the steps of the eager run of that call, if they were recorded.
RichText firstDifferingVariable(const recording::Recording& run,
                                const recording::Comparison& found) {
  int64_t call = 0;
  for (const recording::Result& result : run.results) {
    const bool isIt =
        result.function == found.function && result.site == found.site && ++call == found.call;
    if (!isIt || !result.trace) continue;
    const replay::Replay replay(run, *result.trace);
    if (!replay.firstDifference()) return {};
    return RichText::format(" {}", {describeDifference(replay, *replay.firstDifference())});
  }
  return {};
}

void findDifferenceFromEager(const RunInspection& at) {
  const std::optional<recording::Comparison>& found = at.run.comparison;
  if (!found || found->verdict != recording::Comparison::Verdict::Differs || !found->function)
    return;
  const recording::Function& function = at.run.functions[*found->function];
  at.warn(found->site ? found->site : function.site, nullptr,
          say("Call {} of `{}` from this line is the first whose result differs from an eager "
              "run: `result{}` is {}, and eagerly {}.{}",
              {std::to_string(found->call), function.name, found->path, found->converted,
               found->eager, firstDifferingVariable(at.run, *found)}),
          say("Fix any other finding first. If there is none, `aglens-cli run` on this call looks "
              "for the line; a small difference may be rounding."));
}

}  // namespace

extern constexpr CheckRule kDiffersFromEager{
    .code = "differs-from-eager",
    .severity = Severity::Warning,
    .summary = "A call gives another result than it does eagerly.",
    .findInRun = findDifferenceFromEager};

}  // namespace aglens::check
