#pragma once

#include "pipeline/recording.h"

namespace aglens {

/// The user's text for a node, then the steps that led to it, then those that changed it or what
/// was made from it. `steps` are the recording's, as a trace gives them.
std::vector<HistoryEntry> historyOf(Recording& recording, const std::vector<StepInfo>& steps,
                                    const Node* node);

/// The node that stands for a step's result in the frame after it, or None.
NodeId resultOf(const RecordedStep& step);

}  // namespace aglens
