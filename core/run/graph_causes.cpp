#include "run/graph_causes.h"

#include <array>

namespace aglens::run {
namespace {

constexpr std::string_view kBothBranches =
    "`tf.cond` must give each variable that is read later a value of one dtype and structure, "
    "whichever branch runs. Give it such a value before the `if`, or in both branches.";
constexpr std::string_view kBeforeTheLoop =
    "`tf.while_loop` needs a first value for each loop variable, also in case it never "
    "iterates. Give it one before the loop, of the dtype and shape that it has inside.";
constexpr std::string_view kSameEachIteration =
    "The body of a graph loop is traced once, so each loop variable must leave it as it "
    "entered. Start it with the dtype and the structure that the body gives it.";
constexpr std::string_view kExplicitTruth =
    "Python takes the truth of any value, but a graph branches only on one `tf.bool`. Write the "
    "comparison, such as `x != 0`, or reduce it with `tf.reduce_any`.";
constexpr std::string_view kUnconverted =
    "While tracing, a tensor has no value, so only code that AutoGraph has rewritten can branch or "
    "loop on it. This code was left as Python.";

/// The first that fits is taken.
constexpr auto kGraphCauses = std::to_array<GraphCause>({
    {"must also be initialized in the", Evidence::FailedStatement,
     "Only one branch sets a variable.", kBothBranches},
    {"is None at the end of the iteration", Evidence::FailedStatement,
     "A loop sets a variable to `None`.", kSameEachIteration},
    {"is None at the end of the", Evidence::FailedStatement, "One branch leaves a variable `None`.",
     kBothBranches},
    {"in the main branch, but dtype", Evidence::FailedStatement,
     "The branches disagree on a dtype.", kBothBranches},
    {"same nested structure in the main and else", Evidence::FailedStatement,
     "The branches disagree on a structure.", kBothBranches},
    {"must also have a return statement", Evidence::FailedStatement, "Only one branch returns.",
     "A graph has the same outputs on every path. Return a value of the same kind on the other "
     "path too."},
    {"before the loop, but dtype", Evidence::FailedStatement,
     "A variable changes its dtype in a loop.", kSameEachIteration},
    {"same nested structure after one iteration", Evidence::FailedStatement,
     "A variable changes its structure in a loop.", kSameEachIteration},
    {"shape invariant", Evidence::FailedStatement, "A variable changes its shape in a loop.",
     "Each loop variable of a graph loop keeps its shape. Declare the sizes that vary with "
     "`tf.autograph.experimental.set_loop_options(shape_invariants=…)`, or collect the parts in a "
     "`tf.TensorArray`."},
    {"' must be defined before the loop", Evidence::FailedStatement,
     "A variable has no value before a loop.", kBeforeTheLoop},
    {"to be None before the loop", Evidence::FailedStatement, "A variable is `None` before a loop.",
     kBeforeTheLoop},
    {"loop must iterate at least once", Evidence::UnsetVariable,
     "A loop that never iterated was to give a variable its first value.", kBeforeTheLoop},
    {"return statement cannot be placed inside", Evidence::FailedStatement,
     "A graph loop holds a `return`.",
     "The result would need a value before the loop. Keep it in a variable that has one, `break`, "
     "and return after the loop."},
    {"break and return statements which depend on a TF", Evidence::FailedStatement,
     "A Python loop ends on a tensor.",
     "A loop over a Python value is unrolled while tracing, when the condition of its `break` or "
     "`return` has no value yet. Loop over a tensor, such as `tf.range(n)`."},
    {"started as non-Tensor, then changed to Tensor", Evidence::FailedStatement,
     "A Python loop's test became a tensor.",
     "The first test decides whether a `while` becomes a graph op. Make that one a tensor too, "
     "such as by starting its variables as `tf.constant`."},
    {"expected to be `tf.bool` scalar", Evidence::FailedStatement,
     "A condition is not one `tf.bool`.", kExplicitTruth},
    {"expected bool", Evidence::FailedLine, "A condition is not a `tf.bool`.", kExplicitTruth},
    {"expected type of bool", Evidence::FailedLine, "A condition is not a `tf.bool`.",
     kExplicitTruth},
    {"as a Python `bool`", Evidence::FailedLine, "Python asked for the truth of a symbolic tensor.",
     kUnconverted},
    {"Iterating over a symbolic", Evidence::FailedLine, "Python looped over a symbolic tensor.",
     kUnconverted},
    {"InaccessibleTensorError", Evidence::Escape, "A tensor escaped from a graph op's body.",
     "Only loop variables and the outputs of a branch are carried out. This tensor left by a way "
     "that "
     "AutoGraph cannot see, such as `append`, a computed key or a callee. Assign it to a variable, "
     "or collect it in a `tf.TensorArray`."},
    {"has no attribute 'numpy'", Evidence::FailedLine, "A symbolic tensor has no value to read.",
     "Use TensorFlow's ops on it, or run this part through `tf.py_function`."},
    {"has no attribute 'assign", Evidence::FailedLine, "A variable became a tensor.",
     "What a graph op gives back for a variable is a tensor. Call `assign` without binding the "
     "name again."},
    {"singleton tf.Variables", Evidence::FailedLine,
     "The function creates a variable on every call.",
     "It may be traced more than once. Create the variable outside it, or only on the first call."},
    {"should not modify its Python input", Evidence::FailedLine,
     "The function changes a list or a dict that it is given.",
     "A graph cannot change its caller's containers. Change a copy, and return that."},
    {"must return zero or more Tensors", Evidence::FailedLine, "The result is not made of tensors.",
     "A graph gives back only tensors and `None`, alone or in lists, tuples and dicts."},
});

constexpr auto kOptionCauses = std::to_array<GraphCause>({
    {"autograph", Evidence::None, "The calls agree without `autograph=False`.",
     "With it, an `if` or a loop on a tensor stays Python, and cannot become a graph op."},
    {"input_signature", Evidence::None, "The calls agree without `input_signature`.",
     "It makes each argument a tensor of the given dtype, refuses one that does not fit, and hides "
     "each size that it leaves as `None`. An eager call gets the arguments as they are."},
    {"jit_compile", Evidence::None, "The calls agree without `jit_compile`.",
     "XLA rounds differently, skips assertions and checks of indexes, and does not support every "
     "op."},
});

}  // namespace

const GraphCause kRaisedInSkippedCode{
    "", Evidence::FailedStatement, "Tracing runs even the code that the eager run skips.",
    "A graph op traces its whole body, both branches included, whatever the condition will be. A "
    "`raise` or a static error in it therefore always fires. Check values with "
    "`tf.debugging.Assert`, and test static shapes in Python."};
const GraphCause kRaisedByGraph{
    "", Evidence::FailedLine, "An op failed as the graph ran.",
    "By then the Python code has finished, so no `try` in the function can catch the error."};
const GraphCause kRaisedWhileTracing{
    "", Evidence::FailedLine, "This line fails while tracing.",
    "Its tensors are symbolic there: they have a dtype and a shape, but no value."};
const GraphCause kRaisedOutside{"", Evidence::None, "The error comes from outside your code.",
                                "Its traceback has no line of your files."};
const GraphCause kUnlikeAlternatives{
    "", Evidence::FailedLine, "The two values of a conditional expression do not match.",
    "`tf.cond` needs one dtype and one structure from both of them."};
const GraphCause kPrintedWhileTracing{
    "", Evidence::None, "Python's side effects happen while tracing.",
    "`print` runs once for each trace, in every branch, and sees symbolic tensors. Later calls "
    "reuse the graph and skip it. Use `tf.print`."};
const GraphCause kPlaceholderRead{
    "", Evidence::UnsetVariable, "A variable that has no value got a placeholder.",
    "A graph op needs a value for each of its variables, so AutoGraph makes one up. Give the "
    "variable a value before the statement."};
const GraphCause kEndlessUnrolling{
    "", Evidence::None, "Tracing did not finish: it was still unrolling this loop.",
    "A Python loop is copied into the graph once for each iteration, and nothing that depends on a "
    "tensor can end it. Loop on a tensor instead."};
const GraphCause kEndlessTracing{"", Evidence::None, "Tracing did not finish.",
                                 "The traceback shows where it was when the time ran out."};
const GraphCause kEndlessGraphLoop{
    "", Evidence::None, "Tracing finished, and the graph's loop did not end.",
    "The call finishes when this loop is cut off. Its body is traced once, so a Python value in "
    "it is the same in every iteration, and only its loop variables can end it."};
const GraphCause kEndlessGraph{
    "", Evidence::None, "Tracing finished, and the graph did not.",
    "TensorFlow was still optimising or running it when the time ran out. Cutting off any one of "
    "its loops does not help."};
const GraphCause kUnfinishedCall{"", Evidence::None, "The call did not finish.",
                                 "aglens could not see how far it had got."};
const GraphCause kUnknownCause{
    "", Evidence::None, "The cause is not known.",
    "The usual one is that Python code runs only while tracing, on symbolic tensors and in every "
    "branch, so that what it reads or changes is frozen in the graph. Examples are a counter, an "
    "attribute and `append`."};

const GraphCause* causeStatedBy(const Outcome& outcome) {
  for (const GraphCause& cause : kGraphCauses) {
    if (outcome.type == cause.sign || outcome.text.find(cause.sign) != std::string::npos)
      return &cause;
  }
  return nullptr;
}

bool isUnconvertedCode(const GraphCause& cause) {
  return cause.advice == kUnconverted;
}

const GraphCause& causeOfOption(std::string_view option) {
  for (const GraphCause& cause : kOptionCauses) {
    if (cause.sign == option) return cause;
  }
  return kUnknownCause;
}

}  // namespace aglens::run
