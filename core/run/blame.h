#pragma once

#include "run/trials.h"

namespace aglens::run {

/// Runs the code of each stage in turn, to find why `converted` differs from `python`. Sets the
/// comparison's blame, or adds a note that says why there is none.
void assignBlame(Trials& trials, const Trial& python, const Trial& converted, Seconds timeLimit,
                 Comparison& comparison);

}  // namespace aglens::run
