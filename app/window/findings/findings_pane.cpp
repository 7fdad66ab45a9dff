#include "app/window/findings/findings_pane.h"

#include <utility>

#include <QBoxLayout>

#include "program/python_program.h"
#include "trace/carry_over.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {

FindingsPane::FindingsPane(Document& document, Files& files, OpenRecording& recording,
                           Workspace& workspace, Commands& commands, Messages& messages)
    : document_(document),
      files_(files),
      recording_(recording),
      workspace_(workspace),
      messages_(messages),
      model_(new FindingsModel(document, files, recording, this)),
      table_(new RichTable(model_)),
      remarks_(new ProseLabel) {
  setObjectName("paper");
  setAttribute(Qt::WA_StyledBackground);
  table_->setAccessibleName("List of findings");
  remarks_->setContentsMargins(10, 2, 10, 2);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 2, 0, 0);
  column->setSpacing(0);
  column->addWidget(remarks_);
  column->addWidget(table_, 1);
  setFocusProxy(table_);

  connect(model_, &FindingsModel::settled, this, &FindingsPane::showResult);
  connect(table_, &RichTable::rowChosen, this, [this](int row, const QUrl& link) {
    if (link.scheme() == "fix") return emit fixChosen(row);
    if (link.scheme() == "evidence") return goToEvidence(row, link.path());
    const std::optional<Span> range = sourceOfLink(link);
    if (!range) return goToFinding(row);
    if (std::cmp_less(row, model_->recorded().size()))
      return recording_.goTo(model_->recorded()[row].file, *range);
    if (model_->isCurrent()) document_.navigate({.spot = *range, .caret = range});
  });
  connect(&recording, &OpenRecording::replaced, this, [this] { recordedRow_ = -1; });
  connect(model_, &QAbstractItemModel::modelReset, this, [this] {
    if (recordedRow_ >= 0 && std::cmp_less(recordedRow_, model_->recorded().size()))
      table_->goToRow(recordedRow_);
  });
  document.follow(this, Change::Opened, [this] { waitingMove_ = nullptr; });
  const auto toggleNotes = [this] { model_->setChecksAll(!model_->checksAll()); };
  connect(remarks_, &QLabel::linkActivated, this, toggleNotes);
  connect(model_, &FindingsModel::checksAllChanged, &commands, &Commands::refresh);
  commands.bind("view.conditional-notes", {.run = toggleNotes,
                                           .isOn = [this] { return model_->checksAll(); },
                                           .only = &program::kPython});
  commands.bind("go.next-finding", [this] { whenChecked([this] { goToNeighbour(true); }); });
  commands.bind("go.previous-finding", [this] { whenChecked([this] { goToNeighbour(false); }); });
}

void FindingsPane::showResult() {
  const std::vector<check::Finding>& findings = model_->findings();
  const bool failed = !model_->failure().isEmpty();
  // Otherwise the old marks stay, and follow the edits.
  if (model_->isCurrent() || failed) {
    std::vector<SourceProblem> problems;
    std::ranges::transform(findings, std::back_inserter(problems), program::problemOf);
    workspace_.source().setProblems("findings", std::move(problems));
  }
  const QString count = failed ? "failed" : QString::number(model_->rowCount({}));
  workspace_.setTabTitle(this, count == "0" ? "Findings" : "Findings (" + count + ')');
  const QString remarks = model_->remarks();
  remarks_->setProse("<span class=muted>" + remarks + "</span>");
  remarks_->setVisible(!remarks.isEmpty());
  // No dialog opens, since the check runs again at every keystroke.
  if (failed) messages_.showStatus(model_->failure());
  if (waitingMove_) std::exchange(waitingMove_, nullptr)();
}

void FindingsPane::whenChecked(std::function<void()> move) {
  waitingMove_ = std::move(move);
  if (!model_->isChecking()) std::exchange(waitingMove_, nullptr)();
}

int FindingsPane::chosenRow() const {
  const QModelIndexList chosen = table_->selectionModel()->selectedRows();
  return chosen.empty() ? -1 : chosen.front().row();
}

void FindingsPane::goToEvidence(int row, const QString& link) {
  const check::Evidence& evidence =
      model_->findingAt(row).evidence[link.section('/', 0, 0).toUInt()];
  // A copy, since opening a file replaces the findings.
  const SourcePointer source = evidence.source ? evidence.source : model_->sourceAt(row);
  const Span range = sourceOfLink("source:" + link.section('/', 1)).value_or(Span());
  if (std::cmp_less(row, model_->recorded().size())) {
    const std::vector<SourcePointer>& files = recording_.recorded()->run.files;
    const auto found = std::ranges::find(files, source->path(), &SourceFile::path);
    if (found != files.end()) return recording_.goTo(found - files.begin(), range);
  }
  const std::string& shown = document_.source()->path();
  if (source->path() != shown && !support::leadToOneFile(source->path(), shown) &&
      !files_.preview(toQt(source->path()))) {
    return;
  }
  const Span now = trace::EditMap(source->text(), document_.source()->text()).map(range);
  document_.navigate({.spot = now, .caret = now});
}

void FindingsPane::goToFunction(int line) {
  whenChecked([this, line] {
    const std::vector<check::Finding>& findings = model_->findings();
    const auto found = std::ranges::find(findings, line, &check::Finding::functionLine);
    if (found == findings.end()) return document_.navigate({.line = line});
    goToFinding(static_cast<int>(found - findings.begin() + std::ssize(model_->recorded())));
  });
}

void FindingsPane::showRecorded(const std::string& code) {
  workspace_.bringIntoSight(this);
  whenChecked([this, code] {
    const auto& all = model_->recorded();
    const auto found =
        std::ranges::find(all, code, [](const auto& each) { return each.finding->code; });
    if (found != all.end()) goToFinding(static_cast<int>(found - all.begin()));
  });
}

void FindingsPane::goToNeighbour(bool forward) {
  const int count = model_->rowCount({});
  if (count == 0 && model_->isCurrent())
    return messages_.showStatus("There are no findings in this file.");
  workspace_.reveal(this);
  const int row = chosenRow();
  if (count != 0) goToFinding(forward ? (row + 1) % count : (std::max(row, 0) + count - 1) % count);
}

void FindingsPane::goToFinding(int row) {
  const auto recordedCount = static_cast<int>(model_->recorded().size());
  if (row >= recordedCount && !model_->isCurrent()) return;
  recordedRow_ = row < recordedCount ? row : -1;
  table_->goToRow(row);
  if (row < recordedCount) return recording_.goTo(model_->recorded()[row]);
  document_.navigate(program::targetOf(model_->findings()[row - recordedCount]));
}

}  // namespace aglens::window
