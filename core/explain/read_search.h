#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/flow_facts.h"

namespace aglens::explain {

/// Finds the reads that make a variable live. It leaps over code that does not read the variable,
/// since a walk for each variable of each statement would take quadratic time.
class ReadSearch {
 public:
  explicit ReadSearch(const analysis::FlowFacts& facts);

  /// The first `most` such reads from `starts` on, in order.
  [[nodiscard]] std::vector<analysis::PointId> readersOf(
      analysis::NameId name, const std::vector<analysis::PointId>& starts, size_t most) const;
  /// The user's functions and lambdas that read `name` from outside, or declare it `nonlocal`.
  [[nodiscard]] std::span<const Node* const> closuresOver(analysis::NameId name) const;

 private:
  /// Every path from the point stays between it and `next`, until it comes to that.
  struct Leap {
    analysis::PointId next = analysis::FlowGraphs::kNone;
    /// Further along the chain of `next`, in the pattern of a skew-binary list.
    analysis::PointId far = analysis::FlowGraphs::kNone;
    uint32_t remaining = 0;
  };

  void addLeaps(const std::vector<analysis::PointId>& points);
  /// The last point of the chain from `point` that does not lie beyond the next use of `name`.
  [[nodiscard]] analysis::PointId leapFrom(analysis::PointId point, analysis::NameId name) const;

  const analysis::FlowFacts& facts_;
  std::vector<Leap> leaps_;
  /// In order, the points that no leap may pass.
  std::unordered_map<analysis::NameId, std::vector<analysis::PointId>> uses_;
  std::unordered_map<analysis::NameId, std::vector<const Node*>> closures_;
};

}  // namespace aglens::explain
