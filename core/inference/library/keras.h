#pragma once

#include "inference/library/library.h"

// What the models of Keras share. What Keras keeps for itself is in attributes whose names begin
// with a space.

namespace aglens::inference {

void keep(State& state, Object& object, std::string_view name, Value value);
bool isA(Value value, std::string_view type);
/// The functions and the objects of Keras in a value, such as a list of metrics.
void addParts(Value value, std::vector<Value>& parts);
std::vector<Value> partsOf(const Object& object, std::string_view name = " parts");
/// Creates the variables of a layer or an optimizer, unless that has been done.
void build(State& state, Value instance, const Node* at);

/// What a layer's `trainable` holds.
Value trainableOf(const Object& layer);
/// The model of `trainable_variables`, which only notes the flags that the list depends on.
Value variablesByTrainable(State& state, const LibraryCall& call);

/// The models here are for methods of an object of Keras.
template <Model model>
Value onObject(State& state, const LibraryCall& call) {
  const bool isObject = call.receiver->is(Sort::Instance) && call.receiver->object->api != nullptr;
  return isObject ? model(state, call) : unknown();
}

}  // namespace aglens::inference
