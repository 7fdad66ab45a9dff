#pragma once

#include <map>
#include <set>
#include <string>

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
  bool dependsOnCondition(inference::Site call, inference::Site write);

  /// For a loop and a place that changes outside it, if any: the places that depend on a condition.
  std::map<std::pair<const Node*, std::string>, std::set<std::string>> chosen_;
};

}  // namespace aglens::check
