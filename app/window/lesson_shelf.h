#pragma once

#include <QString>

#include "lessons/lesson.h"

class QSettings;

namespace aglens {

/// The lessons of resources/lessons, in the order of their file names.
const std::vector<lessons::Lesson>& builtInLessons();
/// The built-in lesson that comes after this one, or null.
const lessons::Lesson* lessonAfter(const lessons::Lesson& lesson);

/// Whether the learner has ever reached the lesson's last page.
bool isFinished(const QSettings& settings, const lessons::Lesson& lesson);
void markFinished(QSettings& settings, const lessons::Lesson& lesson);

}  // namespace aglens
