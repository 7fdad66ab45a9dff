#pragma once

#include <vector>

#include "text/source_file.h"
#include "text/vocabulary.h"
#include "trace/highlight.h"

namespace aglens::pages {

/// How each byte of a part of a file is shown.
struct SourcePaint {
  uint32_t start = 0;
  std::vector<trace::Ink> inks;
  /// It is empty where the code leads nowhere.
  std::vector<int> origins;
};

/// One line of the user's, as resources/page/code.js takes it. The paint must cover it.
Json sourceLineAsJson(const SourceFile& source, int number, const SourcePaint& paint);

}  // namespace aglens::pages
