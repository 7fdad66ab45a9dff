#pragma once

#include "analysis/flow_facts.h"
#include "rewrite/namer.h"

namespace aglens {

/// AutoGraph's decision on which variables an `if`, a `while` or a `for` carries through the graph.
struct BlockState {
  /// What the statement's blocks bind, and what is live before and after it.
  NameSet written;
  NameSet liveIn;
  NameSet liveOut;
  /// The state: outputs first, then those that are only inputs, each part in order of spelling.
  std::vector<NameId> variables;
  size_t outputCount = 0;
  /// The plain variables of the state, by the declaration that lets a nested function write them.
  std::vector<NameId> globals;
  std::vector<NameId> nonlocals;
  /// The variables that it writes and that may have no value before it.
  std::vector<NameId> undefined;
  /// The scopes of its blocks.
  Reserved scopes;
};

/// `function` is the body scope of the function that holds `statement`.
BlockState decideState(const Node* statement, const Scope& function, const FlowFacts& facts,
                       const NameTable& names);

}  // namespace aglens
