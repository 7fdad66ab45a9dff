#pragma once

#include "pages/conversion_data.h"

namespace aglens::pages {

/// One page that needs no other file, in which to step through a trace. It opens at `stop`, and
/// holds only the lines that the trace is about.
std::string steppingPage(const trace::Trace& trace, trace::Stop stop, const SourceFile& source,
                         const std::string& name, const Progress& progress = {});

}  // namespace aglens::pages
