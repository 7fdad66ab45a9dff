#include "app/window/lessons/page_scroller.h"

#include <QCoreApplication>
#include <QLayout>
#include <QScrollBar>

#include "views/theme/theme.h"

namespace aglens::window {
namespace {

/// By how many pixels the page is too narrow for what cannot wrap, such as a long name.
int missingWidth(const QWidget& page) {
  int missing = 0;
  for (const QWidget* part : page.findChildren<QWidget*>()) {
    if (part->isVisible() && !part->isWindow() && part->layout() == nullptr)
      missing = std::max(missing, part->minimumSizeHint().width() - part->width());
  }
  return missing;
}

}  // namespace

PageScroller::PageScroller() {
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  connect(&views::theme(), &views::Theme::changed, this, &PageScroller::fitSoon);
}

void PageScroller::fitSoon() {
  if (!std::exchange(isFitDue_, true))
    QMetaObject::invokeMethod(this, &PageScroller::fit, Qt::QueuedConnection);
}

void PageScroller::fit() {
  constexpr double kPointsOfStep = 0.5;
  isFitDue_ = false;
  QWidget* page = widget();
  if (page == nullptr) return;
  const int scrolled = verticalScrollBar()->value();
  // The page is tried in the room that it has if it fits.
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  page->setMinimumWidth(1);
  double points = views::theme().textFont().pointSizeF();
  const double usual = points / views::theme().look().textScale;
  setType(points);
  while (points > usual && (page->height() > viewport()->height() || missingWidth(*page) > 0)) {
    points = std::max(usual, points - kPointsOfStep);
    setType(points);
  }
  setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
  layOut();
  if (const int missing = missingWidth(*page); missing > 0) {
    page->setMinimumWidth(page->width() + missing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
  }
  verticalScrollBar()->setValue(scrolled);
}

void PageScroller::setType(double points) {
  // Under a style sheet, widgets do not inherit a font.
  const QString style = QString("QLabel, QAbstractButton { font-size: %1pt; }").arg(points);
  if (widget()->styleSheet() != style) widget()->setStyleSheet(style);
  layOut();
}

/// Does at once what would take several rounds of the event loop.
void PageScroller::layOut() {
  // Twice, since check boxes wrap only when they have their width.
  for (int round = 0; round < 2; ++round) {
    const QList<QLayout*> layouts = widget()->findChildren<QLayout*>();
    std::for_each(layouts.rbegin(), layouts.rend(), [](QLayout* layout) { layout->activate(); });
    QEvent request(QEvent::LayoutRequest);
    QCoreApplication::sendEvent(this, &request);
  }
}

void PageScroller::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  // The outer size counts, or a scroll bar that comes and goes could keep this going for ever.
  if (std::exchange(fittedSize_, size()) != size()) fitSoon();
}

}  // namespace aglens::window
