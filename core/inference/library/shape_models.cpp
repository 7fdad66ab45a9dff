#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

// The ops that move, add or remove axes. What matters most is where a `None` size ends up.

namespace aglens::inference {
namespace {

/// What the table says of the result, with a better shape.
Value shaped(State& state, const LibraryCall& call, const Shape& shape) {
  const Value result = tableResult(state, call);
  const Value first = findLeaf(call.first(), [](Value leaf) { return leaf->is(Sort::Tensor); });
  const bool isKnown = shape.count != 0 || shape.rank();
  if (!isKnown || call.arguments.rest != nullptr) return result;
  ValueData tensor = *result;
  tensor.shape = tensor.trace != nullptr || tensor.isPlaceholder ? shape : shape.concrete();
  if (first != nullptr && shape.has(Shape::kVarying)) tensor.varies = first->varies;
  return state.heap.value(tensor);
}

/// A list may become a tensor of any shape.
Shape shapeOfTensor(Value value) {
  return value->is(Sort::Tensor) || value->is(Sort::Variable) ? value->shape : Shape();
}

/// An integer argument; `fallback` if it is left out.
std::optional<int64_t> integerAt(const LibraryCall& call, int position, std::string_view keyword,
                                 std::optional<int64_t> fallback = std::nullopt) {
  const Argument* given = call.arguments.find(position, keyword);
  return given != nullptr ? given->value->integer() : fallback;
}

Value transposed(State& state, const LibraryCall& call) {
  const Shape input = shapeOfTensor(call.first());
  const Argument* given = call.arguments.find(1, "perm");
  const Value order = given != nullptr ? sequenceIn(given->value) : nullptr;
  Shape shape = Shape::scalar();
  shape.why = input.why;
  if (given == nullptr && input.rank()) {
    for (int axis = input.count; axis > 0; --axis) shape.append(input.size(axis - 1));
  } else if (order != nullptr && order->isExact && input.rest != Shape::Rest::Rankless) {
    for (const Value axis : order->items)
      shape.append(axis->integer() ? input.size(static_cast<int64_t>(axis->number))
                                   : Shape::kUnknown);
  } else {
    return nullptr;
  }
  return shaped(state, call, shape);
}

Value expanded(State& state, const LibraryCall& call) {
  const std::optional<int64_t> axis = integerAt(call, 1, "axis");
  return axis ? shaped(state, call, shapeOfTensor(call.first()).withAxis(*axis, 1)) : nullptr;
}

Value squeezed(State& state, const LibraryCall& call) {
  const std::optional<int64_t> axis = integerAt(call, 1, "axis");
  return axis ? shaped(state, call, shapeOfTensor(call.first()).withoutAxis(*axis)) : nullptr;
}

/// `reduce_sum`, `argmax` and their like, along one axis.
Value reducedAlong(State& state, const LibraryCall& call) {
  const bool givesIndex = call.word().starts_with("arg");
  const std::optional<int64_t> axis = integerAt(call, 1, "axis");
  const std::optional<int64_t> keeps = integerAt(call, givesIndex ? -1 : 2, "keepdims", 0);
  if (!axis || !keeps) return nullptr;
  const Shape input = shapeOfTensor(call.first());
  return shaped(state, call, *keeps != 0 ? input.withSize(*axis, 1) : input.withoutAxis(*axis));
}

Value stacked(State& state, const LibraryCall& call) {
  const Value parts = sequenceIn(call.first("values"));
  const std::optional<int64_t> axis = integerAt(call, 1, "axis", 0);
  if (parts == nullptr || parts->items.empty() || parts->varies != nullptr || !axis) return nullptr;
  Shape shape = shapeOfTensor(parts->items.front());
  for (const Value part : parts->items) shape = join(shape, shapeOfTensor(part));
  return shaped(state, call, shape.withAxis(*axis, Shape::kStatic));
}

Value splitInParts(State& state, const LibraryCall& call) {
  const Value whole = call.first("value");
  const std::optional<int64_t> axis = integerAt(call, 2, "axis", 0);
  if (!axis || !isTensor(whole) || call.arguments.rest != nullptr) return nullptr;
  const Shape input = shapeOfTensor(whole);
  const bool isEven = integerAt(call, 1, "num_or_size_splits").has_value();
  const bool staysNone = isEven && input.size(*axis) == Shape::kDynamic;
  Shape shape = input.withSize(*axis, staysNone ? Shape::kDynamic : Shape::kUnknown);
  // Whatever the rank is, an even part of `None` rows has `None` too.
  if (isEven && shape.count == 0 && input.size(0) == Shape::kDynamic) shape = input.rows();
  const Value part = opResult(state, call.at, std::array{whole}, whole->dtype, shape);
  return state.container(Sort::List, state.heap.sequence(part), call.at);
}

/// A `-1` among known sizes is `None` if any size of the input is.
Value reshaped(State& state, const LibraryCall& call) {
  const Shape input = shapeOfTensor(call.first());
  const Value given = call.arguments.at(1, "shape");
  const Value sizes = sequenceIn(given);
  if (!input.has(Shape::kDynamic) || sizes == nullptr || !sizes->isExact ||
      !std::ranges::all_of(sizes->items, [](Value size) { return size->is(Sort::Int); }))
    return nullptr;
  const auto rest = std::ranges::find(sizes->items, -1, &ValueData::integer);
  if (rest == sizes->items.end()) return nullptr;
  Shape shape = shapeGivenBy(given).withSize(rest - sizes->items.begin(), Shape::kDynamic);
  shape.why = input.why;
  return shaped(state, call, shape);
}

Value matrixProduct(State& state, const LibraryCall& call) {
  const Shape left = shapeOfTensor(call.first());
  const Shape right = shapeOfTensor(call.arguments.at(1));
  const std::optional<int64_t> turnsLeft = integerAt(call, 2, "transpose_a", 0);
  const std::optional<int64_t> turnsRight = integerAt(call, 3, "transpose_b", 0);
  const bool hasOtherOptions = std::ranges::any_of(call.arguments.list, [](const Argument& each) {
    return each.keyword.starts_with("adjoint");
  });
  if (!turnsLeft || !turnsRight || hasOtherOptions || call.arguments.list.size() > 4)
    return nullptr;
  if (left.rank() == 2 && *turnsLeft == 0 && !right.rank() &&
      call.arguments.at(1)->is(Sort::Variable))
    return shaped(state, call, left.rows());
  if (left.rank() < 2 || right.rank() < 2) return nullptr;
  Shape shape =
      broadcast(left.withoutAxis(-1).withoutAxis(-1), right.withoutAxis(-1).withoutAxis(-1));
  shape.append(left.size(*turnsLeft != 0 ? -1 : -2));
  shape.append(right.size(*turnsRight != 0 ? -2 : -1));
  shape.why = left.why != nullptr ? left.why : right.why;
  return shaped(state, call, shape);
}

/// A size is `None` only if it is so in every operand that has its letter.
Value summedByEquation(State& state, const LibraryCall& call) {
  const Value equation = call.first();
  const size_t arrow = equation->text.find("->");
  if (!equation->isExact || arrow == std::string_view::npos ||
      equation->text.find_first_of(". ") != std::string_view::npos)
    return nullptr;
  Shape shape = Shape::scalar();
  std::map<char, int32_t> sizes;
  int operand = 1;
  int axis = 0;
  for (const char letter : equation->text.substr(0, arrow)) {
    if (letter == ',') {
      ++operand;
      axis = 0;
      continue;
    }
    const Shape input = shapeOfTensor(call.arguments.at(operand));
    const int32_t size = input.rest == Shape::Rest::Rankless ? Shape::kUnknown : input.size(axis);
    if (sizes.try_emplace(letter, size).first->second != size) sizes[letter] = Shape::kUnknown;
    if (shape.why == nullptr) shape.why = input.why;
    ++axis;
  }
  for (const char letter : equation->text.substr(arrow + 2))
    shape.append(sizes.try_emplace(letter, Shape::kUnknown).first->second);
  return shaped(state, call, shape);
}

/// Without an axis, each index is replaced by a row of the table.
Value gathered(State& state, const LibraryCall& call) {
  if (call.arguments.list.size() != 2 || !isTensor(call.first())) return nullptr;
  const Shape row = shapeOfTensor(call.first()).withoutFirst();
  return shaped(state, call, shapeOfTensor(call.arguments.at(1)).followedBy(row));
}

/// As many indices as the data decides.
Value someIndices(State& state, const LibraryCall& call) {
  Shape shape = Shape::scalar().withFirst(Shape::kDynamic);
  shape.why = state.origin(Origin::Kind::Op, call.at);
  return shaped(state, call, shape);
}

/// One string gives a tensor, and several give a ragged one.
Value splitStrings(State& state, const LibraryCall& call) {
  if (shapeOfTensor(call.first()).rank() != 1 || !isSymbolic(call.first())) return nullptr;
  Shape shape{{Shape::kDynamic, Shape::kDynamic}, 2, Shape::Rest::Nothing};
  shape.why = state.origin(Origin::Kind::Op, call.at);
  return shaped(state, call, shape);
}

Value paddedRows(State& state, const LibraryCall& call) {
  if (call.arguments.find(2, "shape") != nullptr || call.arguments.rest != nullptr ||
      !call.receiver->is(Sort::Tensor))
    return unknown();
  return opResult(state, call.at, std::array{call.receiver}, call.receiver->dtype,
                  call.receiver->shape);
}

Value topItems(State& state, const LibraryCall& call) {
  if (call.arguments.rest != nullptr) return nullptr;
  const Value input = call.first("input");
  const auto part = [&](DType dtype) {
    return opResult(state, call.at, std::array{input}, dtype,
                    shapeOfTensor(input).withSize(-1, Shape::kUnknown));
  };
  const bool hasOwnType = call.arguments.find(3, "index_type") != nullptr;
  ValueData pair = *state.heap.tuple({part(isTensor(input) ? input->dtype : DType::Unknown),
                                      part(hasOwnType ? DType::Unknown : DType::Int32)});
  pair.text = "values indices";
  return state.heap.value(pair);
}

}  // namespace

Models shapeModels() {
  return {{"transpose", transposed},
          {"expand_dims", expanded},
          {"squeeze", squeezed},
          {"reduce_along", reducedAlong},
          {"stack", stacked},
          {"split", splitInParts},
          {"reshape", reshaped},
          {"matmul", matrixProduct},
          {"einsum", summedByEquation},
          {"gather", gathered},
          {"some_indices", someIndices},
          {"split_strings", splitStrings},
          {"to_tensor", paddedRows},
          {"top_k", topItems}};
}

}  // namespace aglens::inference
