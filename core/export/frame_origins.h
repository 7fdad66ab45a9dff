#pragma once

#include <vector>

#include "trace/trace.h"

namespace aglens {

/// For each byte of a frame, the origin of the innermost node that holds it and has one.
std::vector<Span> originOfEachByte(const Trace& trace, const Frame& frame);

}  // namespace aglens
