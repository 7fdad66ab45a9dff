#include "inference/python/first_iteration.h"

#include "inference/python/interpreter.h"

namespace aglens::inference {
namespace {

/// Whether it can be followed again without an effect.
bool isEffectFree(const Node* expression) {
  bool hasEffects = false;
  syntax::forEachNode(expression, [&](const Node* node) {
    hasEffects |= node->is(Kind::Call) || node->is(Kind::NamedExpr) || node->isComprehension();
  });
  return !hasEffects;
}

}  // namespace

void noteCounter(State& state, Loop& loop) {
  const Node* statement = loop.site.node;
  if (!statement->is(Kind::For) || state.isTraced()) return;
  const Node* source = statement->iter();
  const auto isCallOf = [&](std::string_view word) {
    return source->is(Kind::Call) && source->func()->text == word && !source->args().empty();
  };
  if (isCallOf("tqdm")) source = source->args().front();
  const Node* counter = statement->target();
  const Node* start = nullptr;
  if (isCallOf("enumerate") && counter->isDisplay() && counter->elts().size() == 2) {
    counter = counter->elts().front();
    start = source->args().size() > 1 ? source->args()[1] : syntax::keywordValue(source, "start");
  } else if (isCallOf("range") || isCallOf("trange")) {
    start = source->args().size() > 1 ? source->args().front() : nullptr;
  } else {
    return;
  }
  if (start != nullptr && !isEffectFree(start)) return;
  loop.counter = counter;
  loop.start = start != nullptr ? evaluate(state, start) : state.heap.number(Sort::Int, 0);
}

std::optional<bool> outcomeByCounter(State& state, const Node* test) {
  if (state.context.loop == nullptr || state.isTraced() || !isEffectFree(test)) return std::nullopt;
  std::map<Cell*, Value> starts;
  bool isLater = false;
  syntax::forEachNode(test, [&](const Node* node) {
    Cell* cell = node->is(Kind::Name) ? cellOf(state, node) : nullptr;
    const Loop* loop =
        cell != nullptr && cell->held.value != nullptr ? cell->held.value->varies : nullptr;
    if (!state.isRunning(loop) || loop->counter == nullptr ||
        loop->counter != cell->held.writer.node)
      return;
    starts[cell] = loop->start;
    isLater |= loop->repeated != 0;
  });
  // Of later iterations, it is known only that the counter has left its start.
  const bool isEquality = test->is(Kind::Compare) && test->ops().size() == 1 &&
                          test->ops().front()->op == syntax::Op::Eq && test->left()->is(Kind::Name);
  if (starts.empty() || (isLater && (!isEquality || starts.size() > 1))) return std::nullopt;
  for (auto& [cell, value] : starts) std::swap(cell->held.value, value);
  const std::optional<bool> atFirst = truthOf(evaluate(state, test));
  for (auto& [cell, value] : starts) std::swap(cell->held.value, value);
  if (!isLater) return atFirst;
  return atFirst == true ? std::optional(false) : std::nullopt;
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
