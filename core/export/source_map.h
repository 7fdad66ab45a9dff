#pragma once

#include <string>

#include "export/mapped_text.h"
#include "text/source_file.h"
#include "trace/trace.h"

namespace aglens::exporting {

/// A Source Map v3 from `code` to the user's file, which it holds. Every line that has an origin is
/// mapped from its first column, and then wherever the origin changes.
std::string sourceMap(const MappedText& code, const SourceFile& source,
                      const std::string& generatedName, const std::string& url);
/// The same for the code after `step` steps.
std::string sourceMap(const trace::Trace& trace, int step, const SourceFile& source,
                      const std::string& generatedName, const std::string& url);

/// The URL of the user's file, relative to a map at `mapPath`. If either has no place on disk,
/// which "-" or an empty `mapPath` says, the map is taken to lie beside the file.
std::string sourceUrl(const std::string& sourcePath, const std::string& mapPath);

}  // namespace aglens::exporting
