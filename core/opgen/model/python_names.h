#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "opgen/settings.h"

namespace aglens::opgen {

// <cctype> depends on the locale, and the generators' output must not.
constexpr bool isLower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool isUpper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool isDigit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool isNameCharacter(char c) {
  return isLower(c) || isUpper(c) || isDigit(c) || c == '_';
}
constexpr char toLower(char c) {
  return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

bool isNumber(std::string_view text);
bool isIdentifier(std::string_view text);

/// A word that Python 3 does not accept as a name.
bool isKeyword(std::string_view name);
/// A name that the generators avoid: Python 2's keywords, and its builtins that are not lower case.
bool isReserved(std::string_view name);
/// A function that 2.19 keeps out of `import *` by an underscore, if an ApiDef hides its op.
bool clashesWhenImported(std::string_view function);

/// With '_' for a namespace's '>', and after a reserved name.
std::string avoidReserved(std::string_view name);
/// "MatMul" gives "mat_mul".
std::string snakeCase(std::string_view name, Dialect dialect);

}  // namespace aglens::opgen
