#pragma once

#include <chrono>

#include <QTimer>
#include <QWidget>

#include "app/window/files/project_watch.h"
#include "app/window/run/run_report.h"
#include "app/window/run/runner.h"
#include "app/window/shell/tasks.h"
#include "app/window/shell/workspace.h"
#include "views/widgets/prose_view.h"

class QLineEdit;
class QPlainTextEdit;
class QToolButton;

namespace aglens::window {

/// The calls to make, and what came of them. Nothing but `run` runs the user's code.
class RunPane : public QWidget {
  Q_OBJECT

 public:
  RunPane(Document& document, Files& files, ProjectWatch& watch, Tasks& tasks, Workspace& workspace,
          Settings& settings);

  /// Those of the current tab.
  void setCalls(const QStringList& calls);
  [[nodiscard]] QStringList calls() const;
  /// Brings the pane into sight. With no calls yet, it offers one to complete.
  void reveal();
  void run() { start({}); }
  /// Runs the calls, and then has them recorded in that file, for the replay.
  void start(const QString& recordingPath);
  void stop();
  /// Stops, and forgets what came of the current tab's calls.
  void clearResult();
  void mapTraceback(const QString& traceback);
  void goToBlame();
  /// The window is closing.
  void end();

  [[nodiscard]] bool isRunning() const { return runner_.isRunning(); }
  [[nodiscard]] bool hasBlame() const { return result_.report.blamed && isFresh(); }
  void setSettingsMenu(QMenu* menu);
  void setReplayAction(QAction* action);

 signals:
  /// `isRunning` or `hasBlame` may have changed.
  void stateChanged();
  void recorded(const QString& path);

 private:
  /// A report, and what it rests on.
  struct Result {
    RunReport report;
    /// What the report is about; null if it has no locations in it.
    SourcePointer source;
    Options options;
    /// The project's files as the run found them, and those that have changed since.
    ProjectWatch::Stamps stamps;
    std::chrono::system_clock::time_point began;
    QStringList changedFiles;
    /// The files whose unsaved edits the run did not see.
    QStringList unsavedFiles;
    /// Whether a replay labels the source in its place.
    bool isReplayed = false;
  };
  /// What the pane held for a tab that is not on show.
  struct SetAside {
    Result result;
    QString calls;
    QString arguments;
  };

  /// That of the tab that started the run, which need not be on show.
  Result& resultOfRun();
  void beginResult();
  void followChanges(const QStringList& paths);
  void forget(TabId tab);
  [[nodiscard]] std::vector<check::ListedFile> openSources() const;
  void layOut();
  void chooseInterpreter();
  void followRunner();
  void followTyping();
  void followTab();
  /// Shows the result that was set aside for a tab, or else a hint.
  void showResultOf(TabId tab);
  void rememberCalls();
  /// Whether there is anything but blank lines and comments.
  [[nodiscard]] bool hasCode() const;
  [[nodiscard]] bool isFresh() const;
  [[nodiscard]] QStringList otherChangedFiles() const;
  /// What to say above the report.
  [[nodiscard]] QString noticeHtml(bool fresh) const;
  void setReport(RunReport report, SourcePointer source = nullptr);
  void showReport();
  void goTo(run::Site site);
  /// Whether the document is that file, as it was when it ran.
  [[nodiscard]] bool shows(const SourceFile& file) const;
  void showEvent(QShowEvent* event) override;

  Document& document_;
  Files& files_;
  ProjectWatch& watch_;
  Tasks& tasks_;
  Workspace& workspace_;
  Settings& settings_;
  QPlainTextEdit* calls_;
  QLineEdit* arguments_;
  /// The file that the calls are saved for. Empty if the text is in no file.
  QString callsPath_;
  /// It runs while the calls or the arguments have changes that are not saved.
  QTimer unremembered_;
  QToolButton* runButton_;
  QToolButton* replayButton_;
  QToolButton* settingsButton_;
  ElidedLabel* interpreter_;
  ProseView* results_;
  Result result_;
  TabId tab_ = 0;
  /// Whose `result_` is: `tab_`, or the tab from whose report a link has led here.
  TabId resultTab_ = 0;
  TabId runningTab_ = 0;
  std::map<TabId, SetAside> setAside_;
  /// Whether a link of the report is opening another file, which then keeps the report in sight.
  bool following_ = false;
  Runner runner_;
};

}  // namespace aglens::window
