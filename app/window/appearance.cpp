// Light and dark, zoom, and the presentation mode.

#include <cmath>

#include <QMenu>
#include <QSettings>
#include <QWheelEvent>

#include "app/window/desktop_scheme.h"
#include "app/window/features.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "views/theme.h"

namespace aglens {
namespace {

constexpr double kZoomFactor = 1.1;
constexpr int kLeastZoom = -4;
constexpr int kMostZoom = 12;
constexpr double kPresentedCodeScale = 1.35;
constexpr double kPresentedTextScale = 1.2;
constexpr int kWheelNotch = 120;

class Appearance : public QObject {
 public:
  explicit Appearance(MainWindow& window) : QObject(&window), window_(window), desktop_(nullptr) {
    connect(&desktop_, &DesktopScheme::changed, this, &Appearance::apply);
    connect(&window, &MainWindow::settingsReset, this, [this] { present(false); });
    window.installEventFilter(this);
    apply();
  }

  [[nodiscard]] QString scheme() const {
    return window_.settings().value("view/theme", "desktop").toString();
  }
  [[nodiscard]] int zoom() const {
    return std::clamp(window_.settings().value("view/zoom").toInt(), kLeastZoom, kMostZoom);
  }
  [[nodiscard]] bool isPresenting() const { return presenting_; }

  void set(const char* setting, const QVariant& value) {
    window_.settings().setValue(setting, value);
    apply();
  }
  void present(bool on) {
    presenting_ = on;
    window_.workspace().hideLesserPanes(on);
    apply();
  }

 private:
  void apply() {
    theme().setLook({scheme() == "dark" || (scheme() != "light" && desktop_.isDark()),
                     std::pow(kZoomFactor, zoom()) * (presenting_ ? kPresentedCodeScale : 1),
                     presenting_ ? kPresentedTextScale : 1});
  }

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() != QEvent::Wheel) return false;
    const auto* wheel = static_cast<QWheelEvent*>(event);
    if (!wheel->modifiers().testFlag(Qt::ControlModifier)) return false;
    turned_ += wheel->angleDelta().y();
    set("view/zoom", zoom() + turned_ / kWheelNotch);
    turned_ %= kWheelNotch;
    return true;
  }

  MainWindow& window_;
  DesktopScheme desktop_;
  bool presenting_ = false;
  /// What is left over of a notch, as touchpads turn the wheel in small parts.
  int turned_ = 0;
};

}  // namespace

void installAppearance(MainWindow& window) {
  auto* look = new Appearance(window);
  QMenu* view = window.menu("View");
  view->addSeparator();
  window.addCommand(view, "Zoom &in", {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")},
                    [look] { look->set("view/zoom", look->zoom() + 1); });
  window.addCommand(view, "Zoom &out", {QKeySequence("Ctrl+-")},
                    [look] { look->set("view/zoom", look->zoom() - 1); });
  window.addCommand(view, "Usual si&ze", {QKeySequence("Ctrl+0")},
                    [look] { look->set("view/zoom", 0); });
  QMenu* themes = view->addMenu("T&heme");
  for (const QString name : {"Desktop", "Light", "Dark"}) {
    window.addSwitch(
        themes, name, {}, [look, name] { return look->scheme() == name.toLower(); },
        [look, name](bool /*on*/) { look->set("view/theme", name.toLower()); });
  }
  window.addSwitch(
      view, "P&resentation mode", {Qt::Key_F12}, [look] { return look->isPresenting(); },
      [look](bool on) { look->present(on); });
  window.addSwitch(
      view, "&Full screen", {QKeySequence("Shift+F12")}, [&] { return window.isFullScreen(); },
      [&](bool on) {
        window.setWindowState(window.windowState().setFlag(Qt::WindowFullScreen, on));
      });
  window.addCommand(view, "Reset layout and settings", {}, [&] { window.resetSettings(); });
}

}  // namespace aglens
