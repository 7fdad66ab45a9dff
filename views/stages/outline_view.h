#pragma once

#include <optional>
#include <unordered_map>

#include <QTreeView>

#include "views/stages/outline_model.h"
#include "views/vocabulary.h"
#include "views/widgets/row_pictures.h"

namespace aglens::views {

class Document;
class Pane;

struct ShownBadge {
  QString text;
  /// None for the count of the badges that are left out, such as "+2".
  std::optional<trace::Badge::Tone> tone;
};

/// A badge keeps at least one name or is left out. A count of those follows only another badge.
std::vector<ShownBadge> badgesThatFit(const std::vector<trace::Badge>& badges,
                                      const QFontMetrics& metrics, int width);

/// The syntax tree at the current step, or an op's structure, with annotations in brief.
class OutlineView : public QTreeView {
  Q_OBJECT

 public:
  explicit OutlineView(Document& document);

  [[nodiscard]] const OutlineModel& outline() const { return *model_; }
  /// The row that stands for the document's selection, or null.
  [[nodiscard]] const OutlineRow* selectedRow() const;
  /// It does this by itself while it is in sight.
  void refresh();

 signals:
  /// The rows, or the selected one, may have changed.
  void refreshed();

 private:
  void refreshRows();
  void expandRows();
  void showSelection();
  /// Narrows the indentation, if need be, so that the children of `opened` have room for words.
  void fitIndentation(const QModelIndex& opened);
  [[nodiscard]] int startOfRow(const QModelIndex& index) const;
  [[nodiscard]] std::vector<RowPictures::Row> rowsInSight() const;
  [[nodiscard]] std::string lookOf(const QModelIndex& index) const;

  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
  void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
  void mousePressEvent(QMouseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

  Document& document_;
  OutlineModel* model_;
  TracePointer trace_;
  trace::Position position_;
  /// The nodes that the user has opened or closed.
  std::unordered_map<NodeId, bool> opened_;
  /// The most that have been open in this trace. It only grows, so that the rows hold still.
  int levels_ = 1;
  bool refreshing_ = false;
  RowPictures pictures_{*viewport(), [this] { return rowsInSight(); }};
};

/// The tree and the annotations of its selected row, each in a pane.
std::pair<Pane*, Pane*> makeOutlinePanes(Document& document);

}  // namespace aglens::views
