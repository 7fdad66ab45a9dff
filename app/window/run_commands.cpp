#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include <QSettings>

#include "app/window/features.h"
#include "app/window/main_window.h"
#include "app/window/run_pane.h"
#include "views/document.h"

namespace aglens {
namespace {

void addInterpreterCommands(MainWindow& window, RunPane& pane, QMenu* menu) {
  QSettings& settings = window.settings();
  const auto set = [&](const char* key, const QVariant& value) {
    settings.setValue(key, value);
    pane.chooseInterpreter();
  };
  window.addCommand(menu, "&Choose the interpreter…", {}, [&, set] {
    // A virtual environment's Python is a link, and only counts as that environment's by its name.
    const QString chosen = QFileDialog::getOpenFileName(
        &window, "Choose a Python interpreter", settings.value(kPythonSetting).toString(), {},
        nullptr, QFileDialog::DontResolveSymlinks);
    if (!chosen.isEmpty()) set(kPythonSetting, chosen);
  });
  window.addCommand(menu, "Use the &environment's interpreter", {},
                    [set] { set(kPythonSetting, QString()); });
  window.addSwitch(
      menu, "&Without TensorFlow", {}, [&] { return settings.value(kRuntimeOnlySetting).toBool(); },
      [set](bool on) { set(kRuntimeOnlySetting, on); });
  window.addCommand(menu, "Time &limit…", {}, [&, set] {
    const int current = settings.value(kTimeLimitSetting, run::kDefaultTimeLimit.count()).toInt();
    set(kTimeLimitSetting,
        QInputDialog::getInt(&window, "Time limit", "Seconds for each call:", current, 1, 86400));
  });
}

}  // namespace

void installRun(MainWindow& window) {
  auto* pane = new RunPane(window);
  window.addBottomTab(pane, "Run", QKeySequence("Ctrl+4"));
  QMenu* menu = window.menu("&Run");
  QAction* edit = window.addCommand(menu, "&Edit the calls", {QKeySequence("Ctrl+Shift+R")},
                                    [=] { pane->reveal(); });
  QAction* start = window.addCommand(menu, "&Run the calls",
                                     {QKeySequence("Ctrl+R"), QKeySequence("Ctrl+Return")},
                                     [=] { pane->run(); });
  QAction* stop = window.addCommand(menu, "&Stop", {QKeySequence("Ctrl+.")}, [=] { pane->stop(); });
  QAction* jump =
      window.addCommand(menu, "&Go to the fault", {Qt::Key_F4}, [=] { pane->goToBlame(); });
  QAction* paste = window.addCommand(menu, "Map the &traceback on the clipboard", {}, [=] {
    pane->mapTraceback(QApplication::clipboard()->text());
  });
  menu->addSeparator();
  QMenu* interpreter = menu->addMenu("&Python");
  addInterpreterCommands(window, *pane, interpreter);
  pane->setSettingsMenu(interpreter);
  window.addToolButton(edit, "Run…");

  const auto update = [=, &window] {
    for (QAction* action : {edit, start, paste}) action->setEnabled(window.document().isPython());
    stop->setEnabled(pane->isRunning());
    jump->setEnabled(pane->hasBlame());
  };
  QObject::connect(pane, &RunPane::stateChanged, &window, update);
  update();
}

}  // namespace aglens
