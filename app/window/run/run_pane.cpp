#include "app/window/run/run_pane.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QToolButton>

#include "app/window/recording/detail_fields.h"
#include "program/python_program.h"
#include "run/script.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr int kRememberMilliseconds = 400;

/// Set-up code, and then the calls. A traceback that is pasted here is no call, and goes to the
/// pane.
class CallsEditor : public QPlainTextEdit {
 public:
  explicit CallsEditor(RunPane& pane) : pane_(pane) {
    setAccessibleName("Calls");
    setFrameShape(QFrame::NoFrame);
    setTabChangesFocus(true);
    setPlaceholderText("Any set-up code, then one call a line");
    document()->setDocumentMargin(8);
    const auto restyle = [this] { document()->setDefaultFont(theme().inlineCodeFont()); };
    connect(&theme(), &Theme::changed, this, restyle);
    restyle();
  }

 private:
  void insertFromMimeData(const QMimeData* source) override {
    if (run::looksLikeTraceback(source->text().toStdString())) {
      pane_.mapTraceback(source->text());
    } else {
      QPlainTextEdit::insertFromMimeData(source);
    }
  }

  void changeEvent(QEvent* event) override {
    QPlainTextEdit::changeEvent(event);
    document()->setDefaultFont(theme().inlineCodeFont());
  }

  RunPane& pane_;
};

/// Text that is in no file has a bare name, which a file in the working folder may have too.
bool hasPathOnDisk(const SourceFile& source) {
  return QFileInfo(toQt(source.path())).isAbsolute();
}

bool isSameFile(const SourceFile& left, const SourceFile& right) {
  if (left.path() == right.path()) return true;
  if (!hasPathOnDisk(left) || !hasPathOnDisk(right)) return false;
  const QString resolved = QFileInfo(toQt(left.path())).canonicalFilePath();
  return !resolved.isEmpty() && resolved == QFileInfo(toQt(right.path())).canonicalFilePath();
}

RunReport runHint(const QString& text) {
  return {htmlHint(text)};
}

}  // namespace

RunPane::RunPane(Document& document, Files& files, ProjectWatch& watch, Tasks& tasks,
                 Workspace& workspace, Settings& settings)
    : document_(document),
      files_(files),
      watch_(watch),
      tasks_(tasks),
      workspace_(workspace),
      settings_(settings),
      calls_(new CallsEditor(*this)),
      arguments_(new QLineEdit),
      runButton_(new QToolButton),
      replayButton_(new QToolButton),
      settingsButton_(new QToolButton),
      interpreter_(new ElidedLabel),
      results_(new ProseView(document)) {
  layOut();
  followRunner();
  followTyping();
  connect(runButton_, &QToolButton::clicked, this, [this] { isRunning() ? stop() : run(); });
  connect(arguments_, &QLineEdit::returnPressed, this, &RunPane::run);
  connect(results_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
    if (link.scheme() == "site") goTo(result_.report.sites.at(link.path().toUInt()));
    if (link.scheme() == "save" && files_.show(resultTab_) && files_.saveAll(true)) run();
  });
  connect(&document, &Document::changed, this, [this](Changes changes) {
    if (changes.testFlag(Change::Opened)) return followTab();
    // An earlier listener can change the options for a new tab before the pane has heard of it.
    if (tab_ != files_.currentTab() || !changes.testAnyFlags(Change::Text | Change::Settings))
      return;
    // Save as takes the calls along.
    const QString path = files_.path();
    if (std::exchange(callsPath_, path) != path && hasCode()) rememberCalls();
    showReport();
  });
  connect(&settings.python, &StoredValue::changed, this, &RunPane::chooseInterpreter);
  connect(&settings.withoutTensorFlow, &StoredValue::changed, this, &RunPane::chooseInterpreter);
  connect(&watch, &ProjectWatch::changed, this, &RunPane::followChanges);
  connect(&files, &Files::closed, this, &RunPane::forget);
  chooseInterpreter();
  followTab();
}

void RunPane::end() {
  if (unremembered_.isActive()) rememberCalls();
  runner_.stop();
}

void RunPane::layOut() {
  runButton_->setText("Run");
  runButton_->setObjectName("primary");
  runButton_->setAccessibleName("Run or stop the calls");
  settingsButton_->setText("Python ▾");
  settingsButton_->setPopupMode(QToolButton::InstantPopup);
  results_->setAccessibleName("Run results");

  arguments_->setAccessibleName("Arguments for the file");
  arguments_->setObjectName("arguments");
  arguments_->setPlaceholderText("Arguments for the file");
  arguments_->setToolTip("The file's own command line, such as --size 8");

  auto* inputs = new QWidget;
  auto* column = new QVBoxLayout(inputs);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(calls_, 1);
  column->addWidget(arguments_);
  auto* splitter = new QSplitter;
  splitter->setHandleWidth(1);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(inputs);
  splitter->addWidget(results_);
  splitter->setSizes({1000, 2400});
  auto* bar = new QFrame;
  bar->setObjectName("bar");
  auto* controls = new QHBoxLayout(bar);
  controls->setContentsMargins(8, 3, 8, 3);
  controls->addWidget(runButton_);
  controls->addWidget(replayButton_);
  controls->addWidget(settingsButton_);
  controls->addWidget(interpreter_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(splitter, 1);
  layout->addWidget(bar);
  setFocusProxy(calls_);
}

void RunPane::followRunner() {
  connect(&runner_, &Runner::interpreterDescribed, interpreter_, &ElidedLabel::setText);
  // Versions that the user has chosen, or a recording has, stay.
  connect(&runner_, &Runner::versionsFound, this,
          [this, last = Versions()](const Versions& found) mutable {
            Options options = document_.options();
            if (options.versions != std::exchange(last, found)) return;
            if (runner_.isRunning()) result_.options.versions = found;
            options.versions = found;
            document_.setOptions(options);
          });
  connect(&runner_, &Runner::progressed, this,
          [this](const QString& activity) { setReport(runHint(activity + "…")); });
  connect(&runner_, &Runner::finished, this,
          [this](const run::Comparison& comparison, const SourcePointer& source) {
            setReport(reportComparison(comparison, source), source);
          });
  connect(&runner_, &Runner::failed, this,
          [this](const Diagnostic& problem, const run::RunError::Details& details,
                 const SourcePointer& source) {
            setReport(reportProblem(problem, details, source), source);
          });
  connect(&runner_, &Runner::recorded, this, &RunPane::recorded);
  connect(&runner_, &Runner::runningChanged, this, [this](bool running) {
    runButton_->setText(running ? "Stop" : "Run");
    emit stateChanged();
  });
}

void RunPane::followTyping() {
  unremembered_.setSingleShot(true);
  unremembered_.setInterval(kRememberMilliseconds);
  connect(&unremembered_, &QTimer::timeout, this, &RunPane::rememberCalls);
  const auto typed = [this] {
    if (!unremembered_.isActive()) unremembered_.start();
    files_.setTenure(files_.currentTab(), Tenure::Kept);
  };
  // What the pane fills in itself is not the user's work, and leaves nothing to undo or redo.
  connect(calls_, &QPlainTextEdit::textChanged, this, [this, typed] {
    if (calls_->document()->isUndoAvailable() || calls_->document()->isRedoAvailable()) typed();
  });
  connect(arguments_, &QLineEdit::textEdited, this, typed);
}

void RunPane::setSettingsMenu(QMenu* menu) {
  settingsButton_->setMenu(menu);
}

void RunPane::setReplayAction(QAction* action) {
  action->setIconText("Step through tracing");
  action->setToolTip("Run the calls, record their tracing and an eager run, and replay those");
  replayButton_->setDefaultAction(action);
}

void RunPane::chooseInterpreter() {
  const bool wasRunning = isRunning();
  runner_.choose(settings_.interpreter(), !settings_.withoutTensorFlow.get());
  if (wasRunning && !isRunning())
    setReport(runHint("Stopped, because another interpreter was chosen."));
  if (isVisible()) runner_.warmUp();
}

void RunPane::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  runner_.warmUp();
}

void RunPane::followTab() {
  if (unremembered_.isActive()) rememberCalls();
  if (tab_ != 0) {
    setAside_[tab_].calls = calls_->toPlainText();
    setAside_[tab_].arguments = arguments_->text();
    setAside_[resultTab_].result = result_;
  }
  tab_ = files_.currentTab();
  callsPath_ = files_.path();
  SetAside& own = setAside_[tab_];
  if (!callsPath_.isEmpty()) {
    own.calls = settings_.calls.get().value(callsPath_).toStringList().join('\n');
    own.arguments = settings_.arguments.get().value(callsPath_).toString();
  }
  calls_->setPlainText(own.calls);
  arguments_->setText(own.arguments);
  setEnabled(&document_.language() == &program::kPython);
  // A tab whose own run is under way keeps that.
  showResultOf(following_ && !(isRunning() && tab_ == runningTab_) ? resultTab_ : tab_);
}

void RunPane::showResultOf(TabId tab) {
  resultTab_ = tab;
  result_ = std::exchange(setAside_[tab].result, {});
  if (result_.report.html.isEmpty()) {
    result_.report = runHint(
        isEnabled()
            ? "Write a call, such as f(tf.constant(3)), and press Run to make it eagerly and under "
              "tf.function. That runs the whole file, or the cells of a notebook that it needs. "
              "Lines such as model = Model() can come first. Or paste a traceback in place of a "
              "call."
            : "Only Python can be run.");
  }
  showReport();
}

void RunPane::forget(TabId tab) {
  if (tab == runningTab_) runner_.stop();
  setAside_.erase(tab);
  if (tab != resultTab_) return;
  // A preview that gives way to the target of a link hands its report on.
  if (following_) setAside_[tab_].result = result_;
  showResultOf(tab_);
}

RunPane::Result& RunPane::resultOfRun() {
  return runningTab_ == resultTab_ ? result_ : setAside_[runningTab_].result;
}

void RunPane::beginResult() {
  stop();
  setAside_[resultTab_].result = std::move(result_);
  runningTab_ = resultTab_ = tab_;
  result_ = {.options = document_.options(),
             .stamps = watch_.stampsNow(),
             .began = std::chrono::system_clock::now()};
}

void RunPane::followChanges(const QStringList& paths) {
  const auto note = [&](Result& result) {
    if (result.stamps.empty() && !result.source) return;
    for (const QString& path : paths) {
      const auto then = result.stamps.find(path.toStdString());
      const auto now = support::FileStamp::of(path.toStdString());
      // The watch may tell of a change only after the run that saw it has begun.
      const bool differs = then != result.stamps.end()
                               ? then->second != now
                               : watch_.isInFolder(path) || now.changed > result.began;
      if (differs && !result.changedFiles.contains(path)) result.changedFiles << path;
    }
  };
  note(result_);
  for (auto& [tab, own] : setAside_) note(own.result);
  showReport();
}

void RunPane::setCalls(const QStringList& calls) {
  calls_->setPlainText(calls.join('\n'));
}

bool RunPane::hasCode() const {
  return std::ranges::any_of(calls_->toPlainText().split('\n'), [](const QString& line) {
    return !line.trimmed().isEmpty() && !line.trimmed().startsWith('#');
  });
}

void RunPane::rememberCalls() {
  unremembered_.stop();
  if (callsPath_.isEmpty()) return;
  const auto remember = [&](Setting<QVariantMap>& setting, const QVariant& value, bool isEmpty) {
    setting.update([&](QVariantMap& byPath) {
      byPath[callsPath_] = value;
      if (isEmpty) byPath.remove(callsPath_);
    });
  };
  const QString calls = calls_->toPlainText();
  remember(settings_.calls, calls.split('\n'), calls.isEmpty());
  remember(settings_.arguments, arguments_->text(), arguments_->text().isEmpty());
}

void RunPane::reveal() {
  workspace_.reveal(this);
  const syntax::FunctionEntry* function = program::functionOf(document_.shown());
  if (function == nullptr || hasCode()) return;
  // Calls that the user has commented out stay.
  const QString comments = calls_->toPlainText().trimmed();
  const QString text =
      (comments.isEmpty() ? "" : comments + '\n') + toQt(run::sampleCall(*function));
  calls_->setPlainText(text);
  QTextCursor arguments = calls_->textCursor();
  arguments.setPosition(static_cast<int>(text.lastIndexOf('(')) + 1);
  arguments.setPosition(static_cast<int>(text.size()) - 1, QTextCursor::KeepAnchor);
  calls_->setTextCursor(arguments);
}

void RunPane::start(const QString& recordingPath) {
  const bool hadCode = hasCode();
  reveal();
  if (!hadCode) return;
  rememberCalls();
  // An edit may have moved the definition on show.
  if (document_.source()->isNotebook() && document_.isBusy()) {
    document_.whenReady([this, recordingPath] { start(recordingPath); });
    return;
  }
  beginResult();
  result_.isReplayed = !recordingPath.isEmpty();
  // Otherwise a link into another file could close this one.
  if (!files_.path().isEmpty()) files_.setTenure(tab_, Tenure::Kept);
  for (const SourcePointer& edited : files_.editedSources()) {
    if (edited != document_.source() && !edited->isNotebook())
      result_.unsavedFiles << QFileInfo(toQt(edited->path())).fileName();
  }
  const QFileInfo file(toQt(document_.source()->path()));
  run::Request request{
      .options = result_.options,
      .timeLimit = run::Seconds(std::clamp(settings_.timeLimit.get(), 1.0, 86400.0))};
  if (file.isNativePath() && file.exists())
    request.workingFolder = file.absolutePath().toStdString();
  request.arguments = arguments_->text().toStdString();
  if (const syntax::FunctionEntry* function = program::functionOf(document_.shown()))
    request.shownLine = function->line;
  try {
    run::SetupAndCalls script = run::splitScript(calls_->toPlainText().toStdString());
    request.setup = std::move(script.setup);
    request.calls = std::move(script.calls);
  } catch (const InputError& error) {
    setReport(reportProblem(error.diagnostic(), {}, document_.source()));
    return;
  }
  setReport(runHint("Starting Python…"));
  runner_.start(document_.source(), std::move(request), recordingPath.toStdString(),
                restoredDetail(settings_.runDetail.get()));
}

QStringList RunPane::calls() const {
  return calls_->toPlainText().split('\n');
}

void RunPane::clearResult() {
  if (runningTab_ == tab_) runner_.stop();
  setAside_[tab_].result = {};
  showResultOf(tab_);
}

void RunPane::stop() {
  if (!isRunning()) return;
  runner_.stop();
  setReport(runHint("Stopped."));
}

std::vector<check::ListedFile> RunPane::openSources() const {
  std::vector<check::ListedFile> sources;
  for (const FileTab& tab : files_.tabs()) {
    const OpenFile& file = *tab.file;
    // An example in the background is no part of the user's program.
    const bool counts = tab.id == tab_ || !file.path().isEmpty();
    if (counts && file.kind().language == &program::kPython)
      sources.push_back({.path = file.source()->path(), .edited = file.source()});
  }
  return sources;
}

void RunPane::mapTraceback(const QString& traceback) {
  workspace_.reveal(this);
  beginResult();
  setReport(runHint("The traceback has not been mapped yet."));
  const auto work = [this, tab = tab_, open = openSources(), shown = document_.source(),
                     folder = watch_.folder().toStdString(), options = result_.options,
                     pasted = traceback.toStdString()](const Tasks::Progress& progress) {
    std::function<RunReport()> report;
    try {
      const auto files = check::withFilesOfFolder(open, folder, progress.isCancelled);
      report = [shown, frames = run::linkTraceback(files, options, pasted, progress.isCancelled)] {
        return reportTraceback(frames, shown);
      };
    } catch (const InputError& error) {
      report = [shown, problem = error.diagnostic()] { return reportProblem(problem, {}, shown); };
    }
    return [this, tab, shown, report] {
      if (tab == runningTab_ && files_.indexOf(tab) >= 0 && !isRunning())
        setReport(report(), shown);
    };
  };
  tasks_.add({"Mapping the traceback…", "The traceback was not mapped.", work});
}

QStringList RunPane::otherChangedFiles() const {
  QStringList changed = result_.source ? result_.changedFiles : QStringList();
  // What counts of that file is the text that ran, whether or not it was saved.
  changed.removeIf([&](const QString& path) {
    const SourcePointer open = files_.sourceAt(path);
    return open && isSameFile(*open, *result_.source);
  });
  return changed;
}

bool RunPane::isFresh() const {
  if (!result_.source) return true;
  const auto isCurrent = [&](const SourcePointer& file) {
    return !isSameFile(*file, *document_.source()) || shows(*file);
  };
  const SourcePointer inTab =
      hasPathOnDisk(*result_.source) ? files_.sourceAt(toQt(result_.source->path())) : nullptr;
  return result_.options == document_.options() && isCurrent(result_.source) &&
         (!inTab || inTab->text() == result_.source->text()) && otherChangedFiles().empty() &&
         std::ranges::all_of(result_.report.sites, isCurrent, &run::Site::file);
}

bool RunPane::shows(const SourceFile& file) const {
  const SourceFile& shown = *document_.source();
  return isSameFile(file, shown) && file.text() == shown.text();
}

void RunPane::setReport(RunReport report, SourcePointer source) {
  Result& result = resultOfRun();
  result.report = std::move(report);
  result.source = std::move(source);
  showReport();
}

QString RunPane::noticeHtml(bool fresh) const {
  QString html;
  // The calls beside it are not the ones that ran.
  if (resultTab_ != tab_ && files_.indexOf(resultTab_) >= 0)
    html = htmlHint("This is from the tab " + visibleLine(files_.nameOf(resultTab_)) + '.');
  if (const QStringList changed = otherChangedFiles(); !changed.empty()) {
    html += htmlHint("This is out of date: " + describeChange(changed) + " since.");
  } else if (!fresh) {
    html += htmlHint("The source or the options have changed since this.");
  }
  if (result_.unsavedFiles.empty()) return html;
  return html + "<p class=warning>This run does not see the unsaved edits to " +
         visibleLine(result_.unsavedFiles.join(", ")).toHtmlEscaped() +
         ", since it imports from disk. <a href='save:'>Save all and run again</a></p>";
}

void RunPane::showReport() {
  static const QRegularExpression kAddress(R"(<a href="[^"]*">)");
  const bool fresh = isFresh();
  QString html = result_.report.html;
  results_->setProse(noticeHtml(fresh) + (fresh ? html : html.replace(kAddress, "<a>")));
  std::vector<LineNote> notes;
  for (const auto& [file, inFile] : result_.report.notes) {
    if (fresh && !result_.isReplayed && shows(*file)) notes = inFile;
  }
  workspace_.source().setNotes("run", std::move(notes));
  emit stateChanged();
}

void RunPane::goToBlame() {
  if (result_.report.blamed && isFresh()) goTo(*result_.report.blamed);
}

void RunPane::goTo(run::Site site) {  // NOLINT(*-value-param): opening a file may end the report.
  if (!isSameFile(*site.file, *document_.source())) {
    const QScopedValueRollback following(following_, true);
    const int index = files_.indexOf(resultTab_);
    if (index >= 0 && isSameFile(*site.file, *files_.tabs()[index].file->source())) {
      files_.show(resultTab_);
    } else if (hasPathOnDisk(*site.file)) {
      files_.preview(toQt(site.file->path()));
    } else {
      files_.previewCopy(site.file);
    }
  }
  if (!shows(*site.file)) return;
  program::Target target{.spot = site.origin, .caret = site.origin};
  if (site.step != 0 && !site.otherFeatures) {
    target = {site.function, site.file->lines().lineOf(site.origin.begin),
              program::atStep(site.step), site.origin};
  }
  document_.navigate(std::move(target));
}

}  // namespace aglens::window
