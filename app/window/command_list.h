#pragma once

#include <QList>
#include <QString>

class QAction;

namespace aglens {

class MainWindow;

struct MenuCommand {
  /// Its menus and its text, as in "View: Theme: Dark".
  QString name;
  /// It lasts until the commands are listed again, or its menu is opened.
  QAction* action = nullptr;
};

/// Everything that the menus offer now, in their order.
QList<MenuCommand> menuCommands(MainWindow& window);

/// Runs the enabled command whose name is `name`, or ends in it. Throws InputError.
void runCommand(MainWindow& window, const QString& name);

}  // namespace aglens
