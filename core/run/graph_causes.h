#pragma once

#include "run/trials.h"

namespace aglens::run {

/// Explains the first call of `converted` that differs, given that only tracing makes it differ.
Blame blameGraph(Trials& trials, const Trial& converted);

}  // namespace aglens::run
