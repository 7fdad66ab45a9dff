#pragma once

#include <string_view>

namespace aglens {

/// How much of `text` comes before the line end that precedes the next cell's heading.
inline size_t sizeToCellEnd(std::string_view text) {
  return std::min(text.find("\n# %% cell "), text.size());
}

}  // namespace aglens
