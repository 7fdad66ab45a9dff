#include <algorithm>

#include "passes/pass_context.h"
#include "passes/passes.h"
#include "rewrite/transformer.h"

namespace aglens::passes {
namespace {

constexpr Rule kLoad{
    "load_variable", "A read goes through `ag__.ld`.",
    "In converted code, a variable that has no value holds the placeholder `ag__.Undefined`. If "
    "`{}` holds it, `ag__.ld` raises `UnboundLocalError`, as the original code would.",
    /*routine=*/true};
constexpr Rule kLoadBeforeUpdate{
    "load_before_update", "An augmented assignment first checks that its variable has a value.",
    "The target of `{}=` cannot be a call, so a line before it passes `{}` through `ag__.ld`.",
    /*routine=*/true};
constexpr Rule kDeleteToUndefined{"delete_to_undefined", "`del` becomes an assignment.",
                                  "`get_state` must always be able to read `{}`, so it is set to "
                                  "`ag__.Undefined` and not deleted."};
constexpr Rule kKeepUnseenName{
    "name_left_alone", "This name is not wrapped in `ag__.ld`.",
    "AutoGraph wraps only the reads that it found when it first analysed the function. That "
    "analysis skips decorators, type annotations in signatures, the types after `except`, and a "
    "lambda that is not inside a converted function."};
constexpr Rule kKeepWrittenName{"target_left_alone", "This name is not wrapped in `ag__.ld`.",
                                "It is written here, not read."};
constexpr Rule kKeepUpdateValue{
    "update_value_left_alone", "This name is not wrapped in `ag__.ld`.",
    "AutoGraph does not look at the right side of an augmented assignment to a plain variable."};

const CodeTemplate kLoadCall("ag__.ld(variable)");
const CodeTemplate kReload("variable = ag__.ld(variable)\nupdate");
const CodeTemplate kUndefine("variable = ag__.Undefined(name)");

class VariablesPass : public Transformer {
 public:
  using Transformer::Transformer;

  void visit(Node*& slot) override {
    Node* node = slot;
    switch (node->kind) {
      case Kind::Name: visitName(slot); break;
      case Kind::Delete: visitDelete(slot); break;
      case Kind::AugAssign: visitUpdate(slot); break;
      default: visitChildren(node);
    }
  }

 private:
  void visitName(Node*& slot) {
    if (slot->original && slot->context == syntax::Context::Load) {
      rewriter().replace(slot, kLoad, kLoadCall, {{"variable", slot}}, {slot->text});
    } else if (!slot->isGenerated()) {
      rewriter().decline(
          slot, slot->context == syntax::Context::Load ? kKeepUnseenName : kKeepWrittenName);
    }
  }

  void visitUpdate(Node*& slot) {
    Node* node = slot;
    if (!node->target()->is(Kind::Name)) {
      visitChildren(node);
      return;
    }
    rewriter().declineWithin(node->value(), Kind::Name, kKeepUpdateValue);
    const std::string_view variable = node->target()->text;
    rewriter().replace(slot, kLoadBeforeUpdate, kReload, {{"variable", variable}, {"update", node}},
                       {syntax::spellingOf(node->op), variable});
  }

  void visitDelete(Node*& slot) {
    Node* node = slot;
    visitChildren(node);
    const auto first = std::ranges::find(node->targets(), Kind::Name, &Node::kind);
    if (first == node->targets().end()) return;

    Rewrite step(rewriter(), kDeleteToUndefined, node);
    std::vector<Node*> statements;
    std::vector<Node*> kept;
    for (Node* target : node->targets()) {
      if (target->is(Kind::Name)) {
        statements.push_back(
            step.statement(kUndefine, {{"variable", target}, {"name", step.string(target->text)}}));
      } else {
        kept.push_back(target);
      }
    }
    if (!kept.empty()) {
      statements.push_back(step.make(Kind::Delete));
      statements.back()->targets() = step.list(kept);
    }
    step.set(slot, step.sequence(step.list(statements)));
    step.finish(statements.front(), {(*first)->text});
  }
};

}  // namespace

void variables(PassContext& context) {
  VariablesPass(context.rewriter).visit(context.root);
}

}  // namespace aglens::passes
