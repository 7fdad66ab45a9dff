#include "inference/python/counters.h"

#include <cmath>

#include "inference/python/interpreter.h"

namespace aglens::inference {
namespace {

using syntax::Op;

/// Bounds are compared in pairs, and a chain of `elif` adds one for each test.
constexpr size_t kMostBounds = 16;
constexpr double kEndless = std::numeric_limits<double>::infinity();

bool isKnownNumber(Value value) {
  return value->isNumber() && value->isExact;
}

/// An expression as `base + offset`. A known number has no base.
struct Term {
  const Node* base = nullptr;
  double offset = 0;
};

Term termOf(State& state, const Node* expression) {
  const Value value = evaluate(state, expression);
  if (isKnownNumber(value)) return {nullptr, value->number};
  if (!expression->is(Kind::BinOp) || (expression->op != Op::Add && expression->op != Op::Sub))
    return {expression};
  const Value added = evaluate(state, expression->right());
  if (!isKnownNumber(added)) return {expression};
  return {expression->left(), expression->op == Op::Add ? added->number : -added->number};
}

/// A term that is the same in every iteration.
std::optional<Term> limitOf(State& state, const Node* expression) {
  if (!isEffectFree(expression)) return std::nullopt;
  const auto changes = [](Value each) {
    return each->varies != nullptr || each->carrier != nullptr;
  };
  if (ever(evaluate(state, expression), changes)) return std::nullopt;
  return termOf(state, expression);
}

void addBound(State& state, Bound bound) {
  bound.outer = state.context.bounds;
  if (listOf(bound.outer).size() < kMostBounds) state.context.bounds = state.heap.make(bound);
}

/// Notes that `counter op limit` holds.
void addComparison(State& state, const Loop* loop, const Node* test, Op op, Term limit) {
  Bound bound{loop, test, {}, -kEndless, kEndless};
  if (limit.base != nullptr)
    bound.base = limit.base->origin.of(state.module().parsed->source().text());
  // Nothing comes before the start.
  if (op == Op::NotEq && limit.base == nullptr && loop->start == limit.offset) op = Op::Gt;
  if (op == Op::Eq || op == Op::GtE) bound.least = std::ceil(limit.offset);
  if (op == Op::Eq || op == Op::LtE) bound.most = std::floor(limit.offset);
  if (op == Op::Gt) bound.least = std::floor(limit.offset) + 1;
  if (op == Op::Lt) bound.most = std::ceil(limit.offset) - 1;
  if (bound.least != -kEndless || bound.most != kEndless) addBound(state, bound);
}

/// The other operator of a pair; or else the same.
Op partnerOf(Op op, std::initializer_list<std::pair<Op, Op>> pairs) {
  for (const auto& [one, other] : pairs) {
    if (op == one || op == other) return op == one ? other : one;
  }
  return op;
}

Op negated(Op op) {
  return partnerOf(
      op, {{Op::Eq, Op::NotEq}, {Op::Lt, Op::GtE}, {Op::Gt, Op::LtE}, {Op::In, Op::NotIn}});
}

Op mirrored(Op op) {
  return partnerOf(op, {{Op::Lt, Op::Gt}, {Op::LtE, Op::GtE}});
}

/// As in `epoch + 1 < limit` and `epoch in (30, 60)`.
void boundLeftSide(State& state, const Node* test, const Node* left, Op op, const Node* right) {
  const Node* name = left->is(Kind::BinOp) ? left->left() : left;
  const Loop* loop = loopCountedBy(state, name);
  if (loop == nullptr || !isEffectFree(left) || !isEffectFree(right)) return;
  const Term counted = termOf(state, left);
  if (counted.base != name) return;
  if (op != Op::In) {
    if (const std::optional<Term> limit = limitOf(state, right))
      addComparison(state, loop, test, op, {limit->base, limit->offset - counted.offset});
    return;
  }
  Value list = evaluate(state, right);
  if (list->is(Sort::List)) list = itemsIn(list);
  if (!list->is(Sort::Tuple) || !list->isExact || list->items.empty() ||
      !std::ranges::all_of(list->items, isKnownNumber))
    return;
  const auto [least, most] = std::ranges::minmax(list->items, {}, &ValueData::number);
  addBound(state, {loop, test, {}, least->number - counted.offset, most->number - counted.offset});
}

/// The parts of a `range` or an `enumerate`; each may be null.
struct Counting {
  const Node* start = nullptr;
  const Node* end = nullptr;
  const Node* step = nullptr;
};

std::optional<Counting> countingOf(const Node* source, bool hasPair) {
  const auto isCallOf = [&](std::string_view word) {
    return source->is(Kind::Call) && source->func()->text == word && !source->args().empty() &&
           !source->args().front()->is(Kind::Starred);
  };
  if (isCallOf("tqdm")) source = source->args().front();
  const auto argument = [&](size_t index) {
    return index < source->args().size() ? source->args()[index] : nullptr;
  };
  if (hasPair && isCallOf("enumerate"))
    return Counting{argument(1) != nullptr ? argument(1) : syntax::keywordValue(source, "start")};
  if (!isCallOf("range") && !isCallOf("trange")) return std::nullopt;
  if (argument(1) == nullptr) return Counting{.end = argument(0)};
  return Counting{argument(0), argument(1), argument(2)};
}

/// The least by which a counter rises; 0 if it may fall.
double riseOf(State& state, const Node* step) {
  if (step == nullptr) return 1;
  const std::optional<Term> term = limitOf(state, step);
  if (!term || step->is(Kind::UnaryOp)) return 0;
  return term->base != nullptr ? 1 : std::max(term->offset, 0.0);
}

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

bool isEffectFree(const Node* expression) {
  bool hasEffects = false;
  syntax::forEachNode(expression, [&](const Node* node) {
    hasEffects |= node->is(Kind::Call) || node->is(Kind::NamedExpr) || node->isComprehension();
  });
  return !hasEffects;
}

void noteCounter(State& state, Loop& loop) {
  const Node* statement = loop.site.node;
  if (!statement->is(Kind::For) || state.isTraced()) return;
  const Node* target = statement->target();
  const bool hasPair = target->isDisplay() && target->elts().size() == 2;
  loop.counter = hasPair ? target->elts().front() : target;
  const std::optional<Counting> counting = countingOf(statement->iter(), hasPair);
  if (counting) loop.rise = riseOf(state, counting->step);
  if (!counting || loop.rise == 0) return;
  const std::optional<Term> start =
      counting->start != nullptr ? limitOf(state, counting->start) : Term();
  if (start && start->base == nullptr) loop.start = start->offset;
  if (start) addComparison(state, &loop, statement, Op::GtE, *start);
  if (counting->end == nullptr) return;
  if (const std::optional<Term> end = limitOf(state, counting->end))
    addComparison(state, &loop, statement, Op::Lt, *end);
}

const Loop* loopCountedBy(State& state, const Node* node) {
  const Cell* cell = node->is(Kind::Name) ? cellOf(state, node) : nullptr;
  if (cell == nullptr || !cell->held.writer) return nullptr;
  const Loop* loop = state.context.loop;
  while (loop != nullptr && loop->counter != cell->held.writer.node) loop = loop->outer;
  return loop;
}

void boundCounters(State& state, const Node* test, bool outcome) {
  if (state.context.loop == nullptr || state.isTraced()) return;
  if (test->is(Kind::UnaryOp) && test->op == Op::Not) {
    boundCounters(state, test->operand(), !outcome);
  } else if (test->is(Kind::BoolOp) && outcome == (test->op == Op::And)) {
    for (const Node* part : test->values()) boundCounters(state, part, outcome);
  } else if (test->is(Kind::Compare) && (outcome || test->ops().size() == 1)) {
    const Node* left = test->left();
    for (size_t i = 0; i < test->ops().size(); ++i) {
      const Op op = outcome ? test->ops()[i]->op : negated(test->ops()[i]->op);
      const Node* right = test->comparators()[i];
      boundLeftSide(state, test, left, op, right);
      if (op != Op::In) boundLeftSide(state, test, right, mirrored(op), left);
      left = right;
    }
  } else if (const Loop* loop = loopCountedBy(state, test)) {
    addComparison(state, loop, test, outcome ? Op::NotEq : Op::Eq, {});
  }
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
  const Bounds written = listOf(write.bounds);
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
