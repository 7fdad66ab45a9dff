#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>

#include "inference/facts.h"

namespace aglens::check {

/// A loop that changes a value in a later iteration may start a new phase with it: one with another
/// function, other arguments or no further call, so that the old graph never runs again. Inference
/// joins the paths through a condition, and so cannot tell.
class Phases {
 public:
  /// Whether a condition in a loop decides that the graph runs, or what its call is given.
  bool mayEndGraph(const inference::StaleRead& stale);

 private:
  bool dependsOnCondition(inference::Site call, const inference::StaleRead& stale);

  /// The places that depend on a condition: for a loop, a place that changes outside it if any, and
  /// whether comparisons count.
  std::map<std::tuple<const Node*, std::string, bool>, std::set<std::string>> chosen_;
};

}  // namespace aglens::check
