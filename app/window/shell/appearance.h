#pragma once

#include "app/window/shell/commands.h"
#include "app/window/shell/desktop_scheme.h"
#include "app/window/shell/workspace.h"

namespace aglens::window {

inline constexpr double kPresentedCodeScale = 1.35;
inline constexpr double kPresentedTextScale = 1.2;

/// Light and dark, the size of text, zoom, the presentation mode, and resetting them all.
class Appearance : public QObject {
 public:
  Appearance(Settings& settings, Workspace& workspace, Commands& commands, Messages& messages);

 private:
  [[nodiscard]] int zoom() const;
  void present(bool on);
  void apply();
  void followFont(const QFont& font);
  bool eventFilter(QObject* watched, QEvent* event) override;

  Settings& settings_;
  Workspace& workspace_;
  DesktopScheme desktop_{nullptr};
  bool presenting_ = false;
  /// What is left over of a notch, as touchpads turn the wheel in small parts.
  int turned_ = 0;
};

}  // namespace aglens::window
