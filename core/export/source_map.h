#pragma once

#include <string>

#include "text/source_file.h"
#include "trace/trace.h"

namespace aglens {

/// A Source Map v3 from the code after `step` steps to the user's file, which it holds. Every line
/// is mapped from its first column, and then wherever another node's text starts or resumes.
std::string sourceMap(const Trace& trace, int step, const SourceFile& source,
                      const std::string& generatedName);

}  // namespace aglens
