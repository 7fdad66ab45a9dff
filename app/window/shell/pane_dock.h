#pragma once

#include <QDockWidget>

#include "app/window/shell/pane_table.h"
#include "app/window/vocabulary.h"
#include "views/widgets/pane.h"

namespace aglens::window {

class DockTabs;

/// A pane that can be moved, floated and closed. The pane's heading is its title bar, and also
/// holds the tabs of the panes that share its place.
class PaneDock : public QDockWidget {
  Q_OBJECT

 public:
  PaneDock(PaneId id, QWidget* parent);

  /// `hasOwnHeadings` is for a view whose columns have headings. They then stand in for the pane's,
  /// for as long as it is docked and alone.
  void setPane(Pane* pane, bool hasOwnHeadings);
  [[nodiscard]] PaneId id() const { return id_; }
  [[nodiscard]] Pane* pane() const { return pane_; }
  [[nodiscard]] DockTabs& tabs() const { return *tabs_; }
  /// Whether it is open, and not behind another tab.
  [[nodiscard]] bool isInFront() const;
  void bringToFront();
  /// It floats clear of its former heading, so that the panes which it leaves there can be seen.
  void toggleFloating();
  /// `group` is the open panes of its place, itself included.
  void showAmong(const QList<PaneDock*>& group);

 signals:
  void closeAsked();
  void enlargeAsked();

 private:
  void showMenu(QPoint position);
  [[nodiscard]] bool isOnOwnHeading(QPoint position) const;
  bool event(QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

  PaneId id_;
  Pane* pane_ = nullptr;
  DockTabs* tabs_;
  bool hasOwnHeadings_ = false;
};

}  // namespace aglens::window
