#pragma once

#include "syntax/compile_mode.h"
#include "syntax/symbol_table.h"

namespace aglens {

/// Enters the names of `code`, which stands in `scope`, into `table`, and checks the rules of
/// CPython's symbol table. Throws SyntaxFault.
void declareNames(const Node* code, CompileMode mode, SymbolTable& table, uint32_t scope = 0);

}  // namespace aglens
