#pragma once

#include "check/finding.h"
#include "pages/held_code.h"

namespace aglens::pages {

/// A finding in one of the recording's files, for resources/page/findings_view.js. It holds the
/// lines of the finding and of its evidence.
Json findingData(const recording::Recording& run, size_t file, const check::Finding& finding,
                 HeldCode& held);

}  // namespace aglens::pages
