#pragma once

#include "views/code/frame_view.h"

namespace aglens::views {

struct PaneHeading {
  QString title;
  QString subtitle;
};

/// The two frames that a document sets against each other, and what to call them.
struct ComparedFrames {
  FrameView::Subject older;
  FrameView::Subject newer;
  PaneHeading olderHeading;
  PaneHeading newerHeading;
  /// For one pane that shows both.
  PaneHeading jointHeading;
};

/// Whether what routine steps wrote is folded. The first view of a function would be little else.
bool foldsRoutine(const Document& document);

/// The document needs frames.
ComparedFrames comparedFrames(const Document& document);

}  // namespace aglens::views
