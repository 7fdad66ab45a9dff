#pragma once

#include "pipeline/recording.h"

namespace aglens {

/// What the annotations that the text lacks say at a step: loop options, extra tests, element
/// types.
struct HiddenNote {
  const Node* node = nullptr;
  /// "directive" or "extra test".
  std::string_view kind;
  std::string text;
};

/// These put the recording's tree at `step`.
std::vector<HiddenNote> hiddenNotesAt(Recording& recording, size_t step);
Frame frameAt(Recording& recording, size_t step);

}  // namespace aglens
