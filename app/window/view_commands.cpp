#include <QMenu>
#include <QSettings>

#include "app/window/features.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "views/document.h"
#include "views/flow_graph_view.h"
#include "views/reason_views.h"

namespace aglens {
namespace {

/// A switch of the arrangement that is kept in the settings.
QAction* addArrangementSwitch(MainWindow& window, const QString& text, const char* keys,
                              bool Arrangement::*member, const char* setting) {
  const auto load = [&window, member, setting] {
    window.document().arrange([&](Arrangement& arrangement) {
      arrangement.*member = window.settings().value(setting).toBool();
    });
  };
  load();
  QObject::connect(&window, &MainWindow::settingsReset, &window, load);
  return window.addSwitch(
      window.menu("View"), text, {QKeySequence(keys)},
      [&window, member] { return window.document().arrangement().*member; },
      [&window, load, setting](bool on) {
        window.settings().setValue(setting, on);
        load();
      });
}

void addOutputCommands(MainWindow& window) {
  using Mode = Arrangement::Mode;
  QMenu* view = window.menu("View");
  Document& document = window.document();
  QAction* all = window.addSwitch(
      view, "&All stages", {QKeySequence("Ctrl+L")},
      [&] { return document.arrangement().mode == Mode::AllStages; },
      [&](bool on) {
        document.arrange(
            [on](Arrangement& each) { each.mode = on ? Mode::AllStages : Mode::Step; });
      });
  QAction* hide = addArrangementSwitch(window, "Hide &boilerplate", "Ctrl+B",
                                       &Arrangement::hideBoilerplate, "view/hideBoilerplate");
  addArrangementSwitch(window, "&Wrap long lines", "Alt+Z", &Arrangement::wrapLines,
                       "view/wrapLines");
  window.addCommand(view, "&Pin or unpin this stage", {QKeySequence("Ctrl+K")}, [&] {
    if (!document.hasFrames()) return;
    document.togglePin(document.trace()->stages()[document.stop().stage].name);
  });
  window.addSwitch(
      view, "&Tree after the change", {QKeySequence("Ctrl+T")},
      [&] { return document.arrangement().treeSide == Side::After; },
      [&](bool on) {
        document.arrange(
            [on](Arrangement& each) { each.treeSide = on ? Side::After : Side::Before; });
      });
  window.addToolButton(all, "All stages");
  window.addToolButton(hide, "Hide boilerplate");
}

}  // namespace

void installViewCommands(MainWindow& window) {
  addOutputCommands(window);
  QMenu* view = window.menu("View");
  Workspace& workspace = window.workspace();
  view->addSeparator();
  window.addSwitch(
      view, "S&yntax tree", {QKeySequence("Ctrl+Shift+E")}, [&] { return workspace.isTreeShown(); },
      [&](bool on) { workspace.setTreeShown(on); });
  window.addCommand(view, "&Enlarge or shrink this pane", {QKeySequence("Ctrl+M")},
                    [&] { workspace.toggleEnlarged(window.focusWidget()); });
  window.addCommand(view, "&Next pane", {Qt::Key_F6}, [&] { workspace.focusNextPane(true); });
  window.addCommand(view, "Previous pane", {QKeySequence("Shift+F6")},
                    [&] { workspace.focusNextPane(false); });
  window.addBottomTab(new WhyView(window.document()), "Why", QKeySequence("Ctrl+1"));
}

void installFlowGraph(MainWindow& window) {
  auto* graph = new FlowGraphView(window.document());
  graph->setToolTip("Drag to pan. Ctrl and the wheel, or + and -, zoom; F fits the whole graph.");
  window.addBottomTab(graph, "Flow graph", QKeySequence("Ctrl+3"));
}

}  // namespace aglens
