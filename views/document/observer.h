#pragma once

#include "views/document/document.h"

class QWidget;

namespace aglens::views {

/// Calls `refresh` when `view` is first shown, and after each of the `changes` or
/// a change of theme. A hidden view does no work until it is shown. The refreshes of one view
/// always run in the order of these calls, so a later one may rely on an earlier one.
void observe(QWidget* view, Document& document, Changes changes, std::function<void()> refresh);

}  // namespace aglens::views
