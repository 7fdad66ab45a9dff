#pragma once

#include "app/window/findings/findings_pane.h"
#include "app/window/graph/graph_pane.h"
#include "app/window/lessons/lesson_guide.h"
#include "app/window/replay/replay_cursor.h"

namespace aglens::window {

/// Opens a lesson's recording where a page or a link leads into it, and closes it for a page about
/// the conversion, whose question its labels could give away.
class LessonScenes : public QObject {
 public:
  LessonScenes(LessonGuide& guide, Document& document, OpenRecording& recording,
               ReplayCursor& replay, GraphPane& graph, FindingsPane& findings,
               Workspace& workspace);

 private:
  void followLesson();
  void followPage();
  void show(const lessons::Scene& scene);
  void arrive(const lessons::Scene& scene);
  [[nodiscard]] bool isOwnOpen() const { return own_ && recording_.recorded() == own_; }

  LessonGuide& guide_;
  Document& document_;
  OpenRecording& recording_;
  ReplayCursor& replay_;
  GraphPane& graph_;
  FindingsPane& findings_;
  Workspace& workspace_;
  /// The lesson's recording, and the same as the window has it.
  std::shared_ptr<const recording::Recording> run_;
  program::RecordedRunPointer own_;
  /// Only the latest move counts.
  int moves_ = 0;
};

}  // namespace aglens::window
