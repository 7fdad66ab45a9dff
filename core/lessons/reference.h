#pragma once

#include <string>
#include <vector>

#include "trace/rich_text.h"

namespace aglens::lessons {

struct ReferenceEntry {
  /// As it stands in the stage strip or in converted code.
  std::string name;
  RichText meaning;
  std::vector<std::pair<std::string, RichText>> details;
  /// False for a word of the glossary.
  bool isCode = true;
};

struct ReferenceSection {
  std::string title;
  std::vector<ReferenceEntry> entries;
};

/// The glossary; then the passes, the operators and the generated names, from the engine's tables.
/// It keeps the entries that mention `filter`, in any case, and the sections that have any.
std::vector<ReferenceSection> reference(std::string_view filter = {});

}  // namespace aglens::lessons
