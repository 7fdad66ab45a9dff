#include "app/window/lesson_pane.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

#include "app/window/lesson_guide.h"
#include "app/window/lesson_page.h"
#include "app/window/lesson_shelf.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "views/document.h"
#include "views/source_editor.h"
#include "views/theme.h"

namespace aglens {
namespace {

/// In a narrower window, the syntax tree gives its room to the lesson.
constexpr int kWidthForLessonAndTree = 1800;
constexpr int kExampleWidth = 340;
/// Layouts settle over several turns of the event loop.
constexpr int kLessonLayoutMilliseconds = 30;

}  // namespace

LessonPane::LessonPane(MainWindow& window, LessonGuide& guide)
    : window_(window),
      guide_(guide),
      scroller_(new QScrollArea),
      back_(new QPushButton("‹ Back")),
      count_(new QLabel),
      next_(new QPushButton("Next ›")) {
  scroller_->setAccessibleName("Lesson");
  scroller_->setFrameShape(QFrame::NoFrame);
  scroller_->setWidgetResizable(true);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFocusProxy(scroller_);
  back_->setToolTip("Previous page (Ctrl+PgUp)");
  count_->setObjectName("muted");
  next_->setObjectName("primary");
  next_->setToolTip("Next page (Ctrl+PgDown)");

  auto* bar = new QFrame;
  bar->setObjectName("bar");
  auto* row = new QHBoxLayout(bar);
  row->addWidget(back_);
  row->addWidget(count_, 1, Qt::AlignCenter);
  row->addWidget(next_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(scroller_);
  column->addWidget(bar);

  connect(back_, &QPushButton::clicked, &guide, &LessonGuide::back);
  connect(next_, &QPushButton::clicked, &guide, &LessonGuide::next);
  connect(&guide, &LessonGuide::turned, this, &LessonPane::showPage);
  window.follow(Document::Result, [this] {
    if (page_ != nullptr) page_->refresh();
  });
}

void LessonPane::showPage() {
  delete std::exchange(page_, nullptr);
  const lessons::Lesson* lesson = guide_.lesson();
  if (lesson == nullptr) return;
  page_ = new LessonPage(window_, guide_);
  scroller_->setWidget(page_);
  connect(page_, &LessonPage::uncovered, this, &LessonPane::scrollTo);

  const bool goesOn = guide_.isOnLastPage() && lessonAfter(*lesson) != nullptr;
  back_->setEnabled(guide_.pageNumber() > 0);
  count_->setText(QString("%1 of %2").arg(guide_.pageNumber() + 1).arg(lesson->pages.size()));
  next_->setText(goesOn ? "Next lesson ›" : "Next ›");
  next_->setEnabled(goesOn || !guide_.isOnLastPage());
}

void LessonPane::scrollTo(QWidget* part) {
  QTimer::singleShot(kLessonLayoutMilliseconds, part, [this, part] {
    scroller_->verticalScrollBar()->setValue(part->y() - theme().scaled(10));
  });
}

void LessonPane::showEvent(QShowEvent* /*event*/) {
  Workspace& workspace = window_.workspace();
  hidTree_ = workspace.isTreeShown() && window_.width() < theme().scaled(kWidthForLessonAndTree);
  if (hidTree_) workspace.setTreeShown(false);
  workspace.source().setMinimumWidth(std::min(theme().scaled(kExampleWidth), window_.width() / 4));
}

void LessonPane::hideEvent(QHideEvent* /*event*/) {
  if (std::exchange(hidTree_, false)) window_.workspace().setTreeShown(true);
  window_.workspace().source().setMinimumWidth(0);
}

}  // namespace aglens
