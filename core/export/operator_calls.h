#pragma once

#include "rewrite/operator_call.h"

namespace aglens::exporting {

using rewrite::isOperator;
using rewrite::kOperatorsName;
using rewrite::operatorCalledBy;

/// Whether it is one of the functions into which `control_flow` turns a statement. A `def` of the
/// user's has been marked by then, with a decorator.
inline bool isHelper(const Node* node, rewrite::NameRole roleOfName) {
  return node->is(Kind::FunctionDef) && node->decorators().empty() &&
         roleOfName >= rewrite::NameRole::StateGetter && roleOfName <= rewrite::NameRole::ExtraTest;
}

}  // namespace aglens::exporting
