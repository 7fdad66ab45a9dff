#include "views/graph/op_tree.h"

#include <algorithm>

#include <QKeyEvent>
#include <QScopedValueRollback>

#include "graph/op_details.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {

/// An index has its box as its id.
class OpTree::Model : public QAbstractItemModel {
 public:
  Model(const OpEmphasis& emphasis, QObject* parent)
      : QAbstractItemModel(parent), emphasis_(emphasis) {}

  void show(const BoxesPointer& boxes, const graph::Opening& opening) {
    const bool isAnother = boxes != boxes_;
    if (isAnother) beginResetModel();
    boxes_ = boxes;
    opening_ = opening;
    steps_.clear();
    if (isAnother) endResetModel();
  }

  /// That of a box, or of the closed group that hides it.
  [[nodiscard]] QModelIndex shownIndexOf(size_t box) const {
    if (!boxes_ || box >= boxes_->size()) return {};
    for (size_t outer = box; outer != 0; outer = (*boxes_)[outer].parent) {
      if (!opening_.isOpen(outer)) box = outer;
    }
    return indexOf(box);
  }

  [[nodiscard]] QModelIndex indexOf(size_t box) const {
    if (box == 0) return {};
    const std::vector<size_t>& siblings = (*boxes_)[(*boxes_)[box].parent].children;
    return createIndex(static_cast<int>(std::ranges::lower_bound(siblings, box) - siblings.begin()),
                       0, box);
  }

  [[nodiscard]] const graph::BoxSteps& stepsOf(size_t box) const {
    return steps_.try_emplace(box, *boxes_, box, opening_.isOpen(box)).first->second;
  }

  [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override {
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, 0, (*boxes_)[parent.internalId()].children[row]);
  }
  [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override {
    return child.isValid() ? indexOf((*boxes_)[child.internalId()].parent) : QModelIndex();
  }
  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return boxes_ ? static_cast<int>((*boxes_)[parent.internalId()].children.size()) : 0;
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 1; }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    const size_t id = index.internalId();
    if (!index.isValid()) return {};
    const graph::Box& box = (*boxes_)[id];
    const BoxEmphasis emphasis(emphasis_, *boxes_, id, opening_.isOpen(id), stepsOf(id));
    const QString words = toQt(box.title + (box.subtitle.empty() ? "" : "  ·  ") + box.subtitle);
    const std::optional<Color> fill = emphasis.fill();
    switch (role) {
      case Qt::DisplayRole: return emphasis.sign() + words;
      case Qt::AccessibleTextRole: return words + emphasis.words();
      case Qt::AccessibleDescriptionRole: return toQt(graph::describeNeighbours(*boxes_, id));
      case Qt::ToolTipRole: return literalTooltip(toQt(graph::describeNeighbours(*boxes_, id)));
      case Qt::BackgroundRole: return fill ? theme().color(*fill) : QVariant();
      case Qt::ForegroundRole: return theme().color(emphasis.isFuture ? Color::Faint : Color::Text);
      default: return {};
    }
  }

 private:
  const OpEmphasis& emphasis_;
  BoxesPointer boxes_;
  graph::Opening opening_;
  mutable std::map<size_t, graph::BoxSteps> steps_;
};

OpTree::OpTree(const OpEmphasis& emphasis)
    : emphasis_(emphasis), model_(new Model(emphasis, this)) {
  setAccessibleName("Ops of the graph, as a tree");
  setFrameShape(QFrame::NoFrame);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setModel(model_);
  const auto ask = [this](bool open) {
    return [this, open](const QModelIndex& index) {
      if (!isFollowing_) emit openingAsked(index.internalId(), open, false);
    };
  };
  connect(this, &QTreeView::expanded, this, ask(true));
  connect(this, &QTreeView::collapsed, this, ask(false));
  connect(this, &QTreeView::activated, this,
          [this](const QModelIndex& index) { emit boxActivated(index.internalId()); });
}

void OpTree::showBoxes(const BoxesPointer& boxes, const graph::Opening& opening) {
  const QScopedValueRollback following(isFollowing_, true);
  model_->show(boxes, opening);
  if (!boxes) return;
  // With a layout pending, Qt does not make one for each group.
  scheduleDelayedItemsLayout();
  for (const size_t box : opening.shown(*boxes)) {
    if ((*boxes)[box].isGroup()) setExpanded(model_->indexOf(box), opening.isOpen(box));
  }
  showSelection();
}

void OpTree::showSelection() {
  const QScopedValueRollback following(isFollowing_, true);
  setCurrentIndex(model_->shownIndexOf(emphasis_.selected));
  viewport()->update();
}

void OpTree::scrollToBox(size_t box) {
  scrollTo(model_->shownIndexOf(box));
}

const graph::BoxSteps& OpTree::stepsOf(size_t box) const {
  return model_->stepsOf(box);
}

void OpTree::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTreeView::currentChanged(current, previous);
  if (!isFollowing_) emit chosen(current.internalId());
}

void OpTree::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Asterisk && currentIndex().isValid())
    return emit openingAsked(currentIndex().internalId(), true, true);
  if (event->modifiers().testFlag(Qt::ControlModifier) && event->key() == Qt::Key_F)
    return event->ignore();
  QTreeView::keyPressEvent(event);
}

}  // namespace aglens::views
