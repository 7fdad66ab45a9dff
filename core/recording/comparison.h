#pragma once

#include <functional>
#include <string_view>

#include "recording/recording.h"

namespace aglens::recording {

/// Compares the results of each `tf.function` in `converted` with those of an eager run. If they
/// differ it runs eagerly once more, to see whether the program agrees with itself; that run is
/// told the result that differs.
Comparison compareRuns(const Recording& converted,
                       const std::function<Recording(const Result*)>& runEagerly);

/// The event that stores it.
Json comparisonEvent(const Comparison& comparison);
std::string_view nameOf(Comparison::Verdict verdict);
Comparison::Verdict verdictNamed(std::string_view word);

}  // namespace aglens::recording
