#include "app/window/run/run_commands.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QInputDialog>

#include "app/window/recording/detail_fields.h"

namespace aglens::window {
namespace {

void askForDetail(Setting<QVariantList>& setting, QWidget* parent) {
  QDialog dialog(parent);
  dialog.setWindowTitle("Limits of the replay");
  auto* fields = new DetailFields(restoredDetail(setting.get()));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  auto* column = new QVBoxLayout(&dialog);
  column->addWidget(fields);
  column->addWidget(buttons);
  if (dialog.exec() == QDialog::Accepted) setting.set(storedDetail(fields->detail()));
}

void bindInterpreterCommands(Commands& commands, Settings& settings, QWidget* parent) {
  commands.bind("run.python.choose", [&settings, parent] {
    // A virtual environment's Python is a link, and only counts as that environment's by its name.
    const QString chosen =
        QFileDialog::getOpenFileName(parent, "Choose a Python interpreter", settings.python.get(),
                                     {}, nullptr, QFileDialog::DontResolveSymlinks);
    if (!chosen.isEmpty()) settings.python.set(chosen);
  });
  commands.bind("run.python.use-environment", [&] { settings.python.reset(); });
  Setting<bool>& without = settings.withoutTensorFlow;
  commands.bind("run.python.without-tensorflow", {.run = [&] { without.set(!without.get()); },
                                                  .isOn = [&] { return without.get(); }});
  commands.bind("run.python.detail",
                [&settings, parent] { askForDetail(settings.runDetail, parent); });
  commands.bind("run.python.time-limit", [&limit = settings.timeLimit, parent] {
    limit.set(QInputDialog::getInt(parent, "Time limit",
                                   "Seconds for each call:", qRound(limit.get()), 1, 86400));
  });
}

}  // namespace

void bindRunCommands(Commands& commands, RunPane& pane, Settings& settings,
                     const QString& recordingPath) {
  const auto canRun = [&] { return pane.isEnabled(); };
  commands.bind("run.edit", {[&] { pane.reveal(); }, canRun});
  commands.bind("run.start", {[&] { pane.run(); }, canRun});
  commands.bind("run.replay", {[&pane, recordingPath] {
                                 QFileInfo(recordingPath).dir().mkpath(".");
                                 pane.start(recordingPath);
                               },
                               canRun});
  pane.setReplayAction(commands.action("run.replay"));
  commands.bind("run.stop", {[&] { pane.stop(); }, [&] { return pane.isRunning(); }});
  commands.bind("run.go-to-fault", {[&] { pane.goToBlame(); }, [&] { return pane.hasBlame(); }});
  commands.bind("run.map-traceback",
                {[&] { pane.mapTraceback(QApplication::clipboard()->text()); }, canRun});
  bindInterpreterCommands(commands, settings, pane.window());
  pane.setSettingsMenu(commands.action("run.python")->menu());
  QObject::connect(&pane, &RunPane::stateChanged, &commands, &Commands::refresh);
}

}  // namespace aglens::window
