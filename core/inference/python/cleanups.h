#pragma once

#include <functional>

#include "inference/state.h"

// Code that runs however a block is left: a `finally`, or the `__exit__` of a `with`.

namespace aglens::inference {

/// Follows `body` and then `cleanup`, and tells whether the code goes on, as each of them does.
bool executeWithCleanup(State& state, const std::function<bool()>& body,
                        const std::function<bool()>& cleanup);
/// Runs the cleanups that a jump leaves, and tells whether the jump is then still made. `loop` is
/// null for a `return`.
bool executeCleanups(State& state, const LoopExits* loop = nullptr);

}  // namespace aglens::inference
