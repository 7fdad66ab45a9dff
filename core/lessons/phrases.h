#pragma once

#include "lessons/lesson.h"

/// The grammar within one line or paragraph of a lesson. Each reader throws InputError, without
/// a location.
namespace aglens::lessons {

/// What follows `ask:`.
Question readQuestion(std::string_view text, int version);
/// The prose of version 1: code, strong text and links to locations.
Prose readParagraph(std::string_view text, int line);

}  // namespace aglens::lessons
