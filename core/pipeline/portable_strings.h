#pragma once

#include "syntax/ast.h"

namespace aglens::pipeline {

/// Rewrites each f-string that would be printed in a form that only Python 3.12 reads, with its own
/// quote or a backslash inside a field, as calls of `str.format`. So it does where a field has more
/// than `widestField` bytes, since no line may end inside one.
void makeStringsPortable(Node*& root, syntax::Tree& tree,
                         size_t widestField = std::string_view::npos);

}  // namespace aglens::pipeline
