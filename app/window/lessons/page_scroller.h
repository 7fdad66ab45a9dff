#pragma once

#include <QScrollArea>

namespace aglens::window {

/// Holds a lesson's page. Enlarged type gets smaller, as far as the usual size, where that spares
/// scrolling.
class PageScroller : public QScrollArea {
 public:
  PageScroller();

  /// For when the page has changed.
  void fitSoon();

 private:
  void fit();
  void setType(double points);
  void layOut();
  void resizeEvent(QResizeEvent* event) override;

  QSize fittedSize_;
  bool isFitDue_ = false;
};

}  // namespace aglens::window
