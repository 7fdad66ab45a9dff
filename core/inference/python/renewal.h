#pragma once

#include "inference/state.h"

// When the numbers in an eager tensor or an array were last new, which its `born` holds. They are
// new when they are drawn, taken from data or given by a graph, but not when they are computed
// again from old ones.

namespace aglens::inference {

/// That time for a result of these operands; 0 if nothing shows it.
uint32_t renewalOf(std::span<const Value> operands);
/// An eager tensor or an array with that time. Any other value stays as it is.
Value renewedAt(State& state, Value value, uint32_t time);
/// Nothing is new in the flags, indices and the like that a library's function of that name gives.
Value asResultOf(State& state, std::string_view function, Value value);
/// The item of a loop, whose floats are new. What has no known dtype may be a label.
Value renewedItem(State& state, Value item);
/// An item from the start of a dataset or its iterator. An earlier pass gave it too, unless the
/// dataset is shuffled for each pass.
Value itemOfNewPass(State& state, Value source, Value item);
/// The loop in each iteration of which it holds other floats; or null.
const Loop* loopRenewing(const State& state, Value value);

}  // namespace aglens::inference
