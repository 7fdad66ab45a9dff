#include "app/window/lessons/lesson_shelf.h"

#include "views/widgets/qt_text.h"

namespace aglens::window {

// Lessons go by their titles, which stay the same when files are numbered anew.
bool isFinished(const Settings& settings, const lessons::Lesson& lesson) {
  return settings.finishedLessons.get().contains(toQt(lesson.title));
}

void markFinished(Settings& settings, const lessons::Lesson& lesson) {
  settings.finishedLessons.update([&](QStringList& titles) {
    if (!titles.contains(toQt(lesson.title))) titles << toQt(lesson.title);
  });
}

}  // namespace aglens::window
