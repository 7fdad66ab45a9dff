#include "inference/library/keras.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

// How Keras compiles a model, and runs its steps, losses, metrics, optimizer and callbacks.

namespace aglens::inference {
namespace {

/// Calls a loss or a metric on the labels and the predictions.
Value measure(State& state, Value measurer, int keras, const Arguments& arguments, const Node* at) {
  if (isA(measurer, "keras.Metric") || isA(measurer, "keras.Loss")) {
    keras = measurer->object->keras;
    for (const Value part : partsOf(*measurer->object)) {
      if (!part->is(Sort::Instance)) callByKeras(state, part, keras, arguments, at);
    }
    if (const Value update =
            userMethod(state, measurer, isA(measurer, "keras.Loss") ? "call" : "update_state"))
      callByKeras(state, update, keras, arguments, at);
    if (const Value result = userMethod(state, measurer, "result"))
      callByKeras(state, result, keras, {}, at);
  } else {
    callByKeras(state, measurer, keras, arguments, at);
  }
  return opResult(state, at, std::array{arguments.at(0), arguments.at(1)}, DType::Floating, {});
}

Value oneOutput(State& state, Value value, const Node* at) {
  const Value leaf = findLeaf(value, [](Value each) { return each->is(Sort::Tensor); });
  return opResult(state, at, std::array{value}, DType::Unknown,
                  leaf != nullptr ? leaf->shape.rows() : Shape());
}

void measureAll(State& state, const Object& model, std::string_view name, Value labels,
                Value predictions, const Node* at) {
  const Arguments arguments =
      Arguments::of({oneOutput(state, labels, at), oneOutput(state, predictions, at)});
  for (const Value measurer : partsOf(model, name)) {
    if (userMethod(state, measurer, "__call__") != nullptr) {
      callByKeras(state, measurer, model.keras, arguments, at);
    } else {
      measure(state, measurer, model.keras, arguments, at);
    }
  }
}

Value tensorFromOptimizer(State& state, Value method, DType dtype, const Shape& shape,
                          const Node* at) {
  ValueData tensor = *opResult(state, at, {}, dtype, shape);
  const Object* function = functionBehind(method);
  tensor.origin = function != nullptr
                      ? state.heap.make(Origin{Origin::Kind::Optimizer, function->site})
                      : nullptr;
  return state.heap.value(tensor);
}

void applyOptimizer(State& state, Value optimizer, const Node* at) {
  if (!isA(optimizer, "keras.Optimizer")) return;
  build(state, optimizer, at);
  const Object& object = *optimizer->object;
  if (const Value update = userMethod(state, optimizer, "update_step")) {
    const Value gradient = tensorFromOptimizer(state, update, DType::Floating, {}, at);
    call(state, update, {{{gradient}, {plain(Sort::Variable)}}, unknown()}, at,
         {Route::Kind::Keras, state.site(at), object.api->name, object.keras});
  }
  for (const Value schedule : partsOf(object)) {
    const Value method = userMethod(state, schedule, "__call__");
    if (method == nullptr) continue;
    const Value step = tensorFromOptimizer(state, method, DType::Unknown, Shape::scalar(), at);
    call(state, schedule, Arguments::of({step}), at,
         {Route::Kind::Keras, state.site(at), object.api->name, object.keras});
  }
}

/// Keras's own `train_step`, `test_step` or `predict_step`.
Value defaultStep(State& state, Value model, std::string_view step, Value data, const Node* at) {
  const Object& object = *model->object;
  const bool isPacked = data->is(Sort::Tuple) && data->isExact && !data->items.empty();
  const Value inputs = isPacked ? data->items[0] : data;
  const Route route{Route::Kind::Keras, state.site(at), {}, object.keras};
  const Value predictions = call(state, model, Arguments::of({inputs}), at, route);
  if (step == "predict_step") return predictions;
  const Value labels = isPacked && data->items.size() > 1 ? data->items[1] : inputs;
  if (const Value loss = userMethod(state, model, "compute_loss")) {
    call(state, loss, {{{inputs}, {labels}, {predictions}}, unknown()}, at, route);
  } else {
    measureAll(state, object, "loss", labels, predictions, at);
  }
  measureAll(state, object, " metrics", labels, predictions, at);
  if (step == "train_step") applyOptimizer(state, keptValue(object, "optimizer"), at);
  return unknown();
}

/// Keras then leaves the batch size `None`.
bool hasShortBatch(int32_t rows, const Arguments& arguments) {
  constexpr int64_t kUsualBatch = 32;
  const Argument* given = arguments.find(-1, "batch_size");
  const std::optional<int64_t> size = given != nullptr ? given->value->integer() : kUsualBatch;
  return arguments.rest == nullptr && arguments.find(-1, "validation_split") == nullptr &&
         size > 0 && rows > size && rows % *size != 0;
}

/// One batch of what `fit` is given.
Value batchOf(State& state, const Arguments& arguments, bool hasLabels, const Node* at) {
  const Value source = arguments.at(0, "x");
  const Origin* origin = state.origin(Origin::Kind::Library, at);
  if (source->is(Sort::Dataset)) return asInputs(state, source->items[0], origin);
  // A further argument by position is the batch size.
  const bool isSplit = at->is(Kind::Call) && !at->func()->text.ends_with("on_batch") &&
                       arguments.find(hasLabels ? 2 : 1) == nullptr;
  const auto part = [&](Value value) {
    return mapLeaves(state, value, [&](Value leaf) {
      const bool isOne = (leaf->is(Sort::Array) || leaf->is(Sort::Tensor)) && !leaf->mayBeNest;
      ValueData input = *inputTensor(state, origin, !isOne);
      if (isOne && isSplit && hasShortBatch(leaf->shape.size(0), arguments)) {
        input.shape = leaf->shape.withoutFirst().withFirst(Shape::kDynamic);
        input.shape.why = state.origin(Origin::Kind::Batch, at);
      }
      return state.heap.value(input);
    });
  };
  const Argument* labels = hasLabels ? arguments.find(1, "y") : nullptr;
  if (labels != nullptr) return state.heap.tuple({part(source), part(labels->value)});
  // Several inputs must not be taken for inputs and labels.
  return source->is(Sort::Tuple) || source->is(Sort::List) ? state.heap.tuple({part(source)})
                                                           : part(source);
}

void runStep(State& state, Value model, std::string_view step, const Arguments& arguments,
             const Node* at) {
  Object& object = *model->object;
  const auto follow = [&] {
    const Value data = batchOf(state, arguments, step != "predict_step", at);
    const Value method = userMethod(state, model, step);
    const bool needsRank = object.type == nullptr && object.keras == 3 && step != "predict_step";
    for (const Value part : needsRank&& state.isTraced() ? data->items : std::span<const Value>()) {
      if (part->shape.rest != Shape::Rest::Rankless) continue;
      state.observe(SizeNeeded{state.moment(at), part});
      break;
    }
    if (method == nullptr) return defaultStep(state, model, step, data, at);
    return call(state, method, Arguments::of({data}), at,
                {Route::Kind::Keras, state.site(at), {}, object.keras});
  };
  keep(state, object, " run", truthValue(true));
  const std::string_view slot = step == "train_step"  ? "train_function"
                                : step == "test_step" ? "test_function"
                                                      : "predict_function";
  const std::optional<bool> isEager = truthOf(keptValue(object, "run_eagerly"));
  const Restore mayBeEager(state.mayRunEagerly, state.mayRunEagerly || !isEager);
  if (state.isTraced() || runsEagerly(state) || isEager == true) {
    follow();
  } else if (const Value earlier = keptValue(object, slot); isStepFunction(earlier)) {
    runAgain(state, *earlier->object->tracing, at);
  } else {
    if (step == "predict_step") noteNewModel(state, object, at);
    Object& holder = state.object({});
    holder.tracing = &trace(state, Tracer::KerasStep, at, true, follow);
    keep(state, object, slot, state.valueOf(Sort::Foreign, holder));
  }
}

void notify(State& state, Value model, Value callbacks,
            std::initializer_list<std::string_view> hooks, const Node* at) {
  std::vector<Value> parts;
  addParts(callbacks, parts);
  for (const Value callback : parts) {
    if (!isA(callback, "keras.callbacks.Callback")) continue;
    keep(state, *callback->object, "model", model);
    const Arguments arguments{
        {{state.heap.value({.sort = Sort::Int, .varies = state.context.loop})}}, unknown()};
    for (const std::string_view hook : hooks) {
      if (const Value method = userMethod(state, callback, hook))
        call(state, method, arguments, at, {});
    }
    if (*hooks.begin() != "on_epoch_end") continue;
    for (const Value function : partsOf(*callback->object))
      call(state, function, arguments, at, {});
  }
}

Value fit(State& state, const LibraryCall& call) {
  const std::string_view word = call.word();
  if (state.isTraced()) return eagerOnly(state, call);
  std::string_view step =
      word.starts_with("predict") || word == "export" ? "predict_step" : "test_step";
  if (word == "fit" || word == "train_on_batch") step = "train_step";
  const Value callbacks = call.arguments.at(-1, "callbacks");
  const auto batch = [&] {
    notify(state, call.receiver, callbacks, {"on_train_batch_begin", "on_batch_begin"}, call.at);
    runStep(state, call.receiver, step, call.arguments, call.at);
    notify(state, call.receiver, callbacks, {"on_train_batch_end", "on_batch_end"}, call.at);
  };
  const auto epoch = [&] {
    notify(state, call.receiver, callbacks, {"on_epoch_begin"}, call.at);
    word == "fit" && !callbacks->is(Sort::Unknown) ? repeatedly(state, call.at, batch) : batch();
    notify(state, call.receiver, callbacks, {"on_epoch_end"}, call.at);
  };
  const Argument* epochs = call.arguments.find(3, "epochs");
  if (word == "fit" && epochs != nullptr && epochs->value->integer() != 1) {
    repeatedly(state, call.at, epoch);
  } else {
    epoch();
  }
  return nullptr;
}

Value dropSteps(State& state, const LibraryCall& call) {
  for (const std::string_view name : kStepFunctions)
    keep(state, *call.receiver->object, name, plain(Sort::None));
  return unknown();
}

Value compile(State& state, const LibraryCall& call) {
  Object& model = *call.receiver->object;
  const Value none = plain(Sort::None);
  keep(state, model, "optimizer", call.arguments.at(0, "optimizer"));
  keep(state, model, "loss", call.arguments.at(1, "loss", none));
  keep(state, model, " metrics",
       state.heap.tuple({call.arguments.at(-1, "metrics", none),
                         call.arguments.at(-1, "weighted_metrics", none)}));
  keep(state, model, "run_eagerly", call.arguments.at(-1, "run_eagerly", none));
  keep(state, model, " run", none);
  dropSteps(state, call);
  state.compiledModels.emplace_back(call.receiver, state.site(call.at));
  return none;
}

Value measureCall(State& state, const LibraryCall& call) {
  return measure(state, call.receiver, call.keras, call.arguments, call.at);
}

Value applyGradients(State& state, const LibraryCall& call) {
  if (call.word() == "minimize") runCallbacks(state, call);
  applyOptimizer(state, call.receiver, call.at);
  return unknown();
}

Value stepCall(State& state, const LibraryCall& call) {
  return defaultStep(state, call.receiver, call.word(), call.first("data"), call.at);
}

Value compiledLoss(State& state, const LibraryCall& call) {
  const int labelsAt = call.word().starts_with("compute") ? 1 : 0;
  measureAll(state, *call.receiver->object, call.word().ends_with("loss") ? "loss" : " metrics",
             call.arguments.at(labelsAt, "y"), call.arguments.at(labelsAt + 1, "y_pred"), call.at);
  return nullptr;
}

}  // namespace

Value modelUsedIn(State& state, const Node* call) {
  if (call->func()->text != "compile" || state.keras == 0 ||
      (syntax::keywordValue(call, "loss") == nullptr &&
       syntax::keywordValue(call, "metrics") == nullptr))
    return nullptr;
  Object& model = state.object(state.site(call));
  model.api = apiEntry("keras.Model");
  model.keras = state.keras;
  return state.valueOf(Sort::Instance, model);
}

void assumeFit(State& state, Value model, const Node* at) {
  if (truthOf(keptValue(*model->object, " run")) != true)
    runStep(state, model, "train_step", {}, at);
}

Models trainingModels() {
  return {{"measure", onObject<measureCall>},
          {"apply_gradients", onObject<applyGradients>},
          {"compile", onObject<compile>},
          {"drop_steps", onObject<dropSteps>},
          {"fit", onObject<fit>},
          {"step", onObject<stepCall>},
          {"compiled_loss", onObject<compiledLoss>}};
}

}  // namespace aglens::inference
