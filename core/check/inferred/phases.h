#pragma once

#include "inference/facts.h"

namespace aglens::check {

/// Whether a loop makes the change under a condition that may also start a new phase: one with
/// another function, other arguments or no further call, so that the old graph never runs again.
/// Inference joins the paths through a condition, and so cannot tell.
bool mayStartPhase(const inference::StaleRead& stale);

}  // namespace aglens::check
