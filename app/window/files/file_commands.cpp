#include "app/window/files/file_commands.h"

#include <QDir>
#include <QFileDialog>

#include "app/window/files/file_tab_bar.h"

namespace aglens::window {
namespace {

void chooseFileToOpen(Files& files, QWidget* parent) {
  const QStringList paths =
      QFileDialog::getOpenFileNames(parent, "Open", files.folder(),
                                    "Python, notebooks, recordings, ops and traces (*.py *.pyw "
                                    "*.ipynb *.aglens *.pbtxt *.pb *.json);;All files (*)");
  for (const QString& path : paths) files.open(path);
}

void startNewFile(Files& files, Workspace& workspace, bool paste) {
  if (!files.openText("untitled.py", "", Tenure::Scratch)) return;
  workspace.reveal(&workspace.source());
  if (paste) workspace.source().paste();
}

std::vector<ListItem> itemsToOpen(const QStringList& names,
                                  const std::function<void(const QString&)>& open) {
  std::vector<ListItem> items;
  for (const QString& name : names) items.push_back({.key = name, .run = [=] { open(name); }});
  return items;
}

std::vector<ListItem> itemsOfTabs(Files& files) {
  std::vector<ListItem> items;
  for (const FileTab& tab : files.tabs()) {
    items.push_back({.key = files.nameOf(tab.id),
                     .run = [&files, id = tab.id] { files.show(id); },
                     .isOn = tab.id == files.currentTab()});
  }
  return items;
}

void bindTabCommands(Commands& commands, Files& files) {
  const auto hasSeveral = [&] { return files.tabs().size() > 1; };
  const auto showNeighbour = [&](int offset) {
    const auto count = std::ssize(files.tabs());
    files.show(files.tabs()[(files.indexOf(files.currentTab()) + offset + count) % count].id);
  };
  const auto shift = [&](int offset) {
    files.move(files.currentTab(), files.indexOf(files.currentTab()) + offset);
  };
  commands.bind("file.close", [&] { files.close(files.currentTab()); });
  commands.bind("file.close-others", {[&] { files.closeOthers(); }, hasSeveral});
  // These stay enabled, since the editor would take their keys for its own.
  commands.bind("go.next-tab", [=] { showNeighbour(1); });
  commands.bind("go.previous-tab", [=] { showNeighbour(-1); });
  commands.bind("go.move-tab-left", [=] { shift(-1); });
  commands.bind("go.move-tab-right", [=] { shift(1); });
  commands.bindList("go.tab", [&] { return itemsOfTabs(files); });
  QObject::connect(&files, &Files::closed, &commands, &Commands::refresh);
}

}  // namespace

void bindFileCommands(Commands& commands, Files& files, Workspace& workspace,
                      const Settings& settings) {
  commands.bind("file.new", [&] { startNewFile(files, workspace, false); });
  commands.bind("file.new-from-clipboard", [&] { startNewFile(files, workspace, true); });
  commands.bind("file.open", [&] { chooseFileToOpen(files, workspace.window()); });
  commands.bindList(
      "file.open-recent",
      [&] {
        return itemsToOpen(settings.recentFiles.get(),
                           [&](const QString& path) { files.open(path); });
      },
      "Files that you open are listed here");
  commands.bindList("file.open-example", [&] {
    return itemsToOpen(QDir(":/examples").entryList(QDir::Files),
                       [&](const QString& name) { files.openExample(name); });
  });
  commands.bind("file.save", [&] { files.save(); });
  commands.bind("file.save-as", [&] { files.current().saveAs(); });
  commands.bind("file.save-all", [&] { files.saveAll(); });
  commands.bind("file.quit", [&] { workspace.window()->close(); });
  bindTabCommands(commands, files);
  auto* tabs = new FileTabBar(files);
  QObject::connect(tabs, &FileTabBar::tabPressed, &workspace, &Workspace::focusSource);
  workspace.setSourceTabs(tabs);
}

}  // namespace aglens::window
