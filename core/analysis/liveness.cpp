#include "analysis/liveness.h"

#include "analysis/dataflow.h"
#include "analysis/reaching_functions.h"
#include "analysis/refusal.h"

namespace aglens::analysis {

Liveness::Liveness(const Node* function, const FlowGraphs& flow, const Activity& activity,
                   const PointScopes& scopes)
    : flow_(flow),
      scopes_(scopes),
      captured_(readsOfReachingFunctions(flow, activity)),
      holdsCaptured_(flow.points().size()),
      liveIn_(flow.points().size()),
      liveOut_(flow.points().size()) {
  DataflowSolver solver(flow);
  for (const FlowGraphs::Graph& graph : flow.graphs()) {
    solver.solve(graph, FlowDirection::Backward, [this](PointId point) { return update(point); });
  }
  requireEntries(function);
}

bool Liveness::update(PointId point) {
  NameSet live;
  bool holdsCaptured = false;
  for (const PointId next : flow_.successors(point)) {
    live.add(liveIn_[next]);
    holdsCaptured = holdsCaptured || holdsCaptured_[next];
  }
  liveOut_[point] = live;
  if (const Scope* scope = scopes_.at(point)) {
    live.remove((scope->modified | scope->deleted) - captured_[point]);
    live.add(scope->read);
    if (!holdsCaptured) live.add(captured_[point]);
    holdsCaptured = true;
  }
  holdsCaptured_[point] = holdsCaptured;
  if (live == liveIn_[point]) return false;
  liveIn_[point] = std::move(live);
  return true;
}

PointId Liveness::entryOf(const Node* statement) const {
  switch (statement->kind) {
    case Kind::If:
    case Kind::While: return flow_.pointOf(statement->test());
    case Kind::For: return flow_.pointOf(statement->iter());
    case Kind::With: return flow_.pointOf(statement->items().front());
    case Kind::Try:
    case Kind::ExceptHandler:
      return statement->body().empty() ? FlowGraphs::kNone : entryOf(statement->body().front());
    default: return flow_.pointOf(statement);
  }
}

void Liveness::requireEntries(const Node* node) const {
  if (node->info().category == syntax::Category::Expression) return;
  const bool isTry = node->is(Kind::Try) || node->is(Kind::ExceptHandler);
  if (isTry && entryOf(node) == FlowGraphs::kNone) {
    refuse(node, RefusalKind::UnknownFirstStatement);
  }
  if ((node->is(Kind::Expr) || node->is(Kind::With)) && entryOf(node) == FlowGraphs::kNone) {
    refuse(node, RefusalKind::ExpressionInClass);
  }
  if (node->holdsStatements()) {
    syntax::forEachChild(node, [this](const Node* child) { requireEntries(child); });
  }
}

NameSet Liveness::liveAfter(const Node* statement) const {
  const PointId own = flow_.pointOf(statement);
  if (own != FlowGraphs::kNone) return liveOut_[own];
  NameSet live;
  for (const PointId point : flow_.after(statement)) live.add(liveIn_[point]);
  return live;
}

}  // namespace aglens::analysis
