#include "inference/python/iteration_order.h"

namespace aglens::inference {
namespace {

bool areComparable(const Bound* one, const Bound* other) {
  return one->loop == other->loop && one->loop->rise != 0 && one->base == other->base;
}

/// Whether the code behind `later` is over before that behind `earlier` has begun. Where a loop has
/// gone round since `time`, one iteration cannot serve both.
bool cannotFollow(const Bounds& later, const Bounds& earlier, uint32_t time) {
  return std::ranges::any_of(later, [&](const Bound* last) {
    const double gap = time < last->loop->repeated ? last->loop->rise : 0;
    return std::ranges::any_of(earlier, [&](const Bound* first) {
      return areComparable(last, first) && last->most < first->least + gap;
    });
  });
}

/// As `epoch == 1` and `epoch == first` may, where the start is not known.
bool mayHoldOnlyAtStart(const Bound* bound) {
  return !bound->loop->start &&
         (bound->base.empty() ? bound->most <= 1 : bound->least == bound->most);
}

}  // namespace

Bounds listOf(const Bound* innermost) {
  Bounds bounds;
  for (const Bound* bound = innermost; bound != nullptr; bound = bound->outer)
    bounds.push_back(bound);
  return bounds;
}

bool isPast(const Bound* innermost) {
  if (innermost == nullptr) return false;
  Bounds bounds = listOf(innermost);
  std::erase_if(bounds, [](const Bound* bound) { return bound->loop->repeated == 0; });
  Bounds starts = bounds;
  std::erase_if(starts, [](const Bound* bound) { return bound->source != bound->loop->site.node; });
  return cannotFollow(bounds, starts, 0);
}

void noteRun(const State& state, Tracing& tracing) {
  const Bounds here = listOf(state.context.bounds);
  std::erase_if(tracing.bounds, [&](const Bound* known) {
    const auto isNoEarlier = [&](const Bound* bound) {
      return areComparable(bound, known) && bound->least >= known->least;
    };
    return state.isRunning(known->loop) && std::ranges::none_of(here, isNoEarlier);
  });
}

Order orderOf(const State& state, const Tracing& tracing, const Held& write, bool isAboveTrace) {
  constexpr uint32_t kSameIteration = std::numeric_limits<uint32_t>::max();
  const Bounds run = listOf(state.context.bounds);
  if (cannotFollow(run, tracing.bounds, tracing.born)) return Order::Impossible;
  if (write.rivalWritten >= tracing.ended) return Order::Possible;
  Bounds written = listOf(write.bounds);
  // An inner loop that began after the trace may have run, and made the write, before.
  std::erase_if(written, [&](const Bound* bound) {
    return bound->loop->outer != nullptr && bound->loop->born > tracing.born;
  });
  if (cannotFollow(written, written, kSameIteration) || cannotFollow(run, written, write.written) ||
      cannotFollow(written, tracing.bounds, isAboveTrace ? tracing.born : kSameIteration))
    return Order::Impossible;
  const bool mayBeFirstOnly = std::ranges::any_of(written, [&](const Bound* bound) {
    return bound->loop->born < tracing.born && tracing.born < bound->loop->repeated &&
           mayHoldOnlyAtStart(bound);
  });
  return isAboveTrace && mayBeFirstOnly ? Order::DependsOnStart : Order::Possible;
}

}  // namespace aglens::inference
