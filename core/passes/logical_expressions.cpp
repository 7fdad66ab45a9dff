#include "passes/pass_context.h"
#include "passes/passes.h"
#include "rewrite/transformer.h"

namespace aglens::passes {
namespace {

constexpr Rule kNotToCall{"not_to_call", "`not` becomes `ag__.not_`.",
                          "Python's `not` needs a `bool`, which a tensor cannot give while "
                          "tracing. For a tensor, `ag__.not_` uses `tf.logical_not`."};
constexpr Rule kBoolOpToCall{"and_or_to_call", "`and` and `or` become calls.",
                             "Each operand of `{}` is wrapped in a lambda. Python values still "
                             "short-circuit, and a tensor becomes the condition of a `tf.cond`."};
constexpr Rule kSplitComparison{"split_comparison", "A chained comparison is split.",
                                "The chain hides an `and`, which becomes `ag__.and_`. `{}` now "
                                "appears in both comparisons, so it is evaluated twice."};
constexpr Rule kEqualityToCall{
    "equality_to_call", "An equality becomes a call.",
    "With `EQUALITY_OPERATORS`, `{}` on a tensor always gives a tensor."};
constexpr Rule kKeepEquality{
    "equality_left_alone", "This comparison stays as it is.",
    "Tensors overload comparisons themselves. `==` and `!=` are converted only with the "
    "`EQUALITY_OPERATORS` feature."};
constexpr Rule kKeepIdentity{"identity_left_alone", "This comparison stays as it is.",
                             "AutoGraph has no operator for `{}`. Python evaluates it while the "
                             "function is traced, and the graph keeps that result."};

const CodeTemplate kNotCall("ag__.not_(operand)");
const CodeTemplate kAndCall("ag__.and_(lambda: left, lambda: right)");
const CodeTemplate kOrCall("ag__.or_(lambda: left, lambda: right)");
const CodeTemplate kEqCall("ag__.eq(left, right)");
const CodeTemplate kNotEqCall("ag__.not_eq(left, right)");
const CodeTemplate kComparison("left is right");

class LogicalExpressionsPass : public Transformer {
 public:
  explicit LogicalExpressionsPass(PassContext& context)
      : Transformer(context.rewriter),
        convertsEquality_(context.options.uses(Feature::EqualityOperators)) {}

  void visit(Node*& slot) override {
    Node* node = slot;
    visitChildren(node);
    if (node->is(Kind::BoolOp)) {
      replaceBoolOp(slot);
    } else if (node->is(Kind::Compare)) {
      visitComparison(slot);
    } else if (node->is(Kind::UnaryOp) && node->op == syntax::Op::Not) {
      rewriter().replace(slot, kNotToCall, kNotCall, {{"operand", node->operand()}});
    }
  }

 private:
  [[nodiscard]] bool converts(syntax::Op op) const {
    return convertsEquality_ && (op == syntax::Op::Eq || op == syntax::Op::NotEq);
  }

  void replaceBoolOp(Node*& slot) {
    Node* node = slot;
    const NodeList values = node->values();
    rewriter().reserveDepth(node, values.size());
    Rewrite step(rewriter(), kBoolOpToCall, node);
    Node* result = values.back();
    for (size_t i = values.size() - 1; i-- > 0;) {
      result = step.expression(node->op == syntax::Op::And ? kAndCall : kOrCall,
                               {{"left", values[i]}, {"right", result}});
    }
    step.set(slot, result);
    step.finish(result, {syntax::spellingOf(node->op)});
  }

  Node* compare(Rewrite& step, syntax::Op op, Node* left, Node* right) const {
    if (converts(op)) {
      return step.expression(op == syntax::Op::Eq ? kEqCall : kNotEqCall,
                             {{"left", left}, {"right", right}});
    }
    Node* comparison = step.expression(kComparison, {{"left", left}, {"right", right}});
    comparison->ops().front()->op = op;
    return comparison;
  }

  void visitComparison(Node*& slot) {
    Node* node = slot;
    const NodeList ops = node->ops();
    const NodeList operands = node->comparators();
    const syntax::Op first = ops.front()->op;
    if (ops.size() == 1 && !converts(first)) {
      rewriter().decline(node, first >= syntax::Op::Is ? kKeepIdentity : kKeepEquality,
                         {syntax::spellingOf(first)});
      return;
    }
    rewriter().reserveDepth(node, ops.size());
    Rewrite step(rewriter(), ops.size() == 1 ? kEqualityToCall : kSplitComparison, node);
    Node* result = compare(step, first, node->left(), operands.front());
    for (size_t i = 1; i < ops.size(); ++i) {
      Node* next = compare(step, ops[i]->op, step.copy(operands[i - 1]), operands[i]);
      result = step.expression(kAndCall, {{"left", result}, {"right", next}});
    }
    step.set(slot, result);
    step.finish(result, {ops.size() == 1 ? rewrite::Detail(syntax::spellingOf(first))
                                         : TextOf{operands.front()}});
  }

  bool convertsEquality_;
};

}  // namespace

void logicalExpressions(PassContext& context) {
  const syntax::Tree& tree = context.rewriter.tree();
  if (!tree.mayHold(Kind::BoolOp) && !tree.mayHold(Kind::Compare) && !tree.mayHold(Kind::UnaryOp))
    return;
  LogicalExpressionsPass(context).visit(context.root);
}

}  // namespace aglens::passes
