#pragma once

#include "trace/trace.h"

namespace aglens::trace {

/// Folds that leave out what routine steps wrote into the frame of `step`, so that its calls and
/// reads look as they do in the source. What `shownStep` wrote stays in view.
std::vector<Fold> routineFolds(const Trace& trace, int step, const Frame& frame, int shownStep = 0);

}  // namespace aglens::trace
