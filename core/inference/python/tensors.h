#pragma once

#include "inference/state.h"

namespace aglens::inference {

/// The result of an op on these operands: symbolic while tracing, and eager otherwise.
Value opResult(State& state, const Node* at, std::span<const Value> operands, DType dtype,
               const Shape& shape, bool mayBeNest = false);
/// A tensor, or a structure of them, that the current trace is given.
Value inputTensor(State& state, const Origin* origin, bool mayBeNest = true);
/// The structure with its tensors and arrays as inputs of the current trace.
Value asInputs(State& state, Value value, const Origin* origin);
/// The structure as a graph gives it back: its numbers are tensors too.
Value asOutputs(State& state, Value value, const Origin* origin);
/// The structure with values in place of its symbolic tensors.
Value asEager(State& state, Value value);
/// The structure, with each symbolic tensor marked as stored outside its trace.
Value storedAt(State& state, Value value, Site at, bool isInCache = false);

/// The shape of a tensor, an array, a number or nested lists.
Shape shapeOf(Value value, int depth = 0);
/// The shape that a list of sizes, or a `TensorShape`, describes.
Shape shapeGivenBy(Value sizes);
/// The dtype that a value such as `tf.float32` or "int32" names.
DType dtypeGivenBy(Value value);
/// The loop in which the value, or one of its leaves, varies; or null.
const Loop* variationOf(Value value);

/// Whether a call of `tf.Variable` made it. One of Keras 3's is of another class.
bool isPlainVariable(Value value);

/// Notes a use of a symbolic tensor that has left its trace. To show it as text raises nothing.
void noteUse(State& state, Value value, const Node* at, bool onlyShows = false);
/// Notes that Python wants the value of an operand, if that may be a symbolic tensor. It tells
/// whether it certainly is one.
bool needValue(State& state, Need need, Argument operand, const Node* at,
               const ApiEntry* api = nullptr, Value container = nullptr);
/// Notes that a number is needed, if the value is a size that is `None`. It tells whether it is.
bool needSize(State& state, Value value, const Node* at);

}  // namespace aglens::inference
