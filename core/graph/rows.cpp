#include "graph/rows.h"

#include <algorithm>

namespace aglens::graph {
namespace {

class RowFiller {
 public:
  RowFiller(const std::vector<double>& widths, double room)
      : widths_(widths), room_(room), rows_(widths.size()), isPlaced_(widths.size()) {}

  void place(size_t box, const std::vector<size_t>& earlier) {
    size_t row = 0;
    for (const size_t other : earlier) {
      if (isPlaced_[other]) row = std::max(row, rows_[other] + 1);
    }
    const size_t above = std::max(row, size_t{1}) - 1;
    for (const size_t other : earlier) {
      if (!isPlaced_[other]) row = std::max(row, put(other, above) + 1);
    }
    put(box, row);
  }

  [[nodiscard]] const std::vector<size_t>& rows() const { return rows_; }

 private:
  size_t put(size_t box, size_t row) {
    while (row < filled_.size() && filled_[row] > 0 && filled_[row] + widths_[box] > room_) ++row;
    filled_.resize(std::max(filled_.size(), row + 1));
    filled_[row] += widths_[box];
    isPlaced_[box] = true;
    return rows_[box] = row;
  }

  const std::vector<double>& widths_;
  double room_;
  std::vector<size_t> rows_;
  std::vector<bool> isPlaced_;
  std::vector<double> filled_;
};

}  // namespace

std::vector<size_t> assignRows(const std::vector<double>& widths,
                               const std::vector<std::pair<size_t, size_t>>& edges, double room) {
  std::vector<std::vector<size_t>> earlier(widths.size());
  std::vector<bool> hasLater(widths.size());
  for (const auto& [from, to] : edges) {
    earlier[std::max(from, to)].push_back(std::min(from, to));
    hasLater[std::min(from, to)] = true;
  }
  RowFiller filler(widths, room);
  for (size_t box = 0; box < widths.size(); ++box) {
    if (!earlier[box].empty() || !hasLater[box]) filler.place(box, earlier[box]);
  }
  return filler.rows();
}

}  // namespace aglens::graph
