#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

Value shapeValue(State& state, Value tensor) {
  return state.heap.value({.sort = Sort::Shape, .shape = tensor->shape, .varies = tensor->varies});
}

Value withShape(State& state, Value tensor, const Shape& shape) {
  ValueData changed = *tensor;
  changed.shape = shape;
  changed.mayBeNest = false;
  return state.heap.value(changed);
}

Value rankOf(State& state, const LibraryCall& call) {
  if (call.receiver->shape.rest == Shape::Rest::Rankless) return plain(Sort::None);
  const std::optional<int> rank = call.receiver->shape.rank();
  return rank ? state.heap.number(Sort::Int, *rank) : plain(Sort::Foreign);
}

Value sizesOf(State& state, const LibraryCall& call) {
  if (call.receiver->shape.rest == Shape::Rest::Rankless && state.isTraced() &&
      !state.context.isGuarded)
    state.observe(SizeNeeded{state.moment(call.at), call.receiver});
  return state.container(Sort::List, itemsOf(state, call.receiver, call.at), call.at);
}

Value isFullyDefined(State& /*state*/, const LibraryCall& call) {
  const Shape& shape = call.receiver->shape;
  return shape.has(Shape::kDynamic) || shape.rest == Shape::Rest::Rankless ? truthValue(false)
                                                                           : plain(Sort::Bool);
}

/// A `None` that is declared leaves the size as it was.
Shape declaredShape(Value sizes) {
  Shape shape = shapeGivenBy(sizes);
  std::ranges::replace(shape.sizes, Shape::kDynamic, Shape::kUnknown);
  return shape;
}

Value setShape(State& /*state*/, const LibraryCall& call) {
  if (call.receiver->is(Sort::Tensor))
    Heap::reshape(call.receiver, declaredShape(call.first("shape")));
  return plain(Sort::None);
}

Value ensureShape(State& state, const LibraryCall& call) {
  return opResult(state, call.at, std::array{call.first()}, call.first()->dtype,
                  declaredShape(call.arguments.at(1, "shape")));
}

/// A tensor that has the dtype already is given back, so an eager one stays eager in a trace.
Value castTensor(State& /*state*/, const LibraryCall& call) {
  const Value tensor = call.first("x");
  const bool staysEager = tensor->is(Sort::Tensor) && tensor->trace == nullptr &&
                          tensor->dtype != DType::Unknown &&
                          tensor->dtype == dtypeGivenBy(call.arguments.at(1, "dtype"));
  return staysEager ? tensor : nullptr;
}

Value dynamicShape(State& state, const LibraryCall& call) {
  const std::optional<int> rank = shapeOf(call.first()).rank();
  return withShape(state, tableResult(state, call),
                   Shape::scalar().withFirst(rank ? *rank : Shape::kUnknown));
}

/// `tf.range` and `np.arange`.
Value numbers(State& state, const LibraryCall& call) {
  ValueData result = *tableResult(state, call);
  const bool hasStart = call.arguments.find(1) != nullptr;
  const Value end = call.arguments.at(hasStart ? 1 : 0);
  const bool isPlain =
      call.arguments.find(2, "delta") == nullptr && (!hasStart || call.first()->isExact);
  int32_t size = Shape::kUnknown;
  if (isPlain && end->varies != nullptr && end->isNumber()) size = Shape::kVarying;
  if (isPlain && !hasStart && end->integer()) size = shapeGivenBy(end).size(0);
  result.shape = Shape::scalar().withFirst(size);
  result.varies = size == Shape::kVarying ? end->varies : nullptr;
  if (result.dtype == DType::Unknown && call.arguments.find(-1, "dtype") == nullptr &&
      result.is(Sort::Tensor) && std::ranges::all_of(call.arguments.list, [](const Argument& each) {
        return dtypeOf(each.value) == DType::Int32;
      }))
    result.dtype = DType::Int32;
  return state.heap.value(result);
}

/// `np.random.rand(2, 3)`, which gives a Python number if it is given no sizes.
Value randomArray(State& state, const LibraryCall& call) {
  const bool takesSizes = call.word() == "rand" || call.word() == "randn";
  if (call.arguments.rest != nullptr) return unknown();
  if (call.arguments.find(takesSizes ? 0 : call.api.shapeAt, "size") == nullptr) {
    const bool isInteger = call.word() == "randint";
    if (isInteger && drawsFromFew(call)) return plain(Sort::Int);
    if (call.word() == "integers")
      return state.heap.value(
          {.sort = Sort::Array, .shape = Shape::scalar(), .varies = state.context.loop});
    return state.heap.value(
        {.sort = isInteger ? Sort::Int : Sort::Float, .varies = state.context.loop});
  }
  if (!takesSizes) return nullptr;
  std::vector<Value> sizes;
  sizes.reserve(call.arguments.list.size());
  for (const Argument& argument : call.arguments.list) sizes.push_back(argument.value);
  const Value given = state.heap.tuple(sizes);
  return state.heap.value({.sort = Sort::Array,
                           .dtype = DType::Float64,
                           .shape = shapeGivenBy(given).concrete(),
                           .varies = variationOf(given)});
}

/// A tensor that a Python loop makes longer has another shape in each iteration.
Value concatenated(State& state, const LibraryCall& call) {
  ValueData result = *tableResult(state, call);
  const Value parts = itemsOf(state, call.first("values"), call.at);
  const std::optional<int64_t> axis =
      call.arguments.at(1, "axis", result.is(Sort::Array) ? truthValue(false) : unknown())
          ->integer();
  if (!parts->isExact || parts->items.empty() || !axis) return state.heap.value(result);
  const Value first = parts->items.front();
  Shape shape = first->mayBeNest ? first->shape.rows() : shapeOf(first);
  const int64_t at = *axis < 0 && shape.rank() ? *axis + shape.count : *axis;
  for (int32_t& size : shape.sizes) {
    // Another part may know the size.
    const bool isShared = std::ranges::all_of(
        parts->items, [](Value part) { return part->shape.has(Shape::kDynamic); });
    if (size == Shape::kDynamic && !isShared) size = Shape::kUnknown;
  }
  if (at >= 0 && at < shape.count && shape.sizes[at] != Shape::kDynamic)
    shape.sizes[at] = Shape::kUnknown;
  if (shape.rest == Shape::Rest::Rankless) shape = {};
  const Node* statement = state.module().model->parentOf(call.at);
  const Node* part = call.arguments.find(0) != nullptr ? call.arguments.find(0)->node : nullptr;
  const bool growsItself = statement->is(Kind::Assign) &&
                           statement->targets().front()->is(Kind::Name) && part != nullptr &&
                           part->isDisplay() && !part->elts().empty() &&
                           part->elts().front()->isName(statement->targets().front()->text);
  if (growsItself && state.context.loop != nullptr && !state.isTraced()) {
    shape = Shape{{Shape::kVarying}, 1, Shape::Rest::Static};
    if (*axis != 0) shape = shape.withFirst(Shape::kStatic);
    result.varies = state.context.loop;
  }
  result.shape = result.trace != nullptr || result.isPlaceholder ? shape : shape.concrete();
  return state.heap.value(result);
}

Value spec(State& state, const LibraryCall& call) {
  const Value sizes = call.first("shape");
  Shape shape = sizes->is(Sort::None) ? Shape{.rest = Shape::Rest::Rankless} : shapeGivenBy(sizes);
  shape.why = state.origin(Origin::Kind::Signature, call.at);
  const Argument* dtype = call.arguments.find(1, "dtype");
  return state.heap.value({.sort = Sort::Spec,
                           .dtype = dtype != nullptr ? dtypeGivenBy(dtype->value) : DType::Float32,
                           .shape = shape,
                           .origin = shape.why});
}

Value tensorShape(State& state, const LibraryCall& call) {
  Shape shape = shapeGivenBy(call.first());
  if (shape.why == nullptr) shape.why = state.origin(Origin::Kind::Signature, call.at);
  return state.heap.value({.sort = Sort::Shape, .shape = shape});
}

Value tensorArray(State& state, const LibraryCall& call) {
  return state.heap.value({.sort = Sort::TensorArray, .dtype = dtypeGivenBy(call.first("dtype"))});
}

/// The result knows the call that made it, which tells whether that call's result is dropped.
Value writeArray(State& state, const LibraryCall& call) {
  ++state.ops;
  return state.heap.value({.sort = Sort::TensorArray,
                           .dtype = call.receiver->dtype,
                           .origin = state.origin(Origin::Kind::Op, call.at)});
}

Value assignVariable(State& state, const LibraryCall& call) {
  ++state.ops;
  for (const Argument& argument : call.arguments.list) noteUse(state, argument.value, call.at);
  return call.receiver;
}

Value valueOfTensor(State& state, const LibraryCall& call) {
  if (state.isTraced() && isSymbolic(call.receiver)) return unknown();
  // A string tensor of rank 0 gives bytes.
  if (call.receiver->dtype == DType::String || call.receiver->dtype == DType::Unknown)
    return plain(Sort::Foreign);
  return state.heap.value({.sort = Sort::Array,
                           .dtype = call.receiver->dtype,
                           .born = call.receiver->born,
                           .shape = call.receiver->shape.concrete(),
                           .varies = call.receiver->varies});
}

/// `item` and `tolist`. Only floats that a loop changes are followed, since each needs a new trace.
Value pythonNumbers(State& state, const LibraryCall& call) {
  const Loop* loop = loopRenewing(state, call.receiver);
  const std::optional<int> rank = call.word() == "item" ? 0 : call.receiver->shape.rank();
  if (loop == nullptr || !rank) return nullptr;
  Value numbers = state.heap.value({.sort = Sort::Float, .varies = loop});
  for (int axis = 0; axis < *rank; ++axis)
    numbers = state.container(Sort::List, state.heap.sequence(numbers), call.at);
  return numbers;
}

Value readValue(State& state, const LibraryCall& call) {
  const bool sets = call.word() == "set_value";
  const Argument* read = sets ? call.arguments.find(1, "value") : call.arguments.find(0);
  // The others read a variable outside the graph.
  if (read != nullptr && (read->value->is(Sort::Tensor) || (sets && isTensor(read->value))))
    needValue(state, Need::Array, *read, call.at, &call.api);
  return nullptr;
}

/// `K.zeros` and `K.ones` work outside the graph, where its tensors are out of reach.
Value filledVariable(State& state, const LibraryCall& call) {
  const Argument* sizes = call.arguments.find(0, "shape");
  const Value tensor = sizes != nullptr ? findLeaf(sizes->value, isSymbolic) : nullptr;
  if (tensor == nullptr || !tensor->is(Sort::Tensor)) return nullptr;
  needValue(state, Need::Number, {tensor, sizes->node}, call.at, &call.api);
  return opResult(state, call.at, std::array{tensor}, DType::Unknown, {});
}

Value withDType(State& state, Value tensor, DType dtype) {
  ValueData changed = *tensor;
  changed.dtype = dtype;
  return state.heap.value(changed);
}

Value filled(State& state, const LibraryCall& call) {
  const Value value = call.arguments.at(1, "value");
  const bool isPlain = value->isScalar() || (value->is(Sort::Tensor) && !value->wasNumber);
  return isPlain ? withDType(state, tableResult(state, call), dtypeOf(value)) : nullptr;
}

/// Only the method "nearest" keeps the image's dtype.
Value resizedImage(State& state, const LibraryCall& call) {
  if (call.arguments.find(2, "method") != nullptr || call.arguments.rest != nullptr) return nullptr;
  return withDType(state, tableResult(state, call), DType::Float32);
}

/// The mean of integers may be a float, but floats keep their dtype.
Value reducedOverReplicas(State& state, const LibraryCall& call) {
  const Value value = call.arguments.at(1, "value");
  if (!isTensor(value) || value->dtype < DType::Floating) return nullptr;
  return opResult(state, call.at, std::array{value}, value->dtype, {});
}

/// With a condition alone, it gives the indices of as many items as are true.
Value trueIndices(State& state, const LibraryCall& call) {
  if (call.arguments.list.size() != 1 || call.arguments.rest != nullptr) return nullptr;
  Shape shape{{Shape::kDynamic, Shape::kUnknown}, 2, Shape::Rest::Nothing};
  shape.why = state.origin(Origin::Kind::Op, call.at);
  return opResult(state, call.at, std::array{call.first()}, DType::Int64, shape);
}

/// The sizes and strides of a window are attributes of its op, and not inputs.
Value slidingWindow(State& state, const LibraryCall& call) {
  const bool hasFilters = call.word().find("conv") != std::string_view::npos;
  for (const Argument* sizes :
       {call.arguments.find(hasFilters ? -1 : 1, "ksize"), call.arguments.find(2, "strides")}) {
    if (const Value tensor = sizes != nullptr ? findLeaf(sizes->value, isSymbolic) : nullptr)
      needValue(state, Need::Number, {tensor, sizes->node}, call.at, &call.api);
  }
  // The filters set the number of channels, which may then be any axis.
  const Argument* format = call.arguments.find(4, "data_format");
  if (!hasFilters || format == nullptr || format->value->text.ends_with("WC")) return nullptr;
  return withShape(state, tableResult(state, call), call.first("input")->shape.rows());
}

/// The number of its results is that of the rows, unless it is given as a Python number.
Value unstack(State& state, const LibraryCall& call) {
  if (!state.isTraced() || state.context.isGuarded || call.arguments.rest != nullptr)
    return nullptr;
  const Value tensor = call.first("value");
  const Value count = call.arguments.at(1, "num", plain(Sort::None));
  const std::optional<int64_t> axis = call.arguments.at(2, "axis", truthValue(false))->integer();
  if ((count->is(Sort::None) || isSymbolic(count)) && axis && isTensor(tensor) &&
      tensor->shape.size(*axis) == Shape::kDynamic) {
    state.observe(SizeNeeded{state.moment(call.at), tensor});
  } else if (isSymbolic(count)) {
    needValue(state, Need::Number, *call.arguments.find(1, "num"), call.at, &call.api);
  }
  return nullptr;
}

Value isTensorCall(State& /*state*/, const LibraryCall& call) {
  const Value value = call.first();
  if (isTensor(value)) return truthValue(true);
  const bool isPython = always(value, [](Value each) {
    return each->isScalar() || each->is(Sort::None) || each->is(Sort::Array) ||
           each->is(Sort::Tuple) || each->isContainer();
  });
  return isPython ? truthValue(false) : plain(Sort::Bool);
}

Value flatten(State& state, const LibraryCall& call) {
  Value leaves = nullptr;
  findLeaf(call.first(), [&](Value leaf) {
    leaves = state.heap.join(leaves, leaf);
    return false;
  });
  return state.container(
      Sort::List,
      state.heap.sequence(leaves != nullptr && !call.first()->is(Sort::Dict) ? leaves : unknown()),
      call.at);
}

/// `tape.gradient` gives a structure like that of its sources, in which any item may be `None`.
Value gradient(State& state, const LibraryCall& call) {
  const Value sources = call.arguments.at(1, "sources");
  const Value result = tableResult(state, call);
  if (isTensor(sources)) return withShape(state, result, {});
  if (!sources->is(Sort::List) && !sources->is(Sort::Tuple)) return result;
  return mapLeaves(state, sources, [&](Value leaf) {
    return isTensor(leaf) ? withShape(state, result, {}) : result;
  });
}

/// With a dtype for `Tout`, the result is one tensor, and with a list of them a list.
Value pyFunction(State& state, const LibraryCall& call) {
  if (call.arguments.find(1, "inp") == nullptr) return wrap(state, call);
  runCallbacks(state, call);
  const Value types = call.arguments.at(2, "Tout");
  const Value tensor = tableResult(state, call);
  const auto typed = [&](Value type) {
    if (!type->is(Sort::DType)) return unknown();
    return withDType(state, withShape(state, tensor, tensor->shape), type->dtype);
  };
  const Value items =
      types->is(Sort::List) || types->is(Sort::Tuple) ? itemsOf(state, types, call.at) : nullptr;
  if (items != nullptr && items->length() == 1) return tensor;
  return mapLeaves(state, types, typed);
}

}  // namespace

Models tensorModels() {
  return {{"shape",
           [](State& state, const LibraryCall& call) {
             return shapeValue(state,
                               call.receiver->is(Sort::Unknown) ? call.first() : call.receiver);
           }},
          {"dtype",
           [](State& state, const LibraryCall& call) {
             return state.heap.value({.sort = Sort::DType, .dtype = call.receiver->dtype});
           }},
          {"eager_only", eagerOnly},
          {"rank", rankOf},
          {"read_value", readValue},
          {"filled_variable", filledVariable},
          {"fill", filled},
          {"resize", resizedImage},
          {"reduce_replicas", reducedOverReplicas},
          {"where", trueIndices},
          {"sliding_window", slidingWindow},
          {"unstack", unstack},
          {"as_list", sizesOf},
          {"is_fully_defined", isFullyDefined},
          {"set_shape", setShape},
          {"ensure_shape", ensureShape},
          {"cast", castTensor},
          {"tf_shape", dynamicShape},
          {"numbers", numbers},
          {"random_array", randomArray},
          {"concat", concatenated},
          {"spec", spec},
          {"tensor_shape", tensorShape},
          {"tensor_array", tensorArray},
          {"write_array", writeArray},
          {"assign", assignVariable},
          {"numpy", valueOfTensor},
          {"python_numbers", pythonNumbers},
          {"is_tensor", isTensorCall},
          {"flatten", flatten},
          {"gradient", gradient},
          {"py_function", pyFunction},
          {"executing_eagerly",
           [](State& state, const LibraryCall&) {
             return state.context.isAssumed && !state.isTraced() ? plain(Sort::Bool)
                                                                 : truthValue(!state.isTraced());
           }},
          {"inside_function",
           [](State& state, const LibraryCall&) {
             return state.isTraced() ? truthValue(true) : plain(Sort::Bool);
           }},
          {"numpy_behavior", [](State& state, const LibraryCall&) {
             state.hasNumpyBehavior = true;
             return plain(Sort::None);
           }}};
}

}  // namespace aglens::inference
