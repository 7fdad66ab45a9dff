#include "inference/python/renewal.h"

#include "inference/python/interpreter.h"

namespace aglens::inference {
namespace {

bool holdsNumbers(Value value) {
  return value->is(Sort::Array) || (value->is(Sort::Tensor) && value->trace == nullptr);
}

/// Flags, labels and sizes take the same few values again and again.
bool isDiscrete(DType dtype) {
  return dtype != DType::Unknown && dtype < DType::Floating;
}

Value withOldNumbers(State& state, Value value) {
  if (!holdsNumbers(value) || value->born == 0) return value;
  ValueData old = *value;
  old.born = 0;
  return state.heap.value(old);
}

}  // namespace

uint32_t renewalOf(std::span<const Value> operands) {
  uint32_t latest = 0;
  for (const Value operand : operands) {
    findLeaf(operand, [&](Value leaf) {
      if (leaf->isNumber() && leaf->varies != nullptr)
        latest = std::max(latest, leaf->varies->born);
      if (holdsNumbers(leaf) && !isDiscrete(leaf->dtype)) latest = std::max(latest, leaf->born);
      return false;
    });
  }
  return latest;
}

Value renewedAt(State& state, Value value, uint32_t time) {
  if (!holdsNumbers(value) || value->born >= time) return value;
  ValueData renewed = *value;
  renewed.born = time;
  return state.heap.value(renewed);
}

Value asResultOf(State& state, std::string_view function, Value value) {
  static const std::set<std::string_view> kGiveFewNumbers{
      "all",       "any",       "argmax",        "argmin", "ceil", "equal",
      "floor",     "greater",   "greater_equal", "isnan",  "less", "less_equal",
      "not_equal", "ones_like", "round",         "sign",   "size", "zeros_like"};
  return kGiveFewNumbers.contains(function) ? withOldNumbers(state, value) : value;
}

Value renewedItem(State& state, Value item) {
  const auto holdsFloats = [](Value leaf) {
    return holdsNumbers(leaf) && leaf->dtype >= DType::Floating;
  };
  if (holdsFloats(item)) return renewedAt(state, item, state.store.now());
  if (!item->is(Sort::Tuple) || findLeaf(item, holdsFloats) == nullptr) return item;
  const std::span<Value> parts = state.heap.array<Value>(item->items.size());
  std::ranges::transform(item->items, parts.begin(),
                         [&](Value part) { return renewedItem(state, part); });
  ValueData renewed = *item;
  renewed.items = parts;
  return state.heap.value(renewed);
}

Value itemOfNewPass(State& state, Value source, Value item) {
  if (source->isReshuffled) return renewedItem(state, item);
  return mapLeaves(state, item, [&](Value leaf) { return withOldNumbers(state, leaf); });
}

const Loop* loopRenewing(const State& state, Value value) {
  // The table gives the dtype of TensorFlow's comparisons and indices, but not of NumPy's.
  if (!holdsNumbers(value) || isDiscrete(value->dtype) ||
      (value->is(Sort::Array) && value->dtype == DType::Unknown))
    return nullptr;
  const Loop* loop = state.context.loop;
  while (loop != nullptr && loop->born > value->born) loop = loop->outer;
  return loop;
}

}  // namespace aglens::inference
