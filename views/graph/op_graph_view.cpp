#include "views/graph/op_graph_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QStackedLayout>

#include "text/diagnostic.h"
#include "views/graph/dot.h"
#include "views/graph/op_canvas.h"
#include "views/graph/op_tree.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

constexpr int kRoomStep = 120;

}  // namespace

OpGraphView::OpGraphView()
    : canvas_(new OpCanvas(emphasis_)),
      tree_(new OpTree(emphasis_)),
      note_(new QLabel),
      pages_(new QStackedLayout) {
  note_->setTextFormat(Qt::PlainText);
  note_->setWordWrap(true);
  note_->setMargin(6);
  note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(note_);
  column->addLayout(pages_, 1);
  pages_->addWidget(canvas_);
  pages_->addWidget(tree_);
  showPage(false);
  const auto fold = [this](size_t box, bool open, bool withAllInside) {
    setSelected(box);
    setOpen(box, open, withAllInside);
  };
  connect(canvas_, &OpCanvas::chosen, this, &OpGraphView::choose);
  connect(canvas_, &OpCanvas::activated, this, &OpGraphView::activated);
  connect(canvas_, &OpCanvas::openingAsked, this, fold);
  connect(tree_, &OpTree::chosen, this, &OpGraphView::choose);
  connect(tree_, &OpTree::boxActivated, this, &OpGraphView::activated);
  connect(tree_, &OpTree::openingAsked, this, fold);
  connect(&theme(), &Theme::changed, this, &OpGraphView::redraw);
}

void OpGraphView::showBoxes(BoxesPointer boxes, std::vector<graph::Difference::Mark> marks) {
  if (boxes != boxes_) {
    showMessage({});
    boxes_ = std::move(boxes);
    opening_ = graph::Opening(*boxes_);
  }
  emphasis_.marks = std::move(marks);
  redraw();
  emit selectionChanged();
}

void OpGraphView::showMessage(const QString& message) {
  worker_.cancel();
  isLayingOut_ = false;
  awaited_ = 0;
  boxes_.reset();
  emphasis_ = {.replayStep = emphasis_.replayStep};
  tree_->showBoxes(nullptr, {});
  canvas_->showMessage(message);
  if (!message.isEmpty()) showPage(false);
  emit selectionChanged();
}

void OpGraphView::redraw() {
  if (!boxes_) return;
  worker_.cancel();
  const bool canDraw = hasDot();
  isLayingOut_ = canDraw && !prefersTree_;
  if (!isLayingOut_)
    return showPage(true, canDraw ? "" : "Install Graphviz to see this tree drawn as a graph.");
  if (canvas_->blockCount() == 0) canvas_->showMessage("Laying out the graph…");
  OpStyle style = OpStyle::ofTheme(!emphasis_.marks.empty());
  style.room = room_ = roomForBoxes();
  const auto work = [this, boxes = boxes_, opening = opening_, style](const Worker::Job& job) {
    auto drawing = std::make_shared<OpDrawing>(
        layOutOps(boxes, opening, style, [&] { return job.isStale(); }));
    job.deliver([this, drawing] {
      isLayingOut_ = false;
      showPage(false);
      canvas_->showDrawing(std::move(*drawing));
      if (canvas_->blockCount() == 0) canvas_->showMessage("This trace made no ops.");
      if (awaited_ == 0) scrollToReplayStep();
      scrollTo(std::exchange(awaited_, 0));
    });
  };
  worker_.start(work, [this](const std::string& cause) {
    isLayingOut_ = false;
    showPage(true, toQt(cause));
  });
}

/// In steps, so that not every change of size moves the boxes.
int OpGraphView::roomForBoxes() const {
  return (width() + kRoomStep / 2) / kRoomStep * kRoomStep;
}

void OpGraphView::resizeEvent(QResizeEvent* event) {
  QWidget::resizeEvent(event);
  if (!isTree() && room_ != roomForBoxes()) redraw();
}

void OpGraphView::showPage(bool asTree, const QString& note) {
  QWidget* page = asTree ? static_cast<QWidget*>(tree_) : canvas_;
  const bool hadFocus = hasFocus();
  note_->setText(note);
  note_->setVisible(!note.isEmpty());
  pages_->setCurrentWidget(page);
  setFocusProxy(page);
  if (hadFocus) page->setFocus();
  if (!asTree) return;
  tree_->showBoxes(boxes_, opening_);
  scrollTo(std::exchange(awaited_, 0));
}

bool OpGraphView::isTree() const {
  return pages_->currentWidget() == tree_;
}

void OpGraphView::setPrefersTree(bool prefersTree) {
  prefersTree_ = prefersTree;
  awaited_ = emphasis_.selected;
  redraw();
}

void OpGraphView::fitWhole() {
  canvas_->fitWhole();
}

void OpGraphView::setOpen(size_t box, bool open, bool withAllInside) {
  if (!boxes_) return;
  const graph::Opening before = opening_;
  if (withAllInside) {
    opening_.setAllOpen(*boxes_, box, open);
  } else {
    opening_.setOpen(*boxes_, box, open);
  }
  if (opening_ == before) return;
  awaited_ = emphasis_.selected;
  redraw();
}

void OpGraphView::choose(size_t box) {
  setSelected(box);
  emit chosen(box);
}

void OpGraphView::setSelected(size_t box) {
  if (std::exchange(emphasis_.selected, box) == box) return;
  canvas_->showSelection();
  if (isTree()) tree_->showSelection();
  emit selectionChanged();
}

void OpGraphView::select(size_t box) {
  if (!boxes_ || box >= boxes_->size()) return;
  const graph::Opening before = opening_;
  opening_.reveal(*boxes_, box);
  setSelected(box);
  if (opening_ == before && !isLayingOut_) return scrollTo(box);
  awaited_ = box;
  if (opening_ != before) redraw();
}

void OpGraphView::setHighlighted(std::vector<size_t> boxes) {
  emphasis_.highlighted = std::move(boxes);
  repaintBoxes();
}

void OpGraphView::setFound(std::vector<size_t> boxes) {
  emphasis_.found = std::move(boxes);
  repaintBoxes();
}

void OpGraphView::setReplayStep(std::optional<size_t> step) {
  if (std::exchange(emphasis_.replayStep, step) == step) return;
  repaintBoxes();
  scrollToReplayStep();
}

void OpGraphView::repaintBoxes() {
  canvas_->viewport()->update();
  tree_->viewport()->update();
}

void OpGraphView::scrollTo(size_t box) {
  if (box == 0) return;
  if (isTree()) {
    tree_->scrollToBox(box);
  } else {
    canvas_->scrollTo(box);
  }
}

void OpGraphView::scrollToReplayStep() {
  if (!boxes_ || !emphasis_.replayStep) return;
  const auto isNew = [step = *emphasis_.replayStep](const graph::BoxSteps& steps) {
    return steps.at(step) == graph::BoxSteps::Age::New;
  };
  if (isTree()) {
    for (const size_t box : opening_.shown(*boxes_)) {
      if (isNew(tree_->stepsOf(box))) return scrollTo(box);
    }
    return;
  }
  for (const OpDrawing::Block& block : canvas_->drawing().blocks) {
    if (isNew(block.steps)) return scrollTo(block.box);
  }
}

}  // namespace aglens::views
