#include "lessons/terms.h"

#include <array>

namespace aglens::lessons {
namespace {

constexpr auto kTerms = std::to_array<Term>({
    {"tensor", "An array whose elements have one type. It never changes once it is made."},
    {"dtype", "The type of a tensor's elements, such as `float32` or `int32`."},
    {"shape",
     "A tensor's size along each axis, such as `[2, 3]`. A single number has the shape `[]`, and "
     "`None` stands for a size that is not known yet."},
    {"Python value",
     "A value that is not TensorFlow's, such as `3`, `True`, a string or an object of your own."},
    {"op",
     "One operation of TensorFlow, such as `Mul` or `MatMul`. It takes tensors and gives tensors."},
    {"eager",
     "Running each op as soon as Python reaches it, so that each tensor has its numbers at once. "
     "It is TensorFlow's default."},
    {"graph",
     "Ops, and the tensors that flow between them, kept as data. TensorFlow can optimize it, save "
     "it and run it without your Python."},
    {"symbolic tensor",
     "A tensor of a graph that is being made. It has a dtype, and as much of its shape as is "
     "known, but no numbers."},
    {"tracing",
     "Running a Python function with symbolic tensors, so that each op that it reaches is added to "
     "a graph. One such run is a trace."},
    {"signature",
     "What a trace assumes of its arguments: the dtype and shape of each tensor, the value of each "
     "Python number or string, and the structure of each list or dict."},
    {"concrete function",
     "The graph of one trace with its signature, as something to call. `get_concrete_function` "
     "gives one."},
    {"tf.function",
     "Wraps a Python function. A call runs the concrete function whose signature fits its "
     "arguments, and traces a new one first if none does."},
    {"retracing",
     "Tracing a function again, because a call fits none of the signatures that it has so far."},
    {"side effect",
     "Anything that code does besides giving a result, such as printing or appending to a list. "
     "Those of Python happen while tracing, and not when the graph runs."},
    {"frozen value",
     "A Python value that was read while tracing. The graph keeps it as a constant, whatever "
     "becomes of its variable."},
    {"tf.Variable",
     "Holds a tensor that can be replaced. A graph reads and writes it each time it runs."},
    {"graph branch",
     "The op that `tf.cond` makes. It holds a graph for each branch, and runs one of them. What "
     "they give back are its outputs."},
    {"graph loop",
     "The op that `tf.while_loop` makes. It holds a graph for its test and one for its body, "
     "however many iterations it runs."},
    {"unrolled loop",
     "A loop that Python runs while tracing, so that the graph gets the body's ops once for each "
     "iteration."},
    {"loop variable",
     "A value that a graph loop hands from each iteration to the next. AutoGraph calls these, and "
     "the outputs of a branch, state."},
    {"AutoGraph",
     "The part of `tf.function` that rewrites your source before it is traced, so that `if`, "
     "`while` and `for` can depend on a symbolic tensor."},
    {"conversion", "AutoGraph's rewriting of one function. Its result is still Python."},
    {"pass", "A part of the conversion that makes one kind of change."},
    {"stage", "The code after a pass."},
    {"live",
     "A variable is live at a point if some path from there reads it before writing it again."},
    {"flag", "A variable in which a pass records that a `break`, `continue` or `return` has run."},
    {"guard",
     "An `if` that a pass puts around the code that a `break`, `continue` or `return` would skip."},
    {"operator",
     "A function of `ag__` that converted code calls in place of Python's own syntax, such as "
     "`ag__.if_stmt`."},
    {"directive",
     "A call that is a message to AutoGraph, such as `set_loop_options`. Conversion removes it."},
    {"annotation", "A note that one pass leaves on a statement for a later pass."},
    {"control dependency",
     "An order between two ops: one waits for the other, with no tensor between them."},
    {"op wrapper", "The generated Python function that runs an op eagerly, or adds it to a graph."},
    {"attr", "A setting of an op that is fixed when the op is made, such as a dtype or a length."},
    {"recording", "What aglens keeps of one run of a program: its conversions, traces and graphs."},
    {"replay", "Stepping through a trace of a recording, line by line."},
    {"finding", "A fault that aglens reports, with its line, its cause and a way to fix it."},
});

}  // namespace

std::span<const Term> glossary() {
  return kTerms;
}

}  // namespace aglens::lessons
