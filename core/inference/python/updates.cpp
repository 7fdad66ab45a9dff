#include "inference/python/updates.h"

#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"

namespace aglens::inference {
namespace {

using syntax::Op;

/// An expression as `slope * place + offset`. What takes few values whatever the place holds, as a
/// remainder or a comparison does, has the slope 0.
struct Linear {
  /// Unset if it depends on the place in another way.
  std::optional<double> slope = 0;
  /// Unset if it is not known.
  std::optional<double> offset;

  [[nodiscard]] bool isFree() const { return slope == 0; }
  [[nodiscard]] bool isUnchanged() const { return slope == 1 && offset == 0; }
  /// Whether applying it again and again gives only a few values.
  [[nodiscard]] bool goesRound() const { return isFree() || slope == -1 || isUnchanged(); }
};

constexpr Linear kUnchanged{1, 0};
constexpr Linear kNotLinear{std::nullopt, std::nullopt};

Linear scaled(const Linear& form, std::optional<double> factor) {
  if (!factor) return form.isFree() ? Linear() : kNotLinear;
  const auto times = [&](std::optional<double> part) {
    return part ? std::optional(*part * *factor) : std::nullopt;
  };
  return {times(form.slope), times(form.offset)};
}

Linear added(const Linear& left, const Linear& right) {
  const auto plus = [](std::optional<double> one, std::optional<double> other) {
    return one && other ? std::optional(*one + *other) : std::nullopt;
  };
  return {plus(left.slope, right.slope), plus(left.offset, right.offset)};
}

Linear combined(Op op, const Linear& left, const Linear& right) {
  switch (op) {
    case Op::Add: return added(left, right);
    case Op::Sub: return added(left, scaled(right, -1));
    case Op::Mod:
    case Op::BitAnd: return {};
    case Op::BitOr:
    case Op::BitXor: return left.goesRound() && right.goesRound() ? Linear() : kNotLinear;
    case Op::Mult:
      if (left.isFree()) return scaled(right, left.offset);
      return right.isFree() ? scaled(left, right.offset) : kNotLinear;
    case Op::Div:
    case Op::FloorDiv:
      if (right.isFree() && right.offset && *right.offset != 0)
        return scaled(left, 1 / *right.offset);
      // `c / x` undoes itself, as `c - x` does.
      if (left.isFree() && right.isUnchanged()) return {-1, std::nullopt};
      [[fallthrough]];
    default: return left.isFree() && right.isFree() ? Linear() : kNotLinear;
  }
}

Linear linearIn(State& state, const Node* expression, const Node* place);

/// Whether a count from zero gets to the bound within a few steps.
bool soonReaches(State& state, const Linear& count, const Node* bound) {
  constexpr double kFewSteps = 3;
  return count.slope == 1 && count.offset && *count.offset > 0 && bound->is(Kind::Constant) &&
         evaluate(state, bound)->number <= kFewSteps * *count.offset;
}

Linear linearChoice(State& state, const Node* choice, const Node* place) {
  const Linear one = linearIn(state, choice->result(), place);
  const Linear other = linearIn(state, choice->otherwise(), place);
  if (one.goesRound() && other.goesRound()) return {};
  const Node* test = choice->test();
  // A change now and then, as in `rate / 2 if epoch % 20 == 0 else rate`.
  if ((one.isUnchanged() || other.isUnchanged()) && !mentions(test, place)) return {};
  // As in `0 if turn == 2 else turn + 1`.
  const bool startsAgain =
      (one.goesRound() || other.goesRound()) && test->is(Kind::Compare) &&
      isSamePlace(test->left(), place) &&
      soonReaches(state, one.goesRound() ? other : one, test->comparators().front());
  return startsAgain ? Linear() : kNotLinear;
}

/// Rounding, a bound or another type gives a number no new values.
Linear linearCall(State& state, const Node* call, const Node* place) {
  static const std::set<std::string_view> kKeepNumber{"abs", "ceil", "clip", "float", "floor",
                                                      "int", "max",  "min",  "round"};
  const auto usesPlace = [&](const Node* part) { return mentions(part, place); };
  const std::string_view word = call->func()->text;
  if (word == "bool" || !usesPlace(call)) return {};
  if (!kKeepNumber.contains(word) || std::ranges::count_if(call->args(), usesPlace) != 1)
    return kNotLinear;
  const Linear form = linearIn(state, *std::ranges::find_if(call->args(), usesPlace), place);
  // `abs(x - 1)` turns back at zero, and `min(x + 1, 2)` soon stops.
  const auto isNear = [&](const Node* bound) { return soonReaches(state, form, bound); };
  const bool stops = (word == "abs" && form.slope == 1 && form.offset == -1) ||
                     (word == "min" && std::ranges::any_of(call->args(), isNear));
  return stops ? Linear() : form;
}

Linear linearIn(State& state, const Node* expression, const Node* place) {
  if (isSamePlace(expression, place)) return kUnchanged;
  const auto formOf = [&](const Node* part) { return linearIn(state, part, place); };
  switch (expression->kind) {
    case Kind::Constant:
    case Kind::Name: {
      // No other expression can be followed twice without an effect.
      const Value value = evaluate(state, expression);
      return value->isNumber() && value->isExact ? Linear{0, value->number} : Linear();
    }
    case Kind::AugAssign: return combined(expression->op, kUnchanged, formOf(expression->value()));
    case Kind::BinOp:
      return combined(expression->op, formOf(expression->left()), formOf(expression->right()));
    case Kind::UnaryOp:
      if (expression->op == Op::Not) return {};
      return added(scaled(formOf(expression->operand()), expression->op == Op::UAdd ? 1 : -1),
                   {0, expression->op == Op::Invert ? -1 : 0});
    case Kind::IfExp: return linearChoice(state, expression, place);
    case Kind::BoolOp: {
      const auto goesRound = [&](const Node* part) { return formOf(part).goesRound(); };
      return std::ranges::all_of(expression->values(), goesRound) ? kUnchanged : kNotLinear;
    }
    case Kind::Compare: return {};
    case Kind::Call: return linearCall(state, expression, place);
    // A table has only so many entries.
    case Kind::Subscript: return mentions(expression->value(), place) ? kNotLinear : Linear();
    default: return mentions(expression, place) ? kNotLinear : Linear();
  }
}

/// When the place was made; that of an item or an attribute is its owner's.
uint32_t birthOf(State& state, const Node* place) {
  while (place->is(Kind::Attribute) || place->is(Kind::Subscript)) place = place->value();
  const Cell* cell = place->is(Kind::Name) ? cellOf(state, place) : nullptr;
  if (cell == nullptr || cell->held.value == nullptr) return state.store.now();
  const Object* owner = cell->held.value->object;
  return owner != nullptr ? owner->born : std::max(cell->born, cell->held.written);
}

/// 0 unless the place is a known attribute of a variable.
uint32_t lastWriteOfAttribute(State& state, const Node* place) {
  const bool isSimple = place->is(Kind::Attribute) && place->value()->is(Kind::Name);
  const Cell* cell = isSimple ? cellOf(state, place->value()) : nullptr;
  const Value owner = cell != nullptr ? cell->held.value : nullptr;
  if (owner == nullptr || !owner->is(Sort::Instance)) return 0;
  const auto found = owner->object->attributes.find(place->text);
  return found != owner->object->attributes.end() ? found->second.held.written : 0;
}

/// The outermost loop that began after the place was last set; or null.
const Loop* carrierOf(State& state, const Node* place, Value old) {
  if (state.isRunning(old->carrier)) return old->carrier;
  const uint32_t birth = std::max(birthOf(state, place), lastWriteOfAttribute(state, place));
  const Loop* carrier = nullptr;
  for (const Loop* loop = state.context.loop; loop != nullptr && birth < loop->born;
       loop = loop->outer)
    carrier = loop;
  return carrier;
}

}  // namespace

bool isSamePlace(const Node* left, const Node* right) {
  if (left->kind != right->kind || left->text != right->text) return false;
  if (left->is(Kind::Subscript) && !isSamePlace(left->slice(), right->slice())) return false;
  if (left->is(Kind::Attribute) || left->is(Kind::Subscript))
    return isSamePlace(left->value(), right->value());
  return left->is(Kind::Name) || left->is(Kind::Constant);
}

bool mentions(const Node* expression, const Node* place) {
  bool found = isSamePlace(expression, place);
  syntax::forEachChild(expression,
                       [&](const Node* child) { found = found || mentions(child, place); });
  return found;
}

bool computesFromGet(const Node* source, const Node* target) {
  if (!target->is(Kind::Subscript) || !source->is(Kind::BinOp)) return false;
  const auto getsItem = [&](const Node* operand) {
    if (!operand->is(Kind::Call)) return computesFromGet(operand, target);
    const Node* method = operand->func();
    return method->is(Kind::Attribute) && method->text == "get" && !operand->args().empty() &&
           isSamePlace(method->value(), target->value()) &&
           isSamePlace(operand->args().front(), target->slice());
  };
  return getsItem(source->left()) || getsItem(source->right());
}

Value updatedInLoop(State& state, const Node* target, const Node* update, Value old, Value value) {
  const Loop* loop = state.context.loop;
  // A call, such as one of `tf.cast`, may give a tensor's numbers back.
  const bool isComputed =
      value->isData() && (update->is(Kind::BinOp) || update->is(Kind::AugAssign));
  if (loop == nullptr || value->is(Sort::Bool) || !(value->isNumber() || isComputed)) return value;
  const Loop* carrier = carrierOf(state, target, old);
  const bool isCarried = carrier != nullptr || state.isRunning(old->varies);
  const Linear form = linearIn(state, update, target);
  const bool varies = isCarried && loop->doubts == state.context.doubts && !form.goesRound();
  if (value->isData()) return varies ? renewedAt(state, value, loop->born) : value;
  return state.heap.value({.sort = value->sort,
                           .varies = varies ? loop : value->varies,
                           .carrier = form.isUnchanged() ? nullptr : carrier});
}

}  // namespace aglens::inference
