#include <fmt/core.h>

#include "check/fix/tensorflow_name.h"
#include "check/inferred/program_inspection.h"
#include "check/recorded/run_inspection.h"
#include "recording/block.h"
#include "text/words.h"

namespace aglens::check {
namespace {

using recording::ArgumentChange;
using recording::TraceReason;

/// A few traces are normal: one for training and one for evaluation, or one for a last, short
/// batch.
constexpr size_t kManyRetraces = 4;
/// Traces that each serve this many calls have paid for themselves, unless they were slow.
constexpr int64_t kWellUsed = 20;
constexpr double kSlowSeconds = 2;

/// The retraces of one function that have one cause.
struct Series {
  std::vector<size_t> traces;
  int64_t calls = 0;
  double seconds = 0;
};

Series commonestSeries(const recording::Recording& run, const recording::TracedFunction& function,
                       const std::vector<TraceReason>& reasons) {
  std::map<std::tuple<TraceReason::Kind, int64_t, std::string, Site>, Series> causes;
  Series commonest;
  for (const size_t index : function.traces) {
    const recording::Trace& trace = run.traces[index];
    const TraceReason& reason = reasons[index];
    const bool isNew =
        isAnyOf(reason.kind, {TraceReason::Kind::NewFunction, TraceReason::Kind::NewObject});
    // One that is made inside another trace, or only for export, costs no call any time.
    if (trace.parent || trace.callCount == 0 ||
        (!isNew && reason.kind != TraceReason::Kind::Arguments))
      continue;
    // A library wraps the same code for each model, so only repeats from one line count.
    const Site site = isNew && !run.functions[trace.function].site ? trace.callSite() : Site();
    Series& series = causes[{reason.kind, isNew ? 0 : trace.instance,
                             isNew ? "" : reason.changes.front().after->parameter, site}];
    series.traces.push_back(index);
    series.calls += trace.callCount;
    series.seconds += trace.seconds;
  }
  for (const auto& [cause, series] : causes) {
    if (series.traces.size() > commonest.traces.size()) commonest = series;
  }
  return commonest;
}

/// The first trace with the commonest kind of change, since a first call often differs on its own.
size_t typicalTrace(const Series& series, const std::vector<TraceReason>& reasons) {
  const auto kindOf = [&](size_t trace) {
    const std::vector<ArgumentChange>& changes = reasons[trace].changes;
    return changes.empty() ? ArgumentChange::Kind::Object : changes.front().kind;
  };
  std::map<ArgumentChange::Kind, size_t> counts;
  for (const size_t trace : series.traces) ++counts[kindOf(trace)];
  return std::ranges::max(series.traces, {}, [&](size_t trace) { return counts[kindOf(trace)]; });
}

bool isWasteful(const Series& series, const TraceReason& reason) {
  const int64_t count = std::ssize(series.traces);
  const bool isEveryCall = series.calls == count;
  if (series.traces.size() < kManyRetraces - (isEveryCall ? 1 : 0)) return false;
  // Several models that each have their own trace are as they should be.
  if (reason.changes.empty() || reason.changes.front().kind == ArgumentChange::Kind::Object)
    return series.traces.size() >= kManyRetraces && series.calls <= 2 * count;
  return series.calls <= kWellUsed * count || series.seconds >= kSlowSeconds ||
         reason.changes.front().after->value.is(ValueKind::Number);
}

/// "tf.TensorSpec([None, 4], tf.float32)", with `None` for each size that varies in the traces.
std::string specOf(const recording::Recording& run, const recording::TracedFunction& function,
                   const recording::Argument& argument) {
  recording::Value general = argument.value;
  for (const size_t index : function.traces) {
    const std::vector<recording::Argument>& others = run.traces[index].arguments;
    const auto other = std::ranges::find(others, argument.name, &recording::Argument::name);
    if (other == others.end() || !general.shape) continue;
    if (!other->value.shape || other->value.shape->size() != general.shape->size()) {
      general.shape.reset();
      continue;
    }
    for (size_t axis = 0; axis < general.shape->size(); ++axis) {
      if ((*other->value.shape)[axis] != (*general.shape)[axis])
        (*general.shape)[axis] = recording::Value::kUnknownSize;
    }
  }
  return fmt::format("tf.TensorSpec({}, tf.{})", general.shape ? shapeText(general) : "None",
                     general.dtype);
}

RichText adviceOnShapes(const recording::Recording& run, const recording::TracedFunction& function,
                        const recording::Trace& trace) {
  if (!run.functions[trace.function].site)
    return "Pad or batch the inputs so that they have the same shape in each call.";
  if (trace.options.contains("reduce_retracing"))
    return say("Give `tf.function` an `input_signature` with `None` for what varies.");
  std::string specs;
  for (const recording::Argument& argument : trace.arguments) {
    if (!argument.value.hasShape() || argument.value.is(ValueKind::Variable))
      return say(
          "Give `tf.function` the option `reduce_retracing=True`, or pad the inputs to one shape.");
    specs.append(specs.empty() ? "" : ", ").append(specOf(run, function, argument));
  }
  return say(
      "Let one graph serve all sizes: give `tf.function` the option `input_signature=[{}]`, "
      "or `reduce_retracing=True`.",
      {specs});
}

/// The first line of a trace that has a node which passes the test, and that node.
template <typename Test>
std::pair<Site, const Node*> findInFunction(const RunInspection& at, const recording::Trace& trace,
                                            const Test& test) {
  const syntax::FunctionEntry* function =
      at.code.functionAround(at.run.functions[trace.function].site);
  for (const auto& [site, line] : trace.lines) {
    const Node* statement = at.code.statementAt(site);
    if (statement == nullptr || at.code.functionAround(site) != function) continue;
    if (const Node* found = findInHeading(
            statement, [&, &seen = line](const Node* node) { return test(node, seen); }))
      return {site, found};
  }
  return {};
}

RichText adviceOnValue(const RunInspection& at, const recording::Trace& trace,
                       const recording::Argument& argument, Site call) {
  const auto isArgument = [&](const Node* node) { return placeText(node) == argument.name; };
  RichText advice =
      say("Pass `{}` as a tensor, by wrapping the value in `tf.constant(…)` at the call.",
          {argument.name});
  if (argument.name == argument.parameter + "[0]" && argument.value.is(ValueKind::Number))
    advice += say(" If `{}` holds only numbers, wrap it as a whole.", {argument.parameter});
  const auto [site, use] =
      findInFunction(at, trace, [&](const Node* node, const recording::Line& line) {
        if (node->isComprehension()) {
          return std::ranges::any_of(node->generators(), [&](const Node* generator) {
            return findNode(generator->iter(), isArgument) != nullptr;
          });
        }
        return node->is(Kind::Subscript) && line.containers.contains(placeText(node->value())) &&
               findNode(node->slice(), isArgument) != nullptr;
      });
  if (use != nullptr) {
    return advice += use->isComprehension() ? say(" The comprehension on {} cannot loop over a "
                                                  "tensor, so write it with `tf.map_fn` or "
                                                  "with ops on whole tensors.",
                                                  {at.line(site, call)})
                                            : say(" {} on {} needs a Python value, so look that up "
                                                  "in the caller, and pass the result "
                                                  "as a tensor.",
                                                  {at.quote(site, use), at.line(site, call)});
  }
  const auto computes = [&](const Node* node, const recording::Line&) {
    return node->is(Kind::BinOp) && (isArgument(node->left()) || isArgument(node->right()));
  };
  if (argument.value.type == "int" && findInFunction(at, trace, computes).second != nullptr)
    advice += say(" Add `dtype=tf.float32` if the function combines it with floats.");
  return advice;
}

/// Why that change needs a new graph, and what to do.
std::pair<RichText, RichText> explainChange(const RunInspection& at,
                                            const recording::TracedFunction& function,
                                            const recording::Trace& trace,
                                            const ArgumentChange& change, Site call) {
  const recording::Argument& argument = *change.after;
  switch (change.kind) {
    case ArgumentChange::Kind::Value:
      return {
          say("It is a Python `{}`, and each new value needs a new graph.", {argument.value.type}),
          adviceOnValue(at, trace, argument, call)};
    case ArgumentChange::Kind::Shape:
      return {"Each new shape needs a new graph.", adviceOnShapes(at.run, function, trace)};
    case ArgumentChange::Kind::Dtype:
      return {"Each new dtype needs a new graph.",
              say("Give `{}` one dtype with `tf.cast` before the call.", {argument.name})};
    case ArgumentChange::Kind::Structure:
      if (change.before != nullptr && !change.before->value.isContainer() &&
          !argument.value.isContainer()) {
        return {"Each new kind of argument needs a new graph.",
                say("Pass `{}` as a tensor in every call.", {argument.name})};
      }
      return {"A Python container of another length or kind needs a new graph.",
              say("Pass one tensor, as `tf.stack` makes it, and give `tf.function` the option "
                  "`reduce_retracing=True`.")};
    case ArgumentChange::Kind::Object: break;
  }
  return {"A Python object that is not equal to an earlier one needs a new graph.",
          "Pass the same object each time and keep what changes in variables, or pass the "
          "values that change as tensors."};
}

RichText describeCost(const RunInspection& at, const recording::TracedFunction& function,
                      const Series& series) {
  const std::string calls = text::counted(static_cast<size_t>(function.calls), "call");
  RichText text =
      say("TensorFlow traced {} {} in {}{}. The repeated traces took {}",
          {at.nameOf(at.run.traces[series.traces.front()]),
           text::counted(function.traces.size(), "time"), at.run.ended ? "" : "at least ", calls,
           recording::secondsText(series.seconds)});
  if (at.run.seconds > 0) {
    text +=
        fmt::format(" of the {}'s {}", recording::blockOf(at.run) != nullptr ? "block" : "program",
                    recording::secondsText(at.run.seconds));
  }
  return text += ".";
}

void findRetracing(const RunInspection& at) {
  const std::vector<TraceReason> reasons = recording::reasonsForTraces(at.run);
  for (const recording::TracedFunction& function : recording::tracedFunctions(at.run)) {
    const Series series = commonestSeries(at.run, function, reasons);
    if (series.traces.empty()) continue;
    const size_t typical = typicalTrace(series, reasons);
    const recording::Trace& trace = at.run.traces[typical];
    const TraceReason& reason = reasons[typical];
    if (!isWasteful(series, reason)) continue;
    const Site definition = at.run.functions[trace.function].site;
    const Site call = trace.callSite() ? trace.callSite() : definition;
    const RichText cost = describeCost(at, function, series);
    const std::string& package = at.run.functions[trace.function].package;
    if (reason.kind == TraceReason::Kind::NewFunction && !package.empty()) {
      at.warn(
          call, nullptr,
          say("{} Each time, `{}` made a new `tf.function` for this line, which had no traces yet.",
              {cost, package}),
          say(package == "keras"
                  ? "Keras makes one for each model, and again after `compile`. Make the model "
                    "once, or call it directly, as `model(x)`."
                  : "Put this call in a `tf.function` of your own, and make that one once."));
    } else if (reason.kind == TraceReason::Kind::NewFunction) {
      at.warn(trace.madeAt ? trace.madeAt : call, nullptr,
              say("{} Each time, it was wrapped in a new `tf.function`, which has no traces yet.",
                  {cost}),
              say("Make the `tf.function` once, at the top level or in `__init__`, and pass it "
                  "what changes as arguments."));
    } else if (reason.kind == TraceReason::Kind::NewObject) {
      at.warn(call, nullptr,
              say("{} Each time, it was called on a new `{}`, and each object has its own traces.",
                  {cost, trace.owner.type}),
              "Make the object once, and call it many times.");
    } else {
      const ArgumentChange& change = reason.changes.front();
      const auto [why, advice] = explainChange(at, function, trace, change, call);
      const Site site =
          change.kind == ArgumentChange::Kind::Shape && definition ? definition : call;
      at.warn(site, nullptr,
              say("{} In {}, {}. {}",
                  {cost,
                   !trace.callSite() ? "a later call"
                   : site == call    ? "this call"
                                  : say("the call at {}", {recording::describeSite(at.run, call)}),
                   recording::describeChange(change), why}),
              advice);
    }
  }
}

/// The parameter that takes the argument; or null.
const Node* parameterOf(const Model& model, const inference::Retrace& retrace) {
  if (retrace.argument == nullptr || !retrace.function) return nullptr;
  const ConstNodeList parameters = retrace.function.node->parameters()->args();
  const Node* user = model.parentOf(retrace.argument);
  if (user->is(Kind::Keyword)) {
    const auto named = std::ranges::find(parameters, user->text, &Node::text);
    return named != parameters.end() ? *named : nullptr;
  }
  if (!user->is(Kind::Call)) return nullptr;
  const bool isMethod =
      Model::of(*retrace.function.module).nesting.classOfMethod(retrace.function.node) != nullptr;
  const size_t index =
      std::ranges::find(user->args(), retrace.argument) - user->args().begin() + (isMethod ? 1 : 0);
  return index < parameters.size() ? parameters[index] : nullptr;
}

/// Whether the function uses a number only in ways that suit a tensor of its default dtype.
bool suitsTensor(const Model& caller, const inference::Retrace& retrace) {
  const Node* parameter = parameterOf(caller, retrace);
  if (parameter == nullptr || !retrace.value->isNumber() || retrace.meetsFloat64) return false;
  const Model& model = Model::of(*retrace.function.module);
  const auto suits = [&](const Reference* use) {
    const Node* user = model.parentOf(use->node);
    if (!use->reads || calleeWord(user) == "print") return true;
    if (retrace.value->is(Sort::Float)) return user->is(Kind::BinOp);
    return calleeWord(user) == "range" &&
           (user->func()->is(Kind::Attribute) || model.parentOf(user)->is(Kind::For));
  };
  return std::ranges::all_of(model.scopes[model.scopes.bindingAt(parameter)].references, suits);
}

Fix fixOfRetracing(const Model& model, const inference::Retrace& retrace) {
  const Node* argument = retrace.argument;
  if (retrace.cause != inference::Retrace::Cause::Value || !suitsTensor(model, retrace)) return {};
  FixWriter fix(model);
  fix.unsafeIf(true);
  fix.replace({argument->origin.begin, argument->origin.begin},
              tensorFlowName(fix, argument) + ".constant(");
  fix.replace({argument->origin.end, argument->origin.end}, ")");
  return fix.finish();
}

RichText argumentOf(const ProgramInspection& at, const inference::Retrace& retrace) {
  return retrace.argument != nullptr ? at.words.quote(retrace.argument) : "an argument";
}

/// The cause as a clause, and what to do.
std::pair<RichText, RichText> explainCause(const ProgramInspection& at,
                                           const inference::Retrace& retrace) {
  using enum inference::Retrace::Cause;
  const RichText argument = argumentOf(at, retrace);
  switch (retrace.cause) {
    case Value:
      return {say("the argument {} a Python value, and each new value needs a new graph",
                  {retrace.value->isScalar() ? "is" : "holds"}),
              say("Pass it as a tensor, by wrapping the value in `tf.constant(…)` at the call.{}",
                  {suitsTensor(at.model, retrace)
                       ? ""
                       : say(" Give it the `dtype` of the tensors that it meets, or `tf.int64` if "
                             "it is the `step` of a summary. Where the "
                             "function needs a Python value, as for a kernel's size, pass only a "
                             "few different ones.")})};
    case Shape:
      return {say("the shape of {} changes, and each new shape needs a new graph", {argument}),
              say("Let one graph serve all sizes: give `tf.function` an `input_signature` with "
                  "`None` for what varies, or the option `reduce_retracing=True`.")};
    case Length:
      return {say("the length of {} changes, and each new length needs a new graph", {argument}),
              say("Pass one tensor, as `tf.stack` makes it, and give `tf.function` the option "
                  "`reduce_retracing=True`.")};
    case Object:
      return {say("{} is a new Python object, and each object needs a new graph", {argument}),
              "Pass the same object each time and keep what changes in variables, or pass the "
              "values that change as tensors."};
    case NewOwner:
      return {"it is called on a new object, and each object has its own traces",
              "Make the object once, and call it many times."};
    case NewModel:
      return {say("this runs a new model, for which Keras makes a new `tf.function`"),
              say("Make the model once, or call it directly, as `model(x)`.")};
    case Recursion:
      return {"it calls itself, and each level needs a new graph",
              say("Write the recursion as a `while` loop.")};
    case NewFunction: break;
  }
  return {say("this makes a new `tf.function`, which has no traces yet"),
          say("Make the `tf.function` once, at the top level or in `__init__`, and pass it what "
              "changes as arguments.")};
}

void findInferredRetracing(const ProgramInspection& at) {
  for (const inference::Retrace& retrace : at.each<inference::Retrace>()) {
    // A test runs through its cases once.
    if (ProgramInspection::testOf(retrace)) continue;
    const auto [cause, advice] = explainCause(at, retrace);
    std::vector<Evidence> evidence;
    addFact(evidence, retrace.loop,
            retrace.count > 0 ? say("This loop runs {} times.", {std::to_string(retrace.count)})
                              : "This loop repeats the call.");
    if (retrace.cause != inference::Retrace::Cause::NewFunction && retrace.loop)
      addFact(evidence, retrace.function,
              say("{} is a `tf.function`.", {nameOfFunction(retrace.function)}));
    const bool isOnce = !retrace.loop && retrace.count == 2;
    RichText when = isOnce ? "again" : "again and again";
    // How many values there are may depend on the data.
    if (retrace.cause == inference::Retrace::Cause::Value)
      when = say(isOnce ? "again for {}" : "again for each new value of {}",
                 {argumentOf(at, retrace)});
    Report& report = at.warn(
        retrace, retrace.argument != nullptr ? retrace.argument : retrace.site.node,
        say("TensorFlow traces {} {}: {}.", {retrace.cause == inference::Retrace::Cause::NewModel
                                                 ? "Keras's step"
                                                 : nameOfFunction(retrace.function),
                                             when, cause}),
        advice, std::move(evidence));
    report.fix = fixOfRetracing(at.model, retrace);
    if (isOnce) report.severity = Severity::Note;
    if (retrace.mayBeFew) {
      report.message += " That costs little if there are only a few, which aglens cannot tell.";
      report.isConditional = true;
    }
  }
}

}  // namespace

extern constexpr CheckRule kRetracing{.code = "retracing",
                                      .severity = Severity::Warning,
                                      .summary = "A function is traced again and again.",
                                      .findInRun = findRetracing,
                                      .findInProgram = findInferredRetracing};

}  // namespace aglens::check
