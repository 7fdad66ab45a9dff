#pragma once

#include "syntax/ast.h"
#include "text/source_file.h"

namespace aglens {

/// No tree is deeper than this, so a recursive walk under `withDeepStack` cannot overflow.
constexpr int kMaxTreeDepth = 12000;

/// The Module for `source`, as `ast.parse` would give it. Rules that only the compiler enforces,
/// such as `continue` outside a loop, are not checked. The nodes borrow text from `source`.
/// Throws InputError.
Node* parseModule(const SourceFile& source, Tree& tree);

}  // namespace aglens
