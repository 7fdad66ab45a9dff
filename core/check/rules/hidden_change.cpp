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

void checkCalleeWrites(Inspection& at, const Node* call, const Node* control) {
  const Node* callee = at.index.functionBehind(call->func()).definition;
  if (callee == nullptr || !callee->is(Kind::FunctionDef)) return;
  for (const Node* statement : callee->body()) {
    if (!statement->is(Kind::Nonlocal) && !statement->is(Kind::Global)) continue;
    for (const Node* name : statement->names()) {
      if (firstWrite(callee, name->text) == nullptr || firstWrite(control, name->text) != nullptr) {
        continue;
      }
      at.report(call, at.blame("control_flow", control),
                say("{}, `{}` sets `{}` once, while tracing, whatever the tensor holds.",
                    {at.ifTensor(control), callee->text, name->text}),
                say("Return the new value, and assign `{}` here.", {name->text}));
      return;
    }
  }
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
