#include "inference/python/first_iteration.h"

#include "inference/python/interpreter.h"

namespace aglens::inference {
namespace {

/// Each test of a counter goes through them all.
constexpr size_t kMostHeldBack = 64;

/// Whether it can be followed again without an effect.
bool isEffectFree(const Node* expression) {
  bool hasEffects = false;
  syntax::forEachNode(expression, [&](const Node* node) {
    hasEffects |= node->is(Kind::Call) || node->is(Kind::NamedExpr) || node->isComprehension();
  });
  return !hasEffects;
}

using Counters = std::map<Cell*, const Loop*>;

Counters countersIn(State& state, const Node* test) {
  Counters counters;
  syntax::forEachNode(test, [&](const Node* node) {
    Cell* cell = node->is(Kind::Name) ? cellOf(state, node) : nullptr;
    const Loop* loop =
        cell != nullptr && cell->held.value != nullptr ? cell->held.value->varies : nullptr;
    if (state.isRunning(loop) && loop->counter != nullptr &&
        loop->counter == cell->held.writer.node)
      counters[cell] = loop;
  });
  return counters;
}

std::optional<bool> outcomeIn(State& state, const Node* test, const Counters& counters,
                              int64_t iteration) {
  const Restore fuel(state.fuel);
  std::deque<Restore<Value>> values;
  for (const auto& [cell, loop] : counters)
    values.emplace_back(cell->held.value,
                        state.heap.number(Sort::Int, static_cast<double>(loop->start + iteration)));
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

void noteCounter(State& state, Loop& loop) {
  if (loop.outer == nullptr && !state.isTraced()) state.heldBack.cells.clear();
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
  } else if ((isCallOf("range") || isCallOf("trange")) && source->args().size() <= 2) {
    start = source->args().size() > 1 ? source->args().front() : nullptr;
  } else {
    return;
  }
  if (start != nullptr && !isEffectFree(start)) return;
  const std::optional<int64_t> first = start != nullptr ? evaluate(state, start)->integer() : 0;
  if (!first) return;
  loop.counter = counter;
  loop.start = *first;
}

std::optional<bool> outcomeByCounter(State& state, const Node* test) {
  if (state.context.loop == nullptr || state.isTraced() || !isEffectFree(test)) return std::nullopt;
  const Counters counters = countersIn(state, test);
  if (counters.empty()) return std::nullopt;
  const std::optional<bool> atFirst = outcomeIn(state, test, counters, 0);
  const auto isFirst = [](const auto& counter) { return counter.second->repeated == 0; };
  if (!atFirst || std::ranges::all_of(counters, isFirst) ||
      neverChanges(state, test, counters, *atFirst))
    return atFirst;
  // A counter never comes back to its start.
  const bool isEquality = test->is(Kind::Compare) && test->ops().size() == 1 &&
                          test->ops().front()->op == syntax::Op::Eq && test->left()->is(Kind::Name);
  return *atFirst && isEquality && counters.size() == 1 ? std::optional(false) : std::nullopt;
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

bool mayRunOnlyAtFirst(Site writer) {
  using syntax::Op;
  const semantic::Model& model = semantic::Model::of(*writer.module);
  std::set<std::string_view> tested;
  const auto noteTested = [&](const Node* node) {
    const Op op = node->is(Kind::Compare) ? node->ops().front()->op : Op::None;
    if (op == Op::Eq || op == Op::Lt || op == Op::LtE)
      tested.insert(node->left()->is(Kind::Name) ? node->left()->text : "");
    if (node->is(Kind::UnaryOp) && node->op == Op::Not) tested.insert(node->operand()->text);
  };
  for (const Node* around = writer.node; around != nullptr && !around->isFunction();
       around = model.parentOf(around)) {
    if (around->is(Kind::If) && semantic::holds(around->body(), writer.node))
      syntax::forEachNode(around->test(), noteTested);
    if (!around->is(Kind::For)) continue;
    const Node* target = around->target();
    if (target->isDisplay() && !target->elts().empty()) target = target->elts().front();
    if (target->is(Kind::Name) && tested.contains(target->text)) return true;
  }
  return false;
}

void enterLaterIteration(State& state) {
  for (const auto& [cell, values] : state.heldBack.cells) {
    const auto& [kept, later] = values;
    if (cell->held.value == kept.value && cell->held.written == kept.written)
      state.store.set(*cell, later);
  }
}

}  // namespace aglens::inference
