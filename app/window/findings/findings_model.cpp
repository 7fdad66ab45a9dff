#include "app/window/findings/findings_model.h"

#include "check/fix/fix_summary.h"
#include "check/project/module_cache.h"
#include "check/settings/settings_search.h"
#include "program/python_program.h"
#include "program/recorded/replacing.h"
#include "text/words.h"
#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"
#include "views/widgets/rich_table.h"

namespace aglens::window {
namespace {

QString whereHtml(const check::Finding& finding, const QString& location) {
  const Severity severity = program::severityOf(finding);
  return "<nobr style='color:" + theme().severityColor(severity).name() + "'>" +
         severitySign(severity) + ' ' + toQt(finding.code) + "</nobr><br><a href='finding:'>" +
         location.toHtmlEscaped() + "</a>";
}

/// A line for each fact. Its links are "evidence:INDEX/BEGIN-END", since it has a file of its own.
QString evidenceHtml(const check::Finding& finding, const SourceFile& own) {
  QString html;
  for (size_t index = 0; index < finding.evidence.size(); ++index) {
    const check::Evidence& evidence = finding.evidence[index];
    const SourceFile& file = evidence.source ? *evidence.source : own;
    const text::Location location = file.locate(evidence.span.begin);
    const std::string label = file.path() == own.path() ? text::describeLine(location)
                                                        : program::briefLocation(file, location);
    RichText line = RichText::sourceLink(label, evidence.span);
    line += ": ";
    line += evidence.text;
    html += "<br><span class=muted>↳</span> " +
            toHtml(line).replace("href=\"source:", QString("href=\"evidence:%1/").arg(index));
  }
  return html;
}

}  // namespace

FindingsModel::FindingsModel(Document& document, const Files& files, const OpenRecording& recording,
                             QObject* parent)
    : QAbstractTableModel(parent),
      document_(document),
      files_(files),
      recording_(recording),
      cache_(std::make_shared<check::ModuleCache>()) {
  connect(&recording, &OpenRecording::replaced, this, [this] {
    beginResetModel();
    recorded_ = recording_.recorded();
    confirmed_.clear();
    endResetModel();
    checkAgain();
  });
  connect(&document, &Document::changed, this, &FindingsModel::follow);
  connect(&files, &Files::stateChanged, this,
          [this, known = std::vector<SourcePointer>()]() mutable {
            // The edits in another tab can end without a change on disk, as when they are
            // discarded.
            std::vector<SourcePointer> others = files_.editedSources();
            std::erase(others, files_.current().source());
            if (std::exchange(known, others) != others) checkAgain();
          });
}

check::CheckOptions FindingsModel::options() const {
  cache_->setEdited(files_.editedSources());
  return {.conversion = document_.options(),
          .all = result_.scope != program::Scope::Traced,
          .cache = cache_};
}

void FindingsModel::setChecksAll(bool all) {
  if (std::exchange(checksAll_, all) == all) return;
  checkAgain();
  emit checksAllChanged();
}

void FindingsModel::setFolder(const QString& folder) {
  const bool wasInProgram = isInProgram();
  folder_ = folder.endsWith('/') ? folder : folder + '/';
  if (isInProgram() != wasInProgram) checkAgain();
}

bool FindingsModel::isInProgram() const {
  return recording_.shownFile() || (!folder_.isEmpty() && files_.path().startsWith(folder_));
}

void FindingsModel::checkAgain() {
  follow(Change::Settings);
  if (!document_.isBusy()) follow(Change::Result);
}

void FindingsModel::follow(Changes changes) {
  if (changes.testAnyFlags(Change::Text | Change::Settings)) {
    isCurrent_ = false;
    isChecking_ = true;
    failure_.clear();
    worker_.cancel();
    if (changes.testFlag(Change::Opened)) adopt({});
  } else if (changes.testFlag(Change::Result) && !isCurrent_) {
    startCheck(program::moduleOf(document_.latestProgram()));
  }
}

void FindingsModel::startCheck(const syntax::ModulePointer& module) {
  failure_.clear();
  isChecking_ = module != nullptr;
  if (!module) return emit settled();
  const auto end = [this](program::CheckedText result) {
    isChecking_ = false;
    isCurrent_ = failure_.isEmpty();
    if (document_.isCurrent()) document_.setInferredStatuses(std::move(result.statuses));
    adopt(std::move(result));
    emit settled();
  };
  worker_.start(
      [this, module, end, options = options(), all = checksAll_, widens = !isInProgram(),
       path = files_.path().toStdString()](const Worker::Job& job) mutable {
        options.cancelled = [&job] { return job.isStale(); };
        options.all = all;
        QString problem;
        try {
          // The features and versions are in the document's options already, unless the user chose
          // others.
          const check::CheckOptions project =
              path.empty() ? check::CheckOptions() : check::settingsFor(path).appliedTo({});
          options.codes = project.codes;
          options.all = all || project.all;
        } catch (const InputError& error) {
          problem = "The project's settings are not used. " + toQt(error.what());
        }
        job.deliver([this, end, problem, result = program::checkText(module, options, widens)] {
          settingsProblem_ = problem;
          end(result);
        });
      },
      [this, end](const std::string& cause) {
        failure_ = "The check of this file failed: " + toQt(cause);
        end({});
      });
}

void FindingsModel::adopt(program::CheckedText result) {
  beginResetModel();
  result_ = std::move(result);
  confirmed_.clear();
  const auto& shown = recording_.shownFile();
  const syntax::ModulePointer module = program::moduleOf(document_.latestProgram());
  if (shown && module) {
    program::Replacement replacement = program::replaceInference(
        *recorded_, shown->index, shown->lines, *module, std::move(result_.findings));
    result_.findings = std::move(replacement.kept);
    confirmed_ = std::move(replacement.confirmed);
  }
  checked_ = document_.source();
  std::ranges::sort(result_.findings, {}, [](const check::Finding& finding) {
    return std::tuple(-static_cast<int>(finding.severity), finding.span.begin, finding.code);
  });
  endResetModel();
}

QString FindingsModel::locationOf(const program::RecordedFinding& found) const {
  const SourceFile& file = *recorded_->run.files[found.file];
  text::Location location = found.finding->location;
  QString remark = recording_.hasChanged(found.file) ? ", file since changed" : "";
  if (const auto& shown = recording_.shownFile(); shown && shown->index == found.file) {
    if (!shown->isCopy) remark.clear();
    const std::optional<Span> range = shown->lines.toCurrent(found.finding->span);
    if (range) location = document_.source()->locate(range->begin);
    if (!range) remark = ", since edited";
  }
  return toQt(program::briefLocation(file, location)) + remark;
}

QString FindingsModel::describeScope() const {
  if (result_.functionCount == 0) return {};
  if (result_.scope == program::Scope::AllForLackOfTraces)
    return "aglens found nothing that traces this file, so it supposes that every function is "
           "traced.";
  if (result_.scope == program::Scope::All) {
    return checksAll_ ? "Every function is checked as if it were traced. "
                        "<a href='notes:'>Hide&nbsp;conditional&nbsp;notes</a>"
                      : "Every function is checked as if it were traced, as pyproject.toml asks.";
  }
  const QString link = "<a href='notes:'>Show&nbsp;conditional&nbsp;notes</a>";
  if (recording_.shownFile()) return "Only the code that did not run is inferred. " + link;
  if (result_.checked.empty()) return "aglens found nothing that traces this file. " + link;
  const QString all = toQt(text::counted(result_.functionCount, "function"));
  if (result_.checked.size() == result_.functionCount) return "Checked " + all + ". " + link;
  return QString("Checked %1 of %2; the others do not seem to be traced. %3")
      .arg(QString::number(result_.checked.size()), all, link);
}

QString FindingsModel::remarks() const {
  if (&document_.language() != &program::kPython) return "Findings are about Python functions.";
  if (!failure_.isEmpty()) return failure_.toHtmlEscaped();
  const syntax::ModulePointer module = program::moduleOf(document_.latestProgram());
  QStringList sentences;
  if (recorded_) {
    for (const RichText& gap : recorded_->checked.gaps) sentences << toHtml(gap);
  }
  if (!isCurrent_ || !module) {
    if (!isChecking_) sentences << "The file is checked again once its syntax error is fixed.";
    return sentences.join(' ');
  }
  if (rowCount({}) == 0) {
    sentences << (recorded_ ? "The recording has no findings."
                            : "No findings. They are listed here as you type.");
  }
  if (const QStringList changed = recording_.changedFiles(); !changed.empty()) {
    sentences << "The recording's findings may be out of date, since " +
                     describeChange(changed).toHtmlEscaped() + '.';
  }
  QStringList unchecked;
  for (const syntax::SkippedCode& code : module->skipped())
    unchecked << toQt(text::describeLine(code.error.location));
  if (!unchecked.empty())
    sentences << "Code with a syntax error was not checked: see " + unchecked.join("; ") + '.';
  if (result_.silencedCount != 0)
    sentences << QString("Silenced by comments: %1.").arg(result_.silencedCount);
  if (!settingsProblem_.isEmpty()) sentences << settingsProblem_.toHtmlEscaped();
  return (sentences << describeScope()).join(' ').trimmed();
}

const check::Finding& FindingsModel::findingAt(int row) const {
  const auto index = static_cast<size_t>(row);
  return index < recorded().size() ? *recorded()[index].finding
                                   : findings()[index - recorded().size()];
}

const SourcePointer& FindingsModel::sourceAt(int row) const {
  return row < std::ssize(recorded()) ? recorded_->run.files[recorded()[row].file] : checked_;
}

const check::Finding* FindingsModel::fixableAt(int row) const {
  return row >= 0 && isCurrent_ ? withFixAt(row) : nullptr;
}

const check::Finding* FindingsModel::withFixAt(int row) const {
  const check::Finding* finding = &findingAt(row);
  if (row < std::ssize(recorded())) {
    // A fix is checked by inference, so only a fault that inference finds too can have one.
    const auto twin = confirmed_.find(finding);
    if (twin == confirmed_.end()) return nullptr;
    finding = &twin->second;
  }
  return finding->fix.edits.empty() ? nullptr : finding;
}

QString FindingsModel::messageHtml(int row) const {
  const check::Finding& finding = findingAt(row);
  QString html = toHtml(finding.message);
  if (!finding.advice.empty()) html += " <span class=remedy>" + toHtml(finding.advice) + "</span>";
  if (finding.blame.step != 0 && finding.function != check::kAnonymous) {
    html += QString(" <a href='finding:'>Step&nbsp;%1</a>").arg(finding.blame.step);
  }
  // The link stays while the text is checked again, so that the rows do not jump about.
  if (const check::Finding* fixable = withFixAt(row)) {
    html += QString(" <span class=muted>·</span>&nbsp;<a href='fix:'>Apply&nbsp;%1&nbsp;fix…</a>")
                .arg(toQt(nameOf(fixable->fix.safety)));
  }
  return html + evidenceHtml(finding, *sourceAt(row));
}

int FindingsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(recorded().size() + findings().size());
}

QVariant FindingsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const auto row = static_cast<size_t>(index.row());
  const bool isRecorded = row < recorded().size();
  const check::Finding& finding = findingAt(index.row());
  const QString location =
      isRecorded ? locationOf(recorded()[row]) : toQt(text::describeLine(finding.location));
  const bool isWhere = index.column() == kWhereColumn;
  if (role == RichTable::kHtmlRole) {
    if (!isWhere) return messageHtml(index.row());
    const bool isAmongFacts = recorded_ && !isRecorded;
    return whereHtml(finding, location) +
           (isAmongFacts ? "<br><span class=muted>inferred</span>" : "");
  }
  if (role != Qt::DisplayRole) return {};
  return visibleText(isWhere ? location : toQt(program::problemOf(finding).message));
}

}  // namespace aglens::window
