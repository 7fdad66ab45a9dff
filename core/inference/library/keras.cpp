#include "inference/library/keras.h"

#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

// How Keras makes, builds and calls layers.

namespace aglens::inference {
namespace {

bool isPlaceholder(Value value) {
  return value->isPlaceholder;
}

Value placeholder(State& state, const Arguments& arguments, std::string_view keyword,
                  const Node* at) {
  const bool hasBatchSize = arguments.rest != nullptr ||
                            std::ranges::any_of(arguments.list,
                                                [](const Argument& each) {
                                                  return each.keyword.starts_with("batch_") &&
                                                         !each.value->is(Sort::None);
                                                }) ||
                            (keyword == "shape" && arguments.find(1) != nullptr);
  const Origin* origin = state.origin(Origin::Kind::KerasInput, at);
  Shape shape = shapeGivenBy(arguments.at(keyword == "shape" ? 0 : -1, keyword));
  shape = shape.withFirst(hasBatchSize ? Shape::kUnknown : Shape::kDynamic);
  shape.why = origin;
  return state.heap.value(
      {.sort = Sort::Tensor, .isPlaceholder = true, .shape = shape, .origin = origin});
}

Shape shapeAfter(const Object& layer, Value input) {
  const Value first = findLeaf(input, [](Value leaf) { return leaf->is(Sort::Tensor); });
  if (first == nullptr) return {};
  switch (layer.api->shape) {
    case ShapeRule::Leading: return first->shape.withUnknownLast();
    case ShapeRule::Extended:
      return first->shape.followedBy(Shape::scalar().withFirst(Shape::kStatic));
    case ShapeRule::Windowed: return first->shape.windowed();
    case ShapeRule::Rows: return first->shape.rows();
    default: return layer.isA("keras.Sequential") ? first->shape.rows() : Shape();
  }
}

Value layerOutput(State& state, const Object& layer, const Arguments& arguments, const Node* at) {
  const Value input = arguments.at(0, "inputs");
  const bool isOne =
      layer.api->shape != ShapeRule::Unknown && !input->mayBeNest && input->is(Sort::Tensor);
  return opResult(state, at, std::array{input}, layer.api->dtype, shapeAfter(layer, input),
                  !isOne && layer.api->dtype == DType::Unknown);
}

/// The layers of a functional model were followed when it was put together.
void runAssemblies(State& state, const Object& model) {
  const auto own = state.assembliesOf.find(&model);
  if (own == state.assembliesOf.end()) return;
  if (state.trace()->tracer == Tracer::KerasModel) {
    std::ranges::copy(std::exchange(own->second, {}), std::back_inserter(state.assemblies));
  } else if (state.trace()->isMade()) {
    for (Trace* assembly : own->second) {
      assembly->repeats = true;
      assembly->isSkipped = false;
    }
  }
}

/// The method of a model, such as `fit`, whose graph is being traced; or empty.
std::string_view tracingMethod(const State& state) {
  if (!state.isTraced() || state.trace()->tracer != Tracer::KerasStep) return {};
  const Site run = state.trace()->site;
  return run && run.node->is(Kind::Call) ? run.node->func()->text : std::string_view();
}

/// Regularizers and constraints get the layer's variables, but that of its activity the output.
void runPenalties(State& state, const Object& layer, const Node* at, const Route& route) {
  for (const Value penalty : partsOf(layer, " penalties")) {
    if (truthOf(trainableOf(layer)) == false) break;
    const Origin* origin = state.heap.make(Origin{Origin::Kind::Variable, layer.site});
    const Value weights = state.heap.value({.sort = Sort::Variable, .origin = origin});
    call(state, penalty, Arguments::of({weights}), at, route);
  }
  for (const Value penalty : partsOf(layer, " output penalties")) {
    const Value output = inputTensor(state, state.origin(Origin::Kind::Library, at), false);
    call(state, penalty, Arguments::of({output}), at, route);
  }
}

/// The `call` of one of Keras's own layers, which may hold layers and functions of the user's.
Value libraryCall(State& state, Value layer, const Arguments& arguments, const Node* at) {
  const Object& object = *layer->object;
  const Route route{Route::Kind::Keras, state.site(at), object.api->name, object.keras};
  Value value = arguments.at(0, "inputs");
  if (object.isA("keras.Sequential")) {
    const std::vector<Value> layers = partsOf(object);
    for (const Value each : layers) value = call(state, each, Arguments::of({value}), at, route);
    const Value list = keptValue(object, " parts");
    if (!layers.empty() && list->isExact && mayBeTensor(value) && !value->is(Sort::Argument))
      return value;
    return layerOutput(state, object, arguments, at);
  }
  if (state.isTraced()) runAssemblies(state, object);
  if (tracingMethod(state) == "fit" || tracingMethod(state) == "train_on_batch")
    runPenalties(state, object, at, route);
  const bool isLambda = object.isA("keras.layers.Lambda");
  for (const Value part : partsOf(object)) {
    const Value input =
        opResult(state, at, std::array{value}, DType::Unknown, value->shape.rows(), true);
    const Arguments inputs{{{isLambda ? value : input}}, isLambda ? unknown() : input};
    const Value result = call(state, part, inputs, at, route);
    if (isLambda && result->is(Sort::Tensor)) return result;
  }
  return layerOutput(state, object, arguments, at);
}

/// A layer passes `training` on to those that it calls.
bool isBelowLayer(const State& state) {
  const Call* call = state.active->call;
  while (call != nullptr && (call->receiver == nullptr || !call->receiver->isA("keras.Layer")))
    call = call->caller;
  return call != nullptr;
}

/// Whether a layer runs with `training=False`. The nearest call that is known to choose decides.
bool onlyInfers(const State& state, const Arguments& arguments) {
  const Value given = arguments.at(-1, "training");
  if (given->is(Sort::Bool) && given->isExact) return truthOf(given) == false;
  const std::string_view tracer = tracingMethod(state);
  return state.context.onlyInfers.value_or(tracer.starts_with("predict") || tracer == "evaluate");
}

Value runLayer(State& state, Value layer, Arguments arguments, const Node* at) {
  if (--state.fuel < 0 && layer->object->type == nullptr) return unknown();
  const Object& object = *layer->object;
  build(state, layer, at);
  const bool infers = onlyInfers(state, arguments);
  const Restore mode(state.context.onlyInfers, infers);
  const Value method = userMethod(state, layer, "call");
  if (method == nullptr) return libraryCall(state, layer, arguments, at);
  if (!arguments.list.empty()) {
    arguments.list.front().value = mapLeaves(state, arguments.list.front().value, [&](Value leaf) {
      if (leaf->isOpaque() && state.isTraced())
        return opResult(state, at, {}, DType::Unknown, {}, true);
      return leaf->is(Sort::Array)
                 ? opResult(state, at, {}, DType::Unknown, leaf->shape, leaf->mayBeNest)
                 : leaf;
    });
  }
  const Object* function = functionBehind(method);
  const bool isDirect =
      state.isTraced() && state.trace()->tracer == Tracer::TfFunction && !isBelowLayer(state);
  if (function != nullptr && !isDirect && hasParameter(*function, "training") &&
      arguments.find(-1, "training") == nullptr) {
    arguments.list.push_back({infers ? truthValue(false) : plain(Sort::Bool), nullptr, "training"});
  }
  if (truthOf(keptValue(object, " dynamic")) == false || !state.isTraced())
    return callByKeras(state, method, object.keras, arguments, at);
  const Restore eager(state.context.tracing, nullptr);
  for (Argument& argument : arguments.list) argument.value = asEager(state, argument.value);
  callByKeras(state, method, object.keras, arguments, at);
  return unknown();
}

Value callLayer(State& state, Value layer, const Arguments& arguments, const Node* at) {
  const auto holdsPlaceholder = [](const Argument& each) {
    return findLeaf(each.value, isPlaceholder) != nullptr;
  };
  if (state.isTraced() || std::ranges::none_of(arguments.list, holdsPlaceholder)) {
    if (!state.context.isAssumed) keep(state, *layer->object, " run", truthValue(true));
    return runLayer(state, layer, arguments, at);
  }
  // With this method, Keras does not call the layer on a size that is `None`.
  const bool statesShape = userMethod(state, layer, "compute_output_shape") != nullptr ||
                           userMethod(state, layer, "compute_output_spec") != nullptr ||
                           truthOf(keptValue(*layer->object, " shaped")) != false;
  const Value result = trace(state, Tracer::KerasModel, at, state.context.isAssumed, [&] {
                         state.assemblies.push_back(state.context.tracing->trace);
                         state.assemblies.back()->isSkipped = statesShape;
                         Arguments inputs = arguments;
                         for (Argument& argument : inputs.list) {
                           argument.value = mapLeaves(state, argument.value, [&](Value leaf) {
                             if (!leaf->isPlaceholder) return leaf;
                             ValueData input = *asInputs(state, leaf, leaf->origin);
                             if (statesShape) input.shape = {};
                             return state.heap.value(input);
                           });
                         }
                         return runLayer(state, layer, inputs, at);
                       }).result;
  const Value source =
      findLeaf(std::ranges::find_if(arguments.list, holdsPlaceholder)->value, isPlaceholder);
  return mapLeaves(state, result, [&](Value leaf) {
    const bool isTensor = leaf->is(Sort::Tensor);
    return state.heap.value({.sort = Sort::Tensor,
                             .mayBeNest = !isTensor || leaf->mayBeNest,
                             .isPlaceholder = true,
                             .shape = isTensor ? leaf->shape : Shape(),
                             .origin = source->origin});
  });
}

/// A `Sequential` that knows its input calls each layer as it is added.
void addLayer(State& state, Object& model, Value layer, const Node* at) {
  Value output = keptValue(model, " output");
  if (layer->isPlaceholder) return keep(state, model, " output", layer);
  if (isA(layer, "keras.Layer") && !output->isPlaceholder)
    output = keptValue(*layer->object, " input");
  keep(state, model, " parts",
       concatenate(state, itemsOf(state, keptValue(model, " parts"), at),
                   state.heap.tuple({layer})));
  if (findLeaf(output, isPlaceholder) == nullptr) return;
  // A `Sequential` calls its layers itself when it runs.
  const Restore assemblies(state.assemblies, {});
  const Value next = call(state, layer, Arguments::of({output}), at, {});
  keep(state, model, " output", findLeaf(next, isPlaceholder) != nullptr ? next : output);
}

/// Keras 2 runs `build` under `tf.init_scope`, so its tensors have values and outlive the trace.
void runBuild(State& state, const Object& layer, Value method, const Node* at) {
  const auto run = [&] {
    call(state, method, {{}, plain(Sort::Foreign)}, at,
         {Route::Kind::Keras, state.site(at), {}, layer.keras});
  };
  if (layer.keras != 2 || !state.isTraced()) return run();
  const Restore lastCreation(state.lastCreation, 0);
  {
    const Restore eager(state.context.tracing, nullptr);
    run();
  }
  if (state.lastCreation != 0) noteCreation(state, at, &layer);
}

/// The option without which a layer lacks the weight that a keyword is for; or empty.
std::string_view flagOfWeight(std::string_view keyword) {
  if (keyword.starts_with("bias")) return "use_bias";
  if (keyword.starts_with("beta")) return "center";
  return keyword.starts_with("gamma") ? "scale" : "";
}

Value initializeCall(State& state, const LibraryCall& call) {
  initializeObject(state, call.receiver, call.arguments, call.at);
  return plain(Sort::None);
}

Value layerCall(State& state, const LibraryCall& call) {
  return callLayer(state, call.receiver, call.arguments, call.at);
}

Value libraryLayerCall(State& state, const LibraryCall& call) {
  return libraryCall(state, call.receiver, call.arguments, call.at);
}

Value addToSequential(State& state, const LibraryCall& call) {
  addLayer(state, *call.receiver->object, call.first("layer"), call.at);
  return plain(Sort::None);
}

Value mayBuild(State& state, const LibraryCall& call) {
  forget(state, call.receiver);
  return unknown();
}

}  // namespace

void keep(State& state, Object& object, std::string_view name, Value value) {
  state.store.set(State::attribute(object, name), {value});
}

bool isA(Value value, std::string_view type) {
  return value->is(Sort::Instance) && value->object->isA(type);
}

void addParts(Value value, std::vector<Value>& parts) {
  findLeaf(value, [&](Value leaf) {
    for (const Value each : alternativesOf(leaf)) {
      if (isUserCallable(each) || (each->is(Sort::Instance) && each->object->api != nullptr))
        parts.push_back(each);
    }
    return false;
  });
}

std::vector<Value> partsOf(const Object& object, std::string_view name) {
  std::vector<Value> parts;
  addParts(keptValue(object, name), parts);
  return parts;
}

void build(State& state, Value instance, const Node* at) {
  Object& object = *instance->object;
  const std::optional<bool> isBuilt = truthOf(keptValue(object, "built"));
  if (isBuilt == true) return;
  const Restore context(state.context);
  state.context.isSetUp = true;
  if (!isBuilt) ++state.context.doubts;
  if (const Value method = userMethod(state, instance, "build")) {
    runBuild(state, object, method, at);
  } else if (object.api->hasWeights || truthOf(keptValue(object, " momentum")) == true) {
    noteCreation(state, at, &object);
  }
  keep(state, object, "built", truthValue(true));
}

Value keptValue(const Object& object, std::string_view name) {
  const Value value = State::peek(object, name);
  return value != nullptr ? value : plain(Sort::None);
}

void initializeObject(State& state, Value instance, const Arguments& arguments, const Node* at) {
  Object& object = *instance->object;
  // The random layers of Keras 2 keep no variable.
  if (object.api->createsVariables && (object.keras != 2 || object.api->type != "keras.Layer"))
    noteCreation(state, at, object.type == nullptr ? &object : nullptr);
  if (object.api->hasWeights && !state.isTraced() && !object.isA("keras.Model"))
    state.lastCreation = state.store.now();
  if (!arguments.list.empty() && !arguments.list.front().value->is(Sort::None))
    keep(state, object, " seeded", truthValue(true));
  if (object.api->hasWeights || object.api->createsVariables || object.isA("keras.Optimizer") ||
      (object.type != nullptr && object.isA("tensorflow.Module")))
    noteMaker(state, at);
  if (object.keras == 0) return;
  if (const Argument* trains = arguments.find(-1, "trainable"))
    keep(state, object, "trainable", trains->value);
  if (object.isA("keras.Sequential")) {
    keep(state, object, " parts", state.heap.tuple({}));
    const Value layers = itemsOf(state, arguments.at(0, "layers", state.heap.tuple({})), at);
    for (const Value layer : layers->items) addLayer(state, object, layer, at);
    if (!layers->isExact) addLayer(state, object, unknown(), at);
    // One of them may be the input, which builds the others.
    if (!layers->isExact) forget(state, layers);
    return;
  }
  if (object.isA("keras.Model") && arguments.find(1, "outputs") != nullptr)
    state.assembliesOf[&object] = std::exchange(state.assemblies, {});
  std::vector<Value> parts;
  std::vector<Value> penalties;
  std::vector<Value> outputPenalties;
  const auto isOff = [&](std::string_view keyword) {
    return !keyword.empty() && truthOf(arguments.at(-1, keyword)) == false;
  };
  const bool takesSizeFirst = object.api->hasWeights && object.isA("keras.Layer");
  for (const Argument& argument : arguments.list) {
    // These do not run on the layer's input.
    const auto isFor = [&](std::string_view role) { return argument.keyword.ends_with(role); };
    if (argument.keyword.empty() && (&argument != &arguments.list.front() || takesSizeFirst))
      continue;
    if (argument.keyword == "activity_regularizer") {
      addParts(argument.value, outputPenalties);
    } else if (isFor("regularizer") || isFor("constraint")) {
      if (!isOff(flagOfWeight(argument.keyword))) addParts(argument.value, penalties);
    } else if (!isFor("initializer") && !isFor("output_shape") && !isFor("clone_function")) {
      addParts(argument.value, parts);
    }
  }
  keep(state, object, " parts", state.heap.tuple(parts));
  keep(state, object, " penalties", state.heap.tuple(penalties));
  keep(state, object, " output penalties", state.heap.tuple(outputPenalties));
  if (object.isA("keras.Optimizer"))
    keep(state, object, " momentum", arguments.at(1, "momentum", plain(Sort::None)));
  keep(state, object, " dynamic", arguments.at(-1, "dynamic", plain(Sort::None)));
  keep(state, object, " shaped",
       truthValue(object.isA("keras.layers.Lambda") &&
                  arguments.find(1, "output_shape") != nullptr));
  const auto has = [&](std::string_view keyword) { return arguments.find(-1, keyword) != nullptr; };
  if (has("input_shape") || has("batch_input_shape") ||
      (has("input_dim") && !object.api->name.ends_with("Embedding")))
    keep(state, object, " input", placeholder(state, arguments, "input_shape", at));
  // A normalization layer without these has no weights.
  if (isOff("center") && isOff("scale")) keep(state, object, "built", plain(Sort::Bool));
}

Value callByKeras(State& state, Value callee, int keras, const Arguments& arguments,
                  const Node* at) {
  const Restore context(state.context);
  const Route route = keras == 2 && state.isTraced()
                          ? convertedByLibrary(state, at, "keras")
                          : Route{Route::Kind::Keras, state.site(at), {}, keras};
  return call(state, callee, arguments, at, route);
}

Models kerasModels() {
  return {{"input",
           [](State& state, const LibraryCall& call) {
             return placeholder(
                 state, call.arguments,
                 call.arguments.find(-1, "input_shape") != nullptr ? "input_shape" : "shape",
                 call.at);
           }},
          {"initialize", onObject<initializeCall>},
          {"by_trainable", onObject<variablesByTrainable>},
          {"call_layer", onObject<layerCall>},
          {"library_call", onObject<libraryLayerCall>},
          {"add_layer", onObject<addToSequential>},
          {"may_build", onObject<mayBuild>}};
}

}  // namespace aglens::inference
