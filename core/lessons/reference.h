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
};

struct ReferenceSection {
  std::string title;
  std::vector<ReferenceEntry> entries;
};

/// The passes, the operators and the generated names, from the tables that the engine uses.
/// It keeps the entries that mention `filter`, in any case, and the sections that have any.
std::vector<ReferenceSection> reference(std::string_view filter = {});

}  // namespace aglens::lessons
