#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

/// One index between the brackets. A slice has no `value`.
struct Index {
  const Node* node;
  Value value = nullptr;
  Argument lower;
  Argument upper;
  bool hasStep = false;

  [[nodiscard]] bool isWhole() const { return lower.value == nullptr && upper.value == nullptr; }
};

std::vector<Index> indicesOf(State& state, const Node* subscript) {
  const Node* slice = subscript->slice();
  const auto part = [&](const Node* node) {
    return node != nullptr ? Argument{evaluate(state, node), node} : Argument();
  };
  std::vector<Index> indices;
  for (const Node* node : slice->is(Kind::Tuple) ? slice->elts() : ConstNodeList(&slice, 1)) {
    if (node->is(Kind::Slice)) {
      indices.push_back({node, nullptr, part(node->lower()), part(node->upper()),
                         part(node->stride()).value != nullptr});
    } else {
      indices.push_back({node, evaluate(state, node)});
    }
  }
  return indices;
}

/// Tells whether one of them is certainly a symbolic tensor.
bool needConcrete(State& state, Need need, std::span<const Index> indices, Value owner,
                  const Node* at) {
  for (const Index& index : indices) {
    for (const Argument part : {Argument{index.value, index.node}, index.lower, index.upper}) {
      if (part.value != nullptr && needValue(state, need, part, at, nullptr, owner)) return true;
    }
  }
  return false;
}

/// The positions that a slice takes from so many items, if its bounds are known.
std::optional<std::pair<int64_t, int64_t>> boundsOf(const Index& slice, int64_t length) {
  const auto bound = [&](Value value, int64_t fallback) -> std::optional<int64_t> {
    const std::optional<int64_t> given = value != nullptr ? value->integer() : fallback;
    if (!given) return std::nullopt;
    return std::clamp<int64_t>(*given < 0 ? *given + length : *given, 0, length);
  };
  if (slice.hasStep || length < 0) return std::nullopt;
  const auto lower = bound(slice.lower.value, 0);
  const auto upper = bound(slice.upper.value, length);
  if (!lower || !upper) return std::nullopt;
  return std::pair(*lower, std::max(*lower, *upper));
}

/// `x[:i]` grows with `i`, but `x[i : i + 8]` does not.
const Loop* variationOf(const Index& slice) {
  const auto loopOf = [](Value bound) { return bound != nullptr ? bound->varies : nullptr; };
  const auto isFixed = [](Value bound) { return bound == nullptr || bound->isExact; };
  if (isFixed(slice.lower.value)) return loopOf(slice.upper.value);
  return isFixed(slice.upper.value) ? loopOf(slice.lower.value) : nullptr;
}

int32_t slicedSize(const Index& slice, int32_t size) {
  if (slice.isWhole() && !slice.hasStep) return size;
  if (const auto bounds = boundsOf(slice, size))
    return static_cast<int32_t>(bounds->second - bounds->first);
  return variationOf(slice) != nullptr ? Shape::kVarying : Shape::kUnknown;
}

Shape indexedShape(State& state, Value owner, std::span<const Index> indices, const Node* at) {
  Shape rest = owner->shape;
  if (rest.rest == Shape::Rest::Rankless) return {};
  Shape shape = Shape::scalar();
  for (const Index& index : indices) {
    if (index.value != nullptr && index.value->is(Sort::None)) {
      shape.append(1);
      continue;
    }
    if (index.value == nullptr) {
      shape.append(slicedSize(index, rest.size(0)));
    } else if (index.node->is(Kind::Constant) && index.node->literal == syntax::Literal::Ellipsis) {
      return shape.count == 0 && rest.count > 0 && rest.rank() != 1 ? rest.rows() : Shape();
    } else if (!index.value->is(Sort::Int) && index.value->shape.rank() != 0) {
      return {};
    } else if (const auto position = index.value->integer();
               position && rest.size(0) >= 0 && state.context.graph != nullptr &&
               owner->is(Sort::Tensor) && !state.context.isGuarded &&
               (*position >= rest.size(0) || *position < -rest.size(0))) {
      state.observe(Fault{state.moment(at), Fault::Kind::IndexOutOfRange, owner});
    }
    rest = rest.withoutFirst();
  }
  shape.append(rest);
  return shape;
}

Value indexTensor(State& state, Value owner, std::span<const Index> indices, const Node* at) {
  const bool staysNest = owner->mayBeNest && indices.size() == 1;
  // An index into a structure takes a whole tensor, which is as much a batch as the structure.
  const bool isKey = staysNest && indices[0].value != nullptr && indices[0].value->is(Sort::String);
  Shape shape = isKey ? owner->shape : Shape();
  if (!staysNest || (owner->is(Sort::Array) && indices[0].value == nullptr))
    shape = indexedShape(state, owner, indices, at);
  ValueData result{
      .sort = Sort::Array, .dtype = owner->dtype, .mayBeNest = staysNest, .shape = shape};
  if (!owner->is(Sort::Array))
    result = *opResult(state, at, std::array{owner}, owner->dtype, shape, staysNest);
  for (const Index& index : indices) {
    if (index.value == nullptr && result.varies == nullptr) result.varies = variationOf(index);
  }
  if (result.varies == nullptr) result.varies = owner->varies;
  if (result.trace == nullptr && !indices.empty()) {
    const Value start = indices[0].value != nullptr ? indices[0].value : indices[0].lower.value;
    // As for the item of a loop, one item of no known dtype may be a label.
    const bool mayBeLabel =
        indices[0].value != nullptr && start->isNumber() && owner->dtype < DType::Floating;
    result.born =
        std::max(owner->born, start != nullptr && !mayBeLabel ? renewalOf(std::array{start}) : 0);
  }
  return state.heap.value(result);
}

Value indexTuple(State& state, Value tuple, const Index& index) {
  if (index.value != nullptr) {
    const std::optional<int64_t> given = index.value->integer();
    if (!given || !tuple->isExact) return anyItem(state, tuple);
    const int64_t position = *given < 0 ? *given + tuple->length() : *given;
    return position >= 0 && position < tuple->length() ? tuple->items[position] : unknown();
  }
  const auto bounds = boundsOf(index, tuple->length());
  if (bounds && tuple->isExact)
    return state.heap.tuple(tuple->items.subspan(bounds->first, bounds->second - bounds->first));
  ValueData slice = *state.heap.sequence(state.heap.joinAll(tuple->items),
                                         bounds ? bounds->second - bounds->first : kUnknownCount);
  slice.varies = variationOf(index);
  return state.heap.value(slice);
}

Value indexShape(State& state, Value shape, const Index& index, const Node* at) {
  if (index.value != nullptr) {
    const std::optional<int64_t> axis = index.value->integer();
    return axis ? sizeOf(state, shape, *axis, at) : plain(Sort::Foreign);
  }
  ValueData part = *shape;
  part.shape = {.why = shape->shape.why};
  const int64_t listed = shape->shape.count;
  const auto isFromStart = [](Value bound) { return bound != nullptr && bound->integer() >= 0; };
  const bool isListed = shape->shape.rank() ||
                        (isFromStart(index.upper.value) && index.upper.value->integer() <= listed);
  const auto bounds = boundsOf(index, listed);
  if (bounds && isListed && shape->shape.rest != Shape::Rest::Rankless) {
    part.shape.rest = Shape::Rest::Nothing;
    for (int64_t axis = bounds->first; axis < bounds->second; ++axis)
      part.shape.append(shape->shape.size(axis));
  }
  return state.heap.value(part);
}

/// A `defaultdict(list)` makes the list, which then lives as long as the dict does.
Value missingItem(State& state, Object& dict, Value key, const Node* at) {
  const Value factory = State::peek(dict, "default_factory");
  if (factory == nullptr || factory->text != "builtins.list") return unknown();
  const Value list = state.container(Sort::List, state.heap.tuple({}), at);
  list->object->born = list->object->contents.born = dict.born;
  state.store.refine(dict.contents, withPair(state, dict.contents.held.value, key, list));
  return list;
}

Value indexed(State& state, Value owner, std::span<const Index> indices, const Node* at) {
  if (indices.empty()) return unknown();
  const Index& first = indices.front();
  switch (owner->sort) {
    case Sort::Either:
      return eitherOf(state, owner->items,
                      [&](Value each) { return indexed(state, each, indices, at); });
    case Sort::Array:
      if (needConcrete(state, Need::Index, indices, owner, at)) return unknown();
      [[fallthrough]];
    case Sort::Tensor:
    case Sort::Variable: return indexTensor(state, owner, indices, at);
    case Sort::String:
      needConcrete(state, Need::Index, indices, owner, at);
      return plain(Sort::String);
    case Sort::Tuple:
    case Sort::List: {
      if (needConcrete(state, Need::Index, indices, owner, at)) return unknown();
      const bool isOneItem =
          owner->is(Sort::List) && first.value != nullptr && first.value->integer() >= 0;
      const Value items = isOneItem ? state.read(owner->object->contents, at, first.value, true)
                                    : itemsOf(state, owner, at->value());
      const Value result = indexTuple(state, items, first);
      return owner->is(Sort::List) && first.value == nullptr
                 ? state.container(Sort::List, result, at)
                 : result;
    }
    case Sort::Dict: {
      if (needConcrete(state, Need::Key, indices, owner, at)) return unknown();
      const Value key = indices.size() == 1 && first.value != nullptr ? first.value : unknown();
      const Value value = lookUp(state, state.read(owner->object->contents, at, key), key);
      return value != nullptr ? value : missingItem(state, *owner->object, key, at);
    }
    case Sort::Shape: return indexShape(state, owner, first, at);
    case Sort::Instance: {
      const Value getter = userMethod(state, owner, "__getitem__");
      if (getter == nullptr) return unknown();
      const Value key = indices.size() == 1 && first.value != nullptr ? first.value : unknown();
      return call(state, getter, Arguments::of({key}), at,
                  unconvertedRoute(state, Route::Kind::Operator, at));
    }
    // `Base[T]` inherits from `Base`.
    case Sort::Class: return owner;
    case Sort::Library: return owner->api != nullptr ? owner : plain(Sort::Foreign);
    default: return owner->isOpaque() ? owner : unknown();
  }
}

/// An array has no cell of its own, so the place that holds it stands for it.
void fillArray(State& state, const Node* holder, Value array) {
  const Value changed = state.heap.value(*array);
  if (holder->is(Kind::Attribute)) {
    setAttribute(state, evaluate(state, holder->value()), holder, changed,
                 OuterChange::Kind::Updated);
  } else if (Cell* cell = holder->is(Kind::Name) ? cellOf(state, holder) : nullptr) {
    state.write(*cell, changed, holder, OuterChange::Kind::Updated);
  }
}

}  // namespace

Value sizeOf(State& state, Value shape, int64_t axis, const Node* at) {
  const int32_t size = shape->shape.size(axis);
  if (size >= 0) return state.heap.number(Sort::Int, size);
  if (size == Shape::kDynamic && state.isTraced()) {
    const Origin read{Origin::Kind::Read, state.site(at), shape->shape.why};
    return state.heap.value({.sort = Sort::None, .origin = state.heap.make(read)});
  }
  if (size == Shape::kVarying)
    return state.heap.value({.sort = Sort::Int, .varies = shape->varies});
  return size == Shape::kStatic ? plain(Sort::Int) : plain(Sort::Foreign);
}

Value lookUp(State& state, Value pairs, Value key) {
  Value result = nullptr;
  for (const Value pair : pairs->items) {
    const Value known = itemAt(state, pair, 0, 2);
    if (pairs->isExact && isSameConstant(known, key)) return itemAt(state, pair, 1, 2);
    const bool differs = known->isScalar() && known->isExact && key->isScalar() && key->isExact &&
                         !isSameConstant(known, key);
    if (!differs) result = state.heap.join(result, itemAt(state, pair, 1, 2));
  }
  return result == nullptr && !pairs->isExact ? unknown() : result;
}

Value withPair(State& state, Value pairs, Value key, Value value) {
  const Value pair = state.heap.tuple({key, value});
  if (!pairs->isExact || !key->isScalar() || !key->isExact)
    return state.heap.sequence(state.heap.join(state.heap.joinAll(pairs->items), pair));
  std::vector<Value> items(pairs->items.begin(), pairs->items.end());
  const auto known = std::ranges::find_if(
      items, [&](Value each) { return isSameConstant(itemAt(state, each, 0, 2), key); });
  (known != items.end() ? *known : items.emplace_back()) = pair;
  return state.heap.tuple(items);
}

Value subscript(State& state, Value owner, const Node* at) {
  return indexed(state, owner, indicesOf(state, at), at);
}

void deleteItem(State& state, const Node* target) {
  const Value owner = evaluate(state, target->value());
  if (!owner->isContainer()) return;
  Cell& cell = owner->object->contents;
  const Value rest = owner->is(Sort::Dict) ? state.heap.joinAll(cell.held.value->items) : unknown();
  const Node* slice = target->slice();
  const bool isAll =
      slice->is(Kind::Slice) && slice->lower() == nullptr && slice->upper() == nullptr;
  state.store.refine(cell, isAll ? state.heap.tuple({}) : state.heap.sequence(rest));
}

void setItem(State& state, const Node* target, Value value, OuterChange::Kind kind) {
  const Value owner = evaluate(state, target->value());
  const std::vector<Index> indices = indicesOf(state, target);
  const Value key =
      indices.size() == 1 && indices[0].value != nullptr ? indices[0].value : unknown();
  if (owner->is(Sort::Library) && owner->text == "os.environ") {
    setEnvironment(state, key, value);
  } else if (owner->is(Sort::Array) && !owner->mayBeNest) {
    if (!needConcrete(state, Need::Index, indices, owner, target) &&
        !needValue(state, Need::Array, {value}, target, nullptr, owner))
      fillArray(state, target->value(), owner);
  } else if (isTensor(owner)) {
    if (state.isTraced() && !state.context.isGuarded)
      state.observe(Fault{state.moment(target), Fault::Kind::ItemAssigned, owner});
  } else if (owner->is(Sort::Dict) || owner->is(Sort::List)) {
    Cell& cell = owner->object->contents;
    const Value old = cell.held.value;
    if (needConcrete(state, owner->is(Sort::Dict) ? Need::Key : Need::Index, indices, owner,
                     target))
      return;
    Value contents = nullptr;
    if (owner->is(Sort::Dict)) {
      contents = withPair(state, old, key, value);
    } else if (const auto at = key->integer();
               at && old->isExact && *at >= 0 && *at < old->length()) {
      std::vector<Value> items(old->items.begin(), old->items.end());
      items[*at] = value;
      contents = state.heap.tuple(items);
    } else {
      const bool isItem = key->is(Sort::Int);
      contents = state.heap.sequence(
          state.heap.join(state.heap.joinAll(old->items), isItem ? value : unknown()),
          isItem ? old->length() : kUnknownCount);
    }
    state.write(cell, contents, target,
                kind == OuterChange::Kind::Updated ? kind : OuterChange::Kind::Filled);
  }
}

}  // namespace aglens::inference
