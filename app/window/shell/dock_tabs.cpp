#include "app/window/shell/dock_tabs.h"

#include <utility>

#include <QApplication>
#include <QMouseEvent>
#include <QScopedValueRollback>

#include "app/window/shell/pane_dock.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {

DockTabs::DockTabs(PaneDock& owner) : owner_(owner) {
  setAccessibleName("Panes");
  setDrawBase(false);
  setExpanding(false);
  setElideMode(Qt::ElideNone);
  connect(this, &QTabBar::currentChanged, this, [this](int index) {
    if (isFilling_) return;
    const bool hadFocus = hasFocus();
    const PaneDock* chosen = docks_[index];
    turnTo(index);
    if (hadFocus) chosen->tabs().setFocus();
  });
}

void DockTabs::setDocks(const QList<PaneDock*>& docks) {
  const QScopedValueRollback filling(isFilling_, true);
  docks_ = docks;
  while (count() > docks.size()) removeTab(count() - 1);
  for (int index = 0; index < docks.size(); ++index) {
    const QString title = literalLabel(docks[index]->windowTitle());
    if (index == count()) addTab(title);
    if (tabText(index) != title) setTabText(index, title);
  }
  setCurrentIndex(static_cast<int>(docks.indexOf(&owner_)));
  // While it is hidden, Qt does not tell the layout of a new tab.
  updateGeometry();
}

void DockTabs::turnTo(int index) {
  PaneDock* chosen = docks_[index];
  setDocks(QList(docks_));
  chosen->bringToFront();
}

void DockTabs::passOn(QMouseEvent* event) {
  if (pressed_ == nullptr) return;
  QMouseEvent passed(event->type(), pressed_->mapFromGlobal(event->globalPosition()),
                     event->globalPosition(), event->button(), event->buttons(),
                     event->modifiers());
  QApplication::sendEvent(pressed_, &passed);
}

/// The first click can bring another pane's row of tabs under the pointer, and the second then
/// arrives as a plain press. So each row keeps the last press on its own pane's tab.
bool DockTabs::completesDoubleClick(const QMouseEvent& press) {
  const QPoint position = press.globalPosition().toPoint();
  const std::optional<Press> last = std::exchange(lastPress_, Press{press.timestamp(), position});
  const bool isSecond =
      last &&
      press.timestamp() - last->time < static_cast<quint64>(QApplication::doubleClickInterval()) &&
      (position - last->position).manhattanLength() < QApplication::startDragDistance();
  if (isSecond) lastPress_.reset();
  return isSecond || press.type() == QEvent::MouseButtonDblClick;
}

void DockTabs::mousePressEvent(QMouseEvent* event) {
  const int index = tabAt(event->position().toPoint());
  if (index < 0 || event->button() != Qt::LeftButton) return event->ignore();
  if (docks_[index]->tabs().completesDoubleClick(*event)) return docks_[index]->toggleFloating();
  pressed_ = docks_[index];
  turnTo(index);
  pressed_->pane()->setFocus();
  passOn(event);
}

void DockTabs::mouseReleaseEvent(QMouseEvent* event) {
  passOn(event);
  pressed_ = nullptr;
}

}  // namespace aglens::window
