#include "app/window/lesson_shelf.h"

#include <QDir>
#include <QSettings>

#include "lessons/reader.h"
#include "views/qt_text.h"

namespace aglens {
namespace {

constexpr const char* kFinishedLessonsSetting = "lessons/finished";

std::vector<lessons::Lesson> readBuiltInLessons() {
  std::vector<lessons::Lesson> all;
  for (const QFileInfo& entry : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
    QFile file(entry.filePath());
    if (!file.open(QIODevice::ReadOnly)) continue;
    all.push_back(
        lessons::readLesson(entry.filePath().toStdString(), file.readAll().toStdString()));
  }
  return all;
}

}  // namespace

const std::vector<lessons::Lesson>& builtInLessons() {
  static const std::vector<lessons::Lesson> kLessons = readBuiltInLessons();
  return kLessons;
}

const lessons::Lesson* lessonAfter(const lessons::Lesson& lesson) {
  const auto& all = builtInLessons();
  const auto found = std::ranges::find(all, lesson.path, &lessons::Lesson::path);
  return all.end() - found > 1 ? &found[1] : nullptr;
}

// Lessons go by their titles, which stay the same when files are numbered anew.
bool isFinished(const QSettings& settings, const lessons::Lesson& lesson) {
  return settings.value(kFinishedLessonsSetting).toStringList().contains(toQt(lesson.title));
}

void markFinished(QSettings& settings, const lessons::Lesson& lesson) {
  settings.sync();  // Another window may have added to the list.
  if (isFinished(settings, lesson)) return;
  settings.setValue(kFinishedLessonsSetting, settings.value(kFinishedLessonsSetting).toStringList()
                                                 << toQt(lesson.title));
}

}  // namespace aglens
