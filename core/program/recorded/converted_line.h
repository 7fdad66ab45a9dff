#pragma once

#include "recording/recording.h"
#include "trace/frame_index.h"

namespace aglens::program {

/// The statement of aglens's own `output` that stands for a line of TensorFlow's generated file.
/// It is None unless the two lines have the same text.
NodeId statementOfGeneratedLine(const recording::Conversion& conversion, int line,
                                const trace::FrameIndex& output);

}  // namespace aglens::program
