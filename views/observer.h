#pragma once

#include <functional>

class QWidget;

namespace aglens {

class Document;

/// Calls `refresh` when `view` is first shown, and after each of the `changes` (a sum of
/// Document::Change) or a change of theme. A hidden view does no work until it is shown.
void observe(QWidget* view, Document& document, unsigned changes, std::function<void()> refresh);

}  // namespace aglens
