#include "passes/pass_context.h"
#include "passes/passes.h"
#include "rewrite/transformer.h"
#include "syntax/print/printer.h"

namespace aglens::passes {
namespace {

constexpr Rule kIfExpToCall{
    "if_exp", "A conditional expression becomes `ag__.if_exp`.",
    "Each of the two values is wrapped in a lambda. If `{}` is a Python value, only one of them is "
    "computed. If it is a tensor, both are traced into a `tf.cond`."};
constexpr Rule kKeepInnerIfExp{
    "inner_if_exp_left_alone", "This conditional expression is not converted.",
    "It is nested in the conditional expression on {}, and AutoGraph does not look inside that. If "
    "its condition is a tensor, tracing fails."};

const CodeTemplate kIfExpCall("ag__.if_exp(test, lambda: if_true, lambda: if_false, test_text)");

class ConditionalExpressionsPass : public Transformer {
 public:
  using Transformer::Transformer;

  void visit(Node*& slot) override {
    Node* node = slot;
    if (!node->is(Kind::IfExp)) {
      visitChildren(slot);
      return;
    }
    syntax::forEachChild(node, [&](const Node* part) {
      rewriter().declineWithin(part, Kind::IfExp, kKeepInnerIfExp, {LineOf{node}});
    });
    const std::string test = syntax::unparse(node->test(), nullptr, rewriter().tree().versions());
    Rewrite step(rewriter(), kIfExpToCall, node);
    step.set(slot, step.expression(kIfExpCall, {{"test", node->test()},
                                                {"if_true", node->result()},
                                                {"if_false", node->otherwise()},
                                                {"test_text", step.string(test)}}));
    step.finish(slot, {TextOf{node->test()}});
  }
};

}  // namespace

void conditionalExpressions(PassContext& context) {
  if (!context.rewriter.tree().mayHold(Kind::IfExp)) return;
  ConditionalExpressionsPass(context.rewriter).visit(context.root);
}

}  // namespace aglens::passes
