#pragma once

#include "inference/state.h"

// What a loop does to a number or a tensor that it computes from its own last value.

namespace aglens::inference {

bool isSamePlace(const Node* left, const Node* right);
bool mentions(const Node* expression, const Node* place);
/// As in `counts[key] = counts.get(key, 0) + 1`.
bool computesFromGet(const Node* source, const Node* target);

/// What `target` holds after `target = source` or `target += …`, where `update` is that source or
/// that statement, and gives `value`. It is another in each iteration, unless it goes round.
Value updatedInLoop(State& state, const Node* target, const Node* update, Value old, Value value);

}  // namespace aglens::inference
