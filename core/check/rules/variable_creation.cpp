#include "check/inferred/program_inspection.h"
#include "check/recorded/run_inspection.h"

namespace aglens::check {
namespace {

/// TensorFlow may complain only after the trace that made the variable has ended.
const recording::Trace* lastTraceWithVariables(const recording::Recording& run,
                                               const Failure& failure) {
  const auto found = std::find_if(run.traces.rbegin(), run.traces.rend(), [&](const auto& trace) {
    return !trace.variables.empty() &&
           (&trace == failure.trace || trace.callSite() == failure.site);
  });
  return found == run.traces.rend() ? nullptr : &*found;
}

/// If not, the function makes new variables in every trace, and another `tf.function` would too.
bool hasRunBefore(const recording::Recording& run, const recording::Trace* failed) {
  return failed != nullptr && std::ranges::any_of(run.traces, [&](const recording::Trace& trace) {
           return trace.function == failed->function && trace.runs != 0;
         });
}

RichText adviceOnOptimizer(bool servesSeveral) {
  return say(servesSeveral ? "Call the `build(variables)` of each optimizer before the first call, "
                             "or make one `tf.function` for each optimizer."
                           : "Create the optimizer once, outside the function, and call its "
                             "`build(variables)` before the first call.");
}

void findVariableCreation(const RunInspection& at) {
  for (const Failure& failure : at.each(FailureKind::VariableCreation)) {
    const recording::Trace* trace = failure.trace;
    Site site = failure.site;
    if (trace == nullptr || failure.exception->framesInside == 0) {
      if (const recording::Trace* maker = lastTraceWithVariables(at.run, failure)) {
        trace = maker;
        site = maker->variables.back();
      }
    }
    const Node* statement = at.code.statementAt(site);
    const Node* update =
        statement == nullptr ? nullptr : findInHeading(statement, [](const Node* node) {
          return isAnyOf(calleeWord(node), {"apply_gradients", "minimize"}) &&
                 node->func()->is(Kind::Attribute);
        });
    RichText message =
        say("This line creates a `tf.Variable` {}. A `tf.function` may create "
            "variables only in its first trace, and must keep them for the later ones.",
            {at.whileTracing(trace)});
    RichText advice =
        say("Create the variable, layer, metric or model once, outside the function "
            "or in `__init__`, and build it before the first call.");
    const bool servesSeveral = hasRunBefore(at.run, trace);
    if (servesSeveral) advice += say(" Or make one `tf.function` for each model.");
    if (failure.exception->message.find("could not be lifted") != std::string::npos) {
      message =
          say("This line creates a `tf.Variable` {}, from a value that exists only when the graph "
              "runs.",
              {at.whileTracing(trace)});
      advice =
          say("Create the variable outside the function, and give it that value with `assign`.");
    } else if (update != nullptr) {
      message += " An optimizer creates its variables when it is first applied.";
      advice = adviceOnOptimizer(servesSeveral);
    }
    at.fail(failure, site, update, message, advice);
  }
}

void findInferredCreation(const ProgramInspection& at) {
  for (const inference::VariableCreated& created : at.each<inference::VariableCreated>()) {
    const Node* node = created.site.node;
    RichText message = say(
        created.isForNewArguments
            ? "{} creates variables in a later trace, which TensorFlow makes for another object."
            : "{} creates variables each time that the function is traced.",
        {at.words.quote(node->is(Kind::Call) ? node->func() : node)});
    message +=
        say(" A `tf.function` may create variables only in its first trace, so tracing fails.");
    if (created.onceWorked)
      message += say(" That holds for the functions of `tf.data` since TensorFlow 2.13.");
    RichText advice =
        say("Create the variable, layer, metric or model once, outside the function or in "
            "`__init__`, and build it before the first call.");
    if (created.isOptimizerState) {
      message += " An optimizer creates its variables when it is first applied.";
      advice = adviceOnOptimizer(created.isForNewArguments);
    } else if (created.isForNewArguments) {
      advice = say("Build each model before the first call, or make one `tf.function` for each.");
    }
    at.fail(created, node, message, advice);
  }
}

}  // namespace

extern constexpr CheckRule kVariableCreation{
    .code = "variable-creation",
    .severity = Severity::Error,
    .summary = "A variable is created in a trace other than the first.",
    .findInRun = findVariableCreation,
    .findInProgram = findInferredCreation};

}  // namespace aglens::check
