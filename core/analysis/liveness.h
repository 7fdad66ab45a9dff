#pragma once

#include "analysis/activity.h"
#include "analysis/flow_graphs.h"
#include "analysis/point_scopes.h"

namespace aglens::analysis {

/// AutoGraph's view of which names may be read before they are next written.
class Liveness {
 public:
  /// Throws Refused where AutoGraph's analysis fails.
  Liveness(const Node* function, const FlowGraphs& flow, const Activity& activity,
           const PointScopes& scopes);

  [[nodiscard]] const NameSet& liveAt(PointId point) const { return liveIn_[point]; }
  /// The first point of a statement, or kNone if AutoGraph knows of none.
  [[nodiscard]] PointId entryOf(const Node* statement) const;
  /// What is live after a point, an `if`, a loop or a `try`.
  [[nodiscard]] NameSet liveAfter(const Node* statement) const;

 private:
  bool update(PointId point);
  void requireEntries(const Node* node) const;

  const FlowGraphs& flow_;
  const PointScopes& scopes_;
  std::vector<NameSet> captured_;
  /// Captured names only grow along the flow, so those that a successor holds need no adding again,
  /// which would cost statements times functions.
  std::vector<bool> holdsCaptured_;
  std::vector<NameSet> liveIn_;
  std::vector<NameSet> liveOut_;
};

}  // namespace aglens::analysis
