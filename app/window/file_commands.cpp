#include <QDir>
#include <QFileDialog>
#include <QMenu>

#include "app/window/features.h"
#include "app/window/files.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "views/qt_text.h"
#include "views/source_editor.h"

namespace aglens {
namespace {

void chooseFileToOpen(MainWindow& window) {
  const QString path = QFileDialog::getOpenFileName(
      &window, "Open", window.files().folder(),
      "Python, notebooks, ops and traces (*.py *.pyw *.ipynb *.pbtxt *.pb *.json);;All files (*)");
  if (!path.isEmpty()) window.files().open(path);
}

void startNewFile(MainWindow& window, bool paste) {
  if (!window.files().openText("untitled.py", "")) return;
  SourceEditor& source = window.workspace().source();
  window.workspace().reveal(&source);
  if (paste) source.paste();
}

void addRecentFilesMenu(MainWindow& window, QMenu* file) {
  QMenu* menu = file->addMenu("Open &recent");
  QObject::connect(menu, &QMenu::aboutToShow, &window, [&window, menu] {
    menu->clear();
    for (const QString& path : window.files().recent()) {
      window.addCommand(menu, literalLabel(path), {},
                        [&window, path] { window.files().open(path); });
    }
    if (menu->isEmpty()) menu->addAction("Files that you open are listed here")->setEnabled(false);
  });
}

}  // namespace

void installFileCommands(MainWindow& window) {
  QMenu* file = window.menu("File");
  window.addCommand(file, "&New", {QKeySequence::New}, [&] { startNewFile(window, false); });
  window.addCommand(file, "New from &clipboard", {QKeySequence("Ctrl+Shift+V")},
                    [&] { startNewFile(window, true); });
  QAction* open =
      window.addCommand(file, "&Open…", {QKeySequence::Open}, [&] { chooseFileToOpen(window); });
  window.addToolButton(open, "Open…");
  addRecentFilesMenu(window, file);
  QMenu* examples = file->addMenu("Open e&xample");
  for (const QString& name : QDir(":/examples").entryList(QDir::Files)) {
    window.addCommand(examples, name, {}, [&window, name] { window.files().openExample(name); });
  }
  file->addSeparator();
  window.addCommand(file, "&Save", {QKeySequence::Save}, [&] { window.files().save(); });
  window.addCommand(file, "Save &as…", {QKeySequence("Ctrl+Shift+S")},
                    [&] { window.files().saveAs(); });
  file->addSeparator();
}

void installQuit(MainWindow& window) {
  QMenu* file = window.menu("File");
  file->addSeparator();
  window.addCommand(file, "&Quit", {QKeySequence("Ctrl+Q")}, [&] { window.close(); });
}

}  // namespace aglens
