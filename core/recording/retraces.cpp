#include "recording/retraces.h"

#include <algorithm>
#include <span>
#include <tuple>

namespace aglens::recording {
namespace {

/// How far back the closest trace is looked for, so that many traces take linear time.
constexpr size_t kMaxCandidates = 32;

std::optional<ArgumentChange::Kind> differenceOf(const Value& before, const Value& after) {
  using enum ArgumentChange::Kind;
  if (before.hasShape() && after.hasShape()) {
    if (before.dtype != after.dtype) return Dtype;
    if (before.shape != after.shape) return Shape;
    return before.serial != after.serial ? std::optional(Object) : std::nullopt;
  }
  if (before.isScalar() && after.isScalar())
    return before.text != after.text ? std::optional(Value) : std::nullopt;
  // No container is involved, and the remedy is that for any other Python value.
  if (before.hasShape() && after.isScalar() && !after.is(ValueKind::None)) return Value;
  if (before.kind != after.kind || before.size != after.size) return Structure;
  if (before.text != after.text || before.shape != after.shape) return Shape;
  return before.serial != after.serial ? std::optional(Object) : std::nullopt;
}

std::vector<ArgumentChange> changesBetween(const Trace& earlier, const Trace& later) {
  std::vector<ArgumentChange> changes;
  for (const Argument& after : later.arguments) {
    const auto before = std::ranges::find(earlier.arguments, after.name, &Argument::name);
    if (before == earlier.arguments.end()) continue;
    if (const auto kind = differenceOf(before->value, after.value))
      changes.push_back({*kind, &*before, &after});
  }
  std::ranges::sort(changes, {}, [](const auto& each) { return std::pair(each.kind, each.after); });
  return changes;
}

TraceReason reasonAmong(const Recording& run, const Trace& trace, std::span<const size_t> earlier) {
  TraceReason reason;
  for (const size_t candidate : earlier.last(std::min(earlier.size(), kMaxCandidates))) {
    std::vector<ArgumentChange> changes = changesBetween(run.traces[candidate], trace);
    if (!reason.closest || changes.size() <= reason.changes.size())
      reason = {TraceReason::Kind::Arguments, candidate, std::move(changes)};
  }
  if (reason.closest && reason.changes.empty()) {
    const Trace& closest = run.traces[*reason.closest];
    reason.kind = TraceReason::Kind::Unknown;
    if (closest.state == Trace::State::Failed) reason.kind = TraceReason::Kind::AfterFailure;
    if (!closest.variables.empty()) reason.kind = TraceReason::Kind::AfterVariables;
  }
  return reason;
}

}  // namespace

std::vector<TraceReason> reasonsForTraces(const Recording& run) {
  std::vector<TraceReason> reasons;
  reasons.reserve(run.traces.size());
  std::map<size_t, size_t> latestOfFunction;
  std::map<std::pair<size_t, int64_t>, std::vector<size_t>> ofInstance;
  for (const Trace& trace : run.traces) {
    std::vector<size_t>& earlier = ofInstance[{trace.function, trace.instance}];
    TraceReason reason = reasonAmong(run, trace, earlier);
    const auto latest = latestOfFunction.find(trace.function);
    if (!trace.transformation.empty()) {
      reason = {TraceReason::Kind::Transformation};
    } else if (earlier.empty() && latest != latestOfFunction.end()) {
      const bool isOtherObject = run.traces[latest->second].owner.serial != trace.owner.serial;
      reason = {isOtherObject ? TraceReason::Kind::NewObject : TraceReason::Kind::NewFunction,
                latest->second};
    }
    earlier.push_back(reasons.size());
    latestOfFunction[trace.function] = reasons.size();
    reasons.push_back(std::move(reason));
  }
  return reasons;
}

}  // namespace aglens::recording
