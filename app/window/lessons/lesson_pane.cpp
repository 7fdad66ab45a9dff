#include "app/window/lessons/lesson_pane.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>

#include "app/window/lessons/lesson_fit.h"
#include "app/window/lessons/lesson_shelf.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// Layouts settle over several rounds of the event loop.
constexpr int kLessonLayoutMilliseconds = 30;

}  // namespace

LessonPane::LessonPane(Document& document, LessonGuide& guide, RunPane& runPane,
                       Workspace& workspace)
    : document_(document),
      guide_(guide),
      runPane_(runPane),
      workspace_(workspace),
      frame_(workspace.addPane(PaneId::Lesson, this)),
      scroller_(new PageScroller),
      back_(new QPushButton("‹ Back")),
      count_(new QLabel),
      next_(new QPushButton("Next ›")) {
  workspace.setAvailable(PaneId::Lesson, false);
  new LessonFit(document, workspace);
  scroller_->setAccessibleName("Lesson");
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
  document.follow(this, Change::Result, [this] {
    if (page_ != nullptr) page_->refresh();
    scroller_->fitSoon();
  });
}

void LessonPane::showPage() {
  delete std::exchange(page_, nullptr);
  const lessons::Lesson* lesson = guide_.lesson();
  workspace_.setAvailable(PaneId::Lesson, lesson != nullptr);
  if (lesson == nullptr) return;
  // The pages speak of the panes that this layout has.
  if (guide_.pageNumber() == 0) workspace_.chooseLayout(Layout::Convert);
  frame_->setSubtitle(toQt(lesson->title));
  page_ = new LessonPage(document_, guide_);
  scroller_->setWidget(page_);
  scroller_->fitSoon();
  connect(page_, &LessonPage::uncovered, this, &LessonPane::scrollTo);
  connect(page_, &LessonPage::callOffered, this, [this](const QString& call) {
    runPane_.setCalls({call});
    runPane_.reveal();
  });

  const bool goesOn = guide_.isOnLastPage() && lessonAfter(*lesson) != nullptr;
  back_->setEnabled(guide_.pageNumber() > 0);
  count_->setText(QString("%1 of %2").arg(guide_.pageNumber() + 1).arg(lesson->pages.size()));
  next_->setText(goesOn ? "Next lesson ›" : "Next ›");
  next_->setEnabled(goesOn || !guide_.isOnLastPage());
  if (!isVisible()) workspace_.reveal(this);
}

void LessonPane::scrollTo(QWidget* part) {
  scroller_->fitSoon();
  QTimer::singleShot(kLessonLayoutMilliseconds, part, [this, part] {
    scroller_->verticalScrollBar()->setValue(part->y() - theme().scaled(10));
  });
}

}  // namespace aglens::window
