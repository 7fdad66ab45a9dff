#include "app/window/main_window.h"

#include <QCloseEvent>
#include <QEventLoop>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QTimer>

#include "app/window/export/export_commands.h"
#include "app/window/export/page_commands.h"
#include "app/window/files/external_editor.h"
#include "app/window/files/file_commands.h"
#include "app/window/files/recovery.h"
#include "app/window/findings/callee_jumps.h"
#include "app/window/findings/fix_commands.h"
#include "app/window/findings/folder_pane.h"
#include "app/window/findings/project_options.h"
#include "app/window/graph/graph_commands.h"
#include "app/window/lessons/lesson_commands.h"
#include "app/window/lessons/lesson_pane.h"
#include "app/window/lessons/lesson_scenes.h"
#include "app/window/lessons/welcome_page.h"
#include "app/window/ops/op_commands.h"
#include "app/window/recording/generated_code_view.h"
#include "app/window/recording/program_pane.h"
#include "app/window/recording/record_commands.h"
#include "app/window/recording/source_annotations.h"
#include "app/window/replay/call_stack_pane.h"
#include "app/window/replay/replay_controls.h"
#include "app/window/replay/variables_pane.h"
#include "app/window/run/run_commands.h"
#include "app/window/shell/appearance.h"
#include "app/window/shell/application.h"
#include "app/window/shell/shell_commands.h"
#include "app/window/stepping/diff_commands.h"
#include "app/window/stepping/opening_entry.h"
#include "app/window/stepping/option_commands.h"
#include "app/window/stepping/step_commands.h"
#include "program/python_program.h"
#include "views/graph/flow_graph_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr int kPollMilliseconds = 5;
/// Room for the title bar and the borders, whose sizes are known only once the window is shown.
constexpr QMargins kWindowFrame{8, 48, 8, 8};

Workspace& placeWorkspace(QMainWindow& frame, Document& document, Settings& settings) {
  auto* workspace = new Workspace(document, settings);
  frame.setCentralWidget(workspace);
  return *workspace;
}

}  // namespace

/// Each is made after those that it is given. The workspace owns the panes.
struct MainWindow::Features {
  Features(QMainWindow& frame, const QString& stateFolder);

  Settings settings;
  Messages messages;
  Document document{program::pythonKind()};
  Workspace& workspace;
  Commands commands;
  Tasks tasks{messages};
  Files files{document, workspace.source(), settings, messages};
  ProjectWatch watch{files};
  ExternalEditor externalEditor{files, workspace.source(), settings, commands, messages};
  OpenRecording recording{document, files, watch, tasks, messages};
  ReplayCursor replay{document, files, recording, workspace};
  Recovery recovery;
  Appearance appearance{settings, workspace, commands, messages};
  Comparisons comparisons{document, files, tasks, commands, messages};
  Exporter exporter{tasks, messages};
  OpCommands ops{document, files, comparisons, exporter, commands, messages};
  FindingsPane* findings =
      new FindingsPane(document, files, recording, workspace, commands, messages);
  OpeningEntry openingEntry{document, findings->model()};
  FixCommands fixes{document, *findings, workspace.source(), tasks, commands, messages};
  FolderPane* folder =
      new FolderPane(document, files, watch, recording, *findings, workspace, commands, messages);
  CalleeJumps calleeJumps{document, files, workspace.source(), commands, messages};
  FlowGraphView* graph = new FlowGraphView(document);
  RunPane* runPane = new RunPane(document, files, watch, tasks, workspace, settings);
  ExportCommands exports{document, files,    *graph,   workspace.allStages(),
                         exporter, settings, commands, messages};
  LessonGuide guide{document, files, settings, messages};
  LessonPane* lessonPane = new LessonPane(document, guide, *runPane, workspace);
  WelcomePage* welcome = new WelcomePage(document, files, guide, settings, workspace, commands);
  PageCommands pageCommands{recording, guide, files, exporter, commands, messages};
  ProgramPane* programPane = new ProgramPane(document, files, recording, workspace, commands);
  GeneratedCodeView* generatedCode = new GeneratedCodeView(document, recording);
  SourceAnnotations* annotations =
      new SourceAnnotations(document, recording, replay, workspace, *generatedCode);
  GraphPane* graphPane = new GraphPane(document, recording, workspace);
  GraphCommands graphCommands{*graphPane, recording, document, files,   workspace,
                              settings,   exporter,  commands, messages};
  LessonScenes lessonScenes{guide, document, recording, replay, *graphPane, *findings, workspace};
  OutputPane* output = new OutputPane;
  std::unique_ptr<RecordCommands> recordCommands;
};

MainWindow::Features::Features(QMainWindow& frame, const QString& stateFolder)
    : settings(stateFolder),
      messages(frame),
      workspace(placeWorkspace(frame, document, settings)),
      commands(*frame.menuBar(), document, messages),
      recovery(stateFolder + "/recovery", files, messages) {
  workspace.addPane(PaneId::Findings, findings);
  workspace.addPane(PaneId::FlowGraph, graph);
  workspace.addPane(PaneId::Run, runPane);
  workspace.addPane(PaneId::Variables, new VariablesPane(replay));
  workspace.addPane(PaneId::CallStack, new CallStackPane(replay, recording));
  showReplayInControls(replay, recording, workspace);
  showReplayInGraph(replay, *graphPane, workspace);
  connect(runPane, &RunPane::recorded, &recording, &OpenRecording::open);
  recordCommands = std::make_unique<RecordCommands>(
      recording, files, settings, workspace, commands, messages,
      RecordCommands::Views{*programPane, *findings, *generatedCode, *output});
  bindFileCommands(commands, files, workspace, settings);
  bindEditCommands(commands, document, workspace, messages);
  bindViewCommands(commands, document, workspace, settings);
  bindStepCommands(commands, document, workspace.source(), replay);
  bindReplayCommands(commands, replay);
  bindDiffCommands(commands, document, settings);
  bindOptionCommands(commands, document, *frame.statusBar());
  bindRunCommands(commands, *runPane, settings, stateFolder + "/run.aglens");
  bindLessonCommands(commands, guide, files, settings, workspace, *lessonPane);
  bindReferenceCommand(commands, document, guide, frame);
  bindHelpCommands(commands, document, frame);
  commands.bind("file.open-installed-ops",
                [this] { openInstalledOps(toQt(settings.interpreter()), files, messages); });
  fillToolBar(workspace.toolBar(), commands, document, replay);
  // Last, so that all have heard of a new file before they hear of its options.
  followProjectOptions(document, files, recording);
}

MainWindow::MainWindow(const QString& stateFolder)
    : features_(std::make_unique<Features>(*this, stateFolder)) {
  setWindowIcon(QIcon(":/icons/aglens.svg"));
  setAcceptDrops(true);
  statusBar()->setSizeGripEnabled(false);
  connect(&files(), &Files::stateChanged, this, [this] {
    setWindowTitle(files().title() + " – aglens");
    setWindowModified(files().isModified());
  });
  if (const auto* application = qobject_cast<Application*>(QApplication::instance())) {
    connect(application, &Application::eventFailed, this, [this](const QString& cause) {
      messages().showError(cause + "\n\nYour text is still there. Save it, and restart aglens.");
    });
  }
  files().openText("untitled.py", "", Tenure::Scratch);

  if (!restoreGeometry(settings().geometry.get()))
    resize(kDefaultSize.boundedTo(screen()->availableSize().shrunkBy(kWindowFrame)));
  features_->workspace.restoreLayout();
  features_->workspace.source().setFocus();
  if (!settings().problem.isEmpty()) messages().showError(settings().problem);
}

MainWindow::~MainWindow() {
  // Panes refer to the document and the settings, so they go first.
  document().disconnect();
  files().disconnect();
  replay().disconnect();
  delete takeCentralWidget();
}

Document& MainWindow::document() const {
  return features_->document;
}

Files& MainWindow::files() const {
  return features_->files;
}

OpenRecording& MainWindow::recording() const {
  return features_->recording;
}

ReplayCursor& MainWindow::replay() const {
  return features_->replay;
}

Settings& MainWindow::settings() const {
  return features_->settings;
}

Commands& MainWindow::commands() const {
  return features_->commands;
}

Messages& MainWindow::messages() const {
  return features_->messages;
}

bool MainWindow::isBusy() const {
  return document().isBusy() || features_->tasks.isBusy();
}

bool MainWindow::isFillingPanes() const {
  // After an error, the statuses that are unknown stay so.
  const bool lacksStatuses =
      !document().error() &&
      std::ranges::count(document().statuses(), "", &program::EntryStatus::summary) > 0;
  return isBusy() || lacksStatuses || features_->output->isRunning() ||
         features_->findings->model().isChecking() || features_->folder->isScanning() ||
         features_->graph->isLayingOut() || features_->graphPane->isBusy() ||
         features_->runPane->isRunning();
}

void MainWindow::startWithoutFile() {
  files().openExample("budget.py");
  if (settings().welcomeAtStart.get()) features_->welcome->present();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  // An export that was asked for is finished first, unless the user cancels it.
  processEventsUntil([this] { return !features_->tasks.isBusy(); });
  event->setAccepted(features_->recordCommands->mayInterrupt() && files().mayDiscardAllEdits());
  if (!event->isAccepted()) return;
  features_->recordCommands->end();
  features_->recovery.end();
  features_->runPane->end();
  settings().geometry.set(saveGeometry());
  features_->workspace.saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  const QList<QUrl> urls = event->mimeData()->urls();
  if (std::ranges::any_of(urls, &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  // Reading the files must not hold up the program that they came from.
  QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
    for (const QUrl& url : urls) {
      if (url.isLocalFile()) files().open(url.toLocalFile());
    }
  });
  event->acceptProposedAction();
}

void processEventsUntil(const std::function<bool()>& done) {
  while (!done()) {
    QEventLoop loop;
    QTimer::singleShot(kPollMilliseconds, &loop, &QEventLoop::quit);
    loop.exec();
  }
}

}  // namespace aglens::window
