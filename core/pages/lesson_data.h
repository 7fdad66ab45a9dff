#pragma once

#include "lessons/lesson.h"
#include "text/vocabulary.h"

namespace aglens::pages {

/// A lesson with all its links, edits and questions worked out, since a page cannot convert.
/// resources/page/lesson_view.js describes the data. Throws InputError.
Json lessonData(const lessons::Lesson& lesson);

}  // namespace aglens::pages
