#pragma once

#include <algorithm>

#include "recording/recording.h"

namespace aglens::recording {

/// If only a `with aglens.record` block was recorded, the limit whose detail is its location.
inline const Limit* blockOf(const Recording& run) {
  const auto found = std::ranges::find(run.limits, "block", &Limit::kind);
  return found == run.limits.end() ? nullptr : &*found;
}

}  // namespace aglens::recording
