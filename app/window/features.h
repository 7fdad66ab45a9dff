#pragma once

namespace aglens {

class MainWindow;

/// Gives the window its commands, buttons and further panes.
void installFeatures(MainWindow& window);

void installFileCommands(MainWindow& window);
void installRecovery(MainWindow& window);
void installEditCommands(MainWindow& window);
void installOptions(MainWindow& window);
void installOps(MainWindow& window);
void installStepCommands(MainWindow& window);
void installViewCommands(MainWindow& window);
void installAppearance(MainWindow& window);
void installComparisons(MainWindow& window);
void installFindings(MainWindow& window);
void installCalleeJumps(MainWindow& window);
void installFolder(MainWindow& window);
void installFlowGraph(MainWindow& window);
void installExport(MainWindow& window);
void installRun(MainWindow& window);
void installLessons(MainWindow& window);
void installWelcome(MainWindow& window);
void installReference(MainWindow& window);
void installHelp(MainWindow& window);
void installQuit(MainWindow& window);

}  // namespace aglens
