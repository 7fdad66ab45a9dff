#pragma once

#include "rewrite/name_role.h"
#include "syntax/ast.h"

namespace aglens::rewrite {

/// `ag__`.
constexpr std::string_view kOperatorsName = stemOf(NameRole::Operators);

/// Whether a node is `ag__.NAME` as a pass wrote it, and not the user.
inline bool isOperator(const Node* node) {
  return node->is(Kind::Attribute) && node->isGenerated() &&
         node->value()->isName(kOperatorsName) && !node->value()->original;
}

/// "if_stmt" for a call of `ag__.if_stmt`. Empty if the node calls no operator.
inline std::string_view operatorCalledBy(const Node* node) {
  return node->is(Kind::Call) && isOperator(node->func()) ? node->func()->text : "";
}

}  // namespace aglens::rewrite
