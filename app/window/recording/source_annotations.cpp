#include "app/window/recording/source_annotations.h"

#include <QBoxLayout>

#include "program/python_program.h"
#include "program/recorded/source_labels.h"
#include "recording/reader.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {

SourceAnnotations::SourceAnnotations(Document& document, OpenRecording& recording,
                                     ReplayCursor& cursor, Workspace& workspace,
                                     QWidget& generatedCode)
    : document_(document),
      recording_(recording),
      cursor_(cursor),
      source_(workspace.source()),
      notice_(new ProseLabel) {
  notice_->setObjectName("recorded");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(notice_);
  workspace.addSourceFooter(this);
  hide();
  connect(
      notice_, &QLabel::linkActivated, this,
      [this, &workspace, &generatedCode](const QString& link) {
        if (link == "recorded") recording_.showAsRecorded();
        if (link == "disk") recording_.showAsOnDisk();
        if (link == "difference") workspace.reveal(&generatedCode);
      },
      Qt::QueuedConnection);
  connect(&recording, &OpenRecording::viewChanged, this, &SourceAnnotations::refresh);
  connect(&cursor, &ReplayCursor::moved, this, [this] {
    if (const auto& file = recording_.shownFile()) source_.setNotes("recording", notes(*file));
  });
}

void SourceAnnotations::refresh() {
  const std::optional<OpenRecording::ShownFile>& file = recording_.shownFile();
  std::vector<LineNote> labels = file ? notes(*file) : std::vector<LineNote>();
  QStringList sentences;
  if (const auto trace = recording_.trace(); trace && !labels.empty()) {
    sentences << "The labels show " +
                     toQt(recording_.recorded()->nameOfTrace(*trace)).toHtmlEscaped() + '.';
  }
  if (file) sentences << versionNotice(*file);
  sentences << conversionNotice();
  sentences.removeAll("");
  source_.setNotes("recording", std::move(labels));
  source_.setProblems("recording", file ? problems(*file) : std::vector<SourceProblem>());
  notice_->setProse(sentences.join("<br>"));
  setVisible(!sentences.empty());
}

std::vector<LineNote> SourceAnnotations::notes(const OpenRecording::ShownFile& file) const {
  std::vector<LineNote> notes;
  for (const program::SourceLabel& label :
       program::labelsOf(*recording_.recorded(), file.index, recording_.trace(), cursor_.replay(),
                         cursor_.viewed())) {
    if (const int line = file.lines.toCurrent(label.line); line != 0)
      notes.push_back(
          {line, toQt(label.text), toQt(label.detail), label.severity, label.isOfGraph});
  }
  return notes;
}

std::vector<SourceProblem> SourceAnnotations::problems(const OpenRecording::ShownFile& file) const {
  std::vector<SourceProblem> problems;
  for (const check::Finding& finding : recording_.recorded()->checked.files[file.index].findings) {
    if (const std::optional<Span> range = file.lines.toCurrent(finding.span))
      problems.emplace_back(program::problemOf(finding)).span = *range;
  }
  return problems;
}

QString SourceAnnotations::versionNotice(const OpenRecording::ShownFile& file) const {
  if (!file.isCopy) {
    if (file.lines.isSameText()) return {};
    return "The text has changed since the recording. " +
           htmlLink("recorded", "Show it as recorded");
  }
  switch (recording::compareWithDisk(*recording_.recorded()->run.files[file.index])) {
    case recording::OnDisk::Missing:
      return "This is the recording's copy. The file is not on this machine.";
    case recording::OnDisk::Changed:
      return "This is the recording's copy. <span class=warning>The file has changed "
             "since.</span> " +
             htmlLink("disk", "Open the file");
    case recording::OnDisk::Same: break;
  }
  return "This is the recording's copy. " + htmlLink("disk", "Open the file");
}

QString SourceAnnotations::conversionNotice() const {
  const recording::Site site = recording_.definitionOf(document_.shown());
  if (!site) return {};
  const recording::Fate fate = recording_.recorded()->fates.of(site);
  if (fate.conversion != nullptr &&
      recording_.recorded()->differenceIn(*fate.conversion) != nullptr) {
    return "<span class=warning>TensorFlow converted this function in another way.</span> " +
           htmlLink("difference", "Show the difference");
  }
  if (fate.conversion != nullptr && document_.isCurrent() &&
      document_.options() != fate.conversion->options) {
    return "The steps use other options than TensorFlow did.";
  }
  using enum recording::Fate::Kind;
  if (fate.kind == Converted || fate.kind == Refused) return {};
  return toQt(document_.shown().get()->name).toHtmlEscaped() +
         " was not converted. The steps show what AutoGraph would do.";
}

}  // namespace aglens::window
