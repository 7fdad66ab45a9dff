#pragma once

#include <functional>
#include <string_view>

#include "recording/recording.h"

namespace aglens::recording {

/// A graph may reorder arithmetic, and training carries the rounding on from step to step.
constexpr double kTolerance = 1e-3;
constexpr double kNegligible = 1e-6;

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
