#pragma once

#include "inference/state.h"

// A loop is followed a few times for all its iterations, so every branch seems to follow every
// other. The bounds that tests put on its counter tell which orders can happen.

namespace aglens::inference {

Bounds listOf(const Bound* innermost);
/// Whether only the first iteration of a loop gets there, while a later one is being followed.
bool isPast(const Bound* innermost);
/// A graph that also runs here may be traced earlier than at the place that was followed first.
void noteRun(const State& state, Tracing& tracing);

enum class Order : uint8_t { Impossible, Possible, DependsOnStart };
/// Whether a write can come after a trace and before the present run of its graph. `isAboveTrace`
/// says that in an iteration with both, the write is first.
Order orderOf(const State& state, const Tracing& tracing, const Held& write, bool isAboveTrace);

}  // namespace aglens::inference
