#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

const Node* outermostChoice(const Inspection& at, const Node* choice) {
  for (const Node* node = choice; !node->isStatement(); node = at.index.parentOf(node)) {
    if (node->is(Kind::IfExp)) choice = node;
  }
  return choice;
}

void checkComprehensionClause(Inspection& at, const Node* clause) {
  const auto report = [&](const Node* part) {
    at.report(part, at.blame("control_flow"),
              say("If {} is a tensor, tracing fails: comprehensions are not converted.",
                  {at.quote(part)}),
              say("Use a loop with a `tf.TensorArray`, `tf.map_fn` or `tf.boolean_mask`."));
  };
  // Most parameters that a comprehension runs over are lists, so only sure tensors count.
  if (calleeWord(clause->iter()) == "range" && at.tensors.of(clause->iter()) == Tensor::Yes)
    report(clause->iter());
  for (const Node* filter : clause->ifs()) {
    if (at.tensors.of(filter) >= (filter->is(Kind::Compare) ? Tensor::Maybe : Tensor::Yes))
      report(filter);
  }
}

}  // namespace

void findUnconvertedExpressions(Inspection& at) {
  for (const Node* choice : at.each(Kind::IfExp)) {
    if (!at.facts().isUnconverted(choice) || !at.tensors.mayBe(choice->test())) continue;
    at.report(choice, at.blame("conditional_expressions", outermostChoice(at, choice)),
              say("{}, tracing fails: a conditional expression inside another is not converted.",
                  {at.ifTensor(choice)}),
              say("Use `if` and `elif`, or assign the inner expression to a variable."));
  }
  for (const Node* clause : at.each(Kind::Comprehension)) checkComprehensionClause(at, clause);
  for (const Node* comparison : at.each(Kind::Compare)) {
    const bool testsTruth = isAnyOf(comparison->ops().front()->op, {Op::Is, Op::IsNot}) &&
                            isLiteral(comparison->comparators().front(), Literal::Bool);
    if (!testsTruth || !at.tensors.mayBe(comparison->left())) continue;
    at.report(comparison, at.blame("logical_expressions"),
              say("If {} is a tensor, `is` compares the objects, whatever the tensor holds.",
                  {at.quote(comparison->left())}),
              say("Test {} itself.", {at.quote(comparison->left())}));
  }
}

}  // namespace aglens::check
