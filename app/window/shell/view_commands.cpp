#include <QApplication>

#include "app/window/shell/dock_area.h"
#include "app/window/shell/shell_commands.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

void followSetting(Document& document, bool Arrangement::*member, Setting<bool>& setting) {
  const auto load = [&document, &setting, member] {
    document.arrange([&](Arrangement& arrangement) { arrangement.*member = setting.get(); });
  };
  load();
  QObject::connect(&setting, &StoredValue::changed, &document, load);
}

/// A switch of the arrangement that is kept in the settings.
void bindStoredSwitch(Commands& commands, CommandId id, Document& document,
                      bool Arrangement::*member, Setting<bool>& setting) {
  followSetting(document, member, setting);
  const auto isOn = [&document, member] { return document.arrangement().*member; };
  commands.bind(id, {.run = [&setting, isOn] { setting.set(!isOn()); }, .isOn = isOn});
}

/// Scripts run "Wrap long lines" to turn wrapping on, so it must not turn off the default.
void bindWrapping(Commands& commands, Document& document, Setting<bool>& wrapsAll) {
  followSetting(document, &Arrangement::wrapLines, wrapsAll);
  commands.bind("view.wrap-lines",
                {.run = [&] { wrapsAll.set(true); }, .isOn = [&] { return wrapsAll.get(); }});
  commands.bind("view.wrap-changed-lines", {.run = [&] { wrapsAll.set(!wrapsAll.get()); },
                                            .isOn = [&] { return !wrapsAll.get(); }});
}

/// All stages has little room for each stage, so it has a switch of its own, which starts on.
void bindBoilerplateSwitch(Commands& commands, Document& document, Workspace& workspace,
                           Settings& settings) {
  const auto setting = [&]() -> Setting<bool>& {
    return workspace.chosenLayout() == Layout::AllStages ? settings.hideBoilerplateInAllStages
                                                         : settings.hideBoilerplate;
  };
  const auto load = [&document, setting] {
    document.arrange(
        [&](Arrangement& arrangement) { arrangement.hideBoilerplate = setting().get(); });
  };
  load();
  for (const StoredValue* each : {&settings.hideBoilerplate, &settings.hideBoilerplateInAllStages})
    QObject::connect(each, &StoredValue::changed, &document, load);
  QObject::connect(&workspace, &Workspace::layoutChanged, &document, load);
  const auto isOn = [&document] { return document.arrangement().hideBoilerplate; };
  commands.bind("view.hide-boilerplate",
                {.run = [setting, isOn] { setting().set(!isOn()); }, .isOn = isOn});
}

template <class Value>
void bindArrangementSwitch(Commands& commands, CommandId id, Document& document,
                           Value Arrangement::*member, Value on, Value off) {
  const auto isOn = [&document, member, on] { return document.arrangement().*member == on; };
  const auto flip = [=, &document] {
    document.arrange([&](Arrangement& arrangement) { arrangement.*member = isOn() ? off : on; });
  };
  commands.bind(id, {.run = flip, .isOn = isOn});
}

void bindLayoutCommands(Commands& commands, Workspace& workspace) {
  const auto bindLayout = [&](CommandId id, Layout layout) {
    const auto isOn = [&workspace, layout] { return workspace.chosenLayout() == layout; };
    const auto choose = [&workspace, layout, isOn] {
      const bool goesBack = layout == Layout::AllStages && isOn() && workspace.docks().isVisible();
      workspace.chooseLayout(goesBack ? workspace.previousLayout() : layout);
    };
    commands.bind(id, {.run = choose, .isOn = isOn});
  };
  bindLayout("view.convert", Layout::Convert);
  bindLayout("view.all-stages", Layout::AllStages);
  bindLayout("view.tracing", Layout::Tracing);
  commands.bind("view.reset-layout", [&] { workspace.resetThisLayout(); });
  QObject::connect(&workspace, &Workspace::layoutChanged, &commands, &Commands::refresh);
}

std::vector<ListItem> paneItems(Workspace& workspace) {
  const DockArea& docks = workspace.docks();
  std::vector<ListItem> items;
  for (const PaneInfo& pane : kPaneTable) {
    if (!docks.isAvailable(pane.id) || !hasPane(*docks.arranged(), pane.id)) continue;
    const bool isOpen = docks.isOpen(pane.id);
    const auto toggle = [&workspace, id = pane.id, isOpen] {
      isOpen ? workspace.closePane(id) : workspace.reveal(id);
    };
    // A bare title would be what `--command` takes for a stage, as "output" is.
    items.push_back({toQt(pane.key), docks.dock(pane.id).windowTitle() + " pane", toggle, isOpen});
  }
  return items;
}

void bindPaneCommands(Commands& commands, Workspace& workspace) {
  DockArea& docks = workspace.docks();
  const auto bindShow = [&](CommandId id, PaneId pane) {
    commands.bind(id, {[&workspace, pane] { workspace.reveal(pane); },
                       [&docks, pane] { return docks.isAvailable(pane); }});
  };
  bindShow("view.show.why", PaneId::Why);
  bindShow("view.show.findings", PaneId::Findings);
  bindShow("view.show.control-flow-graph", PaneId::FlowGraph);
  bindShow("view.show.run", PaneId::Run);
  bindShow("view.show.history", PaneId::History);
  bindShow("view.show.annotations", PaneId::Annotations);
  bindShow("view.show.variables", PaneId::Variables);
  bindShow("view.show.call-stack", PaneId::CallStack);
  commands.bindList("view.panes", [&] { return paneItems(workspace); });

  const PaneDock& tree = docks.dock(PaneId::Tree);
  const auto toggleTree = [&] {
    tree.isInFront() ? workspace.closePane(PaneId::Tree) : workspace.bringIntoSight(tree.pane());
  };
  commands.bind("view.tree", {.run = toggleTree, .isOn = [&] { return tree.isInFront(); }});
  const auto bindToFocus = [&](CommandId id, const std::function<void(PaneDock&)>& act) {
    commands.bind(id, [&workspace, act] {
      QWidget* focused = QApplication::focusWidget();
      // The palette, or another program, may have the focus.
      if (DockArea::dockOf(focused) == nullptr) focused = workspace.window()->focusWidget();
      if (PaneDock* dock = DockArea::dockOf(focused)) act(*dock);
    });
  };
  bindToFocus("view.enlarge", [&](const PaneDock& dock) { docks.toggleEnlarged(dock.id()); });
  bindToFocus("view.close-pane", [&](const PaneDock& dock) { workspace.closePane(dock.id()); });
  bindToFocus("view.float-pane", [&](PaneDock& dock) {
    dock.toggleFloating();
    workspace.reveal(dock.id());
  });
  commands.bind("view.next-pane", [&] { workspace.focusNextPane(true); });
  commands.bind("view.previous-pane", [&] { workspace.focusNextPane(false); });
}

}  // namespace

void bindViewCommands(Commands& commands, Document& document, Workspace& workspace,
                      Settings& settings) {
  bindLayoutCommands(commands, workspace);
  bindPaneCommands(commands, workspace);
  bindArrangementSwitch(commands, "view.tree-after", document, &Arrangement::treeSide, Side::After,
                        Side::Before);
  bindBoilerplateSwitch(commands, document, workspace, settings);
  bindWrapping(commands, document, settings.wrapLines);
  bindStoredSwitch(commands, "step.group-routine", document, &Arrangement::groupRoutine,
                   settings.groupRoutine);
  commands.bind("view.pin", [&] {
    if (!document.hasFrames()) return;
    document.togglePin(document.trace()->stages()[document.stop().stage].name);
  });
}

}  // namespace aglens::window
