#pragma once

#include "views/graph/flow_drawing.h"
#include "views/graph/graph_canvas.h"

namespace aglens::views {

/// Shows a FlowDrawing, and lets the pointer and the keys move about in it.
class FlowCanvas : public GraphCanvas {
  Q_OBJECT

 public:
  FlowCanvas();

  /// Another function opens at its start, at a size that can be read. The same one holds still.
  void showDrawing(FlowDrawing drawing, bool isAnotherFunction);
  /// In place of a drawing.
  void showMessage(const QString& message);
  /// The drawing stays in view until the next, but has no blocks to work with.
  void markOutOfDate() { outOfDate_ = true; }
  /// Highlights a node's block, if it has one, and brings it into view.
  void highlight(NodeId node);

  [[nodiscard]] const FlowDrawing& drawing() const { return drawing_; }
  [[nodiscard]] int blockCount() const override;
  [[nodiscard]] int currentBlock() const override { return blockCount() == 0 ? -1 : current_; }
  [[nodiscard]] int highlightedBlock() const { return highlighted_; }
  [[nodiscard]] BlockWords wordsOf(int block) const override;
  void choose(int block) override;
  void activate(int block) override;

 signals:
  void chosen(aglens::NodeId node);
  /// The user asks for the graph of the function that is this node, or of the one around this one.
  void opened(aglens::NodeId function);
  void left();
  void currentChanged();

 private:
  void setCurrent(int block);
  void reveal(int block);
  void followEdge(const std::vector<int>& ends);
  void turnAside(int direction);
  bool moveByKey(int key);
  [[nodiscard]] QRectF blockArea(int block) const override;
  [[nodiscard]] int blockAt(QPoint point) const override;

  void drawBackground(QPainter* painter, const QRectF& exposed) override;
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

  FlowDrawing drawing_;
  bool outOfDate_ = false;
  bool clicking_ = false;
  int highlighted_ = -1;
  int current_ = 0;
  /// The block that the last Up or Down left, and all to which it could have led, from the left.
  int cameFrom_ = -1;
  std::vector<int> alternatives_;
};

}  // namespace aglens::views
