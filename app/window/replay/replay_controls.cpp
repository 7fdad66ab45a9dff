#include "app/window/replay/replay_controls.h"

#include <QStackedWidget>

#include "app/window/replay/replay_timeline.h"
#include "recording/op_graph.h"
#include "replay/narration.h"
#include "text/words.h"
#include "views/stages/reason_views.h"
#include "views/stages/stage_strip.h"
#include "views/widgets/prose_label.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

std::vector<StageStrip::LaterStage> stagesOfReplay(const ReplayCursor& cursor,
                                                   const OpenRecording& recording) {
  const std::optional<size_t> index = recording.trace();
  if (!index || !cursor.isOffered()) return {};
  const recording::Trace& trace = recording.recorded()->run.traces[*index];
  using enum StageButton::Kind;
  const bool hasFailed = trace.state == recording::Trace::State::Failed;
  StageButton::Face tracing{cursor.replay() != nullptr ? Working : Idle, "tracing"};
  if (cursor.replay() != nullptr) tracing.remark = QString::number(cursor.replay()->size());
  if (hasFailed) tracing = {Refused, "tracing", "failed"};
  return {{tracing, "TensorFlow runs the converted code with symbolic tensors."},
          {{trace.graph ? Working : Idle, "graph",
            toQt(text::counted(trace.graph ? std::ssize(trace.graph->ops) : trace.ops, "op"))},
           "The ops that tracing made."}};
}

QString proseOfReplay(const ReplayCursor& cursor, const OpenRecording& recording) {
  const auto paragraph = [](const RichText& text) { return "<p>" + toHtml(text) + "</p>"; };
  const replay::Replay* replay = cursor.replay();
  if (replay == nullptr)
    return paragraph(
        replay::explainMissingSteps(recording.recorded()->run, recording.trace().value_or(0)));
  QString html;
  for (const RichText& text : replay::narrate(*replay, cursor.viewed())) html += paragraph(text);
  const auto offer = [&](size_t position, const QString& text) {
    if (position != cursor.viewed())
      html += "<p>" + htmlLink("replay:" + QString::number(position), text) + "</p>";
  };
  if (const std::optional<size_t> failure = replay->failureOf(replay->traceAt(0)))
    offer(*failure, "Go to where tracing fails");
  if (const std::optional<replay::Difference>& first = replay->firstDifference())
    offer(first->position, "Go to the first variable that differs from the eager run");
  return html;
}

}  // namespace

void showReplayInControls(ReplayCursor& cursor, OpenRecording& recording, Workspace& workspace) {
  using Stage = ReplayCursor::Stage;
  StageStrip& strip = workspace.stageStrip();
  WhyView& why = workspace.why();
  auto* timeline = new ReplayTimeline(cursor);
  workspace.timelines().addWidget(timeline);
  const auto follow = [&] {
    workspace.timelines().setCurrentIndex(cursor.isActive() ? 1 : 0);
    const auto keepsSteps = [](const recording::Trace& trace) { return trace.steps != nullptr; };
    const bool hasSteps =
        recording.recorded() && std::ranges::any_of(recording.recorded()->run.traces, keepsSteps);
    for (const PaneId pane : {PaneId::Variables, PaneId::CallStack})
      workspace.setAvailable(pane, hasSteps);
  };
  follow();
  QObject::connect(&cursor, &ReplayCursor::replaced, timeline, follow);
  QObject::connect(&cursor, &ReplayCursor::moved, &strip, [&] {
    strip.setLaterStages(stagesOfReplay(cursor, recording), static_cast<int>(cursor.stage()) - 1);
  });
  QObject::connect(&cursor, &ReplayCursor::moved, &why, [&] {
    why.setStandIn(cursor.isActive() ? std::optional(proseOfReplay(cursor, recording))
                                     : std::nullopt);
  });
  QObject::connect(&strip, &StageStrip::laterStageChosen, &cursor,
                   [&](int later) { cursor.goToStage(static_cast<Stage>(later + 1)); });
  QObject::connect(&cursor, &ReplayCursor::stageAsked, &why, [&](Stage stage) {
    if (stage == Stage::Tracing) workspace.bringIntoSight(&why);
  });
  QObject::connect(
      &why, &QTextBrowser::anchorClicked, &cursor,
      [&](const QUrl& link) {
        if (link.scheme() == "replay") cursor.goTo(link.path().toULongLong());
      },
      Qt::QueuedConnection);
}

void showReplayInGraph(ReplayCursor& cursor, GraphPane& graph, Workspace& workspace) {
  using Stage = ReplayCursor::Stage;
  QObject::connect(&cursor, &ReplayCursor::moved, &graph, [&] {
    const bool isGrowing = cursor.stage() == Stage::Tracing && cursor.replay() != nullptr;
    graph.setReplayStep(isGrowing ? std::optional(cursor.replay()->stepNumberAt(cursor.position()))
                                  : std::nullopt);
  });
  QObject::connect(&cursor, &ReplayCursor::stageAsked, &graph, [&](Stage stage) {
    if (stage == Stage::Graph) workspace.bringIntoSight(&graph);
  });
  QObject::connect(&cursor, &ReplayCursor::stepped, &graph, [&] { graph.view().select(0); });
  QObject::connect(&graph, &GraphPane::opChosen, &cursor, &ReplayCursor::followStep);
}

void bindReplayCommands(Commands& commands, ReplayCursor& cursor) {
  commands.bind("program.tracing", {[&] { cursor.goToStage(ReplayCursor::Stage::Tracing); },
                                    [&] { return cursor.isOffered(); }});
  const auto firstDifference = [&]() -> std::optional<size_t> {
    if (cursor.replay() == nullptr) return std::nullopt;
    const std::optional<replay::Difference>& first = cursor.replay()->firstDifference();
    return first ? std::optional(first->position) : std::nullopt;
  };
  commands.bind("program.first-difference",
                {[=, &cursor] { cursor.goTo(firstDifference().value_or(0)); },
                 [=] { return firstDifference().has_value(); }});
}

}  // namespace aglens::window
