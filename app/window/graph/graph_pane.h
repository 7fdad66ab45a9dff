#pragma once

#include <QWidget>

#include "app/window/recording/open_recording.h"
#include "app/window/shell/workspace.h"
#include "views/graph/op_graph_view.h"
#include "views/widgets/prose_view.h"

class QLabel;
class QLineEdit;

namespace aglens::window {

/// The graph of the recording's current trace, with a search above it and details below. It joins
/// the graph's selection to that of the code. While it is hidden, it does no work.
class GraphPane : public QWidget {
  Q_OBJECT

 public:
  GraphPane(Document& document, OpenRecording& recording, Workspace& workspace);

  /// Ops made after that step are faint, and those made in it are highlighted and scrolled into
  /// view. Without a step, the whole graph shows. It lays nothing out.
  void setReplayStep(std::optional<size_t> step) { view_->setReplayStep(step); }

  [[nodiscard]] OpGraphView& view() const { return *view_; }
  /// The current trace, if it has a graph.
  [[nodiscard]] std::optional<size_t> traceWithGraph() const;
  [[nodiscard]] bool isBusy() const { return isGrouping_ || view_->isLayingOut(); }
  /// Calls `next` once the view has its boxes, or at once. Another trace cancels it.
  void whenGrouped(std::function<void()> next);

  /// It lasts while the current trace is another of the same function.
  void compareWith(std::optional<size_t> trace);
  [[nodiscard]] std::optional<size_t> comparedTrace() const;
  void setUnfolded(bool unfolded);
  [[nodiscard]] bool isUnfolded() const { return isUnfolded_; }
  void startSearch();
  /// Adds a button with that menu to the bar.
  void addMenu(const QString& label, const QString& name, QMenu* menu);

 signals:
  /// The user chose an op or a group. `step` is the first in which any of its ops was made.
  void opChosen(std::optional<size_t> step);
  /// The user asks for the generated wrapper of an op of this type.
  void wrapperAsked(const QString& type);
  /// What the commands depend on has changed.
  void stateChanged();

 private:
  /// What the view is to show.
  struct Subject {
    program::RecordedRunPointer recorded;
    std::optional<size_t> trace;
    bool isUnfolded = false;
    std::optional<size_t> compared;

    bool operator==(const Subject&) const = default;
  };

  void layOutParts();
  void followRecording();
  void refresh();
  void regroup(const Subject& before);
  void followCode();
  /// The first and the last recorded line of what is selected in the code.
  [[nodiscard]] std::pair<recording::Site, int> selectedLines() const;
  void goToCodeOf(size_t box);
  void enter(size_t box);
  void followLink(const QUrl& link);
  void showDetails();
  void search();
  void findNext(bool forward);

  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void showEvent(QShowEvent* event) override;

  Document& document_;
  OpenRecording& recording_;
  Workspace& workspace_;
  QFrame* bar_;
  QLineEdit* search_;
  QLabel* matches_;
  OpGraphView* view_;
  ProseView* details_;

  bool isUnfolded_ = false;
  std::optional<size_t> compared_;
  Subject subject_;
  std::shared_ptr<const graph::Difference> difference_;
  /// The lines whose boxes are highlighted, and the code that is selected in them.
  std::tuple<recording::Site, int, NodeId> followed_;
  /// The line that the graph itself last led to, which must not move its selection.
  recording::Site ledTo_;
  bool isGrouping_ = false;
  std::vector<std::function<void()>> waiting_;
  /// Last, so that its thread ends first.
  Worker worker_;
};

}  // namespace aglens::window
