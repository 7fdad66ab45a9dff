#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

bool comesFromOutside(const Node* place, const Node* control) {
  const Node* root = rootName(place);
  return root != nullptr && firstWrite(control, root->text) == nullptr;
}

void checkCollection(Inspection& at, const Node* call, const Node* control) {
  const std::string_view word = calleeWord(call);
  if (!call->func()->is(Kind::Attribute) || !at.index.parentOf(call)->is(Kind::Expr) ||
      !isAnyOf(word, {"append", "extend", "insert", "add", "pop"}) ||
      !comesFromOutside(call->func(), control) ||
      (at.options.uses(Feature::Lists) && (word == "append" || word == "pop"))) {
    return;
  }
  at.report(
      call, at.blame("control_flow", control),
      say("{}, {} changes just once, while tracing, and a tensor put in it cannot be used after "
          "the `{}`.",
          {at.ifTensor(control), at.quote(call->func()->value()), keywordOf(control)}),
      say("Use a `tf.TensorArray`, and assign the result of each `write`."));
}

/// A variable or an attribute of `self` that a function sets for its caller; or null.
const Node* outwardWrite(const Node* function) {
  return findNode(function, [&](const Node* node) {
    if (node->is(Kind::Attribute))
      return node->context == Context::Store && node->value()->isName("self");
    return node->is(Kind::Identifier) && firstWrite(function, node->text) != nullptr;
  });
}

void checkCalleeWrites(Inspection& at, const Node* call, const Node* control) {
  const Node* callee = at.index.functionBehind(call->func()).definition;
  const Node* write =
      callee != nullptr && callee->is(Kind::FunctionDef) ? outwardWrite(callee) : nullptr;
  if (write == nullptr ||
      (write->is(Kind::Identifier) && firstWrite(control, write->text) != nullptr))
    return;
  at.report(call, at.blame("control_flow", control),
            say("{}, `{}` sets {} once, while tracing, whatever the tensor holds.",
                {at.ifTensor(control), callee->text, at.quote(write)}),
            say("Return the new value and assign it here, or keep it in a `tf.Variable`."));
}

void checkDynamicKey(Inspection& at, const Node* item, const Node* control) {
  if (item->slice()->is(Kind::Constant) || !comesFromOutside(item, control) ||
      at.options.uses(Feature::Lists) ||
      (item->slice()->is(Kind::Name) && comesFromOutside(item->slice(), control))) {
    return;
  }
  at.report(item, at.blame("control_flow", control),
            say("{}, {} is not carried out of the `{}`, since its key is not fixed.",
                {at.ifTensor(control), at.quote(item), keywordOf(control)}),
            say("Build a new {}, and assign it whole.", {at.quote(item->value())}));
}

}  // namespace

void findHiddenChanges(Inspection& at) {
  for (const Node* call : at.each(Kind::Call)) {
    const Node* control = at.tensors.controlAround(call);
    if (control == nullptr) continue;
    checkCollection(at, call, control);
    checkCalleeWrites(at, call, control);
  }
  for (const Node* item : at.each(Kind::Subscript)) {
    const Node* control =
        item->context == Context::Store ? at.tensors.controlAround(item) : nullptr;
    if (control != nullptr) checkDynamicKey(at, item, control);
  }
}

}  // namespace aglens::check
