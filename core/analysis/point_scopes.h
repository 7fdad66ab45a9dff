#pragma once

#include "analysis/activity.h"
#include "analysis/flow_graphs.h"

namespace aglens::analysis {

/// The scope of each point. A solver asks several times, and in a long function each question
/// would wait for memory twice.
class PointScopes {
 public:
  PointScopes(const FlowGraphs& flow, const Activity& activity);

  /// Null for `pass` and the like. Throws Refused for a `:=` that has none.
  [[nodiscard]] const Scope* at(PointId point) const;
  /// The same, but it throws nothing.
  [[nodiscard]] const Scope* find(PointId point) const { return scopes_[point]; }

 private:
  const FlowGraphs& flow_;
  std::vector<const Scope*> scopes_;
};

}  // namespace aglens::analysis
