#include "app/window/shell/appearance.h"

#include <cmath>

#include <QApplication>
#include <QWheelEvent>

#include "views/theme/theme.h"

namespace aglens::window {
namespace {

constexpr double kZoomFactor = 1.1;
constexpr int kLeastZoom = -4;
constexpr int kMostZoom = 12;
constexpr int kWheelNotch = 120;

}  // namespace

Appearance::Appearance(Settings& settings, Workspace& workspace, Commands& commands,
                       Messages& messages)
    : settings_(settings), workspace_(workspace) {
  QWidget* frame = workspace.window();
  frame->installEventFilter(this);
  connect(&desktop_, &DesktopScheme::changed, this, &Appearance::apply);
  connect(&desktop_, &DesktopScheme::fontChanged, this, [this] { followFont(desktop_.font()); });
  connect(&settings.theme, &StoredValue::changed, this, &Appearance::apply);
  connect(&settings.zoom, &StoredValue::changed, this, &Appearance::apply);
  apply();

  commands.bind("view.zoom-in", [this] { settings_.zoom.set(zoom() + 1); });
  commands.bind("view.zoom-out", [this] { settings_.zoom.set(zoom() - 1); });
  commands.bind("view.reset-zoom", [this] { settings_.zoom.reset(); });
  const auto bindTheme = [&](CommandId id, const QString& name) {
    commands.bind(id, {.run = [this, name] { settings_.theme.set(name); },
                       .isOn = [this, name] { return settings_.theme.get() == name; }});
  };
  bindTheme("view.theme.desktop", "desktop");
  bindTheme("view.theme.light", "light");
  bindTheme("view.theme.dark", "dark");
  commands.bind("view.presentation",
                {.run = [this] { present(!presenting_); }, .isOn = [this] { return presenting_; }});
  commands.bind(
      "view.full-screen",
      {.run = [frame] { frame->setWindowState(frame->windowState() ^ Qt::WindowFullScreen); },
       .isOn = [frame] { return frame->isFullScreen(); }});
  commands.bind("view.reset-settings", [this, &messages] {
    settings_.resetPreferences();
    present(false);
    workspace_.restoreLayout();
    messages.showStatus(
        "The layout and settings were reset. Lesson progress, saved calls, the interpreter and "
        "recent files were kept.");
  });
}

int Appearance::zoom() const {
  return std::clamp(settings_.zoom.get(), kLeastZoom, kMostZoom);
}

void Appearance::present(bool on) {
  presenting_ = on;
  workspace_.setPresenting(on);
  apply();
}

void Appearance::apply() {
  const QString scheme = settings_.theme.get();
  theme().setLook({scheme == "dark" || (scheme != "light" && desktop_.isDark()),
                   std::pow(kZoomFactor, zoom()) * (presenting_ ? kPresentedCodeScale : 1),
                   presenting_ ? kPresentedTextScale : 1});
}

void Appearance::followFont(const QFont& font) {
  // Later, since Qt is still telling the widgets of the change.
  QMetaObject::invokeMethod(
      this, [font] { theme().followDesktopFont(font); }, Qt::QueuedConnection);
}

bool Appearance::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::ThemeChange) {
    followFont(desktop_.font());
  } else if (event->type() == QEvent::ApplicationFontChange &&
             QApplication::font() != theme().textFont()) {
    followFont(QApplication::font());
  }
  if (event->type() != QEvent::Wheel) return false;
  const auto* wheel = static_cast<QWheelEvent*>(event);
  if (!wheel->modifiers().testFlag(Qt::ControlModifier)) return false;
  turned_ += wheel->angleDelta().y();
  settings_.zoom.set(zoom() + turned_ / kWheelNotch);
  turned_ %= kWheelNotch;
  return true;
}

}  // namespace aglens::window
