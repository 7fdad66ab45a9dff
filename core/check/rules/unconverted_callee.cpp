#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

constexpr int kMaxCalleeDepth = 3;

bool passesTensor(Tensors& tensors, const Node* call) {
  const auto mayBeTensor = [&](const Node* argument) {
    return tensors.mayBe(
        argument->is(Kind::Keyword) || argument->is(Kind::Starred) ? argument->value() : argument);
  };
  return std::ranges::any_of(call->args(), mayBeTensor) ||
         std::ranges::any_of(call->keywords(), mayBeTensor);
}

/// What unconverted code calls is not converted either.
const Node* firstTensorBranch(const ModuleIndex& index, const Node* function, int depth) {
  const Variables variables(function);
  Tensors tensors(index, variables);
  const Node* branch = tensors.firstBranchIn(function);
  if (depth == kMaxCalleeDepth) return branch;
  forEachNode(function, [&](const Node* call) {
    if (branch != nullptr || !call->is(Kind::Call)) return;
    const Node* callee = index.functionBehind(call->func()).definition;
    if (callee != nullptr && isFunction(callee) && passesTensor(tensors, call)) {
      branch = firstTensorBranch(index, callee, depth + 1);
    }
  });
  return branch;
}

}  // namespace

void findUnconvertedCallees(Inspection& at) {
  for (const Node* call : at.each(Kind::Call)) {
    const Referent callee = at.index.resolve(call->func());
    const Node* function = callee.definition;
    const bool constructs = function != nullptr && function->is(Kind::ClassDef) && !callee.instance;
    if (function == nullptr ||
        (!constructs && !at.facts().isUnconverted(call) && at.options.recursive)) {
      continue;
    }
    const Node* body = constructs ? at.index.memberOf(function, "__init__").definition
                                  : at.index.functionBehind(call->func()).definition;
    // What is nested in this function is converted along with it.
    if (body == nullptr || !isFunction(body) || at.function.span.contains(body->origin) ||
        !passesTensor(at.tensors, call)) {
      continue;
    }
    const Node* branch = firstTensorBranch(at.index, body, 0);
    if (branch == nullptr) continue;
    std::string_view reason = "the calls in a `with` item are not converted";
    if (!at.options.recursive) reason = "callees are not converted";
    if (constructs) reason = "constructors are not converted";
    at.report(
        call, at.blame("call_trees", call),
        say("If {} on {} is a tensor, tracing fails: {}.",
            {at.quote(conditionOf(branch)), at.line(branch), say(reason)}),
        say(constructs ? "Move the branch into a function that this one calls."
                       : "Assign the result to a variable first, or use `tf.cond` in the callee."));
  }
}

}  // namespace aglens::check
