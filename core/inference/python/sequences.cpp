#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

constexpr int kDeepestStructure = 4;

Value rowsOf(State& state, Value owner, const Node* at) {
  const Shape shape = owner->mayBeNest ? Shape() : owner->shape.withoutFirst();
  const Value row = owner->is(Sort::Array) ? state.heap.value({.sort = Sort::Array,
                                                               .dtype = owner->dtype,
                                                               .mayBeNest = owner->mayBeNest,
                                                               .shape = shape})
                                           : opResult(state, at, std::array{owner}, owner->dtype,
                                                      shape, owner->mayBeNest);
  const int32_t size = owner->mayBeNest ? Shape::kUnknown : owner->shape.size(0);
  return state.heap.sequence(row, size >= 0 ? size : kUnknownCount);
}

Value sizesOf(State& state, Value shape, const Node* at) {
  std::vector<Value> sizes;
  sizes.reserve(shape->shape.count);
  for (int axis = 0; axis < shape->shape.count; ++axis)
    sizes.push_back(sizeOf(state, shape, axis, at));
  if (shape->shape.rank()) return state.heap.tuple(sizes);
  // The leading sizes are known even where the rank is not: see `itemAt`.
  ValueData open = *state.heap.sequence(plain(Sort::Foreign));
  open.shape = shape->shape;
  open.origin = sizes.empty() ? nullptr : sizes.front()->origin;
  return state.heap.value(open);
}

int64_t lengthOfText(Value text) {
  const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  return text->isExact ? std::ranges::count_if(text->text, startsCharacter) : kUnknownCount;
}

Value keysOf(State& state, Value pairs) {
  std::vector<Value> keys;
  for (const Value pair : pairs->items) keys.push_back(itemAt(state, pair, 0, 2));
  return pairs->isExact ? state.heap.tuple(keys)
                        : state.heap.sequence(state.heap.joinAll(keys), pairs->length());
}

Value itemsOfInstance(State& state, Value instance, const Node* at) {
  const Route route = unconvertedRoute(state, Route::Kind::Operator, at);
  if (const Value iterate = userMethod(state, instance, "__iter__")) {
    const Value iterator = call(state, iterate, {}, at, route);
    if (!iterator->is(Sort::Instance) && !iterator->is(Sort::Either))
      return itemsOf(state, iterator, at);
  }
  if (const Value next = userMethod(state, instance, "__next__"))
    return state.heap.sequence(call(state, next, {}, at, route));
  if (const Value getter = userMethod(state, instance, "__getitem__"))
    return state.heap.sequence(call(state, getter, Arguments::of({plain(Sort::Int)}), at, route));
  return state.heap.sequence(instance->object->isA("io.IOBase") ? plain(Sort::String) : unknown());
}

}  // namespace

Value itemsIn(Value value) {
  if (value->isContainer()) return value->object->contents.held.value;
  return value->is(Sort::Tuple) ? value : nullptr;
}

Value sequenceIn(Value value) {
  return value->is(Sort::List) || value->is(Sort::Tuple) ? itemsIn(value) : nullptr;
}

Value itemsOf(State& state, Value iterable, const Node* at) {
  switch (iterable->sort) {
    case Sort::Tuple: return iterable;
    case Sort::List:
    case Sort::Set: return state.read(iterable->object->contents, at);
    case Sort::Iterator: return iterable->object->contents.held.value;
    case Sort::Dict: return keysOf(state, state.read(iterable->object->contents, at));
    case Sort::String: return state.heap.sequence(plain(Sort::String), lengthOfText(iterable));
    case Sort::Array:
    case Sort::Tensor:
    case Sort::Variable: return rowsOf(state, iterable, at);
    case Sort::Shape: return sizesOf(state, iterable, at);
    case Sort::Dataset:
    case Sort::DatasetIterator:
      return onePassOver(state, iterable, nextElement(state, iterable, at));
    case Sort::Instance: return itemsOfInstance(state, iterable, at);
    case Sort::Either: {
      const Value items =
          eitherOf(state, iterable->items, [&](Value each) { return itemsOf(state, each, at); });
      return items->is(Sort::Tuple) ? items : state.heap.sequence(unknown());
    }
    default: return state.heap.sequence(iterable->isOpaque() ? iterable : unknown());
  }
}

Value pythonItemsOf(State& state, Argument iterable, const Node* at) {
  if (isSymbolic(iterable.value)) needValue(state, Need::Items, iterable, at);
  const Value items = itemsOf(state, iterable.value, iterable.node != nullptr ? iterable.node : at);
  if (!iterable.value->mayBeNest || !iterable.value->is(Sort::Tensor)) return items;
  // Python can take only a structure apart while tracing, and each part has the batch's size.
  ValueData part = *anyItem(state, items);
  if (state.isTraced()) part.shape = iterable.value->shape;
  return state.heap.sequence(state.heap.value(part));
}

Value anyItem(State& state, Value tuple) {
  const Value item = state.heap.joinAll(tuple->items);
  return item != nullptr ? item : unknown();
}

Value itemAt(State& state, Value tuple, size_t index, size_t count) {
  if (!tuple->is(Sort::Tuple)) return unknown();
  if (tuple->isExact) return tuple->items.size() == count ? tuple->items[index] : unknown();
  if (index == 0 && tuple->origin != nullptr)
    return state.heap.value({.sort = Sort::None, .origin = tuple->origin});
  return anyItem(state, tuple);
}

Value concatenate(State& state, Value left, Value right) {
  if (left->length() == 0) return right;
  std::vector<Value> items(left->items.begin(), left->items.end());
  items.insert(items.end(), right->items.begin(), right->items.end());
  if (left->isExact && right->isExact) return state.heap.tuple(items);
  constexpr int64_t kLongest = int64_t{1} << 48U;
  const bool isCounted = left->length() >= 0 && right->length() >= 0 &&
                         std::max(left->length(), right->length()) < kLongest;
  ValueData both = *state.heap.sequence(
      state.heap.joinAll(items), isCounted ? left->length() + right->length() : kUnknownCount);
  // Where both lengths vary, one part may be the other's padding.
  if (left->varies == nullptr || right->varies == nullptr)
    both.varies = left->varies != nullptr ? left->varies : right->varies;
  return state.heap.value(both);
}

Value mapLeaves(State& state, Value value, const std::function<Value(Value)>& change, int depth) {
  const bool isStructure = (value->is(Sort::Tuple) && !value->isRange) || value->is(Sort::Either) ||
                           value->is(Sort::List) || value->is(Sort::Dict);
  if (!isStructure) return change(value);
  if (depth == kDeepestStructure) return unknown();
  ValueData copy = value->isContainer() ? *itemsIn(value) : *value;
  std::vector<Value> items;
  for (const Value item : copy.items) {
    const Value part = value->is(Sort::Dict) ? itemAt(state, item, 1, 2) : item;
    const Value changed = mapLeaves(state, part, change, depth + 1);
    items.push_back(value->is(Sort::Dict) ? state.heap.tuple({itemAt(state, item, 0, 2), changed})
                                          : changed);
  }
  if (value->is(Sort::Either)) return state.heap.joinAll(items);
  copy.items = state.heap.keep(items);
  const Value tuple = state.heap.value(copy);
  return value->isContainer() ? state.container(value->sort, tuple, nullptr) : tuple;
}

Value findLeaf(Value value, const std::function<bool(Value)>& test, int depth) {
  if (value->isContainer()) value = itemsIn(value);
  if (!value->is(Sort::Tuple)) return test(value) ? value : nullptr;
  if (depth == kDeepestStructure) return nullptr;
  for (const Value item : value->items) {
    if (const Value leaf = findLeaf(item, test, depth + 1)) return leaf;
  }
  return nullptr;
}

}  // namespace aglens::inference
