#include "check/inferred/phases.h"
#include "check/inferred/program_inspection.h"
#include "check/recorded/library_calls.h"
#include "check/recorded/run_inspection.h"
#include "inference/objects.h"

namespace aglens::check {
namespace {

const Node* mentionOf(const Node* statement, const std::string& place) {
  return statement == nullptr
             ? nullptr
             : findNode(statement, [&](const Node* node) { return placeText(node) == place; });
}

/// A value that the trace only printed is in no graph.
bool isOnlyPrinted(const RunInspection& at, const recording::StaleValue& stale) {
  const auto& lines = at.run.traces[stale.trace].lines;
  const auto prints = [&](const auto& entry) {
    const Node* statement = at.code.statementAt(entry.first);
    if (statement == nullptr || !statement->is(Kind::Expr) || !statement->value()->is(Kind::Call))
      return false;
    const auto call = entry.second.calls.find(placeText(statement->value()->func()));
    return call != entry.second.calls.end() &&
           isAnyOf(effectOf(call->second), {Effect::Print, Effect::Log});
  };
  const auto first = lines.find(stale.site);
  return first != lines.end() && prints(*first) &&
         std::ranges::all_of(lines, [&](const auto& entry) {
           return prints(entry) || !mentionOf(at.code.statementAt(entry.first), stale.place);
         });
}

bool listsTrainables(std::string_view place) {
  return place.ends_with("trainable_variables") || place.ends_with("trainable_weights");
}

RichText adviceOnTrainables(const RichText& place) {
  return say(
      "Setting a layer's `trainable` changes {}, so make a new `tf.function` after that. "
      "Use a new optimizer too, since one that has run knows only its first variables.",
      {place});
}

RichText adviceOn(const RunInspection& at, const recording::StaleValue& stale) {
  const recording::Value& value = stale.before;
  const recording::Trace& running = at.run.traces[stale.running];
  const recording::Function& function = at.run.functions[running.function];
  // Keras and tf.data choose the arguments of what they trace.
  const bool takesArguments = function.site && running.transformation.empty();
  if (isAnyOf(value.kind,
              {ValueKind::Number, ValueKind::Bool, ValueKind::Array, ValueKind::Tensor})) {
    return say("Make `{}` a `tf.Variable` and change it with `assign`{}.",
               {stale.place, takesArguments ? ", or pass it to the function as a tensor" : ""});
  }
  if (value.is(ValueKind::Variable))
    return say("Keep the same variable in `{}`, and change its value with `assign`.",
               {stale.place});
  if (!running.transformation.empty())
    return say("Build the dataset again after `{}` changes.", {stale.place});
  if (function.package == "keras") {
    return say(
        "Call the model's `compile` again after `{}` changes, and before the next `fit`, "
        "`evaluate` or `predict`.",
        {stale.place});
  }
  if (!takesArguments) return say("Make a new `tf.function` after `{}` changes.", {stale.place});
  if (listsTrainables(stale.place)) return adviceOnTrainables(say("`{}`", {stale.place}));
  if (value.isContainer()) {
    return say(
        "Read `{}` in the caller, and pass the function what it needs as tensors. Or make a "
        "new `tf.function` after it changes.",
        {stale.place});
  }
  return say(
      "Pass `{}` to the function as an argument, or make a new `tf.function` after it changes.",
      {stale.place});
}

void findStaleValues(const RunInspection& at) {
  for (const recording::StaleValue& stale : at.run.staleValues) {
    const recording::Trace& running = at.run.traces[stale.running];
    if (isOnlyPrinted(at, stale)) continue;
    const Node* place = mentionOf(at.code.statementAt(stale.site), stale.place);
    const RichText before = recording::describeValue(stale.before);
    const RichText after = recording::describeValue(stale.after);
    RichText change = say("had changed to {}", {after});
    if (before.toPlainText() == after.toPlainText())
      change =
          stale.before.serial != stale.after.serial ? "had been replaced" : "had other contents";
    at.warn(
        stale.site, place,
        say("`{}` was {} {}, and the graph keeps that {}. It {} by the time of {}, which "
            "still used the old one.",
            {stale.place, before, at.whenTraced(at.run.traces[stale.trace]),
             stale.before.serial != 0 ? "one" : "value", change,
             stale.call ? say(running.transformation.empty() ? "a call at {}"
                                                             : "an iteration of the dataset at {}",
                              {recording::describeSite(at.run, stale.call)})
                        : "a later call"}),
        adviceOn(at, stale));
  }
}

RichText adviceOn(const inference::StaleRead& stale, const RichText& place) {
  using enum inference::Tracer;
  const inference::Value value = stale.before;
  const inference::Tracer tracer = stale.trace->tracer;
  if (listsTrainables(stale.site.node->text) && tracer == TfFunction)
    return adviceOnTrainables(place);
  // No variable can hold `None`.
  const bool isUnset =
      ever(stale.after, [](inference::Value each) { return each->is(Sort::None); });
  if (!isUnset && (value->isNumber() || value->is(Sort::Array) || value->is(Sort::Tensor))) {
    return say("Make {} a `tf.Variable` and change it with `assign`{}.",
               {place, tracer == TfFunction ? ", or pass it to the function as a tensor" : ""});
  }
  if (!isUnset && value->is(Sort::Variable))
    return say("Keep the same variable in {}, and change its value with `assign`.", {place});
  if (tracer == Dataset) return say("Build the dataset again after {} changes.", {place});
  if (tracer == TfFunction)
    return say(
        "Pass {} to the function as an argument, or make a new `tf.function` after it changes.",
        {place});
  return say(
      "Call the model's `compile` again after {} changes, and before the next `fit`, `evaluate` or "
      "`predict`.",
      {place});
}

/// Whether the new value takes the place of the old one, and differs from it. An array that is
/// computed again may have the same numbers, and a value of another kind only reuses the name.
bool isSuccessor(const inference::StaleRead& stale) {
  const inference::Value after = stale.after;
  if (after->is(Sort::Tensor) || after->is(Sort::Array)) return after->born > stale.before->born;
  if (after->is(Sort::Instance))
    return stale.before->is(Sort::Instance) && after->object->isA("keras.Layer");
  return after->isScalar() || after->is(Sort::Variable);
}

/// Whether a name only gets one of a call's results, and the code around uses another of them.
bool isBoundInPassing(const inference::StaleRead& stale) {
  const Model& model = Model::of(*stale.write.module);
  const Node* targets = model.parentOf(stale.write.node);
  if (!stale.write.node->is(Kind::Name) || isSuccessor(stale) || !targets->isDisplay())
    return false;
  const Node* statement = model.parentOf(targets);
  if (!statement->is(Kind::Assign) || !statement->value()->is(Kind::Call)) return false;
  return std::ranges::any_of(targets->elts(), [&](const Node* target) {
    const Reference* write = model.scopes.referenceAt(target);
    return target != stale.write.node && write != nullptr &&
           std::ranges::any_of(model.scopes[write->binding].references, [&](const Reference* use) {
             return use->reads && use->scope == write->scope &&
                    use->node->origin.begin >= statement->origin.end;
           });
  });
}

void findInferredStaleValues(const ProgramInspection& at) {
  std::set<const Node*> writes;
  std::set<const Node*> repeatedWrites;
  for (const inference::StaleRead& stale : at.each<inference::StaleRead>()) {
    if (!stale.mayPrecedeTrace) repeatedWrites.insert(stale.write.node);
  }
  Phases phases;
  for (const inference::StaleRead& stale : at.each<inference::StaleRead>()) {
    if ((stale.mayPrecedeTrace && repeatedWrites.contains(stale.write.node)) ||
        !writes.insert(stale.write.node).second)
      continue;
    const RichText place = at.words.quote(stale.site.node);
    std::vector<Evidence> evidence;
    addFact(evidence, stale.write, "This changes it after the trace.");
    if (stale.run != stale.trace->site)
      addFact(evidence, stale.run, "This runs the graph, which still has the old one.");
    Report& report = at.warn(
        stale, stale.site.node,
        say("{} is read while tracing, and the graph keeps what it was then. A later change ({}) "
            "does not reach the graph.",
            {place, at.line(stale.write)}),
        adviceOn(stale, place), std::move(evidence));
    if (isBoundInPassing(stale)) {
      report.message += " That is harmless if the assignment is there for its other names.";
      report.isConditional = true;
    } else if (stale.mayPrecedeTrace) {
      report.message +=
          " That is harmless if only the loop's first iteration makes the change, which aglens "
          "cannot tell.";
      report.isConditional = true;
    } else if (stale.mayStartPhase && phases.mayEndGraph(stale)) {
      report.message +=
          " That is harmless unless this graph runs both before and after the change, which aglens "
          "cannot tell.";
      report.isConditional = true;
    }
  }
}

}  // namespace

extern constexpr CheckRule kStaleValue{
    .code = "stale-value",
    .severity = Severity::Warning,
    .summary = "A Python value changed after the trace that read it.",
    .findInRun = findStaleValues,
    .findInProgram = findInferredStaleValues};

}  // namespace aglens::check
