#include "app/window/lessons/lesson_scenes.h"

#include "views/stages/reason_views.h"

namespace aglens::window {

LessonScenes::LessonScenes(LessonGuide& guide, Document& document, OpenRecording& recording,
                           ReplayCursor& replay, GraphPane& graph, FindingsPane& findings,
                           Workspace& workspace)
    : guide_(guide),
      document_(document),
      recording_(recording),
      replay_(replay),
      graph_(graph),
      findings_(findings),
      workspace_(workspace) {
  connect(&guide, &LessonGuide::turned, this, &LessonScenes::followLesson);
  connect(&guide, &LessonGuide::pageOpened, this, &LessonScenes::followPage);
  connect(&guide, &LessonGuide::sceneAsked, this, &LessonScenes::show);
  // Its labels and its graph would contradict what the page says of the edit.
  connect(&guide, &LessonGuide::editMade, this, [this] {
    if (isOwnOpen()) recording_.close();
  });
  connect(&guide, &LessonGuide::stopAsked, this, [this] {
    ++moves_;
    if (workspace_.chosenLayout() == Layout::Tracing) workspace_.chooseLayout(Layout::Convert);
  });
}

void LessonScenes::followLesson() {
  const lessons::Lesson* lesson = guide_.lesson();
  if (run_ == (lesson != nullptr ? lesson->recording : nullptr)) return;
  ++moves_;
  if (isOwnOpen()) recording_.close();
  run_ = lesson != nullptr ? lesson->recording : nullptr;
  own_.reset();
}

void LessonScenes::followPage() {
  // One that shows the example is the lesson's, or one that Run made on an earlier page.
  const bool isAboutConversion = guide_.page().show.part == lessons::Anchor::Part::Conversion;
  if (recording_.shownFile() && (isAboutConversion || !isOwnOpen())) recording_.close();
}

void LessonScenes::show(const lessons::Scene& scene) {
  const auto whenReady = [this, move = ++moves_](const std::function<void()>& next) {
    document_.whenReady([this, move, next] {
      if (move == moves_) next();
    });
  };
  whenReady([this, scene, whenReady] {
    if (!own_) own_ = std::make_shared<program::RecordedRun>(guide_.lesson()->recordingName, *run_);
    if (!isOwnOpen()) recording_.adopt(own_);
    if (scene.part != lessons::Anchor::Part::Finding) recording_.goToTrace(scene.trace);
    // The document has to be at the function first, or its arrival would move the replay.
    whenReady([this, scene] { arrive(scene); });
  });
}

void LessonScenes::arrive(const lessons::Scene& scene) {
  if (!isOwnOpen()) return;
  workspace_.chooseLayout(Layout::Tracing);
  workspace_.bringIntoSight(&graph_);
  graph_.compareWith(scene.against);
  if (scene.part == lessons::Anchor::Part::Finding) return findings_.showRecorded(scene.code);
  workspace_.bringIntoSight(&workspace_.why());
  if (scene.part == lessons::Anchor::Part::Replay) return replay_.stepTo(scene.position);
  replay_.goToStage(ReplayCursor::Stage::Graph);
}

}  // namespace aglens::window
