#pragma once

#include "views/graph/graph_canvas.h"
#include "views/graph/op_drawing.h"

namespace aglens::views {

/// Shows an OpDrawing. It changes neither the selection nor the groups itself, but asks for that.
class OpCanvas : public GraphCanvas {
  Q_OBJECT

 public:
  explicit OpCanvas(const OpEmphasis& emphasis);

  /// Another graph opens at its top. In the same one, the selected box holds still.
  void showDrawing(OpDrawing drawing);
  void showMessage(const QString& message);
  void showSelection();
  void scrollTo(size_t box);

  [[nodiscard]] const OpDrawing& drawing() const { return drawing_; }
  [[nodiscard]] int blockCount() const override { return static_cast<int>(drawing_.blocks.size()); }
  [[nodiscard]] int currentBlock() const override { return drawing_.blockOf(emphasis_.selected); }
  [[nodiscard]] BlockWords wordsOf(int block) const override;
  void choose(int block) override;
  void activate(int block) override;

 signals:
  /// 0 clears the selection.
  void chosen(size_t box);
  void activated(size_t box);
  void openingAsked(size_t box, bool open, bool withAllInside);

 private:
  [[nodiscard]] QRectF blockArea(int block) const override { return drawing_.blocks[block].area; }
  [[nodiscard]] int blockAt(QPoint point) const override;
  void fitWidth();
  bool moveByKey(int key);
  bool foldByKey(int key, const OpDrawing::Block& block);

  void drawBackground(QPainter* painter, const QRectF& exposed) override;
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

  const OpEmphasis& emphasis_;
  OpDrawing drawing_;
  /// Until the user zooms, the drawing follows the width of the pane.
  bool fitsItself_ = true;
  /// Where a click began. A drag pans, and selects nothing.
  std::optional<QPoint> pressedAt_;
};

}  // namespace aglens::views
