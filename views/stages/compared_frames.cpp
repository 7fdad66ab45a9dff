#include "views/stages/compared_frames.h"

#include "text/words.h"
#include "views/document/document.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

QString progressInStage(const StageInfo& stage, int step) {
  QString name = toQt(stage.name);
  if (stage.begin == stage.end) return name;
  return QString("%1, %2 of %3 done")
      .arg(name)
      .arg(step - stage.begin)
      .arg(stage.end - stage.begin);
}

/// The stage of another conversion that faces the current one: the same, or the last before it.
const StageInfo& facingStage(const Trace& other, const Trace& trace, int stage) {
  for (; stage > 0; --stage) {
    if (const auto same = trace::stageNamed(other, trace.stages()[stage].name)) {
      const bool last = stage + 1 == static_cast<int>(trace.stages().size()) && !trace.refusal();
      return last ? other.stages().back() : other.stages()[*same];
    }
    if (stage + 1 == static_cast<int>(trace.stages().size())) return other.stages().back();
  }
  return other.stages().front();
}

FrameView::Subject subjectAfterStep(const Document& document, int step) {
  return {document.trace(), document.frame(step), step};
}

PaneHeading comparisonHeading(const QString& older, const QString& newer) {
  return {"Comparison", "− " + older + "   + " + newer};
}

ComparedFrames twoConversions(const Document& document, const StageInfo& stage) {
  const TracePointer& other = document.arrangement().otherTrace;
  const StageInfo& facing = facingStage(*other, *document.trace(), document.stop().stage);
  const QString name = toQt(document.arrangement().otherName);
  return {{other, std::make_shared<trace::FrameIndex>(other->frame(facing.end)), facing.end},
          subjectAfterStep(document, stage.end),
          {name, toQt(facing.name)},
          {"Now", toQt(stage.name)},
          comparisonHeading(name, "Now, at " + toQt(stage.name))};
}

ComparedFrames twoStages(const Document& document, const StageInfo& stage) {
  const Trace& trace = *document.trace();
  const StageInfo& from =
      trace.stages()[trace::stageNamed(trace, document.arrangement().comparedStage).value_or(0)];
  const QString progress = progressInStage(stage, document.stop().step);
  return {subjectAfterStep(document, from.end),
          subjectAfterStep(document, document.stop().step),
          {"From", toQt(from.name)},
          {"To", progress},
          comparisonHeading(toQt(from.name), progress)};
}

ComparedFrames parsedAndResult(const Document& document) {
  const Trace& trace = *document.trace();
  const int steps = trace::stepCount(trace);
  QString after = "after " + toQt(text::counted(steps, "step"));
  if (foldsRoutine(document) && std::ranges::any_of(trace.steps(), &StepInfo::routine))
    after += ", routine ones folded";
  const QString result = trace.refusal() ? "Before the refusal" : "Result";
  return {subjectAfterStep(document, 0),
          subjectAfterStep(document, steps),
          {"As parsed"},
          {result, after},
          {result, after}};
}

ComparedFrames beforeAndAfter(const Document& document, const StageInfo& stage) {
  const Stop stop = document.stop();
  const bool idle = stop.stage > 0 && stage.begin == stage.end;
  const QString progress = progressInStage(stage, stop.step) + (idle ? ", no change" : "");
  const bool onlyAdds = !document.language().rewritesSource;
  return {subjectAfterStep(document, stop.from),
          subjectAfterStep(document, stop.step),
          {"Before", progressInStage(stage, stop.from)},
          {"After", progress},
          {onlyAdds || stop.from == stop.step ? "After" : "Before and After", progress}};
}

}  // namespace

bool foldsRoutine(const Document& document) {
  const Arrangement& arrangement = document.arrangement();
  return arrangement.hideBoilerplate || (arrangement.groupRoutine && document.showsPreview());
}

ComparedFrames comparedFrames(const Document& document) {
  const StageInfo& stage = document.trace()->stages()[document.stop().stage];
  const Arrangement::Mode mode = document.arrangement().mode;
  if (mode == Arrangement::Mode::TwoConversions) return twoConversions(document, stage);
  if (mode == Arrangement::Mode::TwoStages) return twoStages(document, stage);
  return document.showsPreview() ? parsedAndResult(document) : beforeAndAfter(document, stage);
}

}  // namespace aglens::views
