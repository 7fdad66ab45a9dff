#pragma once

#include "inference/state.h"

// A loop's counter is not known while the loop is followed, so `if epoch == 10:` goes both ways
// from the start. A trace in the first iteration would then seem to have seen the later values.

namespace aglens::inference {

/// The outcome of a test of a counter, if it is known for the iteration that is being followed.
std::optional<bool> outcomeByCounter(State& state, const Node* test);
/// After a join, gives each number, flag and string what it has on the path that is taken.
/// The other path then takes effect in the second iteration, and shows in the third.
void keepScalarsOf(State& state, const Path& taken, const Path& joined);
/// The first iteration takes this path and a later one traces, so its writes may all come before
/// that, even if the test gives no bound.
void noteWarmUp(State& state, const Path& taken);
/// A branch that only a later iteration takes may see what has been held back.
void enterLaterIteration(State& state);

}  // namespace aglens::inference
