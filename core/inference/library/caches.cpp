#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

// What a `functools` cache keeps: a layer, whose variables are then made only once, or a symbolic
// tensor, which then outlives its trace.

namespace aglens::inference {
namespace {

/// Each call is compared with them all.
constexpr size_t kMostKeys = 64;

/// Whether two values are certainly equal. One that is not known does not even equal itself.
bool isSameKey(Value one, Value other) {
  if (one->sort != other->sort) return false;
  switch (one->sort) {
    case Sort::None: return true;
    case Sort::Library: return one == other;
    case Sort::DType: return one->dtype == other->dtype && one->dtype != DType::Unknown;
    case Sort::Class:
    case Sort::Function:
    case Sort::Instance: return one->object == other->object;
    case Sort::Tuple:
      return one->isExact && other->isExact &&
             std::ranges::equal(one->items, other->items, isSameKey);
    default: return isSameConstant(one, other);
  }
}

bool areSameKeys(std::span<const Argument> left, std::span<const Argument> right) {
  return std::ranges::equal(left, right, [](const Argument& one, const Argument& other) {
    return one.keyword == other.keyword && isSameKey(one.value, other.value);
  });
}

}  // namespace

Value callCached(State& state, Value function, const Arguments& arguments, const Node* at,
                 Route route) {
  if (!function->is(Sort::Function)) return call(state, function, arguments, at, route);
  const auto& calls = state.cachedResults[function->object];
  const bool isKnown = arguments.rest == nullptr && areSameKeys(arguments.list, arguments.list);
  if (!isKnown && !calls.empty() && state.isTraced()) return unknown();
  for (const auto& [given, result] : calls) {
    if (isKnown && areSameKeys(given, arguments.list)) return result;
  }
  Value result = call(state, function, arguments, at, route);
  if (state.isTraced() && isKnown) result = storedAt(state, result, function->object->site);
  auto& kept = state.cachedResults[function->object];
  if (kept.size() < kMostKeys) kept.emplace_back(arguments.list, result);
  return result;
}

}  // namespace aglens::inference
