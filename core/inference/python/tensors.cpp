#include "inference/python/tensors.h"

#include <limits>

#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"

namespace aglens::inference {
namespace {

constexpr int kDeepestList = 4;

int32_t sizeGivenBy(Value size) {
  if (size->is(Sort::None)) return Shape::kDynamic;
  if (!size->is(Sort::Int)) return Shape::kUnknown;
  if (!size->isExact) return size->varies != nullptr ? Shape::kVarying : Shape::kStatic;
  const bool fits = size->number >= 0 && size->number < std::numeric_limits<int32_t>::max();
  return fits ? static_cast<int32_t>(size->number) : Shape::kUnknown;
}

}  // namespace

Value opResult(State& state, const Node* at, std::span<const Value> operands, DType dtype,
               const Shape& shape, bool mayBeNest) {
  ValueData result{.sort = Sort::Tensor,
                   .dtype = dtype,
                   .mayBeNest = mayBeNest,
                   .born = state.isTraced() ? state.store.now() : renewalOf(operands),
                   .shape = shape,
                   .trace = state.trace()};
  for (const Value operand : operands) {
    noteUse(state, operand, at);
    const Value tensor = findLeaf(operand, [&](Value leaf) {
      return leaf->is(Sort::Tensor) && (leaf->isPlaceholder || leaf->trace != nullptr);
    });
    if (tensor != nullptr && result.origin == nullptr && tensor->trace == result.trace) {
      result.origin = tensor->origin;
      result.isPlaceholder = tensor->isPlaceholder;
    }
    if (result.varies == nullptr && shape.has(Shape::kVarying))
      result.varies = variationOf(operand);
  }
  while (result.origin != nullptr && result.origin->kind == Origin::Kind::Stored)
    result.origin = result.origin->from;
  if (state.isTraced()) {
    // One that a Python condition guards may be made in only a few iterations.
    if (state.context.loop == nullptr || state.context.loop->doubts == state.context.doubts)
      ++state.ops;
    if (result.origin == nullptr) result.origin = state.origin(Origin::Kind::Op, at);
  } else if (!result.isPlaceholder) {
    result.shape = shape.concrete();
  }
  return state.heap.value(result);
}

Value inputTensor(State& state, const Origin* origin, bool mayBeNest) {
  return state.heap.value({.sort = Sort::Tensor,
                           .mayBeNest = mayBeNest,
                           .born = state.store.now(),
                           .trace = state.trace(),
                           .origin = origin});
}

Value asInputs(State& state, Value value, const Origin* origin) {
  return mapLeaves(state, value, [&](Value leaf) {
    if (!leaf->is(Sort::Tensor) && !leaf->is(Sort::Array) && !leaf->is(Sort::Spec)) return leaf;
    return state.heap.value({.sort = Sort::Tensor,
                             .dtype = leaf->dtype,
                             .mayBeNest = leaf->mayBeNest,
                             .shape = leaf->is(Sort::Array) ? leaf->shape.concrete() : leaf->shape,
                             .trace = state.trace(),
                             .origin = origin});
  });
}

Value asOutputs(State& state, Value value, const Origin* origin) {
  return mapLeaves(state, value, [&](Value leaf) {
    const bool isEager = leaf->is(Sort::Tensor) && leaf->trace == nullptr;
    if (!leaf->isScalar() && !leaf->is(Sort::Array) && !isEager) return leaf;
    return state.heap.value({.sort = Sort::Tensor,
                             .dtype = dtypeOf(leaf),
                             .mayBeNest = leaf->mayBeNest,
                             .wasNumber = leaf->isScalar(),
                             .shape = shapeOf(leaf),
                             .trace = state.trace(),
                             .origin = origin});
  });
}

Value asEager(State& state, Value value) {
  return mapLeaves(state, value, [&](Value leaf) {
    if (leaf->is(Sort::Argument)) return unknown();
    if (!leaf->is(Sort::Tensor)) return leaf;
    return state.heap.value({.sort = Sort::Tensor,
                             .dtype = leaf->dtype,
                             .mayBeNest = leaf->mayBeNest,
                             .born = state.store.now(),
                             .shape = leaf->shape.concrete(),
                             .varies = leaf->varies});
  });
}

Value storedAt(State& state, Value value, Site at, bool isInCache) {
  const auto isFresh = [&](Value leaf) {
    return leaf->is(Sort::Tensor) && leaf->trace == state.trace() && leaf->origin != nullptr &&
           leaf->origin->kind != Origin::Kind::Stored;
  };
  if (findLeaf(value, isFresh) == nullptr) return value;
  if (value->isContainer()) {
    Held& held = value->object->contents.held;
    if (value->object->born >= state.context.tracing->born)
      held.value = storedAt(state, held.value, at, isInCache);
    return value;
  }
  return mapLeaves(state, value, [&](Value leaf) {
    if (!isFresh(leaf)) return leaf;
    ValueData stored = *leaf;
    stored.origin = state.heap.make(Origin{Origin::Kind::Stored, at, leaf->origin, isInCache});
    return state.heap.value(stored);
  });
}

Shape shapeOf(Value value, int depth) {
  if (value->isScalar()) return Shape::scalar();
  const Value items = sequenceIn(value);
  if (items == nullptr) return value->mayBeNest && depth != 0 ? Shape() : value->shape;
  if (depth == kDeepestList) return {};
  int32_t size = items->varies != nullptr ? Shape::kVarying : Shape::kStatic;
  if (items->length() >= 0 && items->length() < std::numeric_limits<int32_t>::max())
    size = static_cast<int32_t>(items->length());
  return (items->items.empty() ? Shape::scalar() : shapeOf(items->items[0], depth + 1))
      .withFirst(size);
}

Shape shapeGivenBy(Value sizes) {
  if (sizes->is(Sort::Shape)) return sizes->shape;
  if (sizes->is(Sort::Int)) return Shape::scalar().withFirst(sizeGivenBy(sizes));
  const Value items = sequenceIn(sizes);
  if (items == nullptr || !items->isExact) return {};
  Shape shape = Shape::scalar();
  for (const Value size : items->items) shape.append(sizeGivenBy(size));
  return shape;
}

DType dtypeGivenBy(Value value) {
  if (value->is(Sort::String) && value->isExact) return dtypeNamed(value->text);
  if (value->is(Sort::Library) && value->api != nullptr && value->api->type == "dtype")
    return dtypeNamed(value->text.substr(value->text.rfind('.') + 1));
  return value->is(Sort::DType) ? value->dtype : DType::Unknown;
}

const Loop* variationOf(Value value) {
  if (const Value items = sequenceIn(value); items != nullptr && items->varies != nullptr)
    return items->varies;
  const Value leaf = findLeaf(value, [](Value each) { return each->varies != nullptr; });
  return leaf != nullptr ? leaf->varies : nullptr;
}

bool isPlainVariable(Value value) {
  if (!value->is(Sort::Variable) || value->origin == nullptr) return false;
  const auto& [module, call] = value->origin->site;
  return call != nullptr && call->is(Kind::Call) &&
         semantic::Model::of(*module).certainPath(call->func()) == "tensorflow.Variable";
}

void noteUse(State& state, Value value, const Node* at, bool onlyShows) {
  if (state.context.isGuarded) return;
  const Value leaked = findLeaf(value, [&](Value leaf) {
    return leaf->is(Sort::Tensor) && leaf->trace != nullptr && !leaf->trace->isOpen &&
           leaf->origin != nullptr && leaf->origin->kind == Origin::Kind::Stored;
  });
  if (leaked == nullptr || (state.context.isAssumed && !leaked->trace->isAssumed)) return;
  const bool isInDoubt = state.moment(at).isInDoubt();
  state.observe(Leak{{leaked->origin->site, nullptr, leaked->trace, nullptr,
                      state.context.doubts != 0, state.context.doubt},
                     state.site(at),
                     leaked,
                     onlyShows,
                     isInDoubt},
                !isInDoubt);
}

bool needValue(State& state, Need need, Argument operand, const Node* at, const ApiEntry* api,
               Value container) {
  const Value value = operand.value;
  if (!mayBeTensor(value)) return false;
  noteUse(state, value, at);
  if (!state.isTraced() || state.context.isGuarded) return false;
  const bool suitsStructure = need == Need::Length || need == Need::Items || need == Need::Truth;
  // Only a tensor or a variable has `numpy`, and neither has a value if it is an argument.
  const bool isCertain = (isSymbolic(value) && (!suitsStructure || isTensor(value))) ||
                         (need == Need::Value && value->is(Sort::Argument));
  Moment moment = state.moment(at);
  // No shape gives a symbolic tensor a value.
  if (moment.guard == Guard::Shape && !suitsStructure && need != Need::Method)
    moment.guard = Guard::None;
  if (isCertain || (need == Need::Truth && value->is(Sort::Argument)))
    state.observe(ValueNeeded{moment, need, operand.node, value, container, api}, isCertain);
  return isCertain;
}

bool needSize(State& state, Value value, const Node* at) {
  if (!value->isDynamicSize()) return false;
  if (!state.context.isGuarded) state.observe(SizeNeeded{state.moment(at), value});
  return true;
}

}  // namespace aglens::inference
