#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

// What a `functools` cache keeps: a layer, whose variables are then made only once, or a symbolic
// tensor, which then outlives its trace.

namespace aglens::inference {
namespace {

/// Each call is compared with them all.
constexpr size_t kMostKeys = 64;
/// Nested tuples can share their parts, and so be far larger than their code.
constexpr int kDeepestKey = 3;

bool isComparedByIdentity(const Object& object) {
  const auto mayDefineEquality = [](const Object* type) {
    return type->asClass->isDecorated || type->asClass->isStructure ||
           type->attributes.contains("__eq__");
  };
  return object.type == nullptr ||
         std::ranges::none_of(object.type->asClass->ancestry, mayDefineEquality);
}

/// Unset if it cannot be told, as for a value that is not known and itself.
std::optional<bool> isSameKey(Value one, Value other, int depth = 0) {
  if (one->is(Sort::None) || other->is(Sort::None)) {
    if (one->isScalar() || other->isScalar()) return false;
    return one->sort == other->sort ? std::optional(true) : std::nullopt;
  }
  if (one->sort != other->sort) return std::nullopt;
  if (one->is(Sort::Library) && one == other) return true;
  if (one->is(Sort::DType)) {
    if (certainlyDiffer(one->dtype, other->dtype)) return false;
    return one->dtype == other->dtype && one->dtype != DType::Unknown ? std::optional(true)
                                                                      : std::nullopt;
  }
  if (one->is(Sort::Class) || one->is(Sort::Function) || one->is(Sort::Instance)) {
    if (one->object == other->object) return true;
    return isComparedByIdentity(*one->object) ? std::optional(false) : std::nullopt;
  }
  if (!one->isExact || !other->isExact) return std::nullopt;
  if (!one->is(Sort::Tuple)) return isSameConstant(one, other);
  if (one->items.size() != other->items.size()) return false;
  if (depth == kDeepestKey) return std::nullopt;
  std::optional<bool> isSame = true;
  for (size_t i = 0; i < one->items.size(); ++i) {
    const std::optional<bool> isSameItem = isSameKey(one->items[i], other->items[i], depth + 1);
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

/// A property is kept on its object, whatever that object is equal to.
std::optional<bool> isSameKeyIn(const Cache& cache, Value one, Value other) {
  return cache.isProperty ? one->object == other->object : isSameKey(one, other);
}

/// Whether a node is in the statement that a condition belongs to.
bool isUnder(Site condition, Site place) {
  return place && place.module == condition.module &&
         semantic::Model::of(*condition.module)
             .nesting.statementOf(condition.node)
             ->origin.contains(place.node->origin);
}

/// The condition of the `if` in which the trace is made; may be unset. One that only guards the
/// rest of its block does not count.
Site branchOfTrace(const State& state) {
  const Site condition = state.isTraced() ? state.context.tracing->condition : Site();
  if (!condition || isUnder(condition, state.trace()->site)) return condition;
  for (const Call* call = state.active->call; call != nullptr; call = call->caller) {
    if (isUnder(condition, call->site)) return condition;
  }
  return {};
}

/// Code behind two separate `if`s may never run in the same run, as that of two modes.
bool mayExclude(Site earlier, Site later) {
  return earlier && later && !isUnder(earlier, later);
}

bool mayBeKept(const Cache::Entry& entry) {
  return entry.cell.held.value != nullptr && !entry.cell.held.value->is(Sort::None);
}

/// The trace's condition stands in for the writer.
void keep(State& state, Cache& cache, Value key, Value result, Site condition = {}) {
  auto entry = std::ranges::find_if(cache.entries, [&](const Cache::Entry& each) {
    return each.key == key || isSameKeyIn(cache, each.key, key) == true;
  });
  if (entry == cache.entries.end()) {
    if (cache.entries.size() >= kMostKeys && key != unknown())
      return keep(state, cache, unknown(), unknown());
    entry = cache.entries.insert(entry, {key, Cell{.born = cache.born}});
  }
  state.store.set(entry->cell, state.heap.tuple({result}), condition);
}

void dropAll(State& state, Cache& cache) {
  for (Cache::Entry& entry : cache.entries) {
    if (mayBeKept(entry)) state.store.set(entry.cell, plain(Sort::None), {});
  }
}

/// Which key a full cache drops is known only if it has just one.
void makeRoom(State& state, Cache& cache) {
  if (!cache.limit || std::ranges::count_if(cache.entries, mayBeKept) < *cache.limit) return;
  dropAll(state, cache);
  if (cache.limit > 1) keep(state, cache, unknown(), unknown());
}

Cache* cacheOf(Value function) {
  if (function->is(Sort::Method)) function = function->items[0];
  return function->is(Sort::Wrapper) && function->object != nullptr ? function->object->cache
                                                                    : nullptr;
}

}  // namespace

Object& makeCache(State& state, const LibraryCall& call) {
  Object& object = state.object(state.site(call.at));
  object.cache = &state.caches.emplace_back(
      Cache{.born = object.born,
            .limit = call.arguments.at(-1, "maxsize", call.first())->integer(),
            .isProperty = call.api.model == "wrap.property"});
  return object;
}

void clearCache(State& state, Value function) {
  if (Cache* cache = cacheOf(function)) dropAll(state, *cache);
}

void forgetCache(State& state, Value function) {
  if (Cache* cache = cacheOf(function)) keep(state, *cache, unknown(), unknown());
}

void dropCachedProperties(State& state, Object& object, std::string_view onlyName) {
  if (object.type == nullptr) return;
  for (const Object* ancestor : object.type->asClass->ancestry) {
    for (const auto& [name, member] : ancestor->attributes) {
      Cache* cache = member.held.value != nullptr ? cacheOf(member.held.value) : nullptr;
      if (cache == nullptr || !cache->isProperty || (!onlyName.empty() && name != onlyName))
        continue;
      for (Cache::Entry& entry : cache->entries) {
        if (entry.key->object == &object && mayBeKept(entry))
          state.store.set(entry.cell, onlyName.empty() ? unknown() : plain(Sort::None), {});
      }
      // A cell cannot be unset again, so the property itself takes the place of an assigned value.
      if (!onlyName.empty() && State::peek(object, name) != nullptr)
        state.store.set(State::attribute(object, name), {member.held.value});
    }
  }
}

Value callCached(State& state, Value wrapper, const Arguments& arguments, const Node* at,
                 Route route) {
  if (isBeingFollowed(state, wrapper)) forgetCache(state, wrapper);
  Cache& cache = *wrapper->object->cache;
  const Value key = cache.isProperty ? arguments.at(0) : keyOf(state, arguments);
  const bool isKeyKnown = isSameKeyIn(cache, key, key) == true;
  const Site condition = state.isTraced() ? state.context.tracing->condition : state.context.doubt;
  bool mayBeThere = false;
  for (const Cache::Entry& entry : cache.entries) {
    if (!mayBeKept(entry)) continue;
    const std::optional<bool> isSame =
        entry.key == unknown() ? std::nullopt : isSameKeyIn(cache, entry.key, key);
    const Held& held = entry.cell.held;
    const bool isSure = held.value->is(Sort::Tuple) && !mayExclude(held.writer, condition);
    if (isSame == true && isSure) return held.value->items[0];
    mayBeThere |= isSame != false;
  }
  // It may be an eager tensor, or a layer that has its variables.
  if (mayBeThere && state.isTraced()) return unknown();
  const Value result = computeOnce(state, wrapper->items[0], arguments, at, route, isKeyKnown);
  if (cache.limit == 0) return result;
  makeRoom(state, cache);
  const Value kept = state.isTraced() && isKeyKnown
                         ? storedAt(state, result, wrapper->object->site, /*isInCache=*/true)
                         : result;
  keep(state, cache, isKeyKnown ? key : unknown(), kept,
       findLeaf(kept, isSymbolic) != nullptr ? branchOfTrace(state) : Site());
  return kept;
}

}  // namespace aglens::inference
