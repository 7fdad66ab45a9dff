#include "analysis/point_scopes.h"

#include "analysis/refusal.h"

namespace aglens::analysis {

PointScopes::PointScopes(const FlowGraphs& flow, const Activity& activity) : flow_(flow) {
  scopes_.reserve(flow.points().size());
  for (const FlowGraphs::Point& point : flow.points()) scopes_.push_back(activity.find(point.node));
}

const Scope* PointScopes::at(PointId point) const {
  const Node* node = flow_.points()[point].node;
  if (scopes_[point] == nullptr && node->is(Kind::NamedExpr))
    refuse(node, RefusalKind::AssignmentExpression, {node->target()->text});
  return scopes_[point];
}

}  // namespace aglens::analysis
