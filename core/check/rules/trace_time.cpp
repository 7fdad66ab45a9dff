#include "check/fix/tensorflow_name.h"
#include "check/inferred/program_inspection.h"
#include "check/inspection.h"
#include "check/recorded/library_calls.h"
#include "check/recorded/run_inspection.h"

namespace aglens::check {
namespace {

void findTraceTimeEffects(const Inspection& at) {
  for (const Node* field : at.source.each(Kind::FormattedValue)) {
    const Node* user = at.model.parentOf(at.model.parentOf(field));
    const bool isKept =
        user->is(Kind::Return) ||
        (user->is(Kind::Call) && at.model.resolve(user->func()).path == "tensorflow.print");
    if (!isKept || !at.source.tensors.mayBe(field->value()) ||
        at.source.tensors.isCertain(field->value()))
      continue;
    at.reportIf({field->value()}, field->value(), at.output.blame(pipeline::StageId::Output),
                "the string describes the symbolic tensor, and never holds its value.",
                say("Use `tf.strings.format`, or pass it to `tf.print` as an argument."));
  }
  for (const Node* handler : at.source.each(Kind::ExceptHandler)) {
    const Node* type = handler->type();
    if (type == nullptr || !at.model.resolve(type).path.starts_with("tensorflow.errors.")) continue;
    at.report(type, at.output.blame(pipeline::StageId::Output),
              say("An op raises {} when the graph runs. This `try` is active only while tracing, "
                  "so it cannot catch that.",
                  {at.words.quote(type)}),
              say("Catch it around the call to `{}`.", {at.function.name}))
        .isConditional = !at.source.tensors.isReached(at.model.parentOf(handler)) ||
                         // Loading a custom op raises this one while tracing.
                         type->text == "NotFoundError" ||
                         // The program fails either way.
                         handler->body().back()->is(Kind::Raise);
  }
}

/// A tensor that Python turns into text, which then goes into the graph; or null.
const Node* formattedTensorIn(const Node* statement, const recording::Line& line) {
  const Node* print = findInHeading(statement, [&](const Node* node) {
    const auto call =
        node->is(Kind::Call) ? line.calls.find(placeText(node->func())) : line.calls.end();
    return call != line.calls.end() && call->second.name == "tensorflow.print";
  });
  const Node* text = print == nullptr ? nullptr : findNode(print, [&](const Node* node) {
    const bool formats = node->is(Kind::JoinedStr) ||
                         (node->is(Kind::BinOp) && node->op == syntax::Op::Mod &&
                          isLiteral(node->left(), syntax::Literal::Str)) ||
                         (node->is(Kind::Call) &&
                          (node->func()->isName("str") ||
                           (calleeWord(node) == "format" && node->func()->is(Kind::Attribute) &&
                            node->func()->value()->is(Kind::Constant))));
    return formats && findUsedValue(node, line.tensors) != nullptr;
  });
  return text == nullptr ? nullptr : findUsedValue(text, line.tensors);
}

RichText adviceOnOutput(Effect effect) {
  return say(effect == Effect::Print
                 ? "Use `tf.print`, which runs with the graph."
                 : "Return the value, and make this call outside the traced code. For output "
                   "alone, use `tf.print`, with each tensor as an argument of its own.");
}

void findRecordedTraceTimeEffects(const RunInspection& at) {
  const bool convertsPrint = std::ranges::any_of(at.run.conversions, [](const auto& each) {
    return each.options.uses(Feature::BuiltinFunctions);
  });
  at.eachLine([&](const recording::Trace& trace, Site site, const Node* statement,
                  const recording::Line& line) {
    if (trace.state != recording::Trace::State::Finished) return;
    if (const Node* tensor = formattedTensorIn(statement, line)) {
      at.warn(site, tensor,
              say("Python turns {} into text {}, so the text describes the symbolic tensor, and "
                  "never holds its value.",
                  {at.quote(site, tensor), at.whileTracing(&trace)}),
              say("Pass it to `tf.print` as an argument of its own."));
    }
    for (const auto& [callee, call] : line.calls) {
      const Effect effect = effectOf(call);
      const Node* node = callOf(statement, callee);
      if (!isAnyOf(effect, {Effect::Print, Effect::Log, Effect::Write}) || node == nullptr ||
          announcesTracing(node) || (effect == Effect::Print && convertsPrint))
        continue;
      const Node* tensor = findUsedValue(node, line.tensors);
      if (tensor == nullptr && !outrunsItsCode(trace) && !call.within) continue;
      RichText message = say("`{}` ran only {}", {callee, at.whenTraced(trace)});
      if (outrunsItsCode(trace)) {
        message += say(", although {}", {at.laterRuns(trace)});
      } else if (call.within) {
        message +=
            say(", and did so once, whatever the tensor on {} holds", {at.line(call.within, site)});
      }
      message += tensor == nullptr
                     ? "."
                     : say(". It was given the symbolic tensor {}, and not its value.",
                           {at.quote(site, tensor)});
      at.warn(site, node, message, adviceOnOutput(effect));
    }
  });
}

bool readsShape(const Node* code) {
  return findNode(code, [](const Node* node) {
           return node->is(Kind::Attribute) && isAnyOf(node->text, {"shape", "get_shape", "dtype"});
         }) != nullptr;
}

/// Output without a tensor in it is a mistake only where each run of the graph would have given it.
bool isMeantForEachRun(const inference::PythonEffect& effect) {
  if (readsShape(effect.site.node) || !effect.trace->isMade()) return false;
  if (effect.graph != nullptr) return !effect.isConditional;
  return effect.trace->repeats && !effect.isConditional && !effect.trace->createsVariables &&
         (effect.effect == Effect::Write || effect.trace->repeatedAt);
}

/// Whoever writes `print` and `tf.print` in one function knows which runs when.
bool isBesideGraphPrint(const Model& model, const inference::PythonEffect& effect) {
  return effect.effect == Effect::Print && effect.call != nullptr &&
         findNode(effect.call->function.node, [&](const Node* node) {
           return node->is(Kind::Call) && model.resolve(node->func()).path == "tensorflow.print";
         }) != nullptr;
}

/// Programs log what they trace, and tests and lessons print to see it. But a line in a branch on a
/// tensor claims something about the data, and one with a value that changes is there to follow
/// that.
bool mayReportTracing(const ProgramInspection& at, const inference::PythonEffect& effect) {
  const bool isInBranch = effect.graph != nullptr && !effect.graph->control.node->isLoop();
  const auto isShown = [&](const inference::StaleOutput& read) {
    return effect.site.node->origin.contains(read.site.node->origin);
  };
  return !isInBranch &&
         (effect.effect == Effect::Log || ProgramInspection::testOf(effect) ||
          isBesideGraphPrint(at.model, effect)) &&
         std::ranges::none_of(at.tensors.facts.each<inference::StaleOutput>(), isShown);
}

Fix fixOfPrint(const ProgramInspection& at, const Node* call) {
  // The text of an f-string would still describe the symbolic tensor.
  const auto isPlain = [&](const Node* argument) {
    const inference::Value value = at.tensors.valueOf(argument);
    return !argument->is(Kind::Starred) && !(value->is(Sort::String) && value->origin != nullptr);
  };
  const auto isCommon = [](const Node* keyword) { return isAnyOf(keyword->text, {"sep", "end"}); };
  if (!at.model.isBuiltin(call->func(), "print") || !std::ranges::all_of(call->args(), isPlain) ||
      !std::ranges::all_of(call->keywords(), isCommon))
    return {};
  FixWriter fix(at.model);
  // It writes to standard error, and in another form.
  fix.unsafeIf(true);
  fix.replace(call->func()->origin, tensorFlowName(fix, call) + ".print");
  return fix.finish();
}

/// Output just before a `raise`, or in an `except`, is about a trace that fails.
bool explainsRaise(const Model& model, const Node* call) {
  const Node* statement = model.nesting.statementOf(call);
  const Node* parent = model.parentOf(statement);
  if (!parent->is(Kind::If)) return parent->is(Kind::ExceptHandler);
  return (holds(parent->body(), statement) ? parent->body() : parent->orElse())
      .back()
      ->is(Kind::Raise);
}

/// Whether the call, or one that leads to it in the same trace, is named for a warning.
bool givesWarning(const inference::PythonEffect& effect) {
  for (const inference::Call* call = effect.call; call != nullptr && call->trace == effect.trace;
       call = call->caller) {
    if (call->function.node->text.starts_with("warn")) return true;
  }
  return calleeWord(effect.site.node).starts_with("warn");
}

void checkOutput(const ProgramInspection& at, const inference::PythonEffect& effect) {
  const Node* call = effect.site.node;
  if (!isAnyOf(effect.effect, {Effect::Print, Effect::Log, Effect::Write}) ||
      !call->is(Kind::Call) || announcesTracing(call) || explainsRaise(at.model, call) ||
      // A warning, or a remark on a shape or a dtype, is meant for the time of tracing.
      (effect.doubt && (readsShape(effect.doubt.node) || givesWarning(effect))))
    return;
  const RichText operand =
      effect.operand != nullptr ? at.words.quote(effect.operand) : "its argument";
  const bool showsTensor =
      effect.tensor != nullptr && !effect.tensor->is(Sort::Argument) && effect.trace->isMade();
  if (showsTensor || isMeantForEachRun(effect)) {
    RichText message = say("{} runs only while tracing, and not when the graph runs.",
                           {at.words.quote(call->func())});
    std::vector<Evidence> evidence;
    if (showsTensor) {
      message += say(" It is given the {} {}, and not its value.",
                     {effect.tensor->is(Sort::Variable) ? "variable" : "symbolic tensor", operand});
      addOrigin(evidence, effect.tensor, effect.site);
    } else {
      ProgramInspection::addRepeat(evidence, effect);
    }
    const bool mayBeMeant = !showsTensor && mayReportTracing(at, effect);
    if (mayBeMeant) message += " That is harmless if it is meant to show each trace.";
    Report& report =
        at.warn(effect, call, message, adviceOnOutput(effect.effect), std::move(evidence));
    report.fix = fixOfPrint(at, call);
    report.isConditional |= mayBeMeant;
  } else if (effect.tensor != nullptr && effect.effect == Effect::Print) {
    at.suppose(
          call,
          say("If {} is a tensor, this prints the symbolic tensor while tracing, and never its "
              "value.",
              {operand}),
          adviceOnOutput(effect.effect))
        .blame = {nameOf(pipeline::StageId::CallTrees)};
  }
}

void findInferredTraceTimeEffects(const ProgramInspection& at) {
  for (const inference::PythonEffect& effect : at.each<inference::PythonEffect>(true))
    checkOutput(at, effect);
  for (const inference::TensorDescribed& described : at.each<inference::TensorDescribed>()) {
    const Node* tensor = described.site.node;
    std::vector<Evidence> evidence;
    addOrigin(evidence, described.text, described.site);
    at.warn(described, tensor,
            say("Python turns {} into text while tracing, so the text describes the symbolic "
                "tensor, and never holds its value.",
                {at.words.quote(tensor)}),
            say("Use `tf.strings.format` or `tf.strings.as_string`, or pass it to `tf.print` as an "
                "argument of its own."),
            std::move(evidence));
  }
}

}  // namespace

extern constexpr CheckRule kTraceTime{
    "trace-time",
    Severity::Warning,
    Needs::Output,
    "Python code runs while tracing, and not when the graph does.",
    findTraceTimeEffects,
    findRecordedTraceTimeEffects,
    findInferredTraceTimeEffects};

}  // namespace aglens::check
