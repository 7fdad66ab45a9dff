#pragma once

#include "pipeline/recording.h"
#include "trace/frame.h"

namespace aglens::explain {

/// See `Trace::abridgements`. `frame` is that of `step`.
std::vector<trace::Abridgement> abridgementsAt(pipeline::Recording& recording, size_t step,
                                               const trace::Frame& frame);

/// The code of a node of the recording's tree as it is now, with its generated calls in short.
std::string abridgedCode(const pipeline::Recording& recording, const Node* node);

}  // namespace aglens::explain
