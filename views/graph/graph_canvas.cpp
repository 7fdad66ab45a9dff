#include "views/graph/graph_canvas.h"

#include <algorithm>
#include <cmath>

#include <QAccessible>
#include <QKeyEvent>
#include <QToolTip>

#include "views/graph/canvas_accessibility.h"
#include "views/widgets/pane.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

constexpr double kCanvasZoomStep = 1.2;
constexpr double kLeastCanvasZoom = 0.05;
constexpr double kMostCanvasZoom = 6;

}  // namespace

GraphCanvas::GraphCanvas() {
  makeCanvasBlocksAccessible();
  setScene(new QGraphicsScene(this));
  setFrameShape(QFrame::NoFrame);
  setRenderHint(QPainter::Antialiasing);
  setDragMode(ScrollHandDrag);
  setAcceptDrops(false);
  setAlignment(Qt::AlignHCenter | Qt::AlignTop);
}

QRect GraphCanvas::blockRect(int block) const {
  if (block < 0 || block >= blockCount()) return {};
  return mapFromScene(blockArea(block)).boundingRect();
}

void GraphCanvas::announceDrawing(const QRectF& bounds, const QString& help) {
  message_.clear();
  setAccessibleDescription(help);
  setSceneRect(bounds);
  QAccessibleEvent reordered(this, QAccessible::ObjectReorder);
  QAccessible::updateAccessibility(&reordered);
}

void GraphCanvas::announceCurrent() {
  if (!hasFocus() || currentBlock() < 0) return;
  QAccessibleEvent focused(this, QAccessible::Focus);
  focused.setChild(currentBlock());
  QAccessible::updateAccessibility(&focused);
}

void GraphCanvas::setMessage(const QString& message) {
  message_ = message;
  setSceneRect(0, 0, 1, 1);
  setAccessibleDescription(message);
  viewport()->update();
}

void GraphCanvas::zoomTo(double zoom) {
  const double factor = std::clamp(zoom, kLeastCanvasZoom, kMostCanvasZoom) / transform().m11();
  setTransformationAnchor(underMouse() ? AnchorUnderMouse : AnchorViewCenter);
  scale(factor, factor);
  emit zoomed();
}

void GraphCanvas::fitWhole() {
  const QSizeF room = maximumViewportSize() - QSize(2, 2);
  zoomTo(std::min({1.0, room.width() / sceneRect().width(), room.height() / sceneRect().height()}));
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier)) return event->ignore();
  switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zoomTo(transform().m11() * kCanvasZoomStep); break;
    case Qt::Key_Minus: zoomTo(transform().m11() / kCanvasZoomStep); break;
    case Qt::Key_0: zoomTo(1); break;
    case Qt::Key_F: fitWhole(); break;
    default: QGraphicsView::keyPressEvent(event);
  }
}

void GraphCanvas::wheelEvent(QWheelEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    zoomTo(transform().m11() * std::pow(kCanvasZoomStep, event->angleDelta().y() / 120.0));
  } else {
    QGraphicsView::wheelEvent(event);
  }
}

void GraphCanvas::focusInEvent(QFocusEvent* event) {
  QGraphicsView::focusInEvent(event);
  viewport()->update();
  announceCurrent();
}

void GraphCanvas::focusOutEvent(QFocusEvent* event) {
  QGraphicsView::focusOutEvent(event);
  viewport()->update();
}

bool GraphCanvas::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QGraphicsView::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const int block = blockAt(help->pos());
  const QString text = block < 0 ? accessibleDescription() : wordsOf(block).tooltip;
  QToolTip::showText(help->globalPos(), literalTooltip(text), viewport());
  return true;
}

void GraphCanvas::paintEvent(QPaintEvent* event) {
  QGraphicsView::paintEvent(event);
  if (!message_.isEmpty()) paintPlaceholder(viewport(), message_);
}

}  // namespace aglens::views
