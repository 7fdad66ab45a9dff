#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace aglens::support {

/// What is left of `list` without the items that it shares with `other` at either end.
template <typename Item>
std::span<const Item> changedPart(const std::vector<Item>& list, const std::vector<Item>& other) {
  const auto head = std::ranges::mismatch(list, other).in1 - list.begin();
  const auto last =
      std::mismatch(list.rbegin(), list.rend() - head, other.rbegin(), other.rend() - head).first;
  return {list.begin() + head, last.base()};
}

}  // namespace aglens::support
