#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QMessageBox>
#include <QPointer>

#include "app/window/shell/shell_commands.h"
#include "views/theme/theme.h"
#include "views/widgets/picker.h"
#include "views/widgets/prose_view.h"

namespace aglens::window {
namespace {

void showCommandPalette(const Commands& commands, QWidget& frame) {
  std::vector<Choice> choices;
  for (const Offer& command : commands.offers()) {
    if (!command.action->isEnabled()) continue;
    choices.push_back({command.name + (command.action->isChecked() ? "  ✓" : ""),
                       command.action->shortcut().toString(QKeySequence::NativeText),
                       [action = QPointer(command.action)] {
                         if (action) action->trigger();
                       },
                       "--command " + command.id});
  }
  pick(&frame, "Type a command", std::move(choices));
}

QString shortcutsHtml(const Commands& commands) {
  QList<QStringList> rows;
  QString group;
  for (const Offer& command : commands.offers()) {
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

void showShortcuts(const Commands& commands, Document& document, QWidget& frame) {
  auto* dialog = new QDialog(&frame);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Keyboard shortcuts");
  auto* list = new ProseView(document);
  list->setAccessibleName("Keyboard shortcuts");
  list->setProse(shortcutsHtml(commands));
  auto* column = new QVBoxLayout(dialog);
  column->setContentsMargins({});
  column->addWidget(list);
  dialog->resize(QSize(theme().scaled(580), theme().scaled(680)).boundedTo(frame.size()));
  dialog->show();
}

}  // namespace

void bindHelpCommands(Commands& commands, Document& document, QWidget& frame) {
  commands.bind("help.palette", [&] { showCommandPalette(commands, frame); });
  commands.bind("help.shortcuts", [&] { showShortcuts(commands, document, frame); });
  commands.bind("help.about", [&] {
    QMessageBox::about(
        &frame, "About aglens",
        "<h3>aglens " + QApplication::applicationVersion() +
            "</h3><p>A visual debugger for TensorFlow's AutoGraph. It follows TensorFlow 2.10 to "
            "2.19.</p><p>The "
            "source is "
            "under the Apache License 2.0. This program links QScintilla, and so is distributed "
            "under the GNU General Public License 3.</p>");
  });
}

}  // namespace aglens::window
