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

Value valueWithoutEffect(State& state, const Node* expression) {
  return isEffectFree(expression) ? evaluate(state, expression) : unknown();
}

/// An expression as `base + offset`. A known number has no base.
struct Term {
  const Node* base = nullptr;
  double offset = 0;
};

Term termOf(State& state, const Node* expression) {
  const Value value = valueWithoutEffect(state, expression);
  if (isKnownNumber(value)) return {nullptr, value->number};
  if (!expression->is(Kind::BinOp) || (expression->op != Op::Add && expression->op != Op::Sub))
    return {expression};
  const Value added = valueWithoutEffect(state, expression->right());
  if (!isKnownNumber(added)) return {expression};
  return {expression->left(), expression->op == Op::Add ? added->number : -added->number};
}

/// Whether an expression reads only what the loop has left alone so far.
bool isFixedIn(State& state, const Loop& loop, const Node* expression) {
  const auto isFixed = [&](const Node* part) { return isFixedIn(state, loop, part); };
  // Any other item may be the head of a queue.
  const auto isSetting = [&](const Node* table, const Node* key) {
    return key->is(Kind::Constant) && key->literal == syntax::Literal::Str && isFixed(table);
  };
  if (const Cell* cell = cellOfPlace(state, expression);
      cell != nullptr && cell->held.value != nullptr) {
    const Value value = cell->held.value;
    if (cell->held.written >= loop.born || value->is(Sort::String) ||
        (value->isContainer() && value->object->contents.held.written >= loop.born))
      return false;
  }
  switch (expression->kind) {
    case Kind::Name: return true;
    case Kind::Constant: return expression->literal != syntax::Literal::Str;
    case Kind::Attribute: return isFixed(expression->value());
    case Kind::Subscript:
      return expression->value()->text == "shape"
                 ? isFixed(expression->value()) && isFixed(expression->slice())
                 : isSetting(expression->value(), expression->slice());
    case Kind::BinOp: return isFixed(expression->left()) && isFixed(expression->right());
    case Kind::Call: {
      const Node* callee = expression->func();
      if (callee->is(Kind::Attribute))
        return callee->text == "get" && !expression->args().empty() &&
               isSetting(callee->value(), expression->args().front());
      return (callee->isName("len") || callee->isName("int")) &&
             std::ranges::all_of(expression->args(), isFixed);
    }
    default: return false;
  }
}

/// A term that is the same in every iteration.
std::optional<Term> limitOf(State& state, const Loop& loop, const Node* expression) {
  const Term term = termOf(state, expression);
  if (term.base != nullptr && !isFixedIn(state, loop, term.base)) return std::nullopt;
  return term;
}

void addBound(State& state, Bound bound) {
  bound.outer = state.context.bounds;
  size_t count = 0;
  for (const Bound* each = bound.outer; each != nullptr; each = each->outer) ++count;
  if (count < kMostBounds) state.context.bounds = state.heap.make(bound);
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
  if (loop == nullptr) return;
  const Term counted = termOf(state, left);
  if (counted.base != name) return;
  if (op != Op::In) {
    if (const std::optional<Term> limit = limitOf(state, *loop, right))
      addComparison(state, loop, test, op, {limit->base, limit->offset - counted.offset});
    return;
  }
  Value list = valueWithoutEffect(state, right);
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

std::optional<Counting> countingOf(const Node* source, bool unpacks) {
  const auto isCallOf = [&](std::string_view word) {
    return source->is(Kind::Call) && source->func()->text == word && !source->args().empty() &&
           !source->args().front()->is(Kind::Starred);
  };
  if (isCallOf("tqdm")) source = source->args().front();
  const auto argument = [&](size_t index) {
    return index < source->args().size() ? source->args()[index] : nullptr;
  };
  if (unpacks && isCallOf("enumerate"))
    return Counting{argument(1) != nullptr ? argument(1) : syntax::keywordValue(source, "start")};
  if (!isCallOf("range") && !isCallOf("trange")) return std::nullopt;
  if (argument(1) == nullptr) return Counting{.end = argument(0)};
  return Counting{argument(0), argument(1), argument(2)};
}

/// What a variable such as a progress bar was made from, if that still means the same.
const Node* sourceOf(const semantic::Model& model, const Node* iterable) {
  const Node* source = model.certainValue(iterable);
  if (source == iterable) return source;
  bool mayHaveChanged = false;
  syntax::forEachNode(source, [&](const Node* node) {
    const semantic::Reference* use =
        node->is(Kind::Name) ? model.scopes.referenceAt(node) : nullptr;
    mayHaveChanged |= use != nullptr && std::ranges::count(model.scopes[use->binding].references,
                                                           true, &semantic::Reference::writes) > 1;
  });
  return mayHaveChanged ? iterable : source;
}

/// The least by which a counter rises; 0 if it may fall.
double riseOf(State& state, const Loop& loop, const Node* step) {
  if (step == nullptr) return 1;
  const std::optional<Term> term = limitOf(state, loop, step);
  if (!term) return 0;
  return term->base != nullptr ? 1 : std::max(term->offset, 0.0);
}

}  // namespace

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
  const bool unpacks = target->isDisplay() && !target->elts().empty();
  loop.counter = unpacks ? target->elts().front() : target;
  const std::optional<Counting> counting =
      countingOf(sourceOf(*state.module().model, statement->iter()), unpacks);
  if (counting) loop.rise = riseOf(state, loop, counting->step);
  if (!counting || loop.rise == 0) return;
  const std::optional<Term> start =
      counting->start != nullptr ? limitOf(state, loop, counting->start) : Term();
  if (start && start->base == nullptr) loop.start = start->offset;
  if (start) addComparison(state, &loop, statement, Op::GtE, *start);
  if (counting->end == nullptr) return;
  if (const std::optional<Term> end = limitOf(state, loop, counting->end))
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

}  // namespace aglens::inference
