#pragma once

#include "check/module_index.h"

namespace aglens::check {

/// What may hold on to a closure that is passed to a call, and so run it later.
enum class Keeper : uint8_t {
  Nothing,
  /// As in `partial(g)` or `map(g, xs)`.
  Result,
  /// As in `hooks.append(g)`.
  Receiver,
  /// A function of the file that stores a parameter somewhere.
  Callee,
};

/// An unknown callee is taken to run its closures at once, as `sorted` and `tf.cond` do.
Keeper keeperOfArguments(const ModuleIndex& index, const Node* call);

}  // namespace aglens::check
