#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

bool describesTensor(Value value) {
  return value->is(Sort::String) && value->origin != nullptr;
}

/// The `None` in a list of sizes or in a shape; or null.
Value missingSizeIn(State& state, const Argument& argument, const Node* at) {
  const Value value = argument.value;
  if (value->is(Sort::Shape)) {
    for (int axis = 0; axis < value->shape.count; ++axis) {
      if (value->shape.size(axis) == Shape::kDynamic)
        return sizeOf(state, value, axis, argument.node != nullptr ? argument.node : at);
    }
  }
  const Value items = sequenceIn(value);
  if (items == nullptr) return nullptr;
  if (!items->isExact) return items->origin != nullptr ? itemAt(state, items, 0, 0) : nullptr;
  return findLeaf(value, [](Value leaf) { return leaf->isDynamicSize(); });
}

void noteSizes(State& state, const LibraryCall& call) {
  for (const Argument& argument : call.arguments.list) {
    // `None` is the default of many later parameters.
    const bool isLeading =
        &argument == call.arguments.find(0) ||
        (&argument == call.arguments.find(1) && call.api.returns == Returns::Tensor &&
         call.api.shape != ShapeRule::Reduced && call.word() != "eye" && call.word() != "range");
    const Value size = isLeading && argument.value->isDynamicSize()
                           ? argument.value
                           : missingSizeIn(state, argument, call.at);
    if (size != nullptr && argument.keyword != "noise_shape" && needSize(state, size, call.at))
      return;
  }
  const Value subject = call.first("images");
  if (call.api.needsRank && subject->shape.rest == Shape::Rest::Rankless &&
      !state.context.isGuarded)
    state.observe(SizeNeeded{state.moment(call.at), subject});
}

}  // namespace

bool noteNeeds(State& state, const LibraryCall& call) {
  const ApiEntry& api = call.api;
  const bool isOp = api.returns >= Returns::Tensor && api.returns <= Returns::TensorList;
  const bool takesSizes = api.model != "ensure_shape" && api.runs == Runs::Never &&
                          (api.model.empty() || api.name.starts_with("tensorflow."));
  if (state.isTraced() && takesSizes &&
      (isOp || api.need == Need::Array || api.need == Need::Number))
    noteSizes(state, call);
  for (const Argument& argument : call.arguments.list) {
    if (argument.keyword.empty() &&
        (isOp || api.name == "tensorflow.print" || api.need == Need::Path)) {
      if (const Value text = findLeaf(argument.value, describesTensor))
        state.observe(TensorDescribed{state.moment(text->origin->site), text});
    }
    if (api.need < Need::Array) continue;
    Value tensor = api.need == Need::Array ? findLeaf(argument.value, isSymbolic) : argument.value;
    // Arithmetic takes no key of a dict.
    if (api.isExactOp && &argument == call.arguments.find(0) &&
        argument.value->is(Sort::Argument) && !argument.value->items.empty())
      tensor = argument.value->items.front();
    if (tensor != nullptr && needValue(state, api.need, {tensor, argument.node}, call.at, &api))
      return true;
  }
  return false;
}

Value eagerOnly(State& state, const LibraryCall& call) {
  if (!state.isTraced()) return nullptr;
  if (!state.context.isGuarded && !state.context.isSetUp)
    state.observe(Fault{state.moment(call.at), Fault::Kind::EagerOnly});
  return unknown();
}

void noteEffect(State& state, const LibraryCall& call) {
  const Effect effect = call.api.effect;
  if ((effect == Effect::Print || effect == Effect::Log) && !state.isTraced()) {
    for (const Argument& argument : call.arguments.list)
      noteUse(state, argument.value, call.at, true);
  }
  if (!state.isTraced() || state.context.isSetUp) return;
  if (effect == Effect::Seed) state.context.tracing->trace->seeds = true;
  // A generator or a buffer that the trace makes for itself starts afresh in eager code too.
  const Object* object = call.receiver->is(Sort::Instance) ? call.receiver->object : nullptr;
  const bool isOwn = object != nullptr && !state.isOuter(object->born);
  if (effect == Effect::Seed || (isOwn && effect == Effect::Advance) ||
      (isOwn && effect == Effect::Random && State::peek(*object, " seeded") != nullptr) ||
      (isOwn && object->isA("io.StringIO")))
    return;
  const std::set<Feature>* features = state.context.features;
  if (call.api.name == "builtins.print" && features != nullptr && state.isConverted() &&
      (features->contains(Feature::BuiltinFunctions) || features->contains(Feature::All)))
    return;
  PythonEffect observation{state.moment(call.at), effect};
  for (const Argument& argument : call.arguments.list) {
    const Value tensor = findLeaf(argument.value, [&](Value leaf) {
      // A list of variables is shown for their names and shapes.
      if (leaf->is(Sort::Variable) && leaf != argument.value) return false;
      return describesTensor(leaf) || isSymbolic(leaf) || leaf->is(Sort::Argument);
    });
    if (tensor != nullptr &&
        (observation.tensor == nullptr || observation.tensor->is(Sort::Argument))) {
      observation.tensor = tensor;
      observation.operand =
          describesTensor(tensor) && tensor->origin->site.module == state.module().parsed
              ? tensor->origin->site.node
              : argument.node;
    }
  }
  state.noteEffect(observation);
}

}  // namespace aglens::inference
