#include <QFileDialog>
#include <QMenu>

#include "app/window/features.h"
#include "app/window/files.h"
#include "app/window/lesson_guide.h"
#include "app/window/lesson_pane.h"
#include "app/window/lesson_shelf.h"
#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "views/pane.h"
#include "views/qt_text.h"

namespace aglens {
namespace {

void addLessonList(MainWindow& window, QMenu* menu, LessonGuide* guide) {
  for (const lessons::Lesson& lesson : builtInLessons()) {
    QAction* action = window.addSwitch(
        menu, literalLabel(toQt(lesson.title)), {},
        [&] { return isFinished(window.settings(), lesson); },
        [guide, &lesson](bool /*on*/) { guide->start(lesson); });
    action->setStatusTip(toQt(lesson.summary));
  }
}

void chooseLessonFile(MainWindow& window) {
  const QString path = QFileDialog::getOpenFileName(&window, "Open a lesson",
                                                    window.files().folder(), "Lessons (*.lesson)");
  if (!path.isEmpty()) window.files().open(path);
}

}  // namespace

void installLessons(MainWindow& window) {
  auto* guide = new LessonGuide(window);
  auto* view = new LessonPane(window, *guide);
  Pane* pane = window.workspace().addSidePane(view, "Lesson");
  window.files().addOpener([guide](const QString& path) {
    if (!path.endsWith(".lesson")) return false;
    guide->startFromFile(path);
    return true;
  });

  QMenu* menu = window.menu("&Lessons");
  addLessonList(window, menu, guide);
  menu->addSeparator();
  const QList<QAction*> needLesson = {
      window.addCommand(menu, "&Next page", {QKeySequence("Ctrl+PgDown")}, [=] { guide->next(); }),
      window.addCommand(menu, "&Previous page", {QKeySequence("Ctrl+PgUp")},
                        [=] { guide->back(); }),
      window.addCommand(menu, "&Restore the example", {}, [=] { guide->restore(); }),
      window.addCommand(menu, "&Show the lesson", {},
                        [&window, view] { window.workspace().reveal(view); })};
  menu->addSeparator();
  window.addCommand(menu, "&Open a lesson file…", {}, [&] { chooseLessonFile(window); });

  const auto followGuide = [&window, guide, view, pane, needLesson] {
    const lessons::Lesson* lesson = guide->lesson();
    for (QAction* action : needLesson) action->setEnabled(lesson != nullptr);
    if (lesson == nullptr) {
      pane->hide();
      return;
    }
    pane->setSubtitle(toQt(lesson->title));
    if (!view->isVisible()) window.workspace().reveal(view);
  };
  QObject::connect(guide, &LessonGuide::turned, view, followGuide);
  followGuide();
}

}  // namespace aglens
