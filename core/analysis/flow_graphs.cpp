#include "analysis/flow_graphs.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "analysis/bit_set.h"
#include "analysis/refusal.h"

namespace aglens::analysis {

class FlowGraphs::Builder {
 public:
  Builder(FlowGraphs& result, const syntax::Tree& tree)
      : result_(result),
        graphsAssignments_(has(tree.versions(), syntax::Trait::GraphsAssignmentExpressions)),
        expressionsHavePoints_(tree.mayHold(Kind::Lambda) || tree.mayHold(Kind::NamedExpr) ||
                               tree.mayHold(Kind::Sequence)) {}

  void build(const Node* function) {
    visit(function);
    result_.next_.assign(edges_, result_.points_.size());
    for (Edge& edge : edges_) std::swap(edge.first, edge.second);
    result_.previous_.assign(edges_, result_.points_.size());
  }

 private:
  // A handle on the points that lead to whatever comes next. AutoGraph shares these sets between
  // branches and grows them in place, which adds edges that its results depend on.
  using Leaves = size_t;

  struct Jump {
    PointId point = 0;
    /// The `try` statements whose `finally` it passes, innermost first.
    std::vector<const Node*> finallies;
  };

  /// A function, a class, a loop or a `try` that is open.
  struct Region {
    const Node* node = nullptr;
    std::vector<Jump> exits;
    std::vector<Jump> continues;
  };

  struct Finally {
    PointId first = kNone;
    Leaves ends = 0;
  };

  Place& place(const Node* node) { return result_.places_[static_cast<size_t>(node->id)]; }
  [[nodiscard]] PointId nextPoint() const { return static_cast<PointId>(result_.points_.size()); }

  Leaves newLeaves(PointId point = kNone) {
    leafSets_.emplace_back();
    if (point != kNone) leafSets_.back().insert(point);
    return leafSets_.size() - 1;
  }

  void merge(Leaves other) { leafSets_[leaves_].add(BitSet(leafSets_[other])); }

  void connect(Leaves from, PointId to) {
    if (to == kNone) return;
    leafSets_[from].forEach([&](PointId point) { edges_.emplace_back(point, to); });
  }

  PointId addPoint(const Node* node) {
    if (graph_ == kNone) return kNone;
    const PointId point = nextPoint();
    result_.points_.push_back({node, graph_});
    result_.graphs_[graph_].points.push_back(point);
    place(node).point = point;
    connect(leaves_, point);
    leaves_ = newLeaves(point);
    return point;
  }

  // A node's own kind is not looked at here, so a `:=` or a lambda that is a whole test is plain.
  PointId addAfterParts(const Node* node) {
    if (node->is(Kind::Lambda)) overlook(node);
    if (expressionsHavePoints_) visitChildren(node);
    return addPoint(node);
  }

  void overlook(const Node* part) {
    if (part == nullptr) return;
    syntax::forEachNode(part, [this](const Node* node) {
      if (node->is(Kind::Lambda)) result_.overlookedLambda_ = node;
    });
  }

  void visitChildren(const Node* node) {
    syntax::forEachChild(node, [this](const Node* child) { visit(child); });
  }

  void visitAll(ConstNodeList nodes) {
    for (const Node* node : nodes) visit(node);
  }

  void visit(const Node* node) {
    switch (node->kind) {
      case Kind::Name:
      case Kind::Constant: break;
      case Kind::FunctionDef:
      case Kind::Lambda: visitFunction(node); break;
      case Kind::ClassDef: visitClass(node); break;
      case Kind::Assign:
      case Kind::AnnAssign:
      case Kind::AugAssign:
      case Kind::Expr:
      case Kind::Pass:
      case Kind::Global:
      case Kind::Nonlocal:
      case Kind::Import:
      case Kind::ImportFrom:
      case Kind::Assert:
      case Kind::Delete: addAfterParts(node); break;
      case Kind::NamedExpr:
        visitChildren(node);
        if (graphsAssignments_) addPoint(node);
        break;
      case Kind::Return:
      case Kind::Raise:
      case Kind::Break:
      case Kind::Continue: visitJump(node); break;
      case Kind::With:
        for (const Node* item : node->items()) addAfterParts(item);
        visitAll(node->body());
        break;
      case Kind::If:
      case Kind::While:
      case Kind::For:
      case Kind::Try:
      case Kind::ExceptHandler: visitCompound(node); break;
      default: visitChildren(node);
    }
  }

  void visitCompound(const Node* node) {
    const PointId begin = nextPoint();
    switch (node->kind) {
      case Kind::If: visitIf(node); break;
      case Kind::Try: visitTry(node); break;
      case Kind::ExceptHandler: visitHandler(node); break;
      default: visitLoop(node);
    }
    if (graph_ == kNone || nextPoint() == begin) return;
    place(node).begin = begin;
    place(node).end = nextPoint();
  }

  void visitFunction(const Node* node) {
    addPoint(node);
    place(node).graph = static_cast<uint32_t>(result_.graphs_.size());
    result_.graphs_.push_back({node});
    const uint32_t outerGraph = std::exchange(graph_, place(node).graph);
    const Leaves outerLeaves = std::exchange(leaves_, newLeaves());
    regions_.push_back({node});
    addAfterParts(node->parameters());
    if (node->is(Kind::Lambda)) {
      addAfterParts(node->result());
    } else {
      for (const Node* part : node->decorators()) overlook(part);
      for (const Node* part : node->typeParams()) overlook(part);
      overlook(node->returns());
      visitAll(node->body());
    }
    closeRegion();
    result_.graphs_[graph_].exits = leafSets_[leaves_].values();
    graph_ = outerGraph;
    leaves_ = outerLeaves;
  }

  void visitClass(const Node* node) {
    addPoint(node);
    const uint32_t outerGraph = std::exchange(graph_, kNone);
    const Leaves outerLeaves = std::exchange(leaves_, newLeaves());
    regions_.push_back({node});
    visitChildren(node);
    regions_.pop_back();
    graph_ = outerGraph;
    leaves_ = outerLeaves;
  }

  void visitJump(const Node* node) {
    Jump jump{addAfterParts(node)};
    leaves_ = newLeaves();
    const bool leavesLoop = node->is(Kind::Break) || node->is(Kind::Continue);
    for (auto region = regions_.rbegin(); region != regions_.rend(); ++region) {
      const Node* around = region->node;
      if (around->is(Kind::ClassDef) || (leavesLoop && around->is(Kind::FunctionDef))) break;
      if (around->is(Kind::Try)) {
        if (!around->finalBody().empty()) jump.finallies.push_back(around);
        if (!node->is(Kind::Raise) || jump.point == kNone) continue;
        for (const Node* handler : around->handlers()) raises_[handler].insert(jump.point);
      } else if (leavesLoop || around->is(Kind::FunctionDef)) {
        (node->is(Kind::Continue) ? region->continues : region->exits).push_back(std::move(jump));
        return;
      }
    }
    refuse(node, RefusalKind::JumpInClassOrAsync);
  }

  Leaves passFinallies(const Jump& jump) {
    Leaves cursor = newLeaves(jump.point);
    for (const Node* statement : jump.finallies) {
      const Finally& block = finallies_[statement];
      connect(cursor, block.first);
      cursor = block.ends;
    }
    return cursor;
  }

  void closeRegion() {
    for (const Jump& jump : regions_.back().exits) merge(passFinallies(jump));
    regions_.pop_back();
  }

  void visitIf(const Node* node) {
    addAfterParts(node->test());
    const Leaves entry = leaves_;
    visitAll(node->body());
    const Leaves bodyEnds = std::exchange(leaves_, entry);
    visitAll(node->orElse());
    merge(bodyEnds);
  }

  void visitLoop(const Node* node) {
    regions_.push_back({node});
    const bool isFor = node->is(Kind::For);
    const PointId head = addAfterParts(isFor ? node->iter() : node->test());
    if (isFor) overlook(node->target());
    if (isFor && node->extraTest() != nullptr) addAfterParts(node->extraTest());
    visitAll(node->body());
    connect(leaves_, head);
    for (const Jump& jump : regions_.back().continues) connect(passFinallies(jump), head);
    leaves_ = newLeaves(head);
    closeRegion();
  }

  void visitHandler(const Node* node) {
    if (const auto found = raises_.find(node); found != raises_.end()) {
      leafSets_[leaves_].add(found->second);
    }
    visitChildren(node);
  }

  void visitTry(const Node* node) {
    regions_.push_back({node});
    visitAll(node->body());
    if (!node->orElse().empty()) visitTryElse(node->orElse());
    regions_.pop_back();

    const Leaves entry = leaves_;
    std::vector<Leaves> handlerEnds;
    for (const Node* handler : node->handlers()) {
      visit(handler);
      handlerEnds.push_back(std::exchange(leaves_, entry));
    }
    for (const Leaves ends : handlerEnds) merge(ends);
    if (!node->finalBody().empty()) visitFinally(node);
  }

  void visitTryElse(ConstNodeList block) {
    if (block.front()->is(Kind::If)) {
      refuse(block.front(), RefusalKind::TryElseBeginsWithIf);
    }
    const Leaves entry = leaves_;
    visitAll(block);
    merge(std::exchange(leaves_, entry));
  }

  void visitFinally(const Node* node) {
    const bool fallsIn = !leafSets_[leaves_].empty();
    const PointId first = nextPoint();
    visitAll(node->finalBody());
    if (graph_ != kNone && nextPoint() == first) {
      refuse(node, RefusalKind::UnknownFinallyBlock);
    }
    finallies_[node] = {graph_ == kNone ? kNone : first, leaves_};
    if (!fallsIn) leaves_ = newLeaves();
  }

  FlowGraphs& result_;
  bool graphsAssignments_;
  /// Those of a lambda, of a `:=`, or of a statement that a pass has stranded in one.
  bool expressionsHavePoints_;
  uint32_t graph_ = kNone;
  std::vector<BitSet> leafSets_{1};
  Leaves leaves_ = 0;
  std::vector<Edge> edges_;
  std::vector<Region> regions_;
  std::map<const Node*, BitSet> raises_;
  std::map<const Node*, Finally> finallies_;
};

FlowGraphs::FlowGraphs(const Node* function, const syntax::Tree& tree) : places_(tree.idLimit()) {
  Builder(*this, tree).build(function);
}

void FlowGraphs::Adjacency::assign(const std::vector<Edge>& edges, size_t pointCount) {
  // A counting sort, since the edges of a long loop come in an order that slows `std::sort`.
  starts_.assign(pointCount + 1, 0);
  for (const auto& [from, to] : edges) ++starts_[from];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<Edge> sorted(edges.size());
  for (const Edge& edge : edges) sorted[--starts_[edge.first]] = edge;
  targets_.reserve(edges.size());
  for (size_t from = 0; from < pointCount; ++from) {
    const auto own = std::span(sorted).subspan(starts_[from], starts_[from + 1] - starts_[from]);
    std::ranges::sort(own);
    starts_[from] = targets_.size();
    for (const auto& [_, to] : own) {
      if (targets_.size() == starts_[from] || targets_.back() != to) targets_.push_back(to);
    }
  }
  starts_[pointCount] = targets_.size();
}

std::vector<PointId> FlowGraphs::neighbours(const Node* statement, const Adjacency& way) const {
  const Place place = placeOf(statement);
  std::vector<PointId> result;
  for (const PointId point : inside(statement)) {
    for (const PointId other : way.of(point)) {
      if (other < place.begin || other >= place.end) result.push_back(other);
    }
  }
  return result;
}

std::span<const PointId> FlowGraphs::inside(const Node* statement) const {
  const Place place = placeOf(statement);
  if (place.end == 0) return {};
  const std::vector<PointId>& points = graphs_[points_[place.begin].graph].points;
  return {std::ranges::lower_bound(points, place.begin),
          std::ranges::lower_bound(points, place.end)};
}

std::vector<PointId> FlowGraphs::before(const Node* statement) const {
  return neighbours(statement, previous_);
}

std::vector<PointId> FlowGraphs::after(const Node* statement) const {
  return neighbours(statement, next_);
}

}  // namespace aglens::analysis
