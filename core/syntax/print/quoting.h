#pragma once

#include <span>
#include <string>
#include <string_view>

#include "aglens/versions.h"

namespace aglens::syntax {

/// Appends Python's `repr` of a str, or of bytes without the `b`.
void appendRepr(std::string& out, std::string_view value, bool bytes = false);

/// Appends a docstring as `ast.unparse` writes it, in triple quotes.
void appendDocstring(std::string& out, std::string_view value);

/// Appends a str with whichever quotes spare it the most backslashes.
void appendPlainly(std::string& out, std::string_view value);

struct FStringPart {
  std::string text;
  /// Literal text, whose braces are already doubled, as against a printed field.
  bool literal = false;
};

/// Picks an f-string's quotes as `ast.unparse` does, and escapes its literal parts to suit.
std::string_view quoteFString(std::span<FStringPart> parts, Versions versions);
/// The same for one in the field of another, before Python 3.12.
std::string_view quoteInnerFString(std::span<FStringPart> parts);

}  // namespace aglens::syntax
