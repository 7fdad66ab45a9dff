#pragma once

#include <span>

#include "lessons/lesson.h"
#include "pages/conversion_data.h"

namespace aglens::pages {

/// One page with some lessons, their examples to step through, their recordings and the reference.
/// There must be a lesson, and each must pass `lessons::rehearse`. Throws InputError.
std::string coursePage(std::span<const lessons::Lesson> course, const std::string& title,
                       const Progress& progress = {});

constexpr std::string_view kBuiltInCourseTitle = "Learn AutoGraph";

}  // namespace aglens::pages
