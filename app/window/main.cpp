#include <algorithm>
#include <cstdio>
#include <span>

#include <QDir>
#include <QFontDatabase>
#include <QLoggingCategory>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/window/launch.h"
#include "app/window/main_window.h"
#include "app/window/screenshot.h"
#include "app/window/shell/application.h"
#include "text/unicode.h"

namespace aglens::window {
namespace {

constexpr int kBadInputStatus = 2;

/// Arguments are read before there is a QApplication, so that --help needs no display.
Launch readArguments(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  Launch launch = readLaunch(QCoreApplication::arguments());
  for (const std::string_view argument : std::span(argv, argc).subspan(1)) {
    if (text::findInvalidUtf8(argument) == std::string_view::npos) continue;
    const auto decoded =
        std::ranges::find(launch.operands, QString::fromLocal8Bit(argument).toStdString());
    if (decoded != launch.operands.end()) *decoded = argument;
  }
  return launch;
}

void choosePlatform(const Launch& launch) {
  if (qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) return;
  if (!launch.screenshot.isEmpty()) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // That platform warns of every window-manager feature that it lacks.
    QLoggingCategory::setFilterRules("default.warning=false");
  } else if (qEnvironmentVariableIsEmpty("DISPLAY") &&
             qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
    throw InputError({"there is no display; use --screenshot, or aglens-cli"});
  }
}

/// The portable tarball keeps the theme's fonts beside the program, where fontconfig does not look.
void addBundledFonts() {
  const QDir folder(QApplication::applicationDirPath() + "/fonts");
  for (const QFileInfo& font : folder.entryInfoList(QDir::Files))
    QFontDatabase::addApplicationFont(font.filePath());
}

int runWindow(int argc, char** argv) {
  QCoreApplication::setApplicationName("aglens");
  QCoreApplication::setApplicationVersion(AGLENS_VERSION);
  const Launch launch = readArguments(argc, argv);
  choosePlatform(launch);
  int nameOnly = 1;
  Application application(nameOnly, argv);
  QApplication::setDesktopFileName("aglens");
  addBundledFonts();

  if (launch.screenshot.isEmpty()) {
    MainWindow window(QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation));
    applyLaunch(launch, window);
    return window.isVisible() ? QApplication::exec() : 0;
  }
  // A picture neither depends on the user's settings nor changes them.
  const QTemporaryDir state;
  MainWindow window(state.path());
  window.resize(MainWindow::kDefaultSize);
  Screenshot screenshot(window);
  applyLaunch(launch, window);
  screenshot.write(launch.screenshot);
  if (const auto& error = window.document().error()) throw InputError(*error);
  return 0;
}

}  // namespace
}  // namespace aglens::window

int main(int argc, char** argv) {
  try {
    return aglens::window::runWindow(argc, argv);
  } catch (const aglens::InputError& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return aglens::window::kBadInputStatus;
  }
}
