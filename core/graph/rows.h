#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace aglens::graph {

/// Gives each box its row, from 0, so that edges lead down in the boxes' order and no row is wider
/// than `room`, unless it has one box. A box without inputs stands just above its first user.
std::vector<size_t> assignRows(const std::vector<double>& widths,
                               const std::vector<std::pair<size_t, size_t>>& edges, double room);

}  // namespace aglens::graph
