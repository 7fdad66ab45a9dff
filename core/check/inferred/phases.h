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
  bool dependsOnCondition(inference::Site call);

  /// For each loop, the text of the places whose values depend on a condition in it.
  std::map<const Node*, std::set<std::string>> chosen_;
};

}  // namespace aglens::check
