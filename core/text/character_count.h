#pragma once

#include <algorithm>
#include <functional>

#include "text/unicode.h"

namespace aglens::text {

/// The number of characters in UTF-8 text. A tab or a wide character is one, as it is to Python.
inline int countCharacters(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, std::not_fn(continuesCharacter)));
}

}  // namespace aglens::text
