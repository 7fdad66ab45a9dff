#pragma once

#include "analysis/flow_facts.h"
#include "rewrite/carried_variables.h"
#include "rewrite/namer.h"

namespace aglens {

/// What the analyses say of an `if`, a `while` or a `for`.
struct BlockFacts {
  BlockFacts(const Node* statement, const FlowFacts& facts);

  /// The scopes of its blocks.
  Reserved scopes;
  /// What its blocks bind, what is live before and after it, and what has a value before it.
  NameSet written;
  NameSet liveIn;
  NameSet liveOut;
  NameSet defined;
};

/// `function` is the body scope of the function that holds the statement.
CarriedVariables decideCarried(const BlockFacts& block, const Scope& function,
                               const NameTable& names);

}  // namespace aglens
