#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

const Node* innermostLoop(const Inspection& at, const Node* node) {
  while (!isLoop(node) && !isFunction(node)) node = at.index.parentOf(node);
  return isLoop(node) ? node : nullptr;
}

bool alwaysLeaves(NodeList block) {
  if (block.empty()) return false;
  const Node* last = block.back();
  if (last->is(Kind::If)) return alwaysLeaves(last->body()) && alwaysLeaves(last->orElse());
  if (last->is(Kind::Try)) return alwaysLeaves(last->body()) || alwaysLeaves(last->orElse());
  if (last->is(Kind::With)) return alwaysLeaves(last->body());
  return last->is(Kind::Return) || last->is(Kind::Raise);
}

/// AutoGraph moves only the rest of the `if`'s own block into its other branch.
bool bothBranchesReturn(const Inspection& at, const Node* branch) {
  if (alwaysLeaves(branch->body()) && alwaysLeaves(branch->orElse())) return true;
  const Node* parent = at.index.parentOf(branch);
  const bool inElse = parent->has(Field::OrElse) && holds(parent->orElse(), branch);
  return at.blame("conditional_returns", branch).step != 0 &&
         alwaysLeaves(inElse ? parent->orElse() : parent->body());
}

}  // namespace

void findTensorJumps(Inspection& at) {
  for (const Node* jump : at.each({Kind::Return, Kind::Break})) {
    const Node* control = at.tensors.controlAround(jump);
    if (control == nullptr) continue;
    const Blame blame = at.blame(stageOfJump(jump), jump);
    const Node* loop = innermostLoop(at, jump);
    if (loop == nullptr) {
      if (jump->value() == nullptr || bothBranchesReturn(at, control)) continue;
      at.report(jump, blame,
                say("{}, tracing fails: this branch returns a value, and another does not.",
                    {at.ifTensor(control)}),
                say("Give this `if` an `else` that returns a value of the same type."));
    } else if (!at.tensors.mayBe(conditionOf(loop))) {
      if (!loop->origin.contains(control->origin)) continue;
      at.report(jump, blame,
                say("{}, tracing fails: the loop on {} is Python's, and cannot stop on a tensor.",
                    {at.ifTensor(control), at.line(loop)}),
                say("Make it a graph loop, as with `tf.range` or `tf.constant(True)`."));
    } else if (jump->is(Kind::Return)) {
      at.report(jump, blame,
                say("{}, tracing can fail: the loop has no value to return before its first turn.",
                    {at.ifTensor(loop)}),
                say("Set a result before the loop, `break`, and return after it."));
    }
  }
}

}  // namespace aglens::check
