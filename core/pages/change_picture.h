#pragma once

#include <string>

#include "trace/navigation.h"

namespace aglens::pages {

/// Before and After side by side as SVG, under the reason for the change. Of long code it has only
/// the lines around the changes. At the start of a trace, it shows the whole conversion.
std::string changePicture(const trace::Trace& trace, trace::Stop stop, bool hidesBoilerplate);

}  // namespace aglens::pages
