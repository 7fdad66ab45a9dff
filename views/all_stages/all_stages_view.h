#pragma once

#include <QTableView>

#include "overview/column_plan.h"
#include "views/all_stages/cell_painter.h"
#include "views/all_stages/sheet_model.h"
#include "views/code/searchable.h"

namespace aglens::views {

class ColumnHeader;
class Document;

/// The source, the tree and every stage side by side, in rows that line up by lineage.
class AllStagesView : public QTableView, public Searchable {
  Q_OBJECT

 public:
  explicit AllStagesView(Document& document);

  /// Null while there is nothing to show.
  [[nodiscard]] const overview::Sheet* sheet() const { return model_->sheet(); }
  [[nodiscard]] const SheetMarks& marks() const { return marks_; }
  [[nodiscard]] const overview::ColumnChoices& choices() const { return choices_; }
  /// Where a piece of a cell is painted, in the viewport.
  [[nodiscard]] QRectF boxOf(const QModelIndex& cell, const overview::Piece& piece) const;
  bool findText(const QString& text, bool matchCase, bool forward, bool pastCurrent) override;

  /// These allow for the source, which does not scroll sideways.
  [[nodiscard]] QModelIndex indexAt(const QPoint& point) const override;
  [[nodiscard]] QRect visualRect(const QModelIndex& cell) const override;
  // NOLINTNEXTLINE(*-default-arguments): as in the base class.
  void scrollTo(const QModelIndex& cell, ScrollHint hint = EnsureVisible) override;

 public slots:
  /// The real code of the chosen rows, in the column of the current cell.
  void copy();

 private:  // NOLINT(readability-redundant-access-specifiers): it ends the slots.
  void refresh();
  void rebuild();
  void fitColumns();
  void fitRows();
  void resizeColumn(int column, int width);
  void revealMarks();
  void revealCell(int row, int column);
  void revealColumn(int column);
  [[nodiscard]] int leftOf(int column) const;
  [[nodiscard]] int columnUnder(int x) const;
  [[nodiscard]] QPixmap labelOfStrip(int column) const;
  void paintColumn(QPainter& painter, int column, const QRect& exposed) const;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;
  void updateGeometries() override;

  // In all_stages_input.cpp.
  void toggleColumn(int column);
  void toggleFolds(const QModelIndex& cell);
  [[nodiscard]] std::optional<overview::Piece> pieceAt(QPoint point) const;
  [[nodiscard]] NodeId nodeOf(const QModelIndex& cell,
                              const std::optional<overview::Piece>& piece) const;
  [[nodiscard]] QString tooltipAt(QPoint point) const;
  /// Opens or closes what is at a point, if anything there does.
  bool toggleAt(QPoint point);
  bool toggleBreakpointAt(QPoint point);
  void selectNode(NodeId node);
  void contextMenuEvent(QContextMenuEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyboardSearch(const QString& /*search*/) override {}
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
  bool viewportEvent(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

  Document& document_;
  SheetModel* model_;
  ColumnHeader* header_;
  SheetMetrics metrics_;
  SheetMarks marks_;
  overview::ColumnChoices choices_;
  /// What the view was last scrolled to.
  std::pair<Stop, NodeId> revealed_;
  std::string functionName_;
  bool isFitting_ = false;
  bool isSelecting_ = false;
};

}  // namespace aglens::views
