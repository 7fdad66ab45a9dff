#include "passes/jump_guards.h"
#include "passes/pass_context.h"
#include "passes/passes.h"

namespace aglens::passes {
namespace {

constexpr Rule kContinueToFlag{
    "continue_to_flag", "`continue` becomes a flag.",
    "The body of the loop will become a function, where `continue` is not allowed. Instead, `{} = "
    "True` records that the jump on {} was taken."};
constexpr Rule kContinueInTryWithElse{
    "continue_to_flag", "`continue` becomes a flag.",
    "`{} = True` records the jump. The `try` on {} now finishes normally, so its `else` block "
    "runs. The original code skips that block."};
constexpr Rule kGuardAfterContinue{
    "guard_after_continue", "What follows a `continue` is guarded.",
    "The rest of the block moves under `if not {}`, so that it is skipped after the jump on {}."};
constexpr Rule kResetContinueFlag{
    "reset_continue_flag", "Each iteration starts with the flag set to `False`.",
    "`{}` is cleared at the top of the loop on {}, since a `continue` affects only one iteration."};

const CodeTemplate kSetContinueFlag("flag = True");
const CodeTemplate kClearContinueFlag("flag = False");

class ContinuePass : public JumpGuards {
 public:
  explicit ContinuePass(PassContext& context)
      : JumpGuards(context.rewriter, kGuardAfterContinue),
        namer_(context, {NameRole::ContinueFlag}) {}

  void visit(Node*& slot) override {
    if (slot->is(Kind::Continue)) {
      noteJump(slot);
      const Node* skipped = skippedElse();
      rewriter().replace(slot, skipped != nullptr ? kContinueInTryWithElse : kContinueToFlag,
                         kSetContinueFlag, {{"flag", flag()}},
                         {flag(), LineOf{skipped != nullptr ? skipped : slot}});
    } else if (slot->isLoop()) {
      visitLoop(slot);
    } else if (!visitBranches(slot)) {
      visitBlocks(slot);
    }
  }

 private:
  void visitLoop(Node* node) {
    const std::string_view name = namer_.fresh(NameRole::ContinueFlag, node);
    const Node* jump = visitBoundary(node->body(), name);
    if (jump == nullptr) return;
    Rewrite step(rewriter(), kResetContinueFlag, node, jump);
    const NodeList reset = step.statements(kClearContinueFlag, {{"flag", name}});
    step.set(node->body(), step.join(reset, node->body()));
    step.finish(reset.front(), {name, LineOf{node}});
  }

  StemNamer namer_;
};

}  // namespace

void continueStatements(PassContext& context) {
  ContinuePass(context).visit(context.root);
}

}  // namespace aglens::passes
