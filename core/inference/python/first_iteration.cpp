#include "inference/python/first_iteration.h"

#include "inference/python/interpreter.h"

namespace aglens::inference {
namespace {

/// The first value of `counter`, if the loop counts with it.
Value startOf(State& state, const Node* loop, const Node* counter) {
  const Node* source = loop->is(Kind::For) ? loop->iter() : nullptr;
  const auto isCallOf = [&](std::string_view word) {
    return source != nullptr && source->is(Kind::Call) && source->func()->text == word &&
           !source->args().empty();
  };
  if (isCallOf("tqdm")) source = source->args().front();
  const Value zero = state.heap.number(Sort::Int, 0);
  if (isCallOf("enumerate")) {
    const bool counts = loop->target()->isDisplay() && loop->target()->elts().size() == 2 &&
                        loop->target()->elts().front() == counter;
    return counts && source->args().size() + source->keywords().size() == 1 ? zero : nullptr;
  }
  if ((!isCallOf("range") && !isCallOf("trange")) || loop->target() != counter) return nullptr;
  if (source->args().size() == 1) return zero;
  const Node* start = source->args().front();
  return start->is(Kind::Constant) ? evaluate(state, start) : nullptr;
}

}  // namespace

std::optional<bool> outcomeAtFirst(State& state, const Node* test) {
  if (state.context.loop == nullptr || state.isTraced()) return std::nullopt;
  std::map<Cell*, Value> starts;
  bool hasEffects = false;
  syntax::forEachNode(test, [&](const Node* node) {
    hasEffects |= node->is(Kind::Call) || node->is(Kind::NamedExpr) || node->isComprehension();
    Cell* cell = node->is(Kind::Name) && !hasEffects ? cellOf(state, node) : nullptr;
    const Loop* loop =
        cell != nullptr && cell->held.value != nullptr ? cell->held.value->varies : nullptr;
    if (!state.isRunning(loop) || !loop->isFollowedAgain || loop->repeated != 0) return;
    if (const Value start = startOf(state, loop->site.node, cell->held.writer.node))
      starts[cell] = start;
  });
  if (hasEffects || starts.empty()) return std::nullopt;
  for (auto& [cell, value] : starts) std::swap(cell->held.value, value);
  const std::optional<bool> outcome = truthOf(evaluate(state, test));
  for (auto& [cell, value] : starts) std::swap(cell->held.value, value);
  return outcome;
}

void keepScalarsOf(State& state, const Path& taken, const Path& joined) {
  if (!joined.empty()) ++state.decidedByCounter;
  std::map<const Cell*, Held> written;
  for (const Write& write : taken) written[write.cell] = write.after;
  for (const Write& write : joined) {
    const Held& held = written.try_emplace(write.cell, write.before).first->second;
    const Value value = held.value != nullptr ? held.value : write.after.value;
    if (value != nullptr && value->isScalar()) state.store.set(*write.cell, held);
  }
}

}  // namespace aglens::inference
