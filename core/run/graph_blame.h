#pragma once

#include "run/trials.h"

namespace aglens::run {

/// Explains the first call of `converted` that differs, given that only tracing makes it differ.
/// It names a line only if a traceback, TensorFlow's message or a further trial points to it.
Blame blameGraph(Trials& trials, const Trial& eager, const Trial& converted);

}  // namespace aglens::run
