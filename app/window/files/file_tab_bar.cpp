#include "app/window/files/file_tab_bar.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QToolButton>

#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// A longer name is shortened, so that its tab can be seen whole.
constexpr int kMostTabCharacters = 44;

}  // namespace

FileTabBar::FileTabBar(Files& files) : files_(files) {
  setObjectName("files");
  setAccessibleName("Open files");
  setMovable(true);
  setExpanding(false);
  setDrawBase(false);
  setUsesScrollButtons(true);
  setElideMode(Qt::ElideNone);
  connect(this, &QTabBar::currentChanged, this, [this](int index) {
    if (!isMirroring_) files_.show(idAt(index));
  });
  connect(this, &QTabBar::tabMoved, this, [this](int /*from*/, int to) {
    if (!isMirroring_) files_.move(idAt(to), to);
  });
  connect(&files, &Files::stateChanged, this, &FileTabBar::mirror);
  mirror();
}

void FileTabBar::mirror() {
  const QScopedValueRollback guard(isMirroring_, true);
  for (int index = count() - 1; index >= 0; --index) {
    if (files_.indexOf(idAt(index)) < 0) removeTab(index);
  }
  for (int index = 0; index < std::ssize(files_.tabs()); ++index) {
    const FileTab& tab = files_.tabs()[index];
    int now = index;
    while (now < count() && idAt(now) != tab.id) ++now;
    if (now == count()) {
      insertTabFor(index, tab.id);
    } else if (now != index) {
      moveTab(now, index);
    }
    describe(index, tab);
  }
  setCurrentIndex(files_.indexOf(files_.currentTab()));
}

void FileTabBar::insertTabFor(int index, TabId tab) {
  insertTab(index, {});
  setTabData(index, tab);
  auto* button = new QToolButton;
  button->setObjectName("close");
  button->setText("✕");
  button->setToolTip("Close this tab (Ctrl+W)");
  const auto fit = [this, button] {
    button->setFixedSize(QSize(1, 1) * QFontMetrics(theme().textFont()).height());
    // It lays the tabs out again. Otherwise a larger button would take its room from the name.
    setElideMode(elideMode());
  };
  fit();
  connect(&theme(), &Theme::changed, button, fit);
  button->setFocusPolicy(Qt::NoFocus);
  connect(button, &QToolButton::clicked, this, [this, tab] { closeSoon(tab); });
  setTabButton(index, RightSide, button);
}

void FileTabBar::describe(int index, const FileTab& tab) {
  const OpenFile& file = *tab.file;
  const QString name = files_.nameOf(tab.id);
  const bool isPreview = tab.tenure == Tenure::Preview;
  const QString remarks = file.remarkOnDisk() + (isPreview ? " (preview)" : "");
  const QString brief = fontMetrics().elidedText(
      visibleLine(name), Qt::ElideMiddle, kMostTabCharacters * fontMetrics().averageCharWidth());
  const QString label = literalLabel((file.isModified() ? "● " : "") + brief + remarks);
  if (label != tabText(index)) setTabText(index, label);
  setAccessibleTabName(index,
                       visibleLine(name + remarks + (file.isModified() ? ", not saved" : "")));
  tabButton(index, RightSide)->setAccessibleName(visibleLine("Close " + name));
  QString tip = file.path().isEmpty() ? "This text is in no file." : visibleLine(file.path());
  if (file.hasEdits()) tip += "\nIt has unsaved edits.";
  if (isPreview) tip += "\nThe next preview takes its place. Double-click to keep it.";
  setTabToolTip(index, literalTooltip(tip));
}

// Closing can ask a question and deletes the button, which must not happen inside its click.
void FileTabBar::closeSoon(TabId tab) {
  const auto close = [this, tab] {
    // The second half of a double click must not close the tab under the first one's question.
    if (QApplication::activeModalWidget() == nullptr) files_.close(tab);
  };
  QMetaObject::invokeMethod(this, close, Qt::QueuedConnection);
}

void FileTabBar::mousePressEvent(QMouseEvent* event) {
  const int index = tabAt(event->position().toPoint());
  isPressedBeside_ = index < 0;
  if (isPressedBeside_) return event->ignore();
  pressed_ = event->button() == Qt::MiddleButton ? idAt(index) : 0;
  QTabBar::mousePressEvent(event);
  if (event->button() == Qt::LeftButton) emit tabPressed();
  if (pressed_ != 0) event->accept();
}

void FileTabBar::mouseDoubleClickEvent(QMouseEvent* event) {
  const int index = tabAt(event->position().toPoint());
  if (index >= 0 && event->button() == Qt::LeftButton) files_.setTenure(idAt(index), Tenure::Kept);
  mousePressEvent(event);
}

void FileTabBar::mouseMoveEvent(QMouseEvent* event) {
  if (isPressedBeside_) return event->ignore();
  QTabBar::mouseMoveEvent(event);
}

void FileTabBar::mouseReleaseEvent(QMouseEvent* event) {
  if (std::exchange(isPressedBeside_, false)) return event->ignore();
  const TabId pressed = std::exchange(pressed_, 0);
  if (pressed != 0 && pressed == idAt(tabAt(event->position().toPoint()))) closeSoon(pressed);
  QTabBar::mouseReleaseEvent(event);
}

}  // namespace aglens::window
