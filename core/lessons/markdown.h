#pragma once

#include "lessons/attachments.h"
#include "lessons/mistakes.h"

namespace aglens::lessons {

/// The prose of version 2: CommonMark with tables and strikethrough, and without raw HTML. It
/// starts on `firstLine` of the lesson's file. A link or an image that is a mistake leaves only its
/// words.
Prose readMarkdown(std::string_view markdown, int firstLine, const AttachmentReader& attachments,
                   Mistakes& mistakes);

}  // namespace aglens::lessons
