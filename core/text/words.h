#pragma once

#include <string_view>

namespace aglens {

/// Whether `text` holds `word` as a whole identifier.
bool mentionsWord(std::string_view text, std::string_view word);

}  // namespace aglens
