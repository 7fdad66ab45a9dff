#include "check/inspection.h"
#include "check/recorded/changes.h"
#include "syntax/dotted_name.h"

namespace aglens::check {
namespace {

bool comesFromOutside(const Node* place, const Node* control) {
  const Node* root = rootName(place);
  return root != nullptr && firstWrite(control, root->text) == nullptr;
}

Inspection::Premise premiseOn(const Node* control, bool isCertain) {
  return {conditionOf(control), isCertain ? std::optional(Severity::Warning) : std::nullopt};
}

std::string_view whateverHappens(const Node* control) {
  return control->isLoop() ? "however often the loop runs" : "whichever branch runs";
}

void checkCollection(const Inspection& at, const Node* call, const Node* control) {
  const std::string_view word = calleeWord(call);
  if (!call->func()->is(Kind::Attribute) || !at.model.parentOf(call)->is(Kind::Expr) ||
      !isAnyOf(word, {"append", "extend", "insert", "add", "pop"}) ||
      !comesFromOutside(call->func(), control) ||
      (at.options.uses(Feature::Lists) && (word == "append" || word == "pop"))) {
    return;
  }
  const inference::Value owner = at.source.tensors.valueOf(call->func()->value());
  if (!owner->isContainer() && !owner->isOpaque()) return;
  at.reportIf(
      premiseOn(control, owner->isContainer()), call,
      at.output.blame(pipeline::StageId::ControlFlow, control),
      say("{} changes just once, while tracing, {}. A tensor that is computed inside the `{}` "
          "cannot be used after it.",
          {at.words.quote(call->func()->value()), whateverHappens(control), keywordOf(control)}),
      say("Use a `tf.TensorArray`, and assign the result of each `write`."));
}

/// A variable or an attribute of `self` that a function sets for its caller; or null.
const Node* outwardWrite(const Node* function) {
  return findNode(function, [&](const Node* node) {
    if (node->is(Kind::Attribute))
      return node->context == syntax::Context::Store && node->value()->isName("self");
    return node->is(Kind::Identifier) && firstWrite(function, node->text) != nullptr;
  });
}

void checkCalleeWrites(const Inspection& at, const Node* call, const Node* control) {
  const Node* callee = at.model.functionBehind(call->func()).definition;
  const Node* write =
      callee != nullptr && callee->is(Kind::FunctionDef) ? outwardWrite(callee) : nullptr;
  if (write == nullptr ||
      (write->is(Kind::Identifier) && firstWrite(control, write->text) != nullptr))
    return;
  // An attribute may be set only on first use.
  const bool isCertain =
      write->is(Kind::Identifier) &&
      at.source.tensors.isReached(at.model.nesting.statementOf(firstWrite(callee, write->text)));
  at.reportIf(premiseOn(control, isCertain), call,
              at.output.blame(pipeline::StageId::ControlFlow, control),
              say("`{}` sets {} only while tracing, whatever the tensor's value is.",
                  {callee->text, at.words.quote(write)}),
              say("Return the new value and assign it here, or keep it in a `tf.Variable`."));
}

void checkDynamicKey(const Inspection& at, const Node* item, const Node* control) {
  if (item->slice()->is(Kind::Constant) || !comesFromOutside(item, control) ||
      at.options.uses(Feature::Lists) ||
      (syntax::isDottedName(item->slice()) && comesFromOutside(item->slice(), control))) {
    return;
  }
  at.reportIf(premiseOn(control, at.source.tensors.valueOf(item->value())->isContainer()), item,
              at.output.blame(pipeline::StageId::ControlFlow, control),
              say("AutoGraph cannot pass the new value of {} out of the `{}`, since its key is "
                  "computed.",
                  {at.words.quote(item), keywordOf(control)}),
              say("Build a new value for {}, and assign that instead of one item.",
                  {at.words.quote(item->value())}));
}

void findHiddenChanges(const Inspection& at) {
  for (const Node* call : at.source.each(Kind::Call)) {
    const Node* control = at.source.tensors.controlAround(call);
    if (control == nullptr) continue;
    checkCollection(at, call, control);
    checkCalleeWrites(at, call, control);
  }
  for (const Node* item : at.source.each(Kind::Subscript)) {
    const Node* control =
        item->context == syntax::Context::Store ? at.source.tensors.controlAround(item) : nullptr;
    if (control != nullptr) checkDynamicKey(at, item, control);
  }
}

/// A container that the body itself makes is new each time, and hides nothing.
bool isMadeBefore(const RunInspection& at, const recording::Change& change, const Node* control) {
  if (change.isOuter) return true;
  const Node* statement = at.code.statementAt(change.site);
  return change.site.file == change.within.file && statement != nullptr &&
         control->origin.contains(statement->origin) &&
         firstWrite(control, change.place.substr(0, change.place.find_first_of(".["))) == nullptr;
}

void findRecordedHiddenChanges(const RunInspection& at) {
  for (const recording::Trace& trace : at.run.traces) {
    for (const recording::Change& change : trace.changes) {
      const Node* control = at.code.statementAt(change.within);
      const bool hasRun = trace.runs != 0 || outrunsItsCode(trace);
      if (control == nullptr || !control->isControlFlow() || !hasRun || !isHidden(change) ||
          buildsPart(change) || !isMadeBefore(at, change, control))
        continue;
      at.warn(change.site, nullptr,
              say("{} A tensor decides the `{}` {} {}, so its body was traced once, and the change "
                  "happened once, {}.",
                  {describeChange(at, trace, change), keywordOf(control),
                   change.site.file == change.within.file ? "on" : "at",
                   at.line(change.within, change.site), whateverHappens(control)}),
              say("Assign a new value to a variable in the body itself, which AutoGraph can "
                  "follow; or use a `tf.Variable` or a `tf.TensorArray`."));
    }
  }
}

}  // namespace

extern constexpr CheckRule kHiddenChange{
    "hidden-change",
    Severity::Warning,
    Needs::Output,
    "A branch or a loop changes something that cannot be an output or a loop variable.",
    findHiddenChanges,
    findRecordedHiddenChanges};

}  // namespace aglens::check
