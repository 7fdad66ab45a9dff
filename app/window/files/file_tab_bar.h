#pragma once

#include <QTabBar>

#include "app/window/files/files.h"

namespace aglens::window {

/// The row of open files. It only mirrors `Files`.
class FileTabBar : public QTabBar {
  Q_OBJECT

 public:
  explicit FileTabBar(Files& files);

 signals:
  /// With the mouse, which leaves the focus to be given to the file's text.
  void tabPressed();

 private:
  [[nodiscard]] TabId idAt(int index) const { return tabData(index).toInt(); }
  void mirror();
  void insertTabFor(int index, TabId tab);
  void describe(int index, const FileTab& tab);
  void closeSoon(TabId tab);

  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

  Files& files_;
  bool isMirroring_ = false;
  /// Beside the tabs, the mouse moves the pane.
  bool isPressedBeside_ = false;
  /// The tab on which the middle button went down.
  TabId pressed_ = 0;
};

}  // namespace aglens::window
