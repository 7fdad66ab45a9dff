#pragma once

#include "rewrite/name_role.h"
#include "syntax/ast.h"

namespace aglens::exporting {

/// `ag__`.
constexpr std::string_view kOperatorsName = rewrite::stemOf(rewrite::NameRole::Operators);

/// Whether a node is `ag__.NAME` as a pass wrote it, and not the user.
inline bool isOperator(const Node* node) {
  return node->is(Kind::Attribute) && node->value()->isName(kOperatorsName) &&
         !node->value()->original;
}

/// "if_stmt" for a call of `ag__.if_stmt`. Empty if the node calls no operator.
inline std::string_view operatorCalledBy(const Node* node) {
  return node->is(Kind::Call) && isOperator(node->func()) ? node->func()->text : "";
}

/// Whether it is one of the functions into which `control_flow` turns a statement. A `def` of the
/// user's has been marked by then, with a decorator.
inline bool isHelper(const Node* node, rewrite::NameRole roleOfName) {
  return node->is(Kind::FunctionDef) && node->decorators().empty() &&
         roleOfName >= rewrite::NameRole::StateGetter && roleOfName <= rewrite::NameRole::ExtraTest;
}

}  // namespace aglens::exporting
