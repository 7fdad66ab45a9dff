// What the mouse and the keys do in the view of all stages.

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

#include "trace/linking.h"
#include "views/all_stages/all_stages_view.h"
#include "views/document/document.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

constexpr int kLongestTooltip = 2000;

}  // namespace

void AllStagesView::copy() {
  const QItemSelection chosen = selectionModel()->selection();
  if (sheet() == nullptr || chosen.empty()) return;
  const std::string_view code = sheet()->code(std::max(0, currentIndex().column()),
                                              chosen.front().top(), chosen.front().bottom());
  if (!code.empty()) QGuiApplication::clipboard()->setText(toQt(code) + '\n');
}

void AllStagesView::toggleColumn(int column) {
  const bool opens = !sheet()->isOpen(column);
  choices_[overview::nameOf(sheet()->table(), column)].isOpen = opens;
  fitColumns();
  emit model_->headerDataChanged(Qt::Horizontal, 0, model_->columnCount({}) - 1);
  revealColumn(column);
}

bool AllStagesView::findText(const QString& text, bool matchCase, bool forward, bool pastCurrent) {
  if (sheet() == nullptr) return false;
  const QModelIndex cell = currentIndex();
  const std::optional<overview::Match> last = marks_.found;
  const bool goesOn = last && last->row == cell.row() && last->column == cell.column();
  const std::string wanted = text.toStdString();
  marks_.found = overview::findInSheet(
      *sheet(), {wanted, matchCase, forward, goesOn && pastCurrent,
                 goesOn ? *last : overview::Match{cell.row(), cell.column()}});
  viewport()->update();
  if (!marks_.found) return false;
  const overview::Match match = *marks_.found;
  model_->sheet()->openFoldsAround(match.column, match.range);
  fitRows();
  revealCell(match.row, match.column);
  return true;
}

void AllStagesView::toggleFolds(const QModelIndex& cell) {
  std::set<NodeId> closed;
  std::set<NodeId> open;
  for (const overview::Piece& piece : sheet()->pieces(cell.row(), cell.column())) {
    if (piece.fold != NodeId::None) (piece.isOpened ? open : closed).insert(piece.fold);
  }
  for (const NodeId fold : closed.empty() ? open : closed)
    model_->sheet()->toggle(cell.column(), fold);
  fitRows();
}

std::optional<overview::Piece> AllStagesView::pieceAt(QPoint point) const {
  const QModelIndex cell = indexAt(point);
  if (!cell.isValid()) return std::nullopt;
  for (overview::Piece& piece : sheet()->pieces(cell.row(), cell.column())) {
    // The arrow of the tree is small to aim at.
    const double slack = piece.fold != NodeId::None && piece.face == overview::Face::Words ? 4 : 0;
    if (boxOf(cell, piece).adjusted(-slack, 0, slack, 0).contains(point)) return std::move(piece);
  }
  return std::nullopt;
}

NodeId AllStagesView::nodeOf(const QModelIndex& cell,
                             const std::optional<overview::Piece>& piece) const {
  if (!cell.isValid() || !sheet()->isShown(cell.row(), cell.column())) return NodeId::None;
  return sheet()->nodeAt(cell.row(), cell.column(), piece ? &*piece : nullptr);
}

QString AllStagesView::tooltipAt(QPoint point) const {
  const int column = columnUnder(point.x());
  if (column < 0) return {};
  if (!sheet()->isOpen(column))
    return model_->headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString();
  const std::optional<overview::Piece> piece = pieceAt(point);
  const overview::Column& shown = sheet()->table().columns[column];
  if (!piece) return {};
  if (shown.kind == overview::Column::Kind::Tree) {
    QString html;
    for (const trace::Annotation& each : sheet()->table().trace->annotations({}, piece->node))
      html += "<p><span class=muted>" + toQt(each.name).toHtmlEscaped() + ":</span> " +
              toHtml(each.value) + "</p>";
    return html.isEmpty() ? html : styledTooltip(html);
  }
  const trace::FrameIndex& frame = *shown.text->frame;
  if (piece->face != overview::Face::Label) {
    const auto description =
        trace::describeAt(*sheet()->table().trace, frame, frame.innermostMark(piece->range));
    return description ? styledTooltip(toHtml(*description)) : QString();
  }
  if (piece->isOpened) return "Click to fold this again.";
  if (piece->fold == NodeId::None) return "An annotation, which the code does not show yet";
  return styledTooltip(
      "<pre>" +
      visibleText(toQt(piece->range.of(frame.text())).left(kLongestTooltip)).toHtmlEscaped() +
      "</pre>" + htmlHint("Click to show this code."));
}

bool AllStagesView::toggleAt(QPoint point) {
  const int column = columnUnder(point.x());
  if (column < 0) return false;
  if (!sheet()->isOpen(column)) {
    toggleColumn(column);
    return true;
  }
  const std::optional<overview::Piece> piece = pieceAt(point);
  if (!piece || piece->fold == NodeId::None) return false;
  selectionModel()->setCurrentIndex(indexAt(point), QItemSelectionModel::ClearAndSelect);
  model_->sheet()->toggle(column, piece->fold);
  fitRows();
  return true;
}

bool AllStagesView::toggleBreakpointAt(QPoint point) {
  const QModelIndex cell = indexAt(point);
  const overview::StageTable& table = sheet()->table();
  if (!cell.isValid() || table.columns[cell.column()].kind != overview::Column::Kind::Source)
    return false;
  const QPoint within = point - visualRect(cell).topLeft();
  if (within.x() >= metrics_.textLeft(table, cell.column()) - metrics_.character() / 2)
    return false;
  const std::map<int, uint32_t> starts =
      sheet()->sourceLines(sheet()->pieces(cell.row(), cell.column()));
  const auto start = starts.find(within.y() / metrics_.lineHeight());
  if (start == starts.end() || !document_.isCurrent()) return false;
  document_.toggleLineBreakpoint(table.source->lines().lineOf(start->second));
  return true;
}

void AllStagesView::selectNode(NodeId node) {
  const QScopedValueRollback guard(isSelecting_, true);
  document_.select(node);
}

void AllStagesView::mousePressEvent(QMouseEvent* event) {
  if (sheet() == nullptr || event->button() != Qt::LeftButton) return;
  if (toggleAt(event->pos()) || toggleBreakpointAt(event->pos())) return;
  const NodeId node = nodeOf(indexAt(event->pos()), pieceAt(event->pos()));
  QTableView::mousePressEvent(event);
  if (!event->modifiers().testFlag(Qt::ShiftModifier)) selectNode(node);
}

void AllStagesView::mouseDoubleClickEvent(QMouseEvent* event) {
  // The first click may have opened something, and the second must not close it again.
  const QModelIndex cell = indexAt(event->pos());
  const std::optional<overview::Piece> piece = pieceAt(event->pos());
  const NodeId node = nodeOf(cell, piece);
  if (event->button() != Qt::LeftButton || node == NodeId::None ||
      node != document_.selection().node)
    return;
  const QScopedValueRollback guard(isSelecting_, true);
  if (const int step = sheet()->table().trace->lineage(node).step; step > 0)
    document_.goTo(trace::stopAtStep(*document_.trace(), step), node);
}

void AllStagesView::mouseMoveEvent(QMouseEvent* event) {
  const int column = columnUnder(event->pos().x());
  if (event->buttons() != Qt::NoButton) {
    // A drag chooses rows of the column in which it began.
    if (state() != DragSelectingState && indexAt(event->pos()).row() == currentIndex().row())
      return;
    const QPointF inColumn(visualRect(currentIndex()).center().x(), event->position().y());
    QMouseEvent held(event->type(), inColumn, event->globalPosition(), event->button(),
                     event->buttons(), event->modifiers());
    QTableView::mouseMoveEvent(&held);
    return;
  }
  const std::optional<overview::Piece> piece = pieceAt(event->pos());
  const bool opens =
      (column >= 0 && !sheet()->isOpen(column)) || (piece && piece->fold != NodeId::None);
  viewport()->setCursor(opens ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

QModelIndex AllStagesView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) {
  const QModelIndex from = currentIndex();
  const QModelIndex to = QTableView::moveCursor(action, modifiers);
  if (!from.isValid() || !to.isValid() || to.row() == from.row()) return to;
  // The nearest row that the column shows: onwards, or else back from the end.
  const int onwards = to.row() > from.row() ? 1 : -1;
  for (const int direction : {onwards, -onwards}) {
    for (int row = to.row(); row >= 0 && row < model_->rowCount({}); row += direction) {
      if (sheet()->isShown(row, to.column())) return to.siblingAtRow(row);
    }
  }
  return from;
}

void AllStagesView::keyPressEvent(QKeyEvent* event) {
  const QModelIndex cell = currentIndex();
  const int key = event->key();
  const bool isPlain = (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) == 0;
  const bool confirms = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space;
  if (event->matches(QKeySequence::Copy)) {
    copy();
  } else if (cell.isValid() && isPlain &&
             (confirms || key == Qt::Key_Plus || key == Qt::Key_Minus)) {
    const bool isOpen = sheet()->isOpen(cell.column());
    if (isOpen == (key == Qt::Key_Minus)) {
      toggleColumn(cell.column());
    } else if (confirms) {
      toggleFolds(cell);
    }
  } else {
    QTableView::keyPressEvent(event);
    // Sideways, the selection stays, so that one can follow it through the stages.
    if (currentIndex().row() != cell.row()) selectNode(nodeOf(currentIndex(), std::nullopt));
  }
}

void AllStagesView::contextMenuEvent(QContextMenuEvent* event) {
  const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
  const QModelIndex cell = byKey ? currentIndex() : indexAt(event->pos());
  if (!cell.isValid()) return;
  if (cell.column() != currentIndex().column() || !selectionModel()->isSelected(cell))
    setCurrentIndex(cell);
  const int column = cell.column();
  const NodeId node = nodeOf(cell, byKey ? std::nullopt : pieceAt(event->pos()));
  const int step = sheet()->table().trace->lineage(node).step;

  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  // Its actions speak of this sheet.
  connect(model_, &QAbstractItemModel::modelAboutToBeReset, menu, &QMenu::close);
  menu->addAction("Copy", this, &AllStagesView::copy);
  menu->addAction("Copy all of this column", this, [this, column] {
    QGuiApplication::clipboard()->setText(
        toQt(sheet()->table().columns[column].text->frame->text()));
  });
  menu->addAction("Go to the step that wrote this", this,
                  [this, step] { document_.goToStep(step); })
      ->setEnabled(step > 0);
  menu->addSeparator();
  menu->addAction(sheet()->isOpen(column) ? "Close this column" : "Open this column", this,
                  [this, column] { toggleColumn(column); });
  menu->addAction("Reset the columns", this, [this] {
    choices_.clear();
    fitColumns();
  });
  menu->popup(byKey ? viewport()->mapToGlobal(visualRect(cell).bottomLeft()) : event->globalPos());
}

bool AllStagesView::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QTableView::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), viewport());
  return true;
}

void AllStagesView::wheelEvent(QWheelEvent* event) {
  // The window zooms all code together.
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    event->ignore();
  } else {
    QTableView::wheelEvent(event);
  }
}

}  // namespace aglens::views
