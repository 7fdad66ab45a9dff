#pragma once

#include <algorithm>
#include <vector>

namespace aglens::semantic {

/// A class and its ancestors, in the order in which Python looks for a member: each comes before
/// its bases, and those go from left to right. `basesOf` gives the direct bases of one class.
template <typename Class, typename BasesOf>
std::vector<Class> lookupOrder(const Class& type, const BasesOf& basesOf) {
  constexpr size_t kMaxAncestors = 128;
  std::vector<Class> seen;
  std::vector<Class> order;
  const auto visit = [&](const auto& visitNext, const Class& next) {
    if (seen.size() == kMaxAncestors || std::ranges::count(seen, next) != 0) return;
    seen.push_back(next);
    const std::vector<Class> bases = basesOf(next);
    for (auto base = bases.rbegin(); base != bases.rend(); ++base) visitNext(visitNext, *base);
    order.push_back(next);
  };
  visit(visit, type);
  std::ranges::reverse(order);
  return order;
}

}  // namespace aglens::semantic
