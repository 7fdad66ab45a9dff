#pragma once

#include <string>
#include <string_view>

#include "text/vocabulary.h"

namespace aglens::pages {

/// The files of resources/page that make one kind of page, each joined by the build.
struct PageKind {
  std::string_view body;
  std::string_view style;
  std::string_view script;
};

/// One file that needs no other. The title and the data stay text, whatever they hold.
std::string assemblePage(const PageKind& kind, std::string_view title, const Json& data);

}  // namespace aglens::pages
