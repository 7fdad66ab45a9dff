#pragma once

#include "analysis/activity.h"
#include "analysis/cycles.h"
#include "analysis/dataflow.h"
#include "analysis/point_scopes.h"

namespace aglens::analysis {

/// Whether `pointOfName` will be asked, which takes a walk of every expression.
enum class NamePoints : uint8_t { Wanted, Unwanted };

/// Which names are defined where, and by which statements.
class ReachingDefinitions {
 public:
  /// Throws Refused where AutoGraph's analysis fails.
  ReachingDefinitions(const Node* function, const syntax::Tree& tree, const FlowGraphs& flow,
                      const PointScopes& scopes, NamePoints namePoints);

  /// The names that may be defined on entering an `if`, a loop or a `try`.
  [[nodiscard]] NameSet definedBefore(const Node* statement) const;
  /// The point at which a Name is evaluated; kNone for one that the analysis passes over, such as
  /// in a decorator, a parameter's annotation or the type of a handler.
  [[nodiscard]] PointId pointOfName(NodeId name) const;
  /// The points whose definition of `name` may be the one that is read at `point`.
  [[nodiscard]] std::vector<PointId> definitions(NameId name, PointId point) const;

 private:
  void solve(const FlowGraphs::Graph& graph);
  void seed(std::span<const PointId> cycle);
  void locateNames(const Node* node, uint32_t graph, PointId point);
  void requirePoints(const Node* statement, PointId around) const;

  const FlowGraphs& flow_;
  const PointScopes& scopes_;
  DataflowSolver solver_;
  Cycles cycles_;
  std::vector<NameSet> definedAfter_;
  std::vector<PointId> pointOfName_;
  /// The latest statement of a kind that has no place in the control-flow graph.
  const Node* unknownStatement_ = nullptr;
};

}  // namespace aglens::analysis
