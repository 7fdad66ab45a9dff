#pragma once

#include <QTreeView>

#include "graph/opening.h"
#include "views/graph/op_emphasis.h"

namespace aglens::views {

/// The same groups and ops as an OpCanvas, as a tree, which needs no Graphviz.
class OpTree : public QTreeView {
  Q_OBJECT

 public:
  explicit OpTree(const OpEmphasis& emphasis);

  /// `boxes` may be null.
  void showBoxes(const BoxesPointer& boxes, const graph::Opening& opening);
  void showSelection();
  void scrollToBox(size_t box);
  [[nodiscard]] const graph::BoxSteps& stepsOf(size_t box) const;

 signals:
  void chosen(size_t box);
  void boxActivated(size_t box);
  void openingAsked(size_t box, bool open, bool withAllInside);

 private:
  class Model;

  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void keyPressEvent(QKeyEvent* event) override;

  const OpEmphasis& emphasis_;
  Model* model_;
  bool isFollowing_ = false;
};

}  // namespace aglens::views
