#include "passes/block_state.h"

namespace aglens {

BlockState decideState(const Node* statement, const Scope& function, const FlowFacts& facts,
                       const NameTable& names) {
  BlockState state;
  const Scope& body = facts.activity.of(statement, ScopePart::Body);
  const Scope& other =
      facts.activity.of(statement, statement->is(Kind::For) ? ScopePart::Rest : ScopePart::OrElse);
  state.scopes = {&facts.activity, &body, &other};
  state.written = body.bound | other.bound;
  state.liveIn = facts.liveness.liveAt(facts.liveness.entryOf(statement));
  state.liveOut = facts.liveness.liveAfter(statement);
  const NameSet defined = facts.definitions.definedBefore(statement);

  std::vector<NameId> inputs;
  for (const NameId name : names.sorted(state.written)) {
    if (names[name].isComposite()) {
      // `a.b` is state only if `a` comes from outside; otherwise there is nothing to read it from.
      if ((names.support(name) - state.liveIn).empty()) state.variables.push_back(name);
      continue;
    }
    const bool isGlobal = function.globals.contains(name);
    const bool isNonlocal = function.nonlocals.contains(name);
    if (!defined.contains(name) && !isGlobal && !isNonlocal) state.undefined.push_back(name);
    const bool liveIn = state.liveIn.contains(name);
    const bool liveOut = state.liveOut.contains(name);
    if (!liveIn && !liveOut && !isNonlocal) continue;
    (liveIn && !liveOut ? inputs : state.variables).push_back(name);
    (isGlobal ? state.globals : state.nonlocals).push_back(name);
  }
  state.outputCount = state.variables.size();
  state.variables.insert(state.variables.end(), inputs.begin(), inputs.end());
  return state;
}

}  // namespace aglens
