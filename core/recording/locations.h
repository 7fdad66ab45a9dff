#pragma once

#include "recording/recording.h"

namespace aglens::recording {

/// The location to show for a site, which must have a line. It has no column.
text::Location locationOf(const Recording& run, Site site);

}  // namespace aglens::recording
