#pragma once

#include "inference/state.h"

// What a loop's range, and the tests in its body, say of its counter.

namespace aglens::inference {

/// Whether it can be followed again without an effect.
bool isEffectFree(const Node* expression);
/// Notes the counter of an eager `for` that is about to run, and the range that it goes through.
void noteCounter(State& state, Loop& loop);
/// The running loop whose counter the node names; or null.
const Loop* loopCountedBy(State& state, const Node* node);
/// Adds to the context what this outcome of a test says of counters.
void boundCounters(State& state, const Node* test, bool outcome);

}  // namespace aglens::inference
