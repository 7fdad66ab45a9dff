#pragma once

#include <string>

#include "export/exported_function.h"
#include "export/module_export.h"
#include "export/source_layout.h"

namespace aglens::exporting {

/// A range of the user's file, and what is to stand there instead.
struct SourceEdit {
  Span range;
  MappedText text;
};

/// Puts a function's converted body in the place of the written one, and marks it as converted. The
/// header, the docstring, the comments and the style of indentation stay the user's.
std::vector<SourceEdit> replaceBody(ExportedFunction& function, const SourceLayout& layout,
                                    std::string_view operators, Style style);

}  // namespace aglens::exporting
