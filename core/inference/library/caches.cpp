#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

// What a `functools` cache keeps: a layer, whose variables are then made only once, or a symbolic
// tensor, which then outlives its trace. The contents of the wrapper's object are pairs of a key
// and a result. They are not exact once the cache may hold anything else, or may have lost one.

namespace aglens::inference {
namespace {

bool isComparedByIdentity(const Object& object) {
  const auto mayDefineEquality = [](const Object* type) {
    return type->asClass->isDecorated || type->asClass->isStructure ||
           type->attributes.contains("__eq__");
  };
  return object.type == nullptr ||
         std::ranges::none_of(object.type->asClass->ancestry, mayDefineEquality);
}

/// Unset if it cannot be told, as for a value that is not known and itself.
std::optional<bool> isSameKey(Value one, Value other) {
  if (one->sort != other->sort) return std::nullopt;
  if (one->is(Sort::None)) return true;
  if (one->is(Sort::Library) && one == other) return true;
  if (one->is(Sort::DType) && one->dtype == other->dtype && one->dtype != DType::Unknown)
    return true;
  if (one->is(Sort::Class) || one->is(Sort::Function) || one->is(Sort::Instance)) {
    if (one->object == other->object) return true;
    return isComparedByIdentity(*one->object) ? std::optional(false) : std::nullopt;
  }
  if (!one->isExact || !other->isExact) return std::nullopt;
  if (!one->is(Sort::Tuple)) return isSameConstant(one, other);
  if (one->items.size() != other->items.size()) return false;
  std::optional<bool> isSame = true;
  for (size_t i = 0; i < one->items.size(); ++i) {
    const std::optional<bool> isSameItem = isSameKey(one->items[i], other->items[i]);
    if (isSameItem == false) return false;
    if (!isSameItem) isSame.reset();
  }
  return isSame;
}

Value keyOf(State& state, const Arguments& arguments) {
  if (arguments.rest != nullptr) return unknown();
  std::vector<Value> parts;
  for (const Argument& argument : arguments.list) {
    if (!argument.keyword.empty())
      parts.push_back(
          state.heap.value({.sort = Sort::String, .isExact = true, .text = argument.keyword}));
    parts.push_back(argument.value);
  }
  return state.heap.tuple(parts);
}

/// A recursion is not followed to its end, so it fills the cache unseen.
bool isBeingFollowed(const State& state, Value wrapper) {
  const Object* function = functionBehind(wrapper);
  const Call* call = state.active->call;
  while (call != nullptr && (function == nullptr || call->function != function->site))
    call = call->caller;
  return call != nullptr;
}

/// Eager code would run it only once too, so what it does and reads is no fault of tracing.
Value computeOnce(State& state, Value function, const Arguments& arguments, const Node* at,
                  Route route, bool isKeyKnown) {
  const Restore context(state.context);
  ++state.context.doubts;
  state.context.isSetUp = true;
  if (isKeyKnown) {
    state.context.loop = nullptr;
    state.context.bounds = nullptr;
  }
  return call(state, function, arguments, at, route);
}

}  // namespace

void addCache(State& state, ValueData& wrapper, const LibraryCall& call) {
  const Value limit = call.arguments.at(-1, "maxsize", call.first());
  wrapper.isExact = limit->integer().has_value();
  wrapper.number = limit->number;
  wrapper.object = &state.object(state.site(call.at));
  wrapper.object->contents.held.value = state.heap.tuple({});
}

void forgetCache(State& state, Value function) {
  if (function->is(Sort::Method)) function = function->items[0];
  if (function->is(Sort::Wrapper) && function->object != nullptr)
    state.store.refine(function->object->contents, state.heap.sequence(unknown()));
}

Value callCached(State& state, Value wrapper, const Arguments& arguments, const Node* at,
                 Route route) {
  if (isBeingFollowed(state, wrapper)) forgetCache(state, wrapper);
  Cell& cache = wrapper->object->contents;
  const Value key = keyOf(state, arguments);
  const bool isKeyKnown = isSameKey(key, key) == true;
  bool mayBeThere = !cache.held.value->isExact;
  for (const Value pair : mayBeThere ? std::span<const Value>() : cache.held.value->items) {
    const std::optional<bool> isSame = isSameKey(itemAt(state, pair, 0, 2), key);
    if (isSame == true) return itemAt(state, pair, 1, 2);
    mayBeThere |= !isSame;
  }
  // It may be an eager tensor, or a layer that has its variables.
  if (mayBeThere && state.isTraced()) return unknown();
  Value result = computeOnce(state, wrapper->items[0], arguments, at, route, isKeyKnown);
  if (!cache.held.value->isExact) return result;
  if (state.isTraced() && isKeyKnown)
    result = storedAt(state, result, wrapper->object->site, /*isInCache=*/true);
  const Value pairs =
      concatenate(state, cache.held.value, state.heap.tuple({state.heap.tuple({key, result})}));
  state.store.refine(cache, pairs);
  if (wrapper->isExact && static_cast<double>(pairs->length()) > wrapper->number)
    forgetCache(state, wrapper);
  return result;
}

}  // namespace aglens::inference
