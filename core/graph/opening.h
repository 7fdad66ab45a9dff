#pragma once

#include "graph/boxes.h"

namespace aglens::graph {

/// Which groups are open. A group inside a closed one keeps its state.
class Opening {
 public:
  Opening() = default;
  /// As a graph is first shown: at most a few dozen boxes, with branches and loops open if they
  /// fit.
  explicit Opening(const Boxes& boxes);

  [[nodiscard]] bool isOpen(size_t box) const { return isOpen_[box]; }
  /// Opening a group also opens what would be all there is to see in it.
  void setOpen(const Boxes& boxes, size_t box, bool open);
  /// The same for a group and all that is inside it.
  void setAllOpen(const Boxes& boxes, size_t box, bool open);
  /// Opens the groups around a box.
  void reveal(const Boxes& boxes, size_t box);

  /// In order, without the whole graph's.
  [[nodiscard]] std::vector<size_t> shown(const Boxes& boxes) const;
  /// For each box, itself or the closed group that hides it.
  [[nodiscard]] std::vector<size_t> standIns(const Boxes& boxes) const;

  bool operator==(const Opening&) const = default;

 private:
  void openIfItFits(const Boxes& boxes, size_t box);

  std::vector<bool> isOpen_;
};

}  // namespace aglens::graph
