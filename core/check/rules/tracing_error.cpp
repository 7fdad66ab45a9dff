#include "check/inferred/program_inspection.h"
#include "check/recorded/run_inspection.h"
#include "syntax/print/printer.h"

namespace aglens::check {
namespace {

void findTracingErrors(const RunInspection& at) {
  for (const Failure& failure : at.each(FailureKind::Tracing)) {
    RichText message = say(
        "This raises `{}` {}: {}.",
        {failure.exception->type, at.whileTracing(failure.trace), RunInspection::gist(failure)});
    RichText advice;
    const Node* control = at.code.statementAt(failure.within);
    if (failure.known != nullptr) {
      message += say(" {}", {say(failure.known->cause)});
      advice = say(failure.known->advice);
    } else if (control != nullptr && control->is(Kind::If)) {
      message +=
          say(" {} on {} is a tensor, so both branches are traced, whichever would run.{}",
              {at.quote(failure.within, control->test()), at.line(failure.within, failure.site),
               at.provenance(failure, failure.statement)});
      advice =
          say("If this branch is not meant for such a tensor, make the condition a Python "
              "value, for example with `x.shape` in place of `tf.shape(x)`, or "
              "`x.shape.num_elements()` in place of `tf.size(x)`.");
    } else {
      message += at.provenance(failure, failure.statement);
      advice =
          say("aglens does not know whether tracing is the cause. `record --compare` shows "
              "whether the program also fails when it runs eagerly.");
      // An exception that the program catches may be raised and caught in the eager run too.
      const bool endedIt =
          at.run.uncaught && &at.run.exceptions[*at.run.uncaught] == failure.exception;
      if (at.run.comparison && !endedIt && at.run.calls.empty()) {
        advice =
            "The program catches this exception, so aglens does not know whether tracing is the "
            "cause.";
      } else if (at.run.comparison) {
        advice = at.run.comparison->eagerStatus == 0
                     ? "The program succeeds when it runs eagerly, so tracing is the cause."
                     : "The program also fails when it runs eagerly.";
      }
    }
    at.fail(failure, failure.site, nullptr, message, advice);
  }
}

void reportBrokenSignature(const ProgramInspection& at, const inference::Fault& fault) {
  if (fault.value->isNumber()) {
    at.fail(fault, fault.site.node,
            say("This concrete function was traced for another Python value than {}, and takes no "
                "other, so the call fails.",
                {at.words.quote(fault.site.node)}),
            say("Get a concrete function for this value, or trace it for a `tf.TensorSpec`."));
    return;
  }
  const bool isDType = certainlyDiffer(fault.value->dtype, fault.expected->dtype);
  std::vector<Evidence> evidence;
  if (fault.expected->origin != nullptr)
    addFact(evidence, fault.expected->origin->site, "This says what the function takes.");
  at.fail(fault, fault.site.node,
          isDType
              ? say("{} has the dtype `{}`, but the function takes only `{}` there, so the call "
                    "fails.",
                    {at.words.quote(fault.site.node), nameOf(fault.value->dtype),
                     nameOf(fault.expected->dtype)})
              : say("{} has a shape that the function's signature does not allow, so the call "
                    "fails.",
                    {at.words.quote(fault.site.node)}),
          say(isDType ? "Convert the argument with `tf.cast`, or change the signature."
                      : "Reshape the argument, or write `None` in the signature for what varies."),
          std::move(evidence));
}

/// An item assignment to a tensor fails in eager code too. So where only an annotation shows a
/// tensor, and a list would take the index, the annotation is more likely to be wrong. The
/// result of an op has its operand's origin, but is a tensor whatever the annotation says.
bool mayBeAnnotatedList(const inference::Fault& fault) {
  const Node* name = rootName(fault.site.node);
  const inference::Origin* origin = fault.value->origin;
  if (origin == nullptr || origin->kind != inference::Origin::Kind::Use || name == nullptr ||
      fault.call == nullptr || fault.site.node->slice()->is(Kind::Tuple))
    return false;
  // Another name or a slice is as much a list as the parameter.
  const Model& model = Model::of(*fault.site.module);
  // What stands later in a loop runs first in the next iteration.
  const Node* loop = model.nesting.outermostLoopAround(name);
  const Node* last = loop != nullptr ? loop : name;
  const auto isComputed = [&](const Node* node) {
    if (!node->isName(name->text) || node->context != syntax::Context::Store ||
        node->origin.begin > last->origin.end ||
        model.scopes.bindingAt(node) != model.scopes.bindingAt(name))
      return false;
    const Node* statement = model.parentOf(node);
    return !statement->is(Kind::Assign) ||
           (rootName(statement->value()) == nullptr &&
            !isAnyOf(statement->value()->kind, {Kind::List, Kind::ListComp}));
  };
  if (findNode(fault.call->function.node, isComputed) != nullptr) return false;
  return Model::of(*origin->site.module).parentOf(origin->site.node)->is(Kind::Arg);
}

void reportFault(const ProgramInspection& at, const inference::Fault& fault) {
  using enum inference::Fault::Kind;
  const Node* node = fault.site.node;
  std::vector<Evidence> evidence;
  if (fault.value != nullptr) addOrigin(evidence, fault.value, fault.site);
  const auto addBranch = [&] {
    addFact(evidence, fault.graph->control,
            "A tensor decides this, so all of it is traced, whichever part would run.");
  };
  if (fault.kind == EndlessRecursion) {
    addBranch();
    at.fail(fault, node,
            "A tensor decides whether this function calls itself, so both branches are traced at "
            "every level, and tracing never ends.",
            say("Write the recursion as a `while` loop."), std::move(evidence));
  } else if (fault.kind == IndexOutOfRange) {
    addBranch();
    at.fail(fault, node,
            say("{} is out of range for the shape that {} has while tracing, so tracing fails, "
                "even if this branch would not run.",
                {at.words.quote(node), at.words.quote(node->value())}),
            say("Make the condition a Python value, for example with `x.shape` in place of "
                "`tf.shape(x)`, or `x.shape.num_elements()` in place of `tf.size(x)`."),
            std::move(evidence));
  } else if (fault.kind == ItemAssigned) {
    const bool isVariable = fault.value->is(Sort::Variable);
    Report& report = at.fail(
        fault, node,
        say("{} is a {}, which does not support item assignment, so tracing fails.",
            {at.words.quote(node->value()), isVariable ? say("`tf.Variable`") : "tensor"}),
        isVariable ? say("Write `{}.assign(…)`.", {syntax::unparse(node)})
                   : say("Make a new one with `tf.tensor_scatter_nd_update` or `tf.where`, or "
                         "collect the parts in a `tf.TensorArray`."),
        std::move(evidence));
    if (mayBeAnnotatedList(fault)) {
      report.message += " That holds only if the annotation is right, and it is not a list.";
      report.isConditional = true;
    }
  } else if (fault.kind == ConditionNotScalar) {
    const bool isOperand = at.model.parentOf(node)->is(Kind::BoolOp) ||
                           (node->is(Kind::Compare) && node->ops().size() > 1);
    at.fail(fault, node,
            say("{} holds several values, but a condition must be one, so {} fails.",
                {at.words.quote(node), isOperand ? "the graph" : "tracing"}),
            say(isOperand ? "Combine the comparisons with `&` or `|`, which work item by item."
                          : "Use `tf.where` to choose for each item, or reduce the condition with "
                            "`tf.reduce_any` or `tf.reduce_all`."),
            std::move(evidence));
  } else if (fault.kind == VariableUpdated) {
    at.fail(fault, node,
            say("{} is a `tf.Variable`, which does not support this operator, so tracing fails.",
                {at.words.quote(node)}),
            say("Change it with `assign`, `assign_add` or `assign_sub`."), std::move(evidence));
  } else if (fault.kind == EagerOnly && node->is(Kind::Call)) {
    at.fail(fault, node->func(),
            say("{} works only in eager code, so tracing fails.", {at.words.quote(node->func())}),
            say(calleeWord(node).starts_with("predict")
                    ? "Call the model itself, as `model(x, training=False)`."
                    : "Make this call outside the traced code."));
  } else if (fault.kind == ObjectFreed) {
    at.fail(fault, node,
            say("A `tf.function` does not keep the object of its method alive, and nothing else "
                "keeps {}. So `self` is `None` in `{}`, and tracing fails.",
                {at.words.quote(node->value()), node->text}),
            say("Assign the object to a variable, and call the method on that."));
  } else if (fault.kind == SignatureBroken) {
    reportBrokenSignature(at, fault);
  } else if (fault.kind == ConditionNotBool) {
    at.fail(
        fault, node,
        say("{} is a tensor of dtype `{}`. Python accepts any value as a condition, but a graph "
            "needs a scalar `tf.bool`, so tracing fails.",
            {at.words.quote(node), nameOf(fault.value->dtype)}),
        say("Write the comparison, such as `x != 0`."), std::move(evidence));
  }
}

void findFaults(const ProgramInspection& at) {
  for (const inference::Fault& fault : at.each<inference::Fault>()) reportFault(at, fault);
}

}  // namespace

extern constexpr CheckRule kTracingError{
    .code = "tracing-error",
    .severity = Severity::Error,
    .summary = "Tracing raises an exception that no other rule explains.",
    .findInRun = findTracingErrors,
    .findInProgram = findFaults};

}  // namespace aglens::check
