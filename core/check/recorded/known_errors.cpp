#include <array>

#include "check/recorded/failure.h"

namespace aglens::check {
namespace {

using enum FailureKind;

constexpr std::string_view kBothBranches =
    "Give it a value of one dtype and structure in both branches, or before the `if`.";
constexpr std::string_view kSameEachIteration =
    "Before the loop, give it a value with the dtype and structure that the body gives it. For "
    "example, use `tf.cast` there, or write `0.0` for a float.";
constexpr std::string_view kBeforeTheLoop =
    "Give it a value before the loop, of the dtype and shape that it has inside.";
constexpr std::string_view kExplicitTruth =
    "Write the comparison, such as `x != 0`, or reduce it with `tf.reduce_any` or `tf.reduce_all`.";
constexpr std::string_view kNeedsScalarBool =
    "Python accepts any value as a condition, but a graph needs a scalar `tf.bool`.";

constexpr auto kKnownErrors = std::to_array<KnownError>({
    // Its message may quote one of those that follow.
    {"' must be defined before the loop", UndefinedBeforeLoop, {}, "", kBeforeTheLoop},
    {"must also be initialized in the", UndefinedInBranch},
    {"is None at the end of the iteration", LoopMismatch, {}, "", kSameEachIteration},
    {"is None at the end of the", BranchMismatch, {}, "", kBothBranches},
    {"in the main branch, but dtype",
     BranchMismatch,
     {},
     "",
     "Give it the same dtype in both branches: write `0` or `0.0` to match, or use `tf.cast`."},
    {"same nested structure in the main and else", BranchMismatch, {}, "", kBothBranches},
    {"must also have a return statement",
     BranchMismatch,
     {},
     "",
     "Return a value of the same kind on the other path too."},
    {"must have the same number, type, and overall structure",
     BranchMismatch,
     {},
     "",
     "Make both branches give values of the same dtypes and structure."},
    {"before the loop, but dtype", LoopMismatch, {}, "", kSameEachIteration},
    {"same nested structure after one iteration", LoopMismatch, {}, "", kSameEachIteration},
    {"shape invariant", GrowingTensor},
    {"to be None before the loop", UndefinedBeforeLoop, {}, "", kBeforeTheLoop},
    {"loop must iterate at least once", UndefinedBeforeLoop, {}, "", kBeforeTheLoop},
    {"return statement cannot be placed inside",
     TensorJump,
     {},
     "This loop became a `tf.while_loop`, which needs a value for the function's result before the "
     "loop begins. AutoGraph could not make one for its `return`.",
     "Keep the result in a variable that has a first value, use `break`, and return after the "
     "loop."},
    {"break and return statements which depend on a TF",
     TensorJump,
     {},
     "This loop runs in Python while tracing, but a tensor decides its `break` or `return`, and "
     "has "
     "no value yet.",
     "Loop over a tensor, such as `tf.range(n)`."},
    {"started as non-Tensor, then changed to Tensor",
     TensorJump,
     {},
     "The condition of this `while` loop began as a Python value, so the loop runs in Python. Then "
     "the condition became a symbolic tensor, which has no value.",
     "Make the condition a tensor from the start, for example by creating its variables with "
     "`tf.constant`."},
    {"expected to be `tf.bool` scalar", Tracing, {}, kNeedsScalarBool, kExplicitTruth},
    {"expected bool", Tracing, {}, kNeedsScalarBool, kExplicitTruth},
    {"expected type of bool", Tracing, {}, kNeedsScalarBool, kExplicitTruth},

    {"InaccessibleTensorError", Leak},
    {"is out of scope and cannot be used here", Leak},
    {"outside of the function building code", Leak},

    {"singleton tf.Variables", VariableCreation},
    {"variables on a non-first call", VariableCreation},
    {"tried to create variables on non-first call", VariableCreation},
    {"created inside your tf.function has been garbage-collected", VariableCreation},
    {"could not be lifted out of a `tf.function`", VariableCreation},

    {"on an unknown TensorShape", UnknownDimension},
    {"shape with unknown rank", UnknownDimension},
    {"shape of unknown rank", UnknownDimension},
    {"contains no shape", UnknownDimension},
    {"partially known TensorShape", UnknownDimension},
    {"must be fully-defined", UnknownDimension},
    {"should be defined. Found None", UnknownDimension},

    {"as a Python `bool`", ConcreteValue, Need::Truth},
    {"terating over a symbolic", ConcreteValue, Need::Items},
    {"terating over `tf.Tensor` is not allowed", ConcreteValue, Need::Items},
    {"only supported in eager mode", ConcreteValue, Need::Items},
    {"only supported inside of tf.function or when eager", ConcreteValue, Need::Items},
    {"Tensor' object has no attribute 'numpy'", ConcreteValue, Need::Value},
    {"numpy() is only available when eager", ConcreteValue, Need::Value},
    {"Cannot convert a symbolic", ConcreteValue, Need::Array},
    {"Tensor' object has no attribute 'assign",
     Tracing,
     {},
     "A name that is assigned the result of an op, or is assigned in a `tf.cond` or a "
     "`tf.while_loop`, holds a plain tensor afterwards, and no longer the `tf.Variable`.",
     "Call `assign` on the variable, and do not assign to its name."},
    {"Tensor' object has no attribute", ConcreteValue, Need::Method},
    {"Tensor object has no attribute", ConcreteValue, Need::Method},
    {"len is not well defined for", ConcreteValue, Need::Length},
    {"Tensor is unhashable", ConcreteValue, Need::Key},
    {"Tensor' object does not support item assignment",
     Tracing,
     {},
     "A tensor cannot be changed, be it eager or symbolic.",
     "Make a new one with `tf.tensor_scatter_nd_update`, or collect the parts in a "
     "`tf.TensorArray`."},

    {"should not modify its Python input",
     Tracing,
     {},
     "A graph cannot change a list or a dict that its caller passes.",
     "Change a copy, and return that."},
    {"must return zero or more Tensors",
     Tracing,
     {},
     "A graph gives back only tensors and `None`, alone or in lists, tuples and dicts.",
     "Return tensors, and build the object from them in the caller."},
    {"referencing variables which have been deleted",
     Tracing,
     {},
     "A loaded function does not keep alive the object that owns its variables.",
     "Keep the result of `tf.saved_model.load` in a variable for as long as you call its "
     "functions."},
    {"RecursionError",
     Tracing,
     {},
     "When a tensor decides whether a function calls itself, both branches are traced at every "
     "level, so tracing never ends.",
     "If that is so here, write the recursion as a `while` loop."},
});

}  // namespace

const KnownError* knownError(std::string_view type, std::string_view message) {
  for (const KnownError& known : kKnownErrors) {
    if (type == known.sign || message.find(known.sign) != std::string_view::npos) return &known;
  }
  return nullptr;
}

}  // namespace aglens::check
