#pragma once

#include "export/mapped_text.h"

namespace aglens::exporting {

/// The most characters on a line of the readable style.
constexpr int kReadableColumns = 100;

/// Appends `line`, one logical line of printed `code` without its indentation, over as many lines
/// as it needs. `out` ends in `margin`, which is that indentation.
void appendWrappedStatement(MappedText& out, const MappedText& code, Span line,
                            std::string_view margin);
/// The same for an expression that is all of `code`, inside brackets, from `column` on.
void appendWrappedExpression(MappedText& out, const MappedText& code, std::string_view margin,
                             int column);

/// Comment lines of at most `columns` characters, for a place that is already indented and is left
/// so.
std::string wrappedComment(std::string_view prose, std::string_view indent, int columns);

}  // namespace aglens::exporting
