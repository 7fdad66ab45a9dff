#pragma once

#include "lessons/lesson.h"

/// The grammar within one line or paragraph of a lesson. Each reader throws InputError, without
/// an anchor.
namespace aglens::lessons {

/// Commas count as spaces.
std::vector<std::string_view> wordsOf(std::string_view text);

Anchor readAnchor(std::string_view text);
/// As a lesson would write it.
std::string spell(const Anchor& anchor);
Question readQuestion(std::string_view text);
Paragraph readParagraph(std::string_view text);

}  // namespace aglens::lessons
