#pragma once

#include <string>
#include <vector>

#include "check/project/project.h"
#include "recording/generated_code.h"

namespace aglens::check {

/// A function that the recorded TensorFlow converted in another way than aglens does.
struct CodeDifference {
  size_t conversion = 0;
  recording::GeneratedCode code;
};

struct RecordingFindings {
  /// One for each file of the recording, in its order.
  std::vector<FileFindings> files;
  std::vector<CodeDifference> differences;
  /// A sentence on each piece of code that could not be parsed, and so may lack findings. Its file
  /// has the same as a warning.
  std::vector<RichText> gaps;

  [[nodiscard]] Totals totals() const;
};

/// What the run itself shows, and the certain faults of conversion in the functions that it
/// converted. Each fault is found once, however many traces have it.
RecordingFindings checkRecording(const recording::Recording& run, const CodeFilter& codes = {});

/// The finding that explains one exception, even if a comment silences it, and the index of its
/// file. It is unset if the exception has nothing to do with tracing.
std::optional<std::pair<size_t, Finding>> explainException(const recording::Recording& run,
                                                           size_t exception);

}  // namespace aglens::check
