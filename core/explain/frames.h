#pragma once

#include "pipeline/recording.h"

namespace aglens::explain {

/// What the annotations that the text lacks say at a step: loop options, extra tests, element
/// types.
struct HiddenNote {
  const Node* node = nullptr;
  /// "directive" or "extra test".
  std::string_view kind;
  std::string text;
};

std::vector<HiddenNote> loopNotesOf(const Node* node);
/// The notes that a step adds for good, if it declares an element type.
std::vector<HiddenNote> elementTypeNotesOf(const pipeline::Recording& recording,
                                           const rewrite::RecordedStep& step);
/// The folds of one statement that is printed without its blocks.
std::vector<trace::Fold> boilerplateOfStatement(const std::vector<text::Mark>& marks,
                                                const pipeline::Converter& converter);

/// These put the recording's tree at `step`.
std::vector<HiddenNote> hiddenNotesAt(pipeline::Recording& recording, size_t step);
trace::Frame frameAt(pipeline::Recording& recording, size_t step);

}  // namespace aglens::explain
