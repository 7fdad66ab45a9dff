#include "app/window/graph/graph_pane.h"

#include <algorithm>

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QToolButton>

#include "app/window/shell/dock_area.h"
#include "graph/grouping.h"
#include "graph/op_details.h"
#include "graph/traces.h"
#include "views/document/observer.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

QString mentionAsHtml(const graph::Mention& mention) {
  QString text = toQt(mention.text).toHtmlEscaped().replace(" × ", "&nbsp;×&nbsp;");
  if (mention.target == graph::Mention::Target::None) return text;
  return QString("<a href='graph:%1-%2-%3'>")
             .arg(static_cast<int>(mention.target))
             .arg(mention.index)
             .arg(mention.line) +
         text + "</a>";
}

}  // namespace

GraphPane::GraphPane(Document& document, OpenRecording& recording, Workspace& workspace)
    : document_(document),
      recording_(recording),
      workspace_(workspace),
      bar_(new QFrame),
      search_(new QLineEdit),
      matches_(new QLabel),
      view_(new OpGraphView),
      details_(new ProseView(document)) {
  layOutParts();
  workspace.addPane(PaneId::Graph, this);
  workspace.setAvailable(PaneId::Graph, false);
  connect(&recording, &OpenRecording::replaced, this, &GraphPane::followRecording);
  connect(&recording, &OpenRecording::viewChanged, this, &GraphPane::refresh);
  observe(this, document, Change::Selected | Change::Moved, [this] { refresh(); });
  connect(view_, &OpGraphView::selectionChanged, this, &GraphPane::showDetails);
  connect(view_, &OpGraphView::chosen, this, &GraphPane::goToCodeOf);
  connect(view_, &OpGraphView::activated, this, &GraphPane::enter);
  connect(details_, &QTextBrowser::anchorClicked, this, &GraphPane::followLink);
  connect(search_, &QLineEdit::textChanged, this, &GraphPane::search);
  connect(search_, &QLineEdit::returnPressed, this,
          [this] { findNext(!QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier)); });
}

void GraphPane::layOutParts() {
  search_->setPlaceholderText("Find an op");
  search_->setAccessibleName("Find an op by its name, type or shape");
  search_->setToolTip("Find an op by its name, type or shape (Ctrl+F). Return goes to the next.");
  search_->setMinimumWidth(1);
  details_->setAccessibleName("Details of the chosen op");
  details_->setMinimumHeight(1);
  bar_->setObjectName("controls");
  bar_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* row = new QHBoxLayout(bar_);
  row->setContentsMargins(6, 3, 6, 4);
  row->addWidget(search_, 1);
  row->addWidget(matches_);
  auto* parts = new QSplitter(Qt::Vertical);
  parts->setHandleWidth(1);
  parts->addWidget(view_);
  parts->addWidget(details_);
  parts->setCollapsible(0, false);
  parts->setSizes({7600, 2400});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(bar_);
  column->addWidget(parts, 1);
  setFocusProxy(view_);
}

void GraphPane::followRecording() {
  compared_.reset();
  const program::RecordedRunPointer& recorded = recording_.recorded();
  DockArea& docks = workspace_.docks();
  const bool isNew = recorded && !docks.isAvailable(PaneId::Graph);
  workspace_.setAvailable(PaneId::Graph, recorded != nullptr);
  // Recording again leaves the tabs as the user has them.
  if (isNew && docks.isOpen(PaneId::Graph) &&
      std::ranges::any_of(recorded->run.traces,
                          [](const auto& each) { return each.graph != nullptr; }))
    docks.open(PaneId::Graph);
}

void GraphPane::addMenu(const QString& label, const QString& name, QMenu* menu) {
  auto* button = new QToolButton;
  button->setObjectName("quiet");
  button->setText(label);
  button->setAccessibleName(name);
  button->setFocusPolicy(Qt::TabFocus);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(menu);
  bar_->layout()->addWidget(button);
}

std::optional<size_t> GraphPane::traceWithGraph() const {
  const std::optional<size_t> trace = recording_.trace();
  return trace && recording_.recorded()->run.traces[*trace].graph ? trace : std::nullopt;
}

std::optional<size_t> GraphPane::comparedTrace() const {
  const std::optional<size_t> trace = traceWithGraph();
  if (!trace || !compared_ || compared_ == trace) return std::nullopt;
  const std::vector<recording::Trace>& traces = recording_.recorded()->run.traces;
  return traces[*compared_].function == traces[*trace].function ? compared_ : std::nullopt;
}

void GraphPane::whenGrouped(std::function<void()> next) {
  if (!isGrouping_) return next();
  waiting_.push_back(std::move(next));
}

void GraphPane::compareWith(std::optional<size_t> trace) {
  compared_ = trace;
  view_->select(0);
  refresh();
}

void GraphPane::setUnfolded(bool unfolded) {
  isUnfolded_ = unfolded;
  refresh();
}

void GraphPane::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  refresh();
}

void GraphPane::refresh() {
  // Going to the other trace turns the comparison round, which shows what was removed.
  if (compared_ && compared_ == recording_.trace() && subject_.compared) compared_ = subject_.trace;
  const Subject now{recording_.recorded(), recording_.trace(), isUnfolded_, comparedTrace()};
  if (now == subject_) return followCode();
  // What is hidden must not be taken for the current graph, nor keep a closed recording.
  const Subject before = std::exchange(subject_, isVisible() ? now : Subject());
  regroup(before);
  emit stateChanged();
}

void GraphPane::regroup(const Subject& before) {
  worker_.cancel();
  const bool keepsBoxes = std::tie(before.recorded, before.trace, before.isUnfolded) ==
                          std::tie(subject_.recorded, subject_.trace, subject_.isUnfolded);
  const BoxesPointer kept = keepsBoxes ? view_->boxes() : nullptr;
  const std::optional<size_t> trace = subject_.trace;
  isGrouping_ = trace && subject_.recorded->run.traces[*trace].graph;
  difference_.reset();
  if (before.trace != trace) waiting_.clear();
  if (!trace) return view_->showMessage("Choose a trace under Program to see its graph.");
  if (!isGrouping_)
    return view_->showMessage(toQt(graph::whyNoGraph(subject_.recorded->run, *trace)));
  if (!kept) view_->showMessage("Laying out the graph…");
  const auto work = [this, subject = subject_, trace = *trace, kept](const Worker::Job& job) {
    const recording::Recording& run = subject.recorded->run;
    const graph::Noise noise = subject.isUnfolded ? graph::Noise::Shown : graph::Noise::Folded;
    const BoxesPointer boxes =
        kept ? kept : std::make_shared<graph::Boxes>(graph::groupOps(run, trace, noise));
    std::shared_ptr<const graph::Difference> difference;
    if (subject.compared) {
      difference =
          std::make_shared<graph::Difference>(graph::compareTraces(run, trace, *subject.compared));
    }
    job.deliver([this, boxes, difference, isNew = !kept] {
      isGrouping_ = false;
      difference_ = difference;
      view_->showBoxes(
          boxes, difference ? difference->marksOf(*boxes) : std::vector<graph::Difference::Mark>());
      if (isNew) followed_ = {};
      search();
      followCode();
      for (const auto& next : std::exchange(waiting_, {})) next();
      emit stateChanged();
    });
  };
  worker_.start(work, [this](const std::string& cause) {
    isGrouping_ = false;
    view_->showMessage(toQt(cause));
  });
}

std::pair<recording::Site, int> GraphPane::selectedLines() const {
  const std::optional<OpenRecording::ShownFile>& file = recording_.shownFile();
  if (!file || !document_.hasFrames() || !document_.isCurrent()) return {};
  const Span origin = document_.selection().chosen
                          ? document_.trace()->lineage(document_.selection().node).origin
                          : Span();
  if (origin.empty()) {
    // The call that the user went to under Program.
    const recording::Site visited = recording_.visited();
    if (!visited || visited != recording_.definitionOf(document_.shown())) return {};
    return {visited, recording_.recorded()->lastLineOf(visited)};
  }
  const text::LineTable& lines = document_.source()->lines();
  const int first = file->lines.toRecorded(lines.lineOf(origin.begin));
  const int last = file->lines.toRecorded(lines.lineOf(origin.end - 1));
  return {{file->index, first}, std::max(first, last)};
}

void GraphPane::followCode() {
  const BoxesPointer boxes = view_->boxes();
  if (!boxes || !isVisible() || view_->emphasis().replayStep) return;
  const auto [first, last] = selectedLines();
  const Selection selection = document_.selection();
  const std::tuple now(first, last, selection.chosen ? selection.node : NodeId::None);
  if (std::exchange(followed_, now) == now) return;
  const recording::Recording& run = subject_.recorded->run;
  const bool isAll = first == run.functions[run.traces[boxes->trace].function].site;
  const std::vector<size_t> found = !first || isAll
                                        ? std::vector<size_t>()
                                        : graph::boxesOfLines(*boxes, first.file, first.line, last);
  const bool isWholeFunction = subject_.recorded->definesFunction(first);
  view_->setHighlighted(isWholeFunction ? std::vector<size_t>() : found);
  const bool isOurs = ledTo_.file == first.file && first.line <= ledTo_.line && ledTo_.line <= last;
  if (!first || (ledTo_ && isOurs)) return;
  ledTo_ = {};
  const size_t box = found.empty() ? 0 : found.front();
  const size_t call = isWholeFunction ? graph::callAround(*boxes, box) : 0;
  view_->select(call == 0 ? box : call);
  view_->setOpen(call, true, false);
}

void GraphPane::goToCodeOf(size_t box) {
  const BoxesPointer boxes = view_->boxes();
  if (!boxes) return;
  ledTo_ = graph::lineOfBox(*boxes, box);
  if (!ledTo_) view_->setHighlighted({});
  if (box == 0) return;
  if (ledTo_) recording_.goTo(ledTo_, boxes->trace);
  emit opChosen(graph::BoxSteps(*boxes, box, false).first());
}

void GraphPane::enter(size_t box) {
  const BoxesPointer boxes = view_->boxes();
  const std::optional<size_t> op = boxes ? (*boxes)[box].op : std::nullopt;
  if (const std::optional<size_t> callee = op ? boxes->graph->ops[*op].callee : std::nullopt)
    return recording_.goToTrace(*callee);
  goToCodeOf(box);
}

void GraphPane::followLink(const QUrl& link) {
  const BoxesPointer boxes = view_->boxes();
  if (link.scheme() != "graph" || !boxes) return;
  const size_t index = link.path().section('-', 1, 1).toULongLong();
  switch (static_cast<graph::Mention::Target>(link.path().section('-', 0, 0).toInt())) {
    case graph::Mention::Target::Box: view_->select(index); return goToCodeOf(index);
    case graph::Mention::Target::Line:
      ledTo_ = {index, link.path().section('-', 2).toInt()};
      return recording_.goTo(ledTo_, boxes->trace);
    case graph::Mention::Target::Trace: return recording_.goToTrace(index);
    case graph::Mention::Target::Wrapper:
      return emit wrapperAsked(toQt(boxes->graph->ops[index].type));
    case graph::Mention::Target::None: return;
  }
}

void GraphPane::showDetails() {
  const BoxesPointer boxes = view_->boxes();
  if (!boxes) return details_->setProse({});
  const program::RecordedRun& recorded = *subject_.recorded;
  const size_t box = view_->emphasis().selected;
  QString html;
  if (box == 0) {
    QString summary = toQt((*boxes)[0].subtitle);
    if (recorded.run.traces[boxes->trace].state == recording::Trace::State::Failed)
      summary += " when it failed";
    if (difference_) {
      summary += QString(". Compared with trace %1: ")
                     .arg(recorded.traceNumbers[difference_->otherTrace]) +
                 toQt(graph::summaryOf(*difference_));
    }
    html = "<p><b>The graph of " + toQt(recorded.nameOfTrace(boxes->trace)).toHtmlEscaped() +
           "</b> has " + summary + ".</p>";
  }
  QList<QStringList> rows;
  for (const graph::DetailRow& row :
       graph::detailsOf(recorded.run, *boxes, box, difference_.get())) {
    QStringList mentions;
    for (const graph::Mention& mention : row.mentions) mentions << mentionAsHtml(mention);
    rows << QStringList{"<span class=muted>" + toQt(row.heading).replace(' ', "&nbsp;") + "</span>",
                        mentions.join(" · ")};
  }
  details_->setProse(html + htmlTable({}, rows));
}

void GraphPane::startSearch() {
  workspace_.reveal(search_);
  search_->selectAll();
}

void GraphPane::search() {
  const BoxesPointer boxes = view_->boxes();
  view_->setFound(boxes ? graph::findBoxes(*boxes, search_->text().toStdString())
                        : std::vector<size_t>());
  const size_t count = view_->emphasis().found.size();
  matches_->setText(search_->text().isEmpty() ? "" : QString("%1 found").arg(count));
}

void GraphPane::findNext(bool forward) {
  const std::vector<size_t>& found = view_->emphasis().found;
  if (found.empty()) return;
  const size_t current = view_->emphasis().selected;
  const size_t place =
      (forward ? std::ranges::upper_bound(found, current) - found.begin()
               : std::ranges::lower_bound(found, current) - found.begin() + std::ssize(found) - 1) %
      found.size();
  const size_t box = found[place];
  matches_->setText(QString("%1 of %2").arg(place + 1).arg(found.size()));
  view_->select(box);
  goToCodeOf(box);
}

/// In this pane, the keys of Find search the graph.
bool GraphPane::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  const auto* key = static_cast<QKeyEvent*>(event);
  event->setAccepted(key->matches(QKeySequence::Find) ||
                     (key->key() == Qt::Key_F3 && !search_->text().isEmpty()));
  return event->isAccepted();
}

void GraphPane::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Find)) return startSearch();
  if (event->key() == Qt::Key_F3) return findNext(!event->modifiers().testFlag(Qt::ShiftModifier));
  if (event->key() != Qt::Key_Escape || !search_->hasFocus()) return QWidget::keyPressEvent(event);
  search_->clear();
  view_->setFocus();
}

}  // namespace aglens::window
