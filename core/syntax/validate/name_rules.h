#pragma once

#include "syntax/symbol_table.h"
#include "syntax/validate/compile_mode.h"

namespace aglens::syntax {

/// Enters the names of `code`, which stands in `scope`, into `table`, and checks the rules of
/// CPython's symbol table. Throws SyntaxFault.
void declareNames(const Node* code, CompileMode mode, SymbolTable& table, uint32_t scope = 0);

/// The same, but without walking the values. That finds the same faults in code that has no `:=`,
/// `yield` or `await`, where each declaration starts its function, and whose lambdas are valid.
void declareBoundNames(const Node* code, SymbolTable& table, uint32_t scope);

/// A place where a name is read or written.
struct NameUse {
  const Node* node = nullptr;
  /// As it is spelled, and as the table has it.
  std::string_view name;
  std::string_view symbol;
  uint32_t scope = 0;
  bool reads = false;
  bool writes = false;
};

/// Enters into `table` the names of a module, or of a function's parameters and body, and gives
/// their uses. The code is known to compile.
std::vector<NameUse> listNameUses(const Node* root, CompileMode mode, SymbolTable& table);

}  // namespace aglens::syntax
