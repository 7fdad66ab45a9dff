#pragma once

#include <functional>

#include "text/source_file.h"
#include "text/vocabulary.h"
#include "trace/navigation.h"

namespace aglens::pages {

/// Hears how much of a page is done. It may throw, to stop the work.
using Progress = std::function<void(int done, int total)>;

/// How much of the user's file a page holds: the lines from the first that the trace is about to
/// the last, or all.
enum class SourceExtent : uint8_t { Traced, WholeFile };

/// All that a page needs to step through a trace, which must have a stage. Of the file's path, it
/// holds only the name.
Json conversionData(const trace::Trace& trace, const SourceFile& source, const std::string& name,
                    SourceExtent extent = SourceExtent::Traced, const Progress& progress = {});

/// A page stands on one step or on a whole stage. Of several steps, this is the last.
Json stopAsJson(const trace::Trace& trace, trace::Stop stop);

}  // namespace aglens::pages
