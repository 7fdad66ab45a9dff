#include "analysis/reaching_definitions.h"

#include "analysis/refusal.h"

namespace aglens::analysis {
namespace {

NameSet definedBy(const Scope& scope) {
  return (scope.bound | scope.globals) - scope.deleted;
}

NameSet undefinedBy(const Scope& scope) {
  return (scope.modified - scope.bound) | scope.deleted;
}

[[noreturn]] void refuseUnknownStatement(const Node* statement) {
  switch (statement->kind) {
    case Kind::Match: refuse(statement, RefusalKind::Match);
    case Kind::TypeAlias: refuse(statement, RefusalKind::TypeStatement);
    default: refuse(statement, RefusalKind::AsyncCode);
  }
}

}  // namespace

ReachingDefinitions::ReachingDefinitions(const Node* function, const syntax::Tree& tree,
                                         const FlowGraphs& flow, const PointScopes& scopes,
                                         NamePoints namePoints)
    : flow_(flow),
      scopes_(scopes),
      solver_(flow),
      cycles_(flow),
      definedAfter_(flow.points().size()),
      pointOfName_(namePoints == NamePoints::Wanted ? tree.idLimit() : 0, FlowGraphs::kNone) {
  // AutoGraph starts this analysis at a `def` only, so a lambda's names are never looked at.
  if (function->is(Kind::FunctionDef)) locateNames(function, FlowGraphs::kNone, FlowGraphs::kNone);
}

void ReachingDefinitions::solve(const FlowGraphs::Graph& graph) {
  solver_.solve(graph, FlowDirection::Forward, [this](PointId point) {
    seed(cycles_.takeAt(point));
    NameSet defined;
    for (const PointId before : flow_.predecessors(point)) defined.add(definedAfter_[before]);
    if (const Scope* scope = scopes_.at(point)) {
      defined.remove(undefinedBy(*scope));
      defined.add(definedBy(*scope));
    }
    if (defined == definedAfter_[point]) return false;
    definedAfter_[point] = std::move(defined);
    return true;
  });
}

/// What a cycle defines, and nowhere undefines, ends up defined at all its points. To start with
/// that spares a sweep, and a set for each point that the next sweep would throw away.
void ReachingDefinitions::seed(std::span<const PointId> cycle) {
  if (cycle.empty()) return;
  NameSet defined;
  NameSet undefined;
  for (const PointId point : cycle) {
    if (const Scope* scope = scopes_.find(point)) {
      defined.add(definedBy(*scope));
      undefined.add(undefinedBy(*scope));
    }
  }
  defined.remove(undefined);
  for (const PointId point : cycle) definedAfter_[point].add(defined);
}

void ReachingDefinitions::locateNames(const Node* node, uint32_t graph, PointId point) {
  const PointId own = flow_.pointOf(node);
  if (own != FlowGraphs::kNone && flow_.points()[own].graph == graph) point = own;
  if (pointOfName_.empty() && point != FlowGraphs::kNone && !node->holdsStatements()) return;
  const auto locate = [&](const Node* child) { locateNames(child, graph, point); };
  switch (node->kind) {
    case Kind::Name:
    case Kind::Arg:
      if (point == FlowGraphs::kNone) refuseUnknownStatement(unknownStatement_);
      pointOfName_[static_cast<size_t>(node->id)] = point;
      return;
    case Kind::FunctionDef:
      graph = flow_.graphOf(node);
      point = FlowGraphs::kNone;
      solve(flow_.graphs()[graph]);
      locate(node->parameters());
      std::ranges::for_each(node->body(), locate);
      return;
    case Kind::If:
    case Kind::For:
    case Kind::While:
    case Kind::Try:
    case Kind::ExceptHandler: requirePoints(node, point); break;
    case Kind::Match:
    case Kind::TypeAlias:
    case Kind::AsyncFunctionDef: unknownStatement_ = node; break;
    default: break;
  }
  if (node->is(Kind::For)) {
    locateNames(node->target(), graph, flow_.pointOf(node->iter()));
    locate(node->iter());
  }
  if (node->is(Kind::For) || node->is(Kind::ExceptHandler)) {
    std::ranges::for_each(node->body(), locate);
  } else {
    syntax::forEachChild(node, locate);
  }
}

void ReachingDefinitions::requirePoints(const Node* statement, PointId around) const {
  if (flow_.hasPoints(statement)) return;
  if (around != FlowGraphs::kNone) {
    refuse(statement, RefusalKind::ControlFlowInClass);
  }
  refuse(statement, RefusalKind::UnknownBlock);
}

NameSet ReachingDefinitions::definedBefore(const Node* statement) const {
  NameSet defined;
  for (const PointId point : flow_.before(statement)) defined.add(definedAfter_[point]);
  return defined;
}

PointId ReachingDefinitions::pointOfName(NodeId name) const {
  const auto id = static_cast<size_t>(name);
  return id < pointOfName_.size() ? pointOfName_[id] : FlowGraphs::kNone;
}

std::vector<PointId> ReachingDefinitions::definitions(NameId name, PointId point) const {
  std::vector<PointId> found;
  if (!solver_.reached(point)) return found;
  std::vector<bool> seen(flow_.points().size());
  std::vector<PointId> pending{point};
  while (!pending.empty()) {
    const PointId later = pending.back();
    pending.pop_back();
    for (const PointId before : flow_.predecessors(later)) {
      if (seen[before] || !definedAfter_[before].contains(name)) continue;
      seen[before] = true;
      const Scope* scope = scopes_.at(before);
      if (scope != nullptr && definedBy(*scope).contains(name)) found.push_back(before);
      if (scope == nullptr || !scope->modified.contains(name)) pending.push_back(before);
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace aglens::analysis
