#include "views/graph/op_canvas.h"

#include <algorithm>

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>

#include "graph/op_details.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

constexpr double kLeastFittedZoom = 0.75;
constexpr int kOpScrollMargin = 24;
constexpr const char* kOpHelp =
    "Up and Down go from box to box. Right opens a group, Left closes it, and * opens all that it "
    "holds. Drag to pan. + and - zoom, and F fits the whole graph.";

}  // namespace

OpCanvas::OpCanvas(const OpEmphasis& emphasis) : emphasis_(emphasis) {
  setAccessibleName("Ops of the graph");
  connect(this, &GraphCanvas::zoomed, this, [this] { fitsItself_ = false; });
}

void OpCanvas::showDrawing(OpDrawing drawing) {
  const bool isAnother = drawing.boxes != drawing_.boxes;
  const QRect before = isAnother ? QRect() : blockRect(currentBlock());
  drawing_ = std::move(drawing);
  announceDrawing(drawing_.bounds, kOpHelp);
  fitsItself_ = fitsItself_ || (isAnother && transform().m11() < kLeastFittedZoom);
  fitWidth();
  if (isAnother) centerOn(drawing_.bounds.center().x(), 0);
  if (before.intersects(viewport()->rect())) {
    const QRect now = blockRect(currentBlock());
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + now.center().x() -
                                    before.center().x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + now.top() - before.top());
  }
  showSelection();
}

void OpCanvas::showMessage(const QString& message) {
  drawing_ = {};
  setMessage(message);
}

void OpCanvas::showSelection() {
  viewport()->update();
  announceCurrent();
}

void OpCanvas::scrollTo(size_t box) {
  const int block = drawing_.blockOf(box);
  if (block < 0) return;
  // Of a box that is larger than the view, the title counts.
  const QSize room = viewport()->size().shrunkBy(QMargins() + kOpScrollMargin).expandedTo({1, 1});
  QRectF area = blockArea(block);
  area.setSize(area.size().boundedTo(QSizeF(room) / transform().m11()));
  if (!viewport()->rect().contains(mapFromScene(area).boundingRect()))
    ensureVisible(area, kOpScrollMargin - 2, kOpScrollMargin - 2);
}

void OpCanvas::fitWidth() {
  if (!fitsItself_ || blockCount() == 0) return;
  const int room =
      maximumViewportSize().width() - verticalScrollBar()->sizeHint().width() - kOpScrollMargin / 2;
  const double zoom = std::clamp(room / drawing_.bounds.width(), kLeastFittedZoom, 1.0);
  setTransformationAnchor(NoAnchor);
  setTransform(QTransform::fromScale(zoom, zoom));
}

GraphCanvas::BlockWords OpCanvas::wordsOf(int block) const {
  const OpDrawing::Block& own = drawing_.blocks[block];
  const graph::Box& box = (*drawing_.boxes)[own.box];
  const BoxEmphasis emphasis = drawing_.emphasisOf(own, emphasis_);
  const QString name =
      toQt(box.title + (box.subtitle.empty() ? "" : ", ") + box.subtitle) + emphasis.words();
  const QString neighbours = toQt(graph::describeNeighbours(*drawing_.boxes, own.box));
  return {name, neighbours, (name + '\n' + neighbours).trimmed(), emphasis.isSelected,
          box.isGroup() ? std::optional(own.isOpen) : std::nullopt};
}

int OpCanvas::blockAt(QPoint point) const {
  return drawing_.blockAt(mapToScene(point));
}

void OpCanvas::choose(int block) {
  if (block < 0 || block >= blockCount()) return;
  const size_t box = drawing_.blocks[block].box;
  scrollTo(box);
  emit chosen(box);
}

void OpCanvas::activate(int block) {
  const size_t box = drawing_.blocks[block].box;
  if ((*drawing_.boxes)[box].isGroup()) {
    emit openingAsked(box, !drawing_.blocks[block].isOpen, false);
  } else {
    emit activated(box);
  }
}

bool OpCanvas::foldByKey(int key, const OpDrawing::Block& block) {
  const graph::Box& box = (*drawing_.boxes)[block.box];
  if (key == Qt::Key_Right && block.isOpen) {
    choose(currentBlock() + 1);
  } else if (key == Qt::Key_Right || key == Qt::Key_Asterisk) {
    emit openingAsked(block.box, true, key == Qt::Key_Asterisk);
  } else if (key == Qt::Key_Left && block.isOpen) {
    emit openingAsked(block.box, false, false);
  } else if (key == Qt::Key_Left) {
    choose(drawing_.blockOf(box.parent));
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
    activate(currentBlock());
  } else {
    return false;
  }
  return true;
}

bool OpCanvas::moveByKey(int key) {
  const int current = currentBlock();
  switch (key) {
    case Qt::Key_Down: choose(current + 1); break;
    case Qt::Key_Up: choose(std::max(0, current - 1)); break;
    case Qt::Key_Home: choose(0); break;
    case Qt::Key_End: choose(blockCount() - 1); break;
    case Qt::Key_Escape:
      if (current < 0) return false;
      emit chosen(0);
      break;
    default: return current >= 0 && foldByKey(key, drawing_.blocks[current]);
  }
  return true;
}

void OpCanvas::keyPressEvent(QKeyEvent* event) {
  if (!moveByKey(event->key())) GraphCanvas::keyPressEvent(event);
}

void OpCanvas::mousePressEvent(QMouseEvent* event) {
  GraphCanvas::mousePressEvent(event);
  if (event->button() == Qt::LeftButton) pressedAt_ = event->pos();
}

void OpCanvas::mouseReleaseEvent(QMouseEvent* event) {
  GraphCanvas::mouseReleaseEvent(event);
  const std::optional<QPoint> start = std::exchange(pressedAt_, std::nullopt);
  if (!start || (*start - event->pos()).manhattanLength() >= QApplication::startDragDistance())
    return;
  const int block = blockAt(event->pos());
  if (block < 0) return emit chosen(0);
  if (drawing_.handleOf(drawing_.blocks[block]).contains(mapToScene(event->pos())))
    return activate(block);
  emit chosen(drawing_.blocks[block].box);
}

void OpCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  // On a triangle, the first click has done it.
  const int block = blockAt(event->pos());
  if (block >= 0 && block == currentBlock() && event->button() == Qt::LeftButton &&
      !drawing_.handleOf(drawing_.blocks[block]).contains(mapToScene(event->pos())))
    activate(block);
}

/// Not `resizeEvent`, which also comes when zooming brings a scroll bar.
bool OpCanvas::event(QEvent* event) {
  const bool isHandled = GraphCanvas::event(event);
  if (event->type() == QEvent::Resize) fitWidth();
  return isHandled;
}

void OpCanvas::drawBackground(QPainter* painter, const QRectF& exposed) {
  painter->fillRect(exposed, theme().color(Color::Paper));
  drawing_.paint(*painter, exposed, emphasis_);
  if (!hasFocus() || currentBlock() < 0) return;
  QPen ring(theme().color(Color::Link), 2);
  ring.setCosmetic(true);
  painter->setPen(ring);
  painter->setBrush(Qt::NoBrush);
  painter->drawRoundedRect(blockArea(currentBlock()).marginsAdded(QMarginsF() + 2), 7, 7);
}

}  // namespace aglens::views
