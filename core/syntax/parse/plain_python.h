#pragma once

#include <vector>

#include "aglens/versions.h"
#include "syntax/parse/excerpt.h"
#include "text/source_file.h"

namespace aglens::syntax {

/// A cell or a function that does not compile, and is left out of its module.
struct SkippedCode {
  Span span;
  Diagnostic error;
};

/// The error, and that the code around it is skipped.
Diagnostic describeSkipped(const SkippedCode& skipped);

/// A file as plain Python, line for line. What is skipped stands there as `pass` and comments.
struct PlainPython {
  Excerpt code;
  std::vector<SkippedCode> skipped;
  /// The magics, shell commands and requests for help that do not run, in the other cells.
  std::vector<Span> magics;
};

/// Reads each cell of a notebook on its own, as IPython does.
PlainPython notebookAsPython(const SourceFile& notebook, Versions versions);

/// Leaves out the functions that do not compile. The rest may have errors too.
PlainPython withoutBrokenFunctions(const SourceFile& source, Versions versions);

}  // namespace aglens::syntax
