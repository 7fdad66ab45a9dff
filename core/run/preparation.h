#pragma once

#include "run/trial.h"

// What must hold before calls can be compared or recorded.

namespace aglens::run {

/// Checks the request, and starts Python. Throws as `compare` does.
Comparison prepareComparison(Interpreter& interpreter, const Request& request,
                             const std::stop_token& stop);
/// Those that `tf.function` can honour. It notes any that it cannot.
Options optionsFor(const Request& request, Comparison& comparison);
/// Throws RunError unless the first trial got as far as each callee.
void checkMade(const Request& request, const Trial& first, bool restarted);

}  // namespace aglens::run
