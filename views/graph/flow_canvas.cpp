#include "views/graph/flow_canvas.h"

#include <algorithm>

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTimer>

#include "views/theme/theme.h"

namespace aglens::views {
namespace {

constexpr double kLeastReadableZoom = 0.8;
constexpr int kRevealMargin = 24;
constexpr const char* kFlowHelp =
    "Up and Down follow the edges, and Left and Right take another branch. Return opens a nested "
    "function, and Backspace leaves it. Drag to pan. + and - zoom, and F fits the whole graph.";

}  // namespace

FlowCanvas::FlowCanvas() {
  setAccessibleName("Blocks of the control-flow graph");
}

void FlowCanvas::showDrawing(FlowDrawing drawing, bool isAnotherFunction) {
  const bool startsAfresh = isAnotherFunction || drawing_.blocks().empty();
  const int kept = startsAfresh ? 0 : drawing.blockOf(drawing_.blocks()[current_].node);
  drawing_ = std::move(drawing);
  outOfDate_ = false;
  highlighted_ = -1;
  announceDrawing(drawing_.bounds(), kFlowHelp);
  setCurrent(std::max(0, kept));
  if (!startsAfresh) return;
  if (transform().m11() < kLeastReadableZoom) resetTransform();
  centerOn(drawing_.blocks().front().area.center());
}

void FlowCanvas::showMessage(const QString& message) {
  drawing_ = {};
  highlighted_ = -1;
  setMessage(message);
  emit currentChanged();
}

void FlowCanvas::highlight(NodeId node) {
  if (blockCount() == 0) return;
  highlighted_ = drawing_.blockOf(node);
  viewport()->update();
  if (highlighted_ < 0) return;
  if (highlighted_ != current_) setCurrent(highlighted_);
  if (!clicking_) reveal(highlighted_);
}

int FlowCanvas::blockCount() const {
  return outOfDate_ ? 0 : static_cast<int>(drawing_.blocks().size());
}

QRectF FlowCanvas::blockArea(int block) const {
  return drawing_.blocks()[block].area;
}

GraphCanvas::BlockWords FlowCanvas::wordsOf(int block) const {
  const FlowDrawing::Block& own = drawing_.blocks()[block];
  QStringList next;
  for (const int other : own.next) next << drawing_.blocks()[other].name;
  const QString onward =
      next.empty() ? " It leaves the function." : " It leads to " + next.join(", or to ") + '.';
  return {own.name, own.live + onward + (own.opens ? " Return opens its graph." : ""),
          own.name + '\n' + own.live, block == highlighted_};
}

int FlowCanvas::blockAt(QPoint point) const {
  return outOfDate_ ? -1 : drawing_.blockAt(mapToScene(point));
}

void FlowCanvas::choose(int block) {
  if (block < 0 || block >= blockCount()) return;
  setCurrent(block);
  if (!clicking_) reveal(block);
  emit chosen(drawing_.blocks()[block].node);
}

void FlowCanvas::setCurrent(int block) {
  current_ = block;
  cameFrom_ = -1;
  alternatives_.clear();
  viewport()->update();
  announceCurrent();
  emit currentChanged();
}

/// Of a box that is wider than the view, the start of the text counts.
void FlowCanvas::reveal(int block) {
  QRectF area = drawing_.blocks()[block].area;
  area.setWidth(std::min(area.width(),
                         std::max(1, viewport()->width() - 2 * kRevealMargin) / transform().m11()));
  const QRect shown = mapFromScene(area).boundingRect();
  if (!viewport()->rect().contains(shown)) centerOn(area.center());
}

void FlowCanvas::followEdge(const std::vector<int>& ends) {
  if (ends.empty()) return;
  std::vector<int> fromLeft = ends;
  std::ranges::sort(fromLeft, {}, [this](int end) {
    return std::pair(drawing_.blocks()[end].area.center().x(), end);
  });
  // Back the way that one came, or else to the block that is nearest in the code.
  const int start = current_;
  const int nearest = std::ranges::min(
      ends, {}, [start](int end) { return std::pair(std::abs(end - start), end); });
  choose(std::ranges::count(ends, cameFrom_) > 0 ? cameFrom_ : nearest);
  cameFrom_ = start;
  alternatives_ = std::move(fromLeft);
}

void FlowCanvas::turnAside(int direction) {
  const int start = current_;
  if (alternatives_.size() < 2) {
    // The other branches of a test that leads here.
    for (const int before : drawing_.blocks()[start].previous) {
      if (drawing_.blocks()[before].next.size() < 2) continue;
      alternatives_ = drawing_.blocks()[before].next;
      cameFrom_ = before;
    }
  }
  const auto count = std::ssize(alternatives_);
  if (count < 2) return;
  std::vector<int> alternatives = alternatives_;
  const int cameFrom = cameFrom_;
  const auto place = std::ranges::find(alternatives, start) - alternatives.begin();
  choose(alternatives[(place + direction + count) % count]);
  cameFrom_ = cameFrom;
  alternatives_ = std::move(alternatives);
}

void FlowCanvas::activate(int block) {
  if (drawing_.blocks()[block].opens) {
    emit opened(drawing_.blocks()[block].node);
  } else {
    choose(block);
  }
}

bool FlowCanvas::moveByKey(int key) {
  if (currentBlock() < 0) return false;
  switch (key) {
    case Qt::Key_Down: followEdge(drawing_.blocks()[current_].next); break;
    case Qt::Key_Up: followEdge(drawing_.blocks()[current_].previous); break;
    case Qt::Key_Left: turnAside(-1); break;
    case Qt::Key_Right: turnAside(1); break;
    case Qt::Key_PageDown: choose(current_ + 1); break;
    case Qt::Key_PageUp: choose(current_ - 1); break;
    case Qt::Key_Home: choose(0); break;
    case Qt::Key_End: choose(blockCount() - 1); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: activate(current_); break;
    case Qt::Key_Backspace: emit left(); break;
    default: return false;
  }
  return true;
}

void FlowCanvas::keyPressEvent(QKeyEvent* event) {
  if (!moveByKey(event->key())) GraphCanvas::keyPressEvent(event);
}

void FlowCanvas::mousePressEvent(QMouseEvent* event) {
  GraphCanvas::mousePressEvent(event);
  const int block = blockAt(event->pos());
  if (block < 0 || event->button() != Qt::LeftButton) return;
  if (drawing_.linkArea(block).contains(mapToScene(event->pos())))
    return emit opened(drawing_.blocks()[block].node);
  const QScopedValueRollback guard(clicking_, true);
  choose(block);
}

void FlowCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  const int block = blockAt(event->pos());
  if (block >= 0 && drawing_.blocks()[block].opens) emit opened(drawing_.blocks()[block].node);
}

/// Not `resizeEvent`, which also comes when zooming brings a scroll bar.
bool FlowCanvas::event(QEvent* event) {
  if (event->type() == QEvent::Resize) {
    // Once the scroll bars have settled.
    QTimer::singleShot(0, this, [this] {
      if (currentBlock() >= 0) reveal(highlighted_ >= 0 ? highlighted_ : current_);
    });
  }
  return GraphCanvas::event(event);
}

void FlowCanvas::drawBackground(QPainter* painter, const QRectF& exposed) {
  painter->fillRect(exposed, theme().color(Color::Paper));
  drawing_.paint(*painter, exposed, highlighted_);
  if (!hasFocus() || currentBlock() < 0) return;
  QPen ring(theme().color(Color::Link), 2);
  ring.setCosmetic(true);
  painter->setPen(ring);
  painter->setBrush(Qt::NoBrush);
  painter->drawRoundedRect(drawing_.blocks()[current_].area, 4, 4);
}

}  // namespace aglens::views
