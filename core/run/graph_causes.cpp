#include "run/graph_causes.h"

#include <algorithm>
#include <array>

namespace aglens::run {
namespace {

/// Where the fault of a kind of error lies.
enum class Culprit {
  /// The statement whose operator raised it.
  Statement,
  /// The line that raised it.
  Line,
  /// A graph op that was built earlier.
  EarlierOp,
};

struct GraphCause {
  /// Found in the exception's type or its message.
  std::string_view sign;
  Culprit culprit;
  std::string_view title;
  std::string_view advice;
};

constexpr std::string_view kBothBranches =
    "`tf.cond` must give each variable that is read later a value of one dtype and structure, "
    "whichever branch runs. Give it such a value before the `if`, or in both branches.";
constexpr std::string_view kBeforeTheLoop =
    "`tf.while_loop` needs a first value for each variable of its state, also in case it never "
    "turns. Give it one before the loop, of the dtype and shape that it has inside.";
constexpr std::string_view kSameEachTurn =
    "The body of a graph loop is traced once, so each variable of its state must leave it as it "
    "entered. Start it with the dtype and the structure that the body gives it.";
constexpr std::string_view kExplicitTruth =
    "Python takes the truth of any value, but a graph branches only on one `tf.bool`. Write the "
    "comparison, such as `x != 0`, or reduce it with `tf.reduce_any`.";
constexpr std::string_view kUnconverted =
    "While tracing, a tensor has no value, so only code that AutoGraph has rewritten can branch or "
    "loop on it. This code was left as Python.";

/// The first that fits is taken.
constexpr auto kGraphCauses = std::to_array<GraphCause>({
    {"must also be initialized in the", Culprit::Statement, "Only one branch sets a variable.",
     kBothBranches},
    {"is None at the end of the iteration", Culprit::Statement, "A loop sets a variable to `None`.",
     kSameEachTurn},
    {"is None at the end of the", Culprit::Statement, "One branch leaves a variable `None`.",
     kBothBranches},
    {"in the main branch, but dtype", Culprit::Statement, "The branches disagree on a dtype.",
     kBothBranches},
    {"same nested structure in the main and else", Culprit::Statement,
     "The branches disagree on a structure.", kBothBranches},
    {"must also have a return statement", Culprit::Statement, "Only one branch returns.",
     "A graph has the same outputs on every path. Return a value of the same kind on the other "
     "path too."},
    {"before the loop, but dtype", Culprit::Statement, "A variable changes its dtype in a loop.",
     kSameEachTurn},
    {"same nested structure after one iteration", Culprit::Statement,
     "A variable changes its structure in a loop.", kSameEachTurn},
    {"shape invariant", Culprit::Statement, "A variable changes its shape in a loop.",
     "Each variable of a graph loop's state keeps its shape. Declare the sizes that vary with "
     "`tf.autograph.experimental.set_loop_options(shape_invariants=…)`, or collect the parts in a "
     "`tf.TensorArray`."},
    {"' must be defined before the loop", Culprit::Statement,
     "A variable has no value before a loop.", kBeforeTheLoop},
    {"to be None before the loop", Culprit::Statement, "A variable is `None` before a loop.",
     kBeforeTheLoop},
    {"loop must iterate at least once", Culprit::EarlierOp,
     "A loop that never turned was to give a variable its first value.", kBeforeTheLoop},
    {"return statement cannot be placed inside", Culprit::Statement,
     "A graph loop holds a `return`.",
     "The result would need a value before the loop. Keep it in a variable that has one, `break`, "
     "and return after the loop."},
    {"break and return statements which depend on a TF", Culprit::Statement,
     "A Python loop ends on a tensor.",
     "A loop over a Python value is unrolled while tracing, when the condition of its `break` or "
     "`return` has no value yet. Loop over a tensor, such as `tf.range(n)`."},
    {"started as non-Tensor, then changed to Tensor", Culprit::Statement,
     "A Python loop's test became a tensor.",
     "The first test decides whether a `while` becomes a graph op. Make that one a tensor too, "
     "such as by starting its variables as `tf.constant`."},
    {"expected to be `tf.bool` scalar", Culprit::Statement, "A condition is not one `tf.bool`.",
     kExplicitTruth},
    {"expected bool", Culprit::Line, "A condition is not a `tf.bool`.", kExplicitTruth},
    {"expected type of bool", Culprit::Line, "A condition is not a `tf.bool`.", kExplicitTruth},
    {"as a Python `bool`", Culprit::Line, "Python asked for the truth of a symbolic tensor.",
     kUnconverted},
    {"Iterating over a symbolic", Culprit::Line, "Python looped over a symbolic tensor.",
     kUnconverted},
    {"InaccessibleTensorError", Culprit::EarlierOp, "A tensor escaped from a graph op's body.",
     "Only the state is carried out of a branch or a loop. This tensor left by a way that "
     "AutoGraph cannot see, such as `append`, a computed key or a callee. Assign it to a variable, "
     "or collect it in a `tf.TensorArray`."},
    {"has no attribute 'numpy'", Culprit::Line, "A symbolic tensor has no value to read.",
     "Use TensorFlow's ops on it, or run this part through `tf.py_function`."},
    {"has no attribute 'assign", Culprit::EarlierOp, "A variable became a tensor.",
     "What a graph op gives back for its state is a tensor. Call `assign` without binding the "
     "name again."},
    {"singleton tf.Variables", Culprit::Line, "The function creates a variable on every call.",
     "It may be traced more than once. Create the variable outside it, or only on the first call."},
    {"must return zero or more Tensors", Culprit::Line, "The result is not made of tensors.",
     "A graph gives back only tensors and `None`, alone or in lists, tuples and dicts."},
});

constexpr GraphCause kRaisedInTracedBlock{
    "", Culprit::Line, "Tracing runs even the code that Python skips.",
    "A graph op traces its whole body, both branches included, whatever the condition will be. A "
    "`raise` or a static error in it therefore always fires. Check values with "
    "`tf.debugging.Assert`, and test static shapes in Python."};
constexpr GraphCause kRaisedByGraph{
    "", Culprit::Line, "An op failed as the graph ran.",
    "By then the Python code has finished, so no `try` in the function can catch the error."};
constexpr GraphCause kRaisedWhileTracing{
    "", Culprit::Line, "This line fails only while tracing.",
    "Its tensors are symbolic there: they have a dtype and a shape, but no value."};
constexpr GraphCause kPrintedWhileTracing{
    "", Culprit::EarlierOp, "Python's side effects happen while tracing.",
    "`print` runs once for each trace, in every branch, and sees symbolic tensors. Later calls "
    "reuse the graph and skip it. Use `tf.print`."};
constexpr GraphCause kNeverTraced{
    "", Culprit::EarlierOp, "Tracing did not finish.",
    "A Python loop is unrolled into the graph, and `break` on a tensor cannot end it. Loop on a "
    "tensor instead."};
constexpr GraphCause kPlaceholderRead{
    "", Culprit::EarlierOp, "A variable that has no value got a placeholder.",
    "A graph op needs a value for each variable of its state, so AutoGraph makes one up. Give the "
    "variable a value before the statement."};
constexpr GraphCause kUnlikeAlternatives{
    "", Culprit::Line, "The two values of a conditional expression do not match.",
    "`tf.cond` needs one dtype and one structure from both of them."};
constexpr GraphCause kOtherValue{
    "", Culprit::EarlierOp, "The graph and Python compute different values.",
    "Python code runs once, while tracing, on symbolic tensors and in every branch. Only the state "
    "of a graph op follows its condition, and whatever else the code reads or changes is frozen "
    "in the graph. A change in place, such as `append`, counts only as a read."};

const StatementRuns::Sample* failedSample(const StatementRuns& runs) {
  const auto found = std::ranges::find(runs.samples, true, &StatementRuns::Sample::failed);
  return found == runs.samples.end() ? nullptr : &*found;
}

/// The innermost statement in the traceback.
const StatementRuns* failedStatement(const Trial& trial, const Outcome& outcome) {
  const StatementRuns* found = nullptr;
  for (const StackFrame& frame : outcome.traceback) {
    for (const StatementRuns& runs : trial.statements) {
      if (runs.site.origin == frame.site.origin && failedSample(runs) != nullptr) found = &runs;
    }
  }
  return found;
}

/// The graph op that a message such as "<tf.Tensor 'while/mul:0'…" points to: of that kind, the
/// last one before the line that failed. With no such line, the first one.
const StatementRuns* earlierOp(const Trial& trial, const Outcome& outcome) {
  const bool inLoop = outcome.text.find("'while") != std::string::npos;
  const bool inBranch = outcome.text.find("'cond") != std::string::npos;
  const StatementRuns* found = nullptr;
  for (const StatementRuns& runs : trial.statements) {
    if (runs.graphRuns == 0 || (runs.kind == "if" ? inLoop : inBranch)) continue;
    const bool precedes = !outcome.traceback.empty() &&
                          runs.site.origin.begin <= outcome.traceback.back().site.origin.begin;
    if (found == nullptr || precedes) found = &runs;
  }
  return found;
}

const GraphCause& causeOf(const Trial::Call& call, const StatementRuns* failed) {
  const Outcome& outcome = call.outcome;
  if (outcome.kind == Outcome::Kind::TimedOut) return kNeverTraced;
  if (call.difference.starts_with("it prints")) return kPrintedWhileTracing;
  if (outcome.kind != Outcome::Kind::Raised) {
    return call.difference.ends_with("UnboundLocalError") ? kPlaceholderRead : kOtherValue;
  }
  for (const GraphCause& cause : kGraphCauses) {
    if (outcome.type == cause.sign || outcome.text.find(cause.sign) != std::string::npos)
      return cause;
  }
  if (outcome.fromGraph) return kRaisedByGraph;
  if (!outcome.traceback.empty() && outcome.type == "AssertionError" &&
      outcome.traceback.back().generated.find("ag__.if_exp(") != std::string::npos) {
    return kUnlikeAlternatives;
  }
  return failed != nullptr && failedSample(*failed)->graph ? kRaisedInTracedBlock
                                                           : kRaisedWhileTracing;
}

/// Adds to the pass's table of variables what they held when the statement was traced.
void addStateTable(Trials& trials, const StatementRuns& runs, Explanation& why) {
  StagedFunction* function = trials.functionAt(runs.site);
  if (function == nullptr || runs.site.step == 0) return;
  Explanation reason = function->trace().reason(runs.site.step);
  if (reason.rows.empty()) return;
  const StatementRuns::Sample* sample = failedSample(runs);
  if (sample == nullptr) sample = &runs.samples.back();
  why.columns = std::move(reason.columns);
  why.columns.insert(why.columns.begin() + 1, {"Before", "After"});
  why.rows = std::move(reason.rows);
  for (std::vector<RichText>& row : why.rows) {
    const size_t index =
        std::ranges::find(runs.variables, row[0].runs().front().text) - runs.variables.begin();
    const auto cell = [&](const std::vector<std::string>& values) {
      return index < values.size() ? RichText::code(values[index]) : RichText();
    };
    row.insert(row.begin() + 1, {cell(sample->before), cell(sample->after)});
  }
}

/// Adds the reasons why the passes left the code of a frame as it was.
void addWhyUnconverted(Trials& trials, const StackFrame& frame, Explanation& why) {
  StagedFunction* function = trials.functionAt(frame.site);
  if (function == nullptr) {
    why.notes.push_back(RichText::format(
        "`{}` ran unconverted. So do constructors, generators, operators, what a `with` item or a "
        "library calls, and functions that AutoGraph refuses or has no source for.",
        {frame.name}));
    return;
  }
  const Trace& trace = function->trace();
  for (const OutlineRow& row : trace.outline({})) {
    // Tensors overload these, so it does no harm that they stay.
    if (row.kind == "Compare" || row.kind == "BinOp" || row.kind == "UnaryOp") continue;
    if (!frame.site.origin.contains(trace.lineage(row.node).origin)) continue;
    for (const Explanation& reason : trace.whyNot(row.node)) {
      RichText note = RichText::format("{} {}", {reason.title, reason.body});
      if (std::ranges::count(why.notes, note.toPlainText(), &RichText::toPlainText) == 0)
        why.notes.push_back(std::move(note));
    }
  }
}

}  // namespace

Blame blameGraph(Trials& trials, const Trial& converted) {
  const Trial::Call& call = converted.calls[converted.firstDifference().value_or(0)];
  const StatementRuns* statement = failedStatement(converted, call.outcome);
  const GraphCause& cause = causeOf(call, statement);
  if (cause.culprit == Culprit::EarlierOp) statement = earlierOp(converted, call.outcome);
  if (cause.culprit == Culprit::Line && &cause != &kRaisedInTracedBlock) statement = nullptr;

  Blame blame{.why = {RichText::format(cause.title), RichText::format(cause.advice)}};
  const std::vector<StackFrame>& frames = call.outcome.traceback;
  const auto innermost = std::find_if(frames.rbegin(), frames.rend(),
                                      [](const StackFrame& frame) { return frame.file.empty(); });
  if (statement != nullptr) {
    blame.site = statement->site;
    addStateTable(trials, *statement, blame.why);
  } else if (innermost != frames.rend()) {
    blame.site = innermost->site;
    if (cause.advice == kUnconverted) addWhyUnconverted(trials, *innermost, blame.why);
  }
  blame.site.stage = kGraphStage;
  return blame;
}

}  // namespace aglens::run
