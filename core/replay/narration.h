#pragma once

#include "replay/replay.h"
#include "trace/rich_text.h"

// A step of tracing in words.

namespace aglens::replay {

/// Paragraphs on what the step did and why. The first begins with a sentence in strong type.
std::vector<RichText> narrate(const Replay& replay, size_t position);
/// For the heading of an `if`, a loop or a guard: what it became, and why.
RichText explainStatement(const Replay& replay, size_t position);
RichText describeDifference(const Replay& replay, const Difference& difference);
/// "clip_gradients", "iteration 3", "the true branch".
std::string titleOf(const StackEntry& entry);
/// Why a trace cannot be replayed, and what to do about it.
RichText explainMissingSteps(const recording::Recording& run, size_t trace);
/// Why the step's trace has no eager values, or nothing if it has them.
RichText explainMissingEagerRun(const Replay& replay, size_t position);

}  // namespace aglens::replay
