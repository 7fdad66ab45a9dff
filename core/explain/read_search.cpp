#include "explain/read_search.h"

#include <algorithm>
#include <unordered_set>

#include <queue>

namespace aglens::explain {

using analysis::FlowGraphs;
using analysis::NameId;
using analysis::PointId;

ReadSearch::ReadSearch(const analysis::FlowFacts& facts)
    : facts_(facts), leaps_(facts.flow.points().size()) {
  // What a nested function reads is live even before a write, so there liveness hides the writes.
  analysis::NameSet captured;
  for (const FlowGraphs::Graph& graph : facts.flow.graphs()) {
    addLeaps(graph.points);
    if (&graph == &facts.flow.graphs().front()) continue;
    const analysis::Scope* scope = facts.activity.find(graph.function, analysis::ScopePart::Rest);
    if (scope == nullptr) continue;
    if (graph.function->is(Kind::FunctionDef)) captured.add(scope->freeReads());
    if (graph.function->isGenerated()) continue;
    (scope->freeReads() | scope->nonlocals).forEach([&](NameId name) {
      closures_[name].push_back(graph.function);
    });
  }
  for (PointId point = 0; point < leaps_.size(); ++point) {
    const analysis::Scope* scope = facts.activity.find(facts.flow.points()[point].node);
    if (scope == nullptr) continue;
    scope->read.forEach([&](NameId name) { uses_[name].push_back(point); });
    scope->modified.forEach([&](NameId name) {
      if (captured.contains(name)) uses_[name].push_back(point);
    });
  }
}

void ReadSearch::addLeaps(const std::vector<PointId>& points) {
  for (size_t first = points.size(); first-- > 0;) {
    const PointId point = points[first];
    PointId lowest = point;
    PointId highest = point;
    size_t end = first;
    for (; end < points.size() && lowest == point && (end == first || points[end] < highest);
         ++end) {
      for (const PointId target : facts_.flow.successors(points[end])) {
        lowest = std::min(lowest, target);
        highest = std::max(highest, target);
      }
    }
    if (lowest < point || highest == point || end == points.size()) continue;
    const Leap& next = leaps_[highest];
    const auto farOf = [&](PointId from) {
      return leaps_[from].remaining == 0 ? from : leaps_[from].far;
    };
    const PointId middle = farOf(highest);
    const PointId beyond = farOf(middle);
    const bool areEven = next.remaining - leaps_[middle].remaining ==
                         leaps_[middle].remaining - leaps_[beyond].remaining;
    leaps_[point] = {highest, areEven ? beyond : highest, next.remaining + 1};
  }
}

PointId ReadSearch::leapFrom(PointId point, NameId name) const {
  const auto uses = uses_.find(name);
  if (uses == uses_.end()) return point;
  const auto use = std::ranges::lower_bound(uses->second, point);
  const PointId limit = use == uses->second.end() ? FlowGraphs::kNone - 1 : *use;
  while (leaps_[point].next <= limit)
    point = leaps_[point].far <= limit ? leaps_[point].far : leaps_[point].next;
  return point;
}

std::span<const Node* const> ReadSearch::closuresOver(NameId name) const {
  const auto found = closures_.find(name);
  return found != closures_.end() ? std::span(found->second) : std::span<const Node* const>();
}

std::vector<PointId> ReadSearch::readersOf(NameId name, const std::vector<PointId>& starts,
                                           size_t most) const {
  // In the order in which they would run: first those ahead, and then those of a later iteration.
  using Place = std::pair<int, PointId>;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> pending;
  const auto add = [&](int turns, PointId point) {
    if (facts_.liveness.liveAt(point).contains(name)) pending.emplace(turns, leapFrom(point, name));
  };
  for (const PointId start : starts) add(0, start);
  std::vector<PointId> found;
  std::unordered_set<PointId> seen;
  while (!pending.empty() && found.size() < most) {
    const auto [turns, point] = pending.top();
    pending.pop();
    if (!seen.insert(point).second) continue;
    const analysis::Scope* scope = facts_.activity.find(facts_.flow.points()[point].node);
    if (scope != nullptr && scope->read.contains(name)) found.push_back(point);
    if (scope != nullptr && scope->modified.contains(name)) continue;
    for (const PointId next : facts_.flow.successors(point))
      add(next <= point ? turns + 1 : turns, next);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace aglens::explain
