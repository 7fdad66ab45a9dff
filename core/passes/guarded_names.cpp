#include "passes/guarded_names.h"

namespace aglens::passes {
namespace {

constexpr Rule kKeepWellKnown{"well_known_not_aliased", "This argument is not aliased.",
                              "Side-effect guards never alias `self` or `tf`."};
constexpr Rule kKeepUnsure{
    "unsure_not_aliased", "This argument is not aliased.",
    "The call reads `{}` only under a condition or at a later time, so it may have no value yet."};

/// Whether evaluating `node` always evaluates `child`.
bool alwaysEvaluates(const Node* node, const Node* child) {
  switch (node->kind) {
    case Kind::IfExp: return child == node->test();
    case Kind::BoolOp: return child == node->values().front();
    case Kind::Compare: return child == node->left() || child == node->comparators().front();
    case Kind::Comprehension: return child == node->iter();
    case Kind::Lambda: return false;
    default: return !node->isComprehension() || child == node->generators().front();
  }
}

void collectArgumentNames(const Node* node, bool sure, ArgumentNames& names,
                          rewrite::Rewriter& rewriter) {
  if (!node->is(Kind::Name) || !node->original) {
    syntax::forEachChild(node, [&](const Node* child) {
      collectArgumentNames(child, sure && alwaysEvaluates(node, child), names, rewriter);
    });
  } else if (node->text == "self" || node->text == "tf") {
    rewriter.decline(node, kKeepWellKnown);
  } else if (sure) {
    names.sure.insert(node->text);
  } else {
    names.hasUnsure = true;
    rewriter.decline(node, kKeepUnsure, {node->text});
  }
}

/// Whether `call_trees` made the call, so that its first argument is the user's callee.
bool wrapsUsersCall(const Node* call) {
  return call->isGenerated() && call->func()->text == "converted_call";
}

bool bindsInComprehension(const Node* comprehension, std::string_view word) {
  bool binds = false;
  for (const Node* generator : comprehension->generators()) {
    syntax::forEachNode(generator->target(),
                        [&](const Node* node) { binds |= node->isName(word); });
  }
  return binds;
}

}  // namespace

ArgumentNames argumentNamesOf(const Node* call, rewrite::Rewriter& rewriter) {
  ArgumentNames names;
  for (const ConstNodeList arguments :
       {call->args().subspan(wrapsUsersCall(call) ? 1 : 0), call->keywords()}) {
    for (const Node* argument : arguments) collectArgumentNames(argument, true, names, rewriter);
  }
  return names;
}

void renameReads(Rewrite& step, Node*& slot, std::string_view word, std::string_view alias) {
  Node* node = slot;
  if (node->original && node->isName(word)) {
    Node* renamed = step.copy(node);
    renamed->text = alias;
    step.set(slot, renamed);
  } else if (!node->isFunction() && !node->is(Kind::ClassDef) && !node->is(Kind::GeneratorExp) &&
             !(node->isComprehension() && bindsInComprehension(node, word))) {
    syntax::forEachChild(node, [&](Node*& child) { renameReads(step, child, word, alias); });
  }
}

}  // namespace aglens::passes
