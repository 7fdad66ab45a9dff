#pragma once

#include <optional>
#include <span>
#include <string>

#include "syntax/ast.h"
#include "syntax/objection.h"

namespace aglens::syntax {

struct LoadError {
  /// The node of the converted tree that CPython objects to.
  const Node* node = nullptr;
  /// The objection, in CPython's terms.
  std::string message;
  Objection objection = Objection::Other;
};

/// Whether the values in a function, which `tree` holds as it was written, can break a rule about
/// names once it is converted.
bool valuesCanClash(const Tree& tree);

/// Why CPython would not compile the text of `converted`, a FunctionDef or an Assign, inside the
/// two factory functions that AutoGraph wraps around it, which bind `freeNames` and `ag__`.
/// Passes can leave trees that no parser makes: an empty block, or a call as a target or a pattern.
std::optional<LoadError> findLoadError(const Node* converted,
                                       std::span<const std::string_view> freeNames,
                                       bool checksValues = true);

/// Before Python 3.12, `ast.unparse` cannot write every f-string. This finds one that it cannot.
std::optional<LoadError> findUnprintableFString(const Node* converted, Versions versions);

/// Python takes `ｉｆ` for the name `if`, which is printed as the keyword. This finds such a name.
std::optional<LoadError> findKeywordAsName(const Node* converted);

}  // namespace aglens::syntax
