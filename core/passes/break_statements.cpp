#include <utility>

#include "passes/pass_context.h"
#include "passes/passes.h"
#include "rewrite/transformer.h"

namespace aglens::passes {
namespace {

constexpr Rule kBreakToFlag{"break_to_flag", "`break` becomes a flag.",
                            "A graph loop can end only at its test. `{} = True` stops the loop at "
                            "its next test, and `continue` skips the rest of this iteration."};
constexpr Rule kWhileTestsFlag{
    "while_tests_break", "The loop tests the flag.",
    "`{}` starts out false, and the `while` on {} ends once the `break` on {} has set it."};
constexpr Rule kForTestsFlag{"for_tests_break", "The loop gets an extra test.",
                             "A `for` has no test of its own, so `not {}` is kept in an annotation "
                             "until the `control_flow` pass. The tuple on a line of its own only "
                             "reads the flag, which makes it a loop variable of the loop on {}."};

const CodeTemplate kSetBreakFlag("flag = True\ncontinue");
const CodeTemplate kClearBreakFlag("flag = False");
const CodeTemplate kReadBreakFlag("(flag,)");
const CodeTemplate kNotBroken("not flag");
const CodeTemplate kNotBrokenAnd("not flag and test");

class BreakPass : public Transformer {
 public:
  explicit BreakPass(PassContext& context)
      : Transformer(context.rewriter), namer_(context, {NameRole::BreakFlag}) {}

  void visit(Node*& slot) override {
    if (slot->is(Kind::Break)) {
      if (loop_.firstBreak == nullptr) loop_.firstBreak = slot;
      rewriter().replace(slot, kBreakToFlag, kSetBreakFlag, {{"flag", loop_.flag}}, {loop_.flag});
    } else if (slot->isLoop()) {
      visitLoop(slot);
    } else {
      visitBlocks(slot);
    }
  }

 private:
  struct Loop {
    std::string_view flag;
    const Node* firstBreak = nullptr;
  };

  void visitLoop(Node*& slot) {
    Node* node = slot;
    // Every loop takes a name, so the numbers of the flags that are used can have gaps.
    const Loop outer = std::exchange(loop_, {namer_.fresh(NameRole::BreakFlag, node)});
    visitAll(node->body());
    const Loop loop = std::exchange(loop_, outer);
    if (loop.firstBreak == nullptr) return;

    const bool isFor = node->is(Kind::For);
    const rewrite::Binding flag{"flag", loop.flag};
    Rewrite step(rewriter(), isFor ? kForTestsFlag : kWhileTestsFlag, node, loop.firstBreak);
    if (isFor) {
      step.set(node->body(), step.join(step.statements(kReadBreakFlag, {flag}), node->body()));
      step.set(node->extraTest(), step.expression(kNotBroken, {flag}));
    } else {
      step.set(node->test(), step.expression(kNotBrokenAnd, {flag, {"test", node->test()}}));
    }
    step.set(slot, step.sequence(step.list({step.statement(kClearBreakFlag, {flag}), node})));
    step.finish(node, {loop.flag, LineOf{node}, LineOf{loop.firstBreak}});
  }

  StemNamer namer_;
  Loop loop_;
};

}  // namespace

void breakStatements(PassContext& context) {
  BreakPass(context).visit(context.root);
}

}  // namespace aglens::passes
