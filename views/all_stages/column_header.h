#pragma once

#include <QHeaderView>

#include "views/all_stages/sheet_model.h"

namespace aglens::views {

class Document;

/// The names of the columns, with the stage at hand marked.
class ColumnHeader : public QHeaderView {
  Q_OBJECT

 public:
  ColumnHeader(const Document& document, const SheetModel& model);

  [[nodiscard]] QSize sizeHint() const override;
  /// The width of the source's column, which stays at the left while the others scroll under it.
  /// It is 0 if there is none, or if it would leave them too little room.
  [[nodiscard]] int pinnedWidth() const;

 signals:
  /// The user has dragged the edge of a column, and let it go.
  void edgeDropped();

 private:
  [[nodiscard]] QString subtitleOf(int column) const;
  void paintSection(QPainter* painter, const QRect& rect, int column) const override;
  void paintEvent(QPaintEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

  const Document& document_;
  const SheetModel& model_;
  int lengthAtPress_ = 0;
  /// Whether the pointer is on the pinned heading, or was when its button went down.
  bool isOnPinned_ = false;
};

}  // namespace aglens::views
