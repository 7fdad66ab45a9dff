#include "inference/value.h"

#include <cmath>
#include <vector>

#include "inference/facts.h"

namespace aglens::inference {
namespace {

constexpr size_t kMostAlternatives = 8;
constexpr size_t kMostExactItems = 32;
constexpr size_t kSortCount = static_cast<size_t>(Sort::Either) + 1;
/// A program can nest tuples ever deeper, and share their parts.
constexpr int kDeepestJoin = 5;

thread_local int joinDepth = 0;

}  // namespace

std::optional<int64_t> ValueData::integer() const {
  constexpr double kLargest = 1e15;
  if (!isExact || !(is(Sort::Int) || is(Sort::Bool)) || !(std::abs(number) < kLargest)) return {};
  return static_cast<int64_t>(number);
}

int64_t ValueData::length() const {
  return isExact ? std::ssize(items) : static_cast<int64_t>(number);
}

std::span<const Value> Heap::keep(std::span<const Value> values) {
  const std::span<Value> kept = array<Value>(values.size());
  std::ranges::copy(values, kept.begin());
  return kept;
}

std::string_view Heap::keep(std::string_view text) {
  const std::span<char> kept = array<char>(text.size());
  std::ranges::copy(text, kept.begin());
  return {kept.data(), kept.size()};
}

Value Heap::number(Sort sort, double number) {
  return value({.sort = sort, .isExact = true, .number = number});
}

Value Heap::tuple(std::span<const Value> items) {
  if (items.size() > kMostExactItems) return sequence(joinAll(items), std::ssize(items));
  return value({.sort = Sort::Tuple, .isExact = true, .items = keep(items)});
}

Value Heap::sequence(Value item, int64_t length) {
  return value({.sort = Sort::Tuple,
                .number = static_cast<double>(length),
                .items = item != nullptr ? keep({item}) : std::span<const Value>()});
}

void Heap::reshape(Value tensor, const Shape& shape) {
  // NOLINTNEXTLINE(*-const-cast): every tensor is made on a heap.
  const_cast<ValueData*>(tensor)->shape = shape;
}

Value Heap::joinAll(std::span<const Value> values) {
  Value result = nullptr;
  for (const Value each : values) result = join(result, each);
  return result;
}

/// Null if no one value can stand for both.
Value Heap::merge(Value left, Value right) {
  if (left == right || isSameConstant(left, right)) return left;
  if (left->sort != right->sort) return nullptr;
  if (left->isOpaque()) return left->items.empty() ? left : right;
  ValueData both = *left;
  if (both.varies == nullptr) both.varies = right->varies;
  if (both.origin != nullptr && right->origin == nullptr) both.origin = nullptr;
  if (left->isScalar() || left->is(Sort::None)) {
    both.isExact = false;
    if (both.carrier == nullptr) both.carrier = right->carrier;
  } else if (left->is(Sort::Dataset) || left->is(Sort::DatasetIterator)) {
    both.items = keep({join(left->items[0], right->items[0])});
    if (left->number != right->number) both.number = 0;
    both.isReshuffled |= right->isReshuffled;
    both.born = std::min(left->born, right->born);
  } else if (left->sort >= Sort::Array && left->sort <= Sort::Spec) {
    if ((left->trace == nullptr) != (right->trace == nullptr)) return nullptr;
    // Only a tensor that has left its trace on every path is sure to have leaked.
    if (right->trace != nullptr && right->trace->isOpen && !left->trace->isOpen) both = *right;
    both.mayBeNest |= left->mayBeNest;
    both.dtype = inference::join(left->dtype, right->dtype);
    both.shape = inference::join(left->shape, right->shape);
    both.mayBeNest |= right->mayBeNest;
    both.isPlaceholder &= right->isPlaceholder;
    both.born = std::min(left->born, right->born);
  } else if (left->is(Sort::Tuple)) {
    if (left->text != right->text) both.text = {};
    const int64_t length = left->length() == right->length() ? left->length() : kUnknownCount;
    if (left->isExact && right->isExact && length != kUnknownCount) {
      const std::span<Value> items = array<Value>(length);
      for (size_t i = 0; i < items.size(); ++i) items[i] = join(left->items[i], right->items[i]);
      both.items = items;
    } else {
      both.items = sequence(join(joinAll(left->items), joinAll(right->items)))->items;
      both.number = static_cast<double>(length);
      both.isExact = false;
      both.isRange &= right->isRange;
    }
  } else if (left->object != right->object || left->text != right->text ||
             !std::ranges::equal(left->items, right->items)) {
    return nullptr;
  }
  return value(both);
}

Value Heap::join(Value left, Value right) {
  if (left == nullptr) return right;
  if (right == nullptr || left == right) return left;
  if (joinDepth == kDeepestJoin) return unknown();
  ++joinDepth;
  std::vector<Value> all(alternativesOf(left).begin(), alternativesOf(left).end());
  for (const Value next : alternativesOf(right)) {
    const bool isMerged = std::ranges::any_of(all, [&](Value& known) {
      const Value both = merge(known, next);
      if (both != nullptr) known = both;
      return both != nullptr;
    });
    if (!isMerged) all.push_back(next);
  }
  --joinDepth;
  if (all.size() == 1) return all.front();
  if (all.size() > kMostAlternatives) {
    all.resize(kMostAlternatives);
    if (std::ranges::count(all, unknown()) == 0) all.back() = unknown();
  }
  if (std::ranges::equal(all, left->items) && left->is(Sort::Either)) return left;
  return value({.sort = Sort::Either, .items = keep(all)});
}

Value plain(Sort sort) {
  static const std::array<ValueData, kSortCount> kValues = [] {
    std::array<ValueData, kSortCount> values;
    for (size_t i = 0; i < values.size(); ++i) values[i].sort = static_cast<Sort>(i);
    return values;
  }();
  return &kValues[static_cast<size_t>(sort)];
}

Value truthValue(std::optional<bool> truth) {
  static constexpr ValueData kTrue{.sort = Sort::Bool, .isExact = true, .number = 1};
  static constexpr ValueData kFalse{.sort = Sort::Bool, .isExact = true};
  if (!truth) return plain(Sort::Bool);
  return *truth ? &kTrue : &kFalse;
}

bool isTensor(Value value) {
  return always(value, [](Value each) {
    return (each->is(Sort::Tensor) && !each->mayBeNest) || each->is(Sort::Variable);
  });
}

bool mayBeTensor(Value value) {
  return ever(value, [](Value each) {
    return each->is(Sort::Tensor) || each->is(Sort::Variable) || each->is(Sort::Argument);
  });
}

bool isSymbolic(Value value) {
  return always(value, [](Value each) {
    return (each->is(Sort::Tensor) && each->trace != nullptr) || each->is(Sort::Variable);
  });
}

DType dtypeOf(Value value) {
  switch (value->sort) {
    case Sort::Bool: return DType::Bool;
    case Sort::Int: return DType::Int32;
    case Sort::Float: return DType::Float32;
    case Sort::String: return DType::String;
    default: return value->dtype;
  }
}

bool isSameConstant(Value left, Value right) {
  return left->isScalar() && left->sort == right->sort && left->isExact && right->isExact &&
         left->number == right->number && left->text == right->text;
}

}  // namespace aglens::inference
