#include "app/window/features.h"

#include <array>

namespace aglens {
namespace {

// The order is that of the menus' entries, the toolbar's buttons and the tabs.
// clang-format off
constexpr std::array kWindowFeatures = {
    installFileCommands,
    installRecovery,
    installEditCommands,
    installOptions,
    installOps,
    installStepCommands,
    installViewCommands,
    installAppearance,
    installComparisons,
    installFindings,
    installCalleeJumps,
    installFolder,

    installFlowGraph,
    installRun,

    installExport,

    installLessons,
    installWelcome,
    installReference,
    installHelp,
    installQuit,
};
// clang-format on

}  // namespace

void installFeatures(MainWindow& window) {
  for (const auto install : kWindowFeatures) install(window);
}

}  // namespace aglens
