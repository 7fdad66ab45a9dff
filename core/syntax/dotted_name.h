#pragma once

#include "syntax/ast.h"

namespace aglens::syntax {

/// Whether an expression is like `a` or `a.b.c`.
inline bool isDottedName(const Node* node) {
  while (node->is(Kind::Attribute)) node = node->value();
  return node->is(Kind::Name);
}

}  // namespace aglens::syntax
