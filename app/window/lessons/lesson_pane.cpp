#include "app/window/lessons/lesson_pane.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>

#include "app/window/lessons/lesson_fit.h"
#include "app/window/lessons/lesson_shelf.h"
#include "app/window/shell/dock_area.h"
#include "views/stages/reason_views.h"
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
  back_->setToolTip("Previous page (PgUp)");
  count_->setObjectName("muted");
  next_->setObjectName("primary");
  next_->setToolTip("Next page (PgDown)");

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
  connect(&guide, &LessonGuide::pageOpened, this, &LessonPane::clearRun);
  connect(&guide, &LessonGuide::mistakesChanged, scroller_, &PageScroller::fitSoon);
  document.follow(this, Change::Result, [this] {
    if (page_ != nullptr) page_->refresh();
    scroller_->fitSoon();
  });
}

void LessonPane::showPage() {
  delete std::exchange(page_, nullptr);
  const lessons::Lesson* lesson = guide_.lesson();
  workspace_.setAvailable(PaneId::Lesson, lesson != nullptr);
  if (lesson == nullptr) return QApplication::instance()->removeEventFilter(this);
  QApplication::instance()->installEventFilter(this);
  // The pages speak of the panes that this layout has.
  if (guide_.pageNumber() == 0 && guide_.page().show.part == lessons::Anchor::Part::Conversion)
    workspace_.chooseLayout(Layout::Convert);
  frame_->setSubtitle(toQt(lesson->title));
  page_ = new LessonPage(document_, guide_);
  scroller_->setWidget(page_);
  scroller_->fitSoon();
  connect(page_, &LessonPage::uncovered, this, &LessonPane::scrollTo);
  connect(page_, &LessonPage::callsOffered, this, [this](const QStringList& calls) {
    offeredCalls_ = calls;
    runPane_.setCalls(calls);
    runPane_.reveal();
  });

  const bool goesOn = guide_.isOnLastPage() && lessons::lessonAfter(*lesson) != nullptr;
  back_->setEnabled(guide_.pageNumber() > 0);
  count_->setText(QString("%1 of %2").arg(guide_.pageNumber() + 1).arg(lesson->pages.size()));
  next_->setText(goesOn ? "Next lesson ›" : "Next ›");
  next_->setEnabled(goesOn || !guide_.isOnLastPage());
  if (!isVisible()) workspace_.reveal(this);
}

void LessonPane::clearRun() {
  runPane_.clearResult();
  // Calls that the learner has written stay.
  if (runPane_.calls() == std::exchange(offeredCalls_, {})) runPane_.setCalls({});
  if (runPane_.isVisible()) workspace_.bringIntoSight(&workspace_.why());
}

bool LessonPane::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::KeyPress || !isVisible()) return false;
  const auto* key = static_cast<QKeyEvent*>(event);  // NOLINT(*-static-cast-downcast)
  if ((key->key() != Qt::Key_PageDown && key->key() != Qt::Key_PageUp) ||
      (key->modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier) {
    return false;
  }
  // Dialogs, menus and lists of completions keep their keys.
  const auto* target = qobject_cast<QWidget*>(watched);
  if (target == nullptr || QApplication::activePopupWidget() != nullptr) return false;
  const bool isInPane = workspace_.isAncestorOf(target) ||
                        (qobject_cast<const PaneDock*>(target->window()) != nullptr &&
                         workspace_.isAncestorOf(target->window()->parentWidget()));
  if (!isInPane && target != workspace_.window()) return false;
  // Later, since the key's own widget may be on the page.
  QMetaObject::invokeMethod(
      this, [this, direction = key->key() == Qt::Key_PageDown ? 1 : -1] { pageBy(direction); },
      Qt::QueuedConnection);
  return true;
}

/// A page that is higher than the pane is first scrolled to its end.
void LessonPane::pageBy(int direction) {
  QScrollBar& bar = *scroller_->verticalScrollBar();
  const int before = bar.value();
  bar.setValue(before + (direction * bar.pageStep()));
  if (std::abs(bar.value() - before) > fontMetrics().height()) return;
  if (direction > 0) return guide_.next();
  guide_.back();
}

void LessonPane::scrollTo(QWidget* part) {
  scroller_->fitSoon();
  QTimer::singleShot(kLessonLayoutMilliseconds, part, [this, part] {
    scroller_->verticalScrollBar()->setValue(part->y() - theme().scaled(10));
  });
}

}  // namespace aglens::window
