#pragma once

#include <string>
#include <vector>

#include "syntax/parser.h"
#include "syntax/token.h"

namespace aglens {

/// CPython's own limits.
constexpr size_t kMaxIndentLevels = 99;
constexpr size_t kMaxBrackets = 200;

/// Splits code as CPython 3.12's tokenizer does, leaving out comments and blank lines.
/// Throws SyntaxFault.
std::vector<Token> tokenize(const std::string& text, Dialect dialect = Dialect::Python);

}  // namespace aglens
