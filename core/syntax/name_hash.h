#pragma once

#include <functional>
#include <string_view>

namespace aglens::syntax {

/// Gives `body_7` and `body_8` neighbouring buckets in a table that chains them. Generated names
/// come in that order, so a table that has outgrown the cache is still read in sequence.
struct NameHash {
  size_t operator()(std::string_view name) const {
    size_t number = 0;
    for (size_t place = 1; !name.empty() && name.back() >= '0' && name.back() <= '9'; place *= 10) {
      number += place * static_cast<size_t>(name.back() - '0');
      name.remove_suffix(1);
    }
    return std::hash<std::string_view>()(name) + number;
  }
};

}  // namespace aglens::syntax
