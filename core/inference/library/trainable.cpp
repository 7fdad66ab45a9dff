#include "inference/library/keras.h"

// The flag `trainable` of Keras's layers, which decides what `trainable_variables` lists.

namespace aglens::inference {
namespace {

/// The layer and all that it is known to hold.
std::vector<Object*> layersIn(Value root) {
  std::vector<Object*> layers{root->object};
  std::set<const Object*> seen{root->object};
  for (size_t i = 0; i < layers.size(); ++i) {
    for (const auto& [name, cell] : layers[i]->attributes) {
      if (cell.held.value == nullptr) continue;
      findLeaf(cell.held.value, [&](Value part) {
        if (isA(part, "keras.Layer") && seen.insert(part->object).second)
          layers.push_back(part->object);
        return false;
      });
    }
  }
  return layers;
}

}  // namespace

Value trainableOf(const Object& layer) {
  const Value flag = State::peek(layer, "trainable");
  return flag != nullptr ? flag : truthValue(true);
}

void spreadTrainable(State& state, Value owner, Value value, const Node* target) {
  if (owner->isOpaque()) state.lastVagueTrainable = state.store.tick();
  if (!isA(owner, "keras.Layer")) return;
  // Keras 3 skips an assignment of what the attribute holds already.
  const bool isSkipped =
      owner->object->keras == 3 && isSameConstant(trainableOf(*owner->object), value);
  for (Object* layer : layersIn(owner)) {
    if (layer == owner->object) continue;
    Cell& flag = State::attribute(*layer, "trainable");
    // A trace that sets the flags does not depend on what they were.
    if (state.isTraced()) state.context.tracing->met.try_emplace(&flag);
    if (!isSkipped) state.store.set(flag, state.writing(value, target));
  }
}

Value variablesByTrainable(State& state, const LibraryCall& call) {
  // Keras's own steps are meant to keep the flags that they were compiled with.
  if (!state.isOuter(call.receiver->object->born) || state.trace()->tracer != Tracer::TfFunction ||
      state.context.isSetUp || state.context.isPrinting || call.at == nullptr)
    return nullptr;
  Tracing& tracing = *state.context.tracing;
  Object* root = call.receiver->object;
  // A frozen layer lists nothing, whatever its parts say.
  const bool isFrozen = isSameConstant(trainableOf(*root), truthValue(false));
  for (Object* layer : isFrozen ? std::vector{root} : layersIn(call.receiver)) {
    if (layer->type == nullptr && !layer->api->hasWeights && !layer->isA("keras.Model")) continue;
    Cell& flag = State::attribute(*layer, "trainable");
    if (!tracing.met.try_emplace(&flag, state.site(call.at)).second) continue;
    tracing.reads.push_back({.moment = state.moment(call.at),
                             .cell = &flag,
                             .value = trainableOf(*layer),
                             .writer = flag.held.writer,
                             .isForTrainables = true});
  }
  return nullptr;
}

}  // namespace aglens::inference
