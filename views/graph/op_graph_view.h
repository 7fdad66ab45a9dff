#pragma once

#include <QWidget>

#include "graph/opening.h"
#include "views/document/worker.h"
#include "views/graph/op_emphasis.h"

class QLabel;
class QStackedLayout;

namespace aglens::views {

class OpCanvas;
class OpTree;

/// The boxes of one trace, drawn or as a tree. It keeps which groups are open and what stands out.
class OpGraphView : public QWidget {
  Q_OBJECT

 public:
  OpGraphView();

  /// The groups that are open stay so if the boxes are the same.
  void showBoxes(BoxesPointer boxes, std::vector<graph::Difference::Mark> marks);
  void showMessage(const QString& message);

  /// Null while a message is on show.
  [[nodiscard]] const BoxesPointer& boxes() const { return boxes_; }
  [[nodiscard]] const graph::Opening& opening() const { return opening_; }
  [[nodiscard]] const OpEmphasis& emphasis() const { return emphasis_; }
  [[nodiscard]] bool isLayingOut() const { return isLayingOut_; }

  /// Opens the groups around a box and scrolls to it. 0 clears the selection.
  void select(size_t box);
  void setHighlighted(std::vector<size_t> boxes);
  void setFound(std::vector<size_t> boxes);
  /// It only repaints and scrolls.
  void setReplayStep(std::optional<size_t> step);
  void setOpen(size_t box, bool open, bool withAllInside);

  /// Without Graphviz it is a tree anyway.
  void setPrefersTree(bool prefersTree);
  [[nodiscard]] bool prefersTree() const { return prefersTree_; }
  [[nodiscard]] bool isTree() const;
  void fitWhole();

 signals:
  void selectionChanged();
  /// By the user, in this view.
  void chosen(size_t box);
  void activated(size_t box);

 private:
  void choose(size_t box);
  void setSelected(size_t box);
  void redraw();
  void showPage(bool asTree, const QString& note = {});
  void repaintBoxes();
  void scrollTo(size_t box);
  void scrollToReplayStep();
  [[nodiscard]] int roomForBoxes() const;

  void resizeEvent(QResizeEvent* event) override;

  BoxesPointer boxes_;
  graph::Opening opening_;
  OpEmphasis emphasis_;
  bool prefersTree_ = false;
  bool isLayingOut_ = false;
  int room_ = 0;
  /// The box to scroll to once it is laid out.
  size_t awaited_ = 0;
  OpCanvas* canvas_;
  OpTree* tree_;
  QLabel* note_;
  QStackedLayout* pages_;
  /// Last, so that its thread ends first.
  Worker worker_;
};

}  // namespace aglens::views
