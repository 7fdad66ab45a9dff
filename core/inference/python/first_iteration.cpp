#include "inference/python/first_iteration.h"

#include "inference/python/counters.h"
#include "inference/python/interpreter.h"

namespace aglens::inference {
namespace {

/// Each test of a counter goes through them all.
constexpr size_t kMostHeldBack = 64;

using Counters = std::map<Cell*, const Loop*>;

Counters countersIn(State& state, const Node* test) {
  Counters counters;
  syntax::forEachNode(test, [&](const Node* node) {
    const Loop* loop = loopCountedBy(state, node);
    if (loop != nullptr && loop->holdsBack) counters[cellOf(state, node)] = loop;
  });
  return counters;
}

std::optional<bool> outcomeIn(State& state, const Node* test, const Counters& counters,
                              int64_t iteration) {
  const Restore fuel(state.fuel);
  std::deque<Restore<Value>> values;
  for (const auto& [cell, loop] : counters) {
    const double number = loop->start.value_or(0) + (loop->rise * static_cast<double>(iteration));
    values.emplace_back(cell->held.value, state.heap.number(Sort::Int, number));
  }
  return truthOf(evaluate(state, test));
}

/// As with `if epoch == 30:`, in a trial of five epochs.
bool neverChanges(State& state, const Node* test, const Counters& counters, bool outcome) {
  constexpr int64_t kMostTried = 100;
  const int64_t count = counters.begin()->second->count;
  if (counters.size() > 1 || count < 0 || count > kMostTried) return false;
  for (int64_t iteration = 1; iteration < count; ++iteration) {
    if (outcomeIn(state, test, counters, iteration) != outcome) return false;
  }
  return true;
}

}  // namespace

std::optional<bool> outcomeByCounter(State& state, const Node* test) {
  if (state.context.loop == nullptr || state.isTraced() || !isEffectFree(test)) return std::nullopt;
  const Counters counters = countersIn(state, test);
  if (counters.empty()) return std::nullopt;
  const std::optional<bool> atFirst = outcomeIn(state, test, counters, 0);
  const auto isFirst = [](const auto& counter) { return counter.second->repeated == 0; };
  const bool isKnown = atFirst && (std::ranges::all_of(counters, isFirst) ||
                                   neverChanges(state, test, counters, *atFirst));
  return isKnown ? atFirst : std::nullopt;
}

void keepScalarsOf(State& state, const Path& taken, const Path& joined) {
  if (!joined.empty()) ++state.heldBack.tests;
  std::map<const Cell*, Held> written;
  for (const Write& write : taken) written[write.cell] = write.after;
  for (const Write& write : joined) {
    const Held& held = written.try_emplace(write.cell, write.before).first->second;
    const Value value = held.value != nullptr ? held.value : write.after.value;
    // What has no writer is inference's own note, such as that a trace has been made.
    if (value == nullptr || !value->isScalar() || !write.after.writer) continue;
    state.store.set(*write.cell, held);
    if (write.after.writer == held.writer) continue;
    state.heldBack.times.try_emplace(write.after.writer.node, state.store.now());
    if (state.heldBack.cells.size() < kMostHeldBack)
      state.heldBack.cells[write.cell] = {held, write.after};
  }
}

void noteWarmUp(State& state, const Path& taken) {
  for (const Write& write : taken) {
    if (write.after.writer)
      state.heldBack.times.try_emplace(write.after.writer.node, write.after.written);
  }
}

void enterLaterIteration(State& state) {
  for (const auto& [cell, values] : state.heldBack.cells) {
    const auto& [kept, later] = values;
    if (cell->held.value == kept.value && cell->held.written == kept.written)
      state.store.set(*cell, later);
  }
}

}  // namespace aglens::inference
