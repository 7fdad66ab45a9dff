#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"
#include "inference/python/tensors.h"

// A dataset's one item is its element: a structure of tensors that belong to no trace, with the
// shapes that TensorFlow knows for them.

namespace aglens::inference {
namespace {

Value elementTensor(State& state, DType dtype, const Shape& shape, bool mayBeNest = false) {
  return state.heap.value(
      {.sort = Sort::Tensor, .dtype = dtype, .mayBeNest = mayBeNest, .shape = shape});
}

/// `tf.data` keeps tuples and dicts as structures, and makes a tensor of anything else.
Value elementOf(State& state, Value value, bool slices, int depth = 0) {
  const auto part = [&](Value each) { return elementOf(state, each, slices, depth + 1); };
  if (depth < 3 && value->is(Sort::Tuple) && value->isExact && !value->isRange) {
    std::vector<Value> parts;
    for (const Value item : value->items) parts.push_back(part(item));
    return state.heap.tuple(parts);
  }
  if (depth < 3 && value->is(Sort::Dict)) {
    Value pairs = state.heap.tuple({});
    for (const Value pair : itemsIn(value)->items)
      pairs = withPair(state, pairs, itemAt(state, pair, 0, 2), part(itemAt(state, pair, 1, 2)));
    return state.container(Sort::Dict, pairs, nullptr);
  }
  const bool isOne =
      value->isScalar() || (value->is(Sort::List) && slices) || value->isRange ||
      ((value->sort >= Sort::Array && value->sort <= Sort::Variable) && !value->mayBeNest) ||
      value->is(Sort::Spec);
  if (!isOne)
    return elementTensor(state, DType::Unknown,
                         value->is(Sort::Tensor) && !slices ? value->shape : Shape(), true);
  const Value leaf = findLeaf(value, [](Value) { return true; });
  const DType dtype = leaf != nullptr && !leaf->is(Sort::Int) ? dtypeOf(leaf) : DType::Unknown;
  return elementTensor(state, dtype, slices ? shapeOf(value).withoutFirst() : shapeOf(value));
}

Value changedShapes(State& state, Value dataset, const std::function<Shape(const Shape&)>& change) {
  return datasetOf(state,
                   mapLeaves(state, dataset->items[0],
                             [&](Value leaf) {
                               return elementTensor(state, leaf->dtype, change(leaf->shape),
                                                    leaf->mayBeNest || !leaf->is(Sort::Tensor));
                             }),
                   dataset);
}

/// The models of methods are for a receiver that is a dataset.
template <Model model>
Value onDataset(State& state, const LibraryCall& call) {
  return call.receiver->is(Sort::Dataset) ? model(state, call) : unknownDataset(state);
}

Value batch(State& state, const LibraryCall& call) {
  const bool isPlain = call.word() == "batch";
  const std::optional<bool> drops =
      truthOf(call.arguments.at(isPlain ? 1 : 3, "drop_remainder", truthValue(false)));
  const Origin* why = state.origin(Origin::Kind::Batch, call.at);
  return changedShapes(state, call.receiver, [&](const Shape& shape) {
    int32_t size =
        drops == false && call.arguments.rest == nullptr ? Shape::kDynamic : Shape::kUnknown;
    if (drops == true) size = shapeGivenBy(call.first("batch_size")).size(0);
    // Each batch is as long as its longest element, unless the shapes are given.
    const bool padsToLongest = call.word() == "padded_batch" && call.arguments.rest == nullptr &&
                               call.arguments.find(1, "padded_shapes") == nullptr &&
                               shape.size(0) == Shape::kDynamic;
    const Shape padded = padsToLongest ? Shape{{Shape::kVarying}, 1} : Shape();
    Shape batched = (isPlain ? shape : padded).withFirst(size);
    if (size == Shape::kDynamic && batched.rest != Shape::Rest::Rankless) batched.why = why;
    return batched;
  });
}

/// TensorFlow keeps only the sizes that both have.
Value joinDatasets(State& state, const LibraryCall& call) {
  return changedShapes(state, call.receiver, [](const Shape&) { return Shape(); });
}

Value unbatch(State& state, const LibraryCall& call) {
  return changedShapes(state, call.receiver,
                       [](const Shape& shape) { return shape.withoutFirst(); });
}

/// These leave the elements as they are, and change how many come, or in which order.
Value rearrange(State& state, const LibraryCall& call) {
  // A larger limit may never be reached.
  constexpr int64_t kLargestSample = 3;
  ValueData dataset = *call.receiver;
  if (call.word() == "take") {
    const int64_t limit = call.first("count")->integer().value_or(0);
    if (limit > 0 && limit <= kLargestSample) dataset.number = static_cast<double>(limit);
  } else if (call.word() == "shuffle") {
    const Value again = call.arguments.at(2, "reshuffle_each_iteration", truthValue(true));
    dataset.isReshuffled |= truthOf(again) == true;
  } else if (call.word() == "cache") {
    dataset.isReshuffled = false;
  } else {
    dataset.number = 0;
    // As in `skip(epoch)`.
    dataset.isReshuffled |= call.first("count")->varies != nullptr;
  }
  return state.heap.value(dataset);
}

Value transform(State& state, const LibraryCall& library) {
  const AutoGraph status = state.context.autograph;
  const Value function =
      library.arguments.list.empty() ? unknown() : library.arguments.list.front().value;
  const bool isOnlyInDataset = !state.isTraced() || state.context.isOnlyInDataset;
  Tracing& tracing = trace(state, Tracer::Dataset, library.at, true, [&] {
    state.context.autograph = status;
    state.context.isOnlyInDataset = isOnlyInDataset;
    const Route route = convertedByLibrary(state, library.at, library.api.name);
    return call(state, function, elementArguments(state, library.receiver, library.at), library.at,
                route);
  });
  if (library.receiver->origin != nullptr)
    tracing.trace->guessedDataset = library.receiver->origin->site;
  Value element = library.receiver->items[0];
  if (library.word() == "map") {
    const Value result = tracing.result;
    element = elementOf(state, result->is(Sort::List) ? itemsIn(result) : result, false);
  } else if (library.word() == "flat_map" || library.word() == "interleave") {
    element = tracing.result->is(Sort::Dataset) ? tracing.result->items[0]
                                                : unknownDataset(state)->items[0];
  }
  ValueData transformed = *datasetOf(state, element, library.receiver, &tracing);
  if (library.word() == "map") transformed.number = library.receiver->number;
  return state.heap.value(transformed);
}

Value fromGenerator(State& state, const LibraryCall& call) {
  runCallbacks(state, call);
  const Argument* signature = call.arguments.find(4, "output_signature");
  if (signature != nullptr) return datasetOf(state, elementOf(state, signature->value, false));
  const Value types = call.arguments.at(1, "output_types");
  const bool hasShapes =
      call.arguments.find(2, "output_shapes") != nullptr || call.arguments.rest != nullptr;
  const Shape rankless{.rest = Shape::Rest::Rankless,
                       .why = state.origin(Origin::Kind::Op, call.at)};
  return datasetOf(state, mapLeaves(state, types, [&](Value type) {
                     const bool isOne = type->is(Sort::DType);
                     return elementTensor(state, type->dtype,
                                          hasShapes || !isOne ? Shape() : rankless, !isOne);
                   }));
}

/// `tfds.load` gives a dataset for each split, and may give its description too.
Value fromCatalog(State& state, const LibraryCall& call) {
  const Value split = call.arguments.at(-1, "split", plain(Sort::None));
  Value datasets = mapLeaves(state, split, [&](Value leaf) {
    return leaf->is(Sort::String) ? unknownDataset(state) : unknown();
  });
  if (split->is(Sort::None) && call.arguments.rest == nullptr)
    datasets = state.container(
        Sort::Dict,
        withPair(state, state.heap.tuple({}), plain(Sort::String), unknownDataset(state)), call.at);
  const std::optional<bool> hasInfo =
      truthOf(call.arguments.at(-1, "with_info", truthValue(false)));
  if (!hasInfo || call.arguments.find(-1, "batch_size") != nullptr) return unknown();
  return *hasInfo ? state.heap.tuple({datasets, plain(Sort::Foreign)}) : datasets;
}

Value zipDatasets(State& state, const LibraryCall& call) {
  std::vector<Value> parts;
  for (int i = 0; call.arguments.find(i) != nullptr; ++i) parts.push_back(call.arguments.at(i));
  const Value unknownElement = unknownDataset(state)->items[0];
  const Value sources = parts.size() == 1 ? parts.front() : state.heap.tuple(parts);
  ValueData zipped = *datasetOf(state, mapLeaves(state, sources, [&](Value leaf) {
                                  return leaf->is(Sort::Dataset) ? leaf->items[0] : unknownElement;
                                }));
  zipped.isReshuffled = findLeaf(sources, [](Value leaf) { return leaf->isReshuffled; }) != nullptr;
  return state.heap.value(zipped);
}

Value numpyIterator(State& state, const LibraryCall& call) {
  if (state.isTraced()) return eagerOnly(state, call);
  const Value element =
      mapLeaves(state, nextElement(state, call.receiver, call.at), [&](Value leaf) {
        if (leaf->dtype == DType::String || leaf->dtype == DType::Unknown)
          return plain(Sort::Foreign);
        return state.heap.value({.sort = Sort::Array,
                                 .dtype = leaf->dtype,
                                 .mayBeNest = leaf->mayBeNest,
                                 .shape = leaf->shape});
      });
  return state.container(Sort::Iterator, onePassOver(state, call.receiver, element), call.at);
}

Value applyFunction(State& state, const LibraryCall& library) {
  const Value result =
      call(state, library.first(), Arguments::of({library.receiver}), library.at,
           unconvertedRoute(state, Route::Kind::Library, library.at, library.api.name));
  return result->is(Sort::Dataset) ? result : unknownDataset(state);
}

/// Whether only a `tf.data.Dataset`, among the things that have a `map`, gets this call.
bool isTellingCall(const Node* call) {
  if (call == nullptr || !call->is(Kind::Call) || !call->func()->is(Kind::Attribute)) return false;
  const std::string_view word = call->func()->text;
  return word == "batch" || word == "padded_batch" || word == "prefetch" || word == "unbatch" ||
         word == "interleave" || word == "as_numpy_iterator" ||
         (word == "map" && syntax::keywordValue(call, "num_parallel_calls") != nullptr);
}

}  // namespace

Value datasetOf(State& state, Value element, Value source, Tracing* tracing) {
  Object* object = source != nullptr ? source->object : nullptr;
  if (tracing != nullptr) {
    object = &state.object({});
    object->tracing = tracing;
    object->contents.held.value = source;
  }
  return state.heap.value({.sort = Sort::Dataset,
                           .isReshuffled = source != nullptr && source->isReshuffled,
                           .items = state.heap.keep({element}),
                           .object = object,
                           .origin = source != nullptr ? source->origin : nullptr});
}

Value unknownDataset(State& state) {
  return datasetOf(state, elementTensor(state, DType::Unknown, {}, true));
}

bool isUsedAsDataset(const State& state, const Node* call) {
  const semantic::Model& model = *state.module().model;
  const ApiEntry* method = apiMember("tensorflow.data.Dataset", call->func()->text);
  if (method == nullptr || (method->model != "transform" && method->model != "batch")) return false;
  if (method->model == "batch")
    return call->args().size() + call->keywords().size() != 0 &&
           state.libraryNames.contains({"tensorflow", 0});
  // A later call in the same chain.
  for (const Node* link = call; link != nullptr && link->is(Kind::Call);) {
    if (isTellingCall(link)) return true;
    const Node* attribute = model.parentOf(link);
    link = attribute->is(Kind::Attribute) ? model.parentOf(attribute) : nullptr;
  }
  // Or one on the variable that it is called on, or that keeps the result.
  const Node* statement = model.parentOf(call);
  for (const Node* name :
       {call->func()->value(), statement->is(Kind::Assign) ? statement->targets().front() : call}) {
    const semantic::BindingId variable =
        name->is(Kind::Name) ? model.scopes.bindingAt(name) : semantic::BindingId::None;
    if (variable == semantic::BindingId::None) continue;
    for (const semantic::Reference* reference : model.scopes[variable].references) {
      const Node* attribute = model.parentOf(reference->node);
      if (attribute->is(Kind::Attribute) && isTellingCall(model.parentOf(attribute))) return true;
    }
  }
  return false;
}

Value nextElement(State& state, Value dataset, const Node* at) {
  constexpr int kMostTransformations = 32;
  const Object* link = dataset->object;
  for (int i = 0; i < kMostTransformations && link != nullptr && link->tracing != nullptr; ++i) {
    runAgain(state, *link->tracing, at);
    link = link->contents.held.value->object;
  }
  if (state.isTraced())
    return asInputs(state, dataset->items[0], state.origin(Origin::Kind::Element, at));
  return asEager(state, dataset->items[0]);
}

Value onePassOver(State& state, Value dataset, Value element) {
  if (dataset->number == 0) return state.heap.sequence(element);
  const Value item = itemOfNewPass(state, dataset, element);
  return state.heap.tuple(std::vector(static_cast<size_t>(dataset->number), item));
}

Arguments elementArguments(State& state, Value dataset, const Node* at) {
  const Value element = asInputs(state, dataset->items[0], state.origin(Origin::Kind::Element, at));
  if (element->mayBeNest || element->is(Sort::Either)) return {{}, element};
  if (!element->is(Sort::Tuple)) return Arguments::of({element});
  if (!element->isExact) return {{}, anyItem(state, element)};
  Arguments arguments;
  for (const Value part : element->items) arguments.list.push_back({part});
  return arguments;
}

Models datasetModels() {
  return {{"from_tensors",
           [](State& state, const LibraryCall& call) {
             return datasetOf(state, elementOf(state, call.first("tensors"),
                                               call.word() == "from_tensor_slices"));
           }},
          {"scalars",
           [](State& state, const LibraryCall& call) {
             const bool isOther = call.arguments.find(-1, "output_type") != nullptr;
             return datasetOf(state, elementTensor(state, isOther ? DType::Unknown : call.api.dtype,
                                                   Shape::scalar()));
           }},
          {"batches",
           [](State& state, const LibraryCall& call) {
             const bool isPlain = call.arguments.find(-1, "subset") == nullptr ||
                                  call.arguments.at(-1, "subset")->text != "both";
             return isPlain ? unknownDataset(state)
                            : state.heap.tuple({unknownDataset(state), unknownDataset(state)});
           }},
          {"catalog", fromCatalog},
          {"window", [](State& state, const LibraryCall&) { return datasetOf(state, unknown()); }},
          {"from_generator", fromGenerator},
          {"zip_datasets", zipDatasets},
          {"batch", onDataset<batch>},
          {"rearrange", onDataset<rearrange>},
          {"transform", onDataset<transform>},
          {"as_numpy_iterator", onDataset<numpyIterator>},
          {"apply", onDataset<applyFunction>},
          {"unbatch", onDataset<unbatch>},
          {"concatenate", onDataset<joinDatasets>},
          {"next_element",
           [](State& state, const LibraryCall& call) {
             return call.receiver->items.empty() ? unknown()
                                                 : nextElement(state, call.receiver, call.at);
           }},
          {"distribute", [](State& state, const LibraryCall& call) {
             // Each replica's values are wrapped, and their sizes are not the dataset's.
             if (!call.first()->is(Sort::Dataset)) return unknownDataset(state);
             return datasetOf(state, mapLeaves(state, call.first()->items[0], [&](Value leaf) {
                                return elementTensor(state, leaf->dtype, {}, true);
                              }));
           }}};
}

}  // namespace aglens::inference
