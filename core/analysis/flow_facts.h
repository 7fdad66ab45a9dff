#pragma once

#include <optional>

#include "analysis/liveness.h"
#include "analysis/reaching_definitions.h"

namespace aglens::analysis {

/// The analyses that run before the first pass. Constructing them throws Refused.
struct DefinitionFacts {
  DefinitionFacts(const Node* function, const syntax::Tree& tree, NameTable& names,
                  NamePoints namePoints = NamePoints::Wanted)
      : flow(function, tree),
        activity(function, tree, names),
        scopes(flow, activity),
        definitions(function, tree, flow, scopes, namePoints) {}
  DefinitionFacts(const DefinitionFacts&) = delete;
  DefinitionFacts& operator=(const DefinitionFacts&) = delete;

  FlowGraphs flow;
  Activity activity;
  PointScopes scopes;
  ReachingDefinitions definitions;
};

/// What AutoGraph annotates one statement with. It does not give every set to every kind.
struct StatementFacts {
  std::optional<NameSet> read;
  std::optional<NameSet> modified;
  std::optional<NameSet> definedIn;
  std::optional<NameSet> liveIn;
  std::optional<NameSet> liveOut;
};

/// All of the analyses, as `control_flow` runs them.
struct FlowFacts : DefinitionFacts {
  FlowFacts(const Node* function, const syntax::Tree& tree, NameTable& names)
      : DefinitionFacts(function, tree, names, NamePoints::Unwanted),
        liveness(function, flow, activity, scopes) {}

  [[nodiscard]] StatementFacts of(const Node* statement) const;

  Liveness liveness;
};

}  // namespace aglens::analysis
