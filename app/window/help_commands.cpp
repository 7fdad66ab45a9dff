#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>

#include "app/window/command_list.h"
#include "app/window/features.h"
#include "app/window/main_window.h"
#include "views/picker.h"
#include "views/prose_view.h"
#include "views/theme.h"

namespace aglens {
namespace {

void showCommandPalette(MainWindow& window) {
  std::vector<Choice> choices;
  for (const MenuCommand& command : menuCommands(window)) {
    if (!command.action->isEnabled()) continue;
    choices.push_back({command.name + (command.action->isChecked() ? "  ✓" : ""),
                       command.action->shortcut().toString(QKeySequence::NativeText),
                       [action = QPointer(command.action)] {
                         if (action) action->trigger();
                       }});
  }
  pick(&window, "Type a command", std::move(choices));
}

QString shortcutsHtml(MainWindow& window) {
  QList<QStringList> rows;
  QString group;
  for (const MenuCommand& command : menuCommands(window)) {
    QStringList keys;
    for (const QKeySequence& key : command.action->shortcuts()) {
      if (!key.isEmpty()) keys << key.toString(QKeySequence::NativeText).toHtmlEscaped();
    }
    if (keys.empty()) continue;
    const bool first = std::exchange(group, command.name.section(": ", 0, 0)) != group;
    rows.push_back({first ? "<b>" + group + "</b>" : QString(),
                    command.name.section(": ", 1).toHtmlEscaped(),
                    "<code>" + keys.join("</code> or <code>") + "</code>"});
  }
  return htmlTable({}, rows);
}

void showShortcuts(MainWindow& window) {
  auto* dialog = new QDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Keyboard shortcuts");
  auto* list = new ProseView(window.document());
  list->setAccessibleName("Keyboard shortcuts");
  list->setProse(shortcutsHtml(window));
  auto* column = new QVBoxLayout(dialog);
  column->setContentsMargins({});
  column->addWidget(list);
  dialog->resize(QSize(theme().scaled(580), theme().scaled(680)).boundedTo(window.size()));
  dialog->show();
}

}  // namespace

void installHelp(MainWindow& window) {
  QMenu* help = window.menu("Help");
  window.addCommand(help, "&Command palette…", {QKeySequence("Ctrl+Shift+P")},
                    [&] { showCommandPalette(window); });
  window.addCommand(help, "&Keyboard shortcuts", {QKeySequence("Ctrl+?"), QKeySequence("Ctrl+F1")},
                    [&] { showShortcuts(window); });
  help->addSeparator();
  window.addCommand(help, "&About aglens", {}, [&] {
    QMessageBox::about(
        &window, "About aglens",
        "<h3>aglens " + QApplication::applicationVersion() +
            "</h3><p>A visual debugger for AutoGraph, as in TensorFlow 2.19.</p><p>The source is "
            "under the Apache License 2.0. This program links QScintilla, and so is distributed "
            "under the GNU General Public License 3.</p>");
  });
}

}  // namespace aglens
