#include "app/window/replay/call_stack_pane.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "replay/narration.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {

CallStackPane::CallStackPane(ReplayCursor& cursor, OpenRecording& recording)
    : cursor_(cursor), recording_(recording) {
  setObjectName("values");
  setColumnCount(2);
  setHeaderHidden(true);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setFrameShape(QFrame::NoFrame);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  connect(this, &QTreeWidget::itemClicked, this, &CallStackPane::choose);
  connect(this, &QTreeWidget::itemActivated, this, &CallStackPane::choose);
  connect(&cursor, &ReplayCursor::moved, this, &CallStackPane::refresh);
  connect(&theme(), &Theme::changed, this, &CallStackPane::refresh);
}

void CallStackPane::refresh() {
  if (isChoosing_) return;
  clear();
  entries_.clear();
  if (!isVisible() || cursor_.replay() == nullptr) return;
  entries_ = cursor_.replay()->stackAt(cursor_.position());
  for (const replay::StackEntry& entry : entries_) {
    const program::RecordedRun& recorded = *recording_.recorded();
    const bool isCall = entry.scope != nullptr && entry.scope->kind == replay::Scope::Kind::Call;
    QString title = toQt(replay::titleOf(entry));
    if (entry.scope == nullptr) title = toQt(recorded.functionAround(entry.site)) + ", " + title;
    auto* item = new QTreeWidgetItem(
        this,
        {visibleLine(title), entry.site ? visibleLine(toQt(recorded.nameOfSite(entry.site))) : ""});
    item->setToolTip(0, literalTooltip(title));
    item->setFont(0, isCall ? theme().inlineCodeFont() : theme().textFont());
    item->setForeground(0, theme().color(isCall ? Color::Text : Color::Muted));
    item->setForeground(1, theme().color(Color::Muted));
    if (isCall && entry.position == cursor_.viewed() && currentItem() == nullptr)
      setCurrentItem(item);
  }
}

void CallStackPane::choose(QTreeWidgetItem* item) {
  const replay::Replay* before = cursor_.replay();
  {
    // The item is still in use by the event that chose it.
    const QScopedValueRollback choosing(isChoosing_, true);
    cursor_.lookAt(entries_.at(indexOfTopLevelItem(item)));
  }
  if (cursor_.replay() != before)
    QMetaObject::invokeMethod(this, &CallStackPane::refresh, Qt::QueuedConnection);
}

void CallStackPane::showEvent(QShowEvent* event) {
  QTreeWidget::showEvent(event);
  refresh();
}

}  // namespace aglens::window
