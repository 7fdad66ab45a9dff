#include "app/window/replay/replay_cursor.h"

#include <QScopedValueRollback>

#include "program/recorded/converted_line.h"
#include "trace/linking.h"

namespace aglens::window {

ReplayCursor::ReplayCursor(Document& document, Files& files, OpenRecording& recording,
                           Workspace& workspace)
    : document_(document), files_(files), recording_(recording), workspace_(workspace) {
  // At once, before any pane that hears of it can move the replay of the earlier recording.
  connect(&recording, &OpenRecording::replaced, this, &ReplayCursor::followRecording);
  connect(&recording, &OpenRecording::viewChanged, this, &ReplayCursor::followRecording);
  connect(&document, &Document::changed, this, &ReplayCursor::followDocument);
  connect(&workspace, &Workspace::layoutChanged, this, &ReplayCursor::followLayout);
}

bool ReplayCursor::isOffered() const {
  return recording_.trace() && document_.language().rewritesSource;
}

void ReplayCursor::followRecording() {
  const bool isAnotherRun = recorded_ != recording_.recorded();
  const std::optional<size_t> trace = recording_.trace();
  const bool isAnotherTrace = std::exchange(trace_, trace) != trace || isAnotherRun;
  const bool isAnotherLine = std::exchange(visited_, recording_.visited()) != visited_;
  if (isAnotherRun) breakpoints_.clear();
  keepBreakpoints();
  if (isAnotherTrace && (isAnotherRun || !trace || !replay_ || !replay_->holds(*trace))) {
    const bool hadReplay = replay_ && !isAnotherRun;
    replay_.reset();
    recorded_ = recording_.recorded();
    if (trace) replay_ = std::make_unique<replay::Replay>(recorded_->run, *trace);
    if (replay_ && replay_->size() == 0) replay_.reset();
    position_ = viewed_ = 0;
    if (!trace || isAnotherRun) stage_ = Stage::Conversion;
    if (replay_ && !hadReplay && workspace_.chosenLayout() == Layout::Tracing)
      stage_ = Stage::Graph;
    emit replaced();
  }
  if (isSteering_ || !replay_ || !trace || !(isAnotherTrace || isAnotherLine)) {
    markLines();
    if (isAnotherTrace && !replay_) emit moved();
    return;
  }
  const bool isAtItsStart =
      visited_ == recorded_->run.functions[recorded_->run.traces[*trace].function].site;
  if (isAnotherTrace || isAtItsStart) position_ = viewed_ = replay_->startOf(*trace);
  if (replay_->failureOf(*trace) == position_ &&
      (isAtItsStart || (isAnotherTrace && !replay_->statementAt(visited_)))) {
    // The document is still on its way to the function.
    if (isActive()) QMetaObject::invokeMethod(this, &ReplayCursor::reveal, Qt::QueuedConnection);
  } else {
    followLine(visited_);
  }
  markLines();
  emit moved();
}

void ReplayCursor::followDocument(Changes changes) {
  if (changes.testFlag(Change::BreakpointsSet)) {
    keepBreakpoints();
    // A preview would take its breakpoints with it when a step leads to another file.
    if (recording_.shownFile() && !document_.breakpoints().lines.empty())
      files_.setTenure(files_.currentTab(), Tenure::Kept);
  }
  // An op's wrapper has stages of its own.
  if (changes.testFlag(Change::Opened) && recorded_ && !isSteering_) {
    if (!isOffered()) setStage(Stage::Conversion);
    emit moved();
  }
  if (isSteering_ || !document_.hasFrames()) return;
  const bool isAtOutput = document_.stop() == trace::lastStop(*document_.trace());
  if (changes.testAnyFlags(Change::Result | Change::Opened)) {
    // Later, since whatever asked for the function may go on to one of its steps.
    QMetaObject::invokeMethod(
        this,
        [this] {
          if (!isActive() || !document_.hasFrames() || document_.isBusy()) return;
          const QScopedValueRollback steering(isSteering_, true);
          const Stop output = trace::lastStop(*document_.trace());
          if (document_.stop() != output) document_.goTo(output);
        },
        Qt::QueuedConnection);
  } else if (changes.testFlag(Change::Selected) && document_.selection().chosen) {
    const auto& file = recording_.shownFile();
    const Span origin = document_.trace()->lineage(document_.selection().node).origin;
    if (!file || !replay_ || origin.empty() || !document_.isCurrent()) return;
    followLine(
        {file->index, file->lines.toRecorded(document_.source()->lines().lineOf(origin.begin))});
  } else if (changes.testFlag(Change::Moved) && !isAtOutput) {
    setStage(Stage::Conversion);
  }
}

void ReplayCursor::followLayout() {
  if (workspace_.chosenLayout() != Layout::Tracing) return setStage(Stage::Conversion);
  if (!isActive() && replay_ && isOffered()) setStage(Stage::Graph);
}

void ReplayCursor::followLine(recording::Site site) {
  const recording::Site statement = replay_->statementAt(site);
  if (!statement || replay_->stepAt(viewed_).site == statement) return;
  if (const std::optional<size_t> visit = replay_->visitTo(statement, position_))
    setPosition(*visit);
}

void ReplayCursor::setStage(Stage stage) {
  if (std::exchange(stage_, stage) == stage) return;
  emit replaced();
  markLines();
  emit moved();
}

void ReplayCursor::setPosition(size_t position) {
  position_ = viewed_ = position;
  if (const size_t trace = replay_->traceAt(position); trace != trace_) {
    const QScopedValueRollback steering(isSteering_, true);
    recording_.show({}, trace);
  }
  markLines();
  emit moved();
}

void ReplayCursor::goToStage(Stage stage) {
  if (stage != Stage::Conversion && !isOffered()) return;
  if (stage != Stage::Conversion) workspace_.chooseLayout(Layout::Tracing);
  setStage(stage);
  reveal();
  emit stageAsked(stage);
}

void ReplayCursor::goTo(size_t position) {
  if (!replay_ || position >= replay_->size()) return;
  if (!isActive()) {
    workspace_.chooseLayout(Layout::Tracing);
    setStage(Stage::Tracing);
  }
  setPosition(position);
  reveal();
}

void ReplayCursor::followStep(std::optional<size_t> step) {
  if (!replay_ || !trace_ || !step) return;
  const std::optional<size_t> position = replay_->positionOf(*trace_, *step);
  if (position && replay_->stepAt(*position).site == replay_->stepAt(position_).site)
    setPosition(*position);
}

bool ReplayCursor::canMove(Direction direction) const {
  return replay_ && position_ != (direction == Direction::Forward ? replay_->size() - 1 : 0);
}

void ReplayCursor::move(Move move, Direction direction) {
  if (!canMove(direction)) return;
  const bool isForward = direction == Direction::Forward;
  size_t next = isForward ? replay_->size() - 1 : 0;
  switch (move) {
    case Move::Step: next = isForward ? position_ + 1 : position_ - 1; break;
    case Move::Over: next = replay_->stepOver(position_, direction); break;
    case Move::Out: next = replay_->stepOut(position_); break;
    case Move::Continue: next = replay_->continueFrom(position_, direction, breakpoints_); break;
    case Move::ToEnd: break;
  }
  stepTo(next);
}

void ReplayCursor::stepTo(size_t position) {
  if (stage_ == Stage::Graph) {
    setStage(Stage::Tracing);
    emit stageAsked(stage_);
  }
  emit stepped();
  goTo(position);
}

void ReplayCursor::lookAt(const replay::StackEntry& entry) {
  if (!entry.position) return recording_.goTo(entry.site);
  viewed_ = *entry.position;
  reveal();
  emit moved();
}

void ReplayCursor::reveal() {
  if (!replay_ || !isActive()) return;
  const QScopedValueRollback steering(isSteering_, true);
  const recording::Site site = replay_->stepAt(viewed_).site;
  if (site && recording_.show(site, replay_->traceAt(position_))) selectInDocument(viewed_);
  visited_ = recording_.visited();
  markLines();
  if (const int line = recording_.lineInDocument(site); site && line != 0)
    workspace_.source().revealLine(line);
}

/// The statement of the converted code is selected, so every stage shows what it came from.
void ReplayCursor::selectInDocument(size_t position) {
  const replay::Step& step = replay_->stepAt(position);
  const replay::Scope& call = *replay_->callAt(position);
  const recording::Conversion* conversion =
      call.conversion ? &recorded_->run.conversions[*call.conversion] : nullptr;
  // A function inside a converted one is part of that one's code.
  const int definition = recording_.lineInDocument(
      conversion != nullptr ? recorded_->run.functions[conversion->function].site
                            : call.definition);
  if (definition == 0) return;
  document_.navigate({.line = definition});
  document_.whenReady(
      [this, run = recorded_, conversion, site = step.site, generated = step.generatedLine] {
        // The first waits for the text, and the second for the function.
        document_.whenReady([=, this] {
          const int line = run == recorded_ ? recording_.lineInDocument(site) : 0;
          if (!isActive() || line == 0 || !document_.hasFrames() || !document_.isCurrent()) return;
          const Stop output = trace::lastStop(*document_.trace());
          NodeId node = NodeId::None;
          if (conversion != nullptr)
            node = program::statementOfGeneratedLine(*conversion, generated,
                                                     *document_.frame(output.step));
          if (node == NodeId::None)
            node = trace::nodeAtSource(*document_.trace(), codeOnLine(*document_.source(), line));
          const QScopedValueRollback steering(isSteering_, true);
          if (document_.stop() == output) return document_.select(node);
          document_.goTo(output, node);
        });
      });
}

void ReplayCursor::markLines() {
  if (!replay_ || !isActive()) return workspace_.source().setCurrentLines({});
  const replay::Step& step = replay_->stepAt(viewed_);
  const int first = step.site ? recording_.lineInDocument(step.site) : 0;
  const bool isLong = step.kind != replay::Step::Kind::End && step.lastLine > step.site.line;
  const int last = isLong ? recording_.lineInDocument({step.site.file, step.lastLine}) : 0;
  workspace_.source().setCurrentLines(first == 0 ? std::pair(0, 0)
                                                 : std::pair(first, std::max(first, last)));
}

void ReplayCursor::keepBreakpoints() {
  const auto& file = recording_.shownFile();
  if (!file) return;
  std::erase_if(breakpoints_, [&](recording::Site site) { return site.file == file->index; });
  for (const int line : document_.breakpoints().lines)
    breakpoints_.insert({file->index, file->lines.toRecorded(line)});
}

}  // namespace aglens::window
