#pragma once

#include <optional>

#include "aglens/versions.h"
#include "pages/conversion_data.h"

namespace aglens::pages {

/// One page that needs no other file, in which to step through a trace. It opens at `stop`, and
/// holds only the lines that the trace is about. An op's wrapper has no `versions`.
std::string steppingPage(const trace::Trace& trace, trace::Stop stop, const SourceFile& source,
                         const std::string& name, const std::optional<Versions>& versions,
                         const Progress& progress = {});

}  // namespace aglens::pages
