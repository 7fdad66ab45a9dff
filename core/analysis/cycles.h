#pragma once

#include "analysis/flow_graphs.h"

namespace aglens::analysis {

/// Finds the points of each outermost loop that lead back to its head, and so to each other.
class Cycles {
 public:
  explicit Cycles(const FlowGraphs& flow) : flow_(flow), marks_(flow.points().size()) {}

  /// Empty unless the point is the head of a loop, and in no cycle that was found before. The
  /// result lasts until the next call.
  std::span<const PointId> takeAt(PointId head);

 private:
  struct Mark {
    /// The head that it was last seen to lead to.
    PointId leadsTo = FlowGraphs::kNone;
    bool isTaken = false;
  };

  const FlowGraphs& flow_;
  std::vector<Mark> marks_;
  std::vector<PointId> found_;
};

}  // namespace aglens::analysis
