// How the view of all stages follows the document, and is laid out and painted.

#include "views/all_stages/all_stages_view.h"

#include <QPaintEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "views/all_stages/column_header.h"
#include "views/document/document.h"
#include "views/document/observer.h"
#include "views/stages/reason_views.h"
#include "views/theme/theme.h"
#include "views/widgets/pane.h"

namespace aglens::views {
namespace {

/// A strip's label leaves its ticks in view.
constexpr int kTickRoom = 3;

}  // namespace

AllStagesView::AllStagesView(Document& document)
    : document_(document),
      model_(new SheetModel(this)),
      header_(new ColumnHeader(document, *model_)) {
  setHorizontalHeader(header_);
  setModel(model_);
  setAccessibleName("All stages");
  setFrameShape(QFrame::NoFrame);
  setShowGrid(false);
  setMouseTracking(true);
  setTabKeyNavigation(false);
  setSelectionMode(ContiguousSelection);
  setEditTriggers(NoEditTriggers);
  setHorizontalScrollMode(ScrollPerPixel);
  setVerticalScrollMode(ScrollPerPixel);
  // If it came and went, every line would wrap anew.
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  verticalHeader()->hide();
  verticalHeader()->setMinimumSectionSize(0);

  // A heading opens or closes its column, where a table would select or fit it.
  disconnect(header_, &QHeaderView::sectionPressed, this, nullptr);
  disconnect(header_, &QHeaderView::sectionEntered, this, nullptr);
  disconnect(header_, &QHeaderView::sectionHandleDoubleClicked, this, nullptr);
  connect(header_, &QHeaderView::sectionClicked, this, &AllStagesView::toggleColumn);
  connect(header_, &QHeaderView::sectionResized, this,
          [this](int column, int /*before*/, int width) { resizeColumn(column, width); });
  connect(header_, &ColumnHeader::edgeDropped, this, &AllStagesView::fitColumns);
  connect(header_, &QHeaderView::sectionHandleDoubleClicked, this, [this](int column) {
    choices_[overview::nameOf(sheet()->table(), column)].characters.reset();
    fitColumns();
  });
  connect(&theme(), &Theme::changed, this, [this] {
    metrics_ = SheetMetrics();
    if (sheet() != nullptr) model_->sheet()->measureAgain();
    updateGeometries();
  });
  observe(this, document,
          Change::Moved | Change::Selected | Change::Arranged | Change::BreakpointsSet,
          [this] { refresh(); });
}

void AllStagesView::refresh() {
  const TracePointer wanted = document_.hasFrames() ? document_.trace() : nullptr;
  if (wanted != (sheet() != nullptr ? sheet()->table().trace : nullptr)) rebuild();
  viewport()->update();
  horizontalHeader()->viewport()->update();
  if (sheet() == nullptr) return;

  const overview::StageTable& table = sheet()->table();
  // A step of an op acts on the whole op, or on a part that is behind most of its wrapper.
  const Selection selection = document_.selection();
  const bool highlights = selection.chosen || document_.language().rewritesSource;
  const std::pair now(document_.stop(), highlights ? selection.node : NodeId::None);
  const auto before = std::exchange(revealed_, now);
  marks_ = {overview::highlightsOf(table, now.second), table.columnOfStage(now.first.stage),
            overview::cellsWrittenAt(table, now.first)};
  marks_.isOutOfDate = document_.error().has_value();
  if (document_.isCurrent()) marks_.breakpoints = document_.breakpoints().lines;
  // Stepping into a stage shows it, even if the user has closed it.
  if (now.first.stage != before.first.stage && !marks_.written.empty()) {
    std::optional<bool>& isOpen = choices_[overview::nameOf(table, marks_.currentColumn)].isOpen;
    if (isOpen == false) isOpen.reset();
  }
  model_->sheet()->setHidesBoilerplate(document_.arrangement().hideBoilerplate);
  fitColumns();
  if (now != before && !isSelecting_) revealMarks();
}

void AllStagesView::rebuild() {
  const int scrolled = verticalScrollBar()->value();
  const QModelIndex current = currentIndex();
  std::unique_ptr<overview::Sheet> made;
  if (document_.hasFrames()) {
    made = std::make_unique<overview::Sheet>(
        overview::alignStages(document_.trace(), document_.tracedSource(),
                              document_.shown().get()->span),
        [this](std::string_view text, overview::Face face) {
          return metrics_.measure(text, face);
        });
    made->setHidesBoilerplate(document_.arrangement().hideBoilerplate);
  }
  {
    const QScopedValueRollback guard(isFitting_, true);
    model_->setSheet(std::move(made));
  }
  if (sheet() == nullptr) return;
  fitColumns();
  // An edit or a change of options keeps the place.
  const std::string name = document_.tracedSource()->path() + ':' + document_.shown().get()->name;
  const bool isSame = std::exchange(functionName_, name) == name;
  if (isSame) setCurrentIndex(model_->index(current.row(), current.column()));
  if (!isSame) revealed_ = {};
  verticalScrollBar()->setValue(isSame ? scrolled : 0);
}

void AllStagesView::fitColumns() {
  if (sheet() == nullptr || isFitting_) return;
  const QScopedValueRollback guard(isFitting_, true);
  const overview::StageTable& table = sheet()->table();
  const double unit = metrics_.character();
  const std::vector<double> widths =
      overview::planColumns(table, choices_, revealed_.first.stage, viewport()->width() / unit,
                            metrics_.stripWidth() / unit, metrics_.padding(table));
  for (int column = 0; column < static_cast<int>(widths.size()); ++column) {
    const bool isOpen = widths[column] > 0;
    const int width = isOpen ? qFloor(widths[column] * unit + 1e-6) : metrics_.stripWidth();
    horizontalHeader()->setSectionResizeMode(
        column, isOpen ? QHeaderView::Interactive : QHeaderView::Fixed);
    setColumnWidth(column, width);
    model_->sheet()->setWidth(column, isOpen ? metrics_.textWidth(table, column, width) : 0);
  }
  fitRows();
}

void AllStagesView::resizeColumn(int column, int width) {
  if (sheet() == nullptr || isFitting_) return;
  const QScopedValueRollback guard(isFitting_, true);
  const double narrowest = overview::narrowestWidth(sheet()->table().columns[column],
                                                    metrics_.padding(sheet()->table()));
  width = std::max(width, qCeil(narrowest * metrics_.character()));
  setColumnWidth(column, width);
  // The columns to its left keep their widths too, or the edge would not stay where it is dropped.
  for (int kept = 0; kept <= column; ++kept) {
    if (sheet()->isOpen(kept))
      choices_[overview::nameOf(sheet()->table(), kept)] = {
          true, columnWidth(kept) / metrics_.character()};
  }
  model_->sheet()->setWidth(column, metrics_.textWidth(sheet()->table(), column, width));
  fitRows();
}

void AllStagesView::fitRows() {
  // The current row stays where it is on the screen, or else the top one does.
  const bool seesCurrent = visualRect(currentIndex()).intersects(viewport()->rect());
  const int anchor = seesCurrent ? currentIndex().row() : std::max(0, rowAt(0));
  const int place = rowViewportPosition(anchor);
  // Otherwise each new height would add up all the rows again.
  verticalHeader()->setUpdatesEnabled(false);
  for (int row = 0; row < sheet()->table().rowCount; ++row)
    setRowHeight(row, sheet()->lineCount(row) * metrics_.lineHeight());
  verticalHeader()->setUpdatesEnabled(true);
  updateGeometries();
  verticalScrollBar()->setValue(verticalHeader()->sectionPosition(anchor) - place);
  viewport()->update();
}

void AllStagesView::revealMarks() {
  const overview::StageTable& table = sheet()->table();
  int column = marks_.currentColumn;
  int cell = marks_.written.empty() ? -1 : marks_.written.front();
  const bool followsSelection = document_.selection().chosen || cell < 0;
  for (int other = static_cast<int>(table.columns.size()) - 1; followsSelection && other >= 0;
       --other) {
    const overview::Highlight& highlight = marks_.highlights[other];
    if (highlight.cells.empty() && highlight.parts.empty()) continue;
    column = other;
    cell = highlight.cells.empty()
               ? table.columns[other].text->cellAt(highlight.parts.front().begin)
               : highlight.cells.front();
  }
  if (cell < 0) return;
  revealCell(sheet()->rowShowing(column, cell), std::max(0, marks_.currentColumn));
}

void AllStagesView::revealCell(int row, int column) {
  const QModelIndex index = model_->index(row, column);
  const int top = rowViewportPosition(row);
  const bool isInView =
      top >= 0 && top + rowHeight(row) + 2 * metrics_.lineHeight() <= viewport()->height();
  const int scrolled = isInView ? verticalScrollBar()->value()
                                : verticalHeader()->sectionPosition(row) - viewport()->height() / 3;
  // The arrow keys go on from here.
  selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
  scrollTo(index);
  verticalScrollBar()->setValue(scrolled);
}

void AllStagesView::revealColumn(int column) {
  const int pinned = header_->pinnedWidth();
  if (column == 0 && pinned > 0) return;
  const int left = columnViewportPosition(column);
  const int beyond = std::max(0, left + columnWidth(column) - viewport()->width());
  horizontalScrollBar()->setValue(horizontalScrollBar()->value() + std::min(left - pinned, beyond));
}

void AllStagesView::scrollTo(const QModelIndex& cell, ScrollHint hint) {
  if (!cell.isValid()) return;
  const int scrolled = horizontalScrollBar()->value();
  QTableView::scrollTo(cell, hint);
  horizontalScrollBar()->setValue(scrolled);
  revealColumn(cell.column());
}

int AllStagesView::leftOf(int column) const {
  return column == 0 && header_->pinnedWidth() > 0 ? 0 : columnViewportPosition(column);
}

int AllStagesView::columnUnder(int x) const {
  return x >= 0 && x < header_->pinnedWidth() ? 0 : columnAt(x);
}

QModelIndex AllStagesView::indexAt(const QPoint& point) const {
  const QModelIndex cell = QTableView::indexAt(point);
  return cell.isValid() ? cell.siblingAtColumn(columnUnder(point.x())) : cell;
}

QRect AllStagesView::visualRect(const QModelIndex& cell) const {
  QRect area = QTableView::visualRect(cell);
  if (area.isValid()) area.moveLeft(leftOf(cell.column()));
  return area;
}

QRectF AllStagesView::boxOf(const QModelIndex& cell, const overview::Piece& piece) const {
  return metrics_.boxOf(piece, visualRect(cell).topLeft() +
                                   QPoint(metrics_.textLeft(sheet()->table(), cell.column()), 0));
}

QPixmap AllStagesView::labelOfStrip(int column) const {
  return stripLabel(model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString(),
                    metrics_.stripWidth() - kTickRoom - 1, devicePixelRatioF());
}

void AllStagesView::paintColumn(QPainter& painter, int column, const QRect& exposed) const {
  const QRect whole(leftOf(column), exposed.top(), columnWidth(column) - 1, exposed.height());
  const bool isOpen = sheet()->isOpen(column);
  const Color strip = column == marks_.currentColumn ? Color::Selection : Color::Window;
  if (!isOpen) painter.fillRect(whole, theme().color(strip));
  painter.fillRect(whole.right() + 1, whole.top(), 1, whole.height(), theme().color(Color::Border));

  const QItemSelection chosen = selectionModel()->selection();
  const bool showsChosen =
      column == currentIndex().column() && !chosen.empty() && chosen.front().height() > 1;
  CellPainter cells(painter, *sheet(), metrics_, marks_);
  for (int row = rowAt(exposed.top()); row >= 0 && row < sheet()->table().rowCount; ++row) {
    const QRect area(whole.left(), rowViewportPosition(row), whole.width(), rowHeight(row));
    if (area.top() > exposed.bottom()) break;
    if (area.isEmpty()) continue;
    if (isOpen) {
      cells.paintCell(row, column, area,
                      showsChosen && chosen.contains(model_->index(row, column)));
    } else {
      cells.paintTick(row, column, area);
    }
  }
  if (!isOpen) painter.drawPixmap(whole.left() + kTickRoom, 0, labelOfStrip(column));
}

void AllStagesView::paintEvent(QPaintEvent* event) {
  if (sheet() == nullptr) {
    paintPlaceholder(viewport(), reasonForNoFrames(document_));
    return;
  }
  QPainter painter(viewport());
  const QRect unpinned = viewport()->rect().adjusted(header_->pinnedWidth(), 0, 0, 0);
  for (int column = 0; column < static_cast<int>(sheet()->table().columns.size()); ++column) {
    QRect all(leftOf(column), 0, columnWidth(column), viewport()->height());
    if (column > 0) all &= unpinned;
    const QRect exposed = event->region().intersected(all).boundingRect();
    if (exposed.isEmpty()) continue;
    painter.setClipRect(all);
    paintColumn(painter, column, exposed);
    if (hasFocus() && column == currentIndex().column() && !visualRect(currentIndex()).isEmpty()) {
      painter.setPen(theme().color(Color::Accent));
      painter.setBrush(Qt::NoBrush);
      painter.drawRect(visualRect(currentIndex()).adjusted(0, 0, -2, -1));
    }
  }
}

void AllStagesView::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) fitColumns();
}

void AllStagesView::scrollContentsBy(int dx, int dy) {
  QTableView::scrollContentsBy(dx, dy);
  if (dx != 0) {
    viewport()->update();
    header_->viewport()->update();
  }
  // The labels of the strips stay at the top.
  for (int column = 0; dy != 0 && column < model_->columnCount({}); ++column) {
    if (sheet()->isOpen(column)) continue;
    const int length = qCeil(labelOfStrip(column).deviceIndependentSize().height());
    viewport()->update(leftOf(column), 0, columnWidth(column), length + std::max(0, dy));
  }
}

void AllStagesView::updateGeometries() {
  QTableView::updateGeometries();
  verticalScrollBar()->setSingleStep(metrics_.lineHeight());
  horizontalScrollBar()->setSingleStep(metrics_.stripWidth());
}

}  // namespace aglens::views
