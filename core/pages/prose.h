#pragma once

#include "text/vocabulary.h"
#include "trace/rich_text.h"

namespace aglens::pages {

/// Text alone, or an object with `text` and how it is set. It has no link.
Json runAsJson(const RichText::Run& run);
/// A list of those, which resources/page/base.js shows.
Json proseAsJson(const RichText& text);

}  // namespace aglens::pages
