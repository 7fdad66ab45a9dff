#pragma once

#include <span>
#include <vector>

#include "syntax/ast.h"

namespace aglens::analysis {

/// An index into FlowGraphs: one simple statement, test, loop head, `with` item or parameter list.
using PointId = uint32_t;

/// AutoGraph's control-flow graphs of a function and of the functions and lambdas in it, faults
/// included: only a `raise` and the end of a `try` block lead to a handler, and class bodies have
/// no graph.
class FlowGraphs {
 public:
  struct Point {
    const Node* node = nullptr;
    /// An index into `graphs()`.
    uint32_t graph = 0;
  };
  struct Graph {
    const Node* function = nullptr;
    /// In source order, so the first is the entry.
    std::vector<PointId> points;
    std::vector<PointId> exits;
  };
  static constexpr uint32_t kNone = UINT32_MAX;

  /// Throws Refused where AutoGraph fails to build the graphs.
  FlowGraphs(const Node* function, const syntax::Tree& tree);

  /// A function's graph stands before those of the functions in it.
  [[nodiscard]] const std::vector<Graph>& graphs() const { return graphs_; }
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  [[nodiscard]] std::span<const PointId> successors(PointId point) const { return next_.of(point); }
  [[nodiscard]] std::span<const PointId> predecessors(PointId point) const {
    return previous_.of(point);
  }

  /// The point of a node, or kNone.
  [[nodiscard]] PointId pointOf(const Node* node) const { return placeOf(node).point; }
  /// The graph of a function, or kNone.
  [[nodiscard]] uint32_t graphOf(const Node* function) const { return placeOf(function).graph; }
  /// Whether an `if`, a loop, a `try` or a handler holds any point.
  [[nodiscard]] bool hasPoints(const Node* statement) const { return placeOf(statement).end != 0; }
  /// Those points, without the ones of the functions in it.
  [[nodiscard]] std::span<const PointId> inside(const Node* statement) const;
  /// The points outside such a statement from which it is entered, and those that it leads to.
  [[nodiscard]] std::vector<PointId> before(const Node* statement) const;
  [[nodiscard]] std::vector<PointId> after(const Node* statement) const;
  /// A lambda that stands where the graphs do not look, such as in a decorator; or null.
  [[nodiscard]] const Node* overlookedLambda() const { return overlookedLambda_; }

 private:
  class Builder;
  using Edge = std::pair<PointId, PointId>;

  struct Place {
    PointId point = kNone;
    uint32_t graph = kNone;
    /// The points of a compound statement, among which are those of the functions in it.
    PointId begin = 0;
    PointId end = 0;
  };

  class Adjacency {
   public:
    void assign(const std::vector<Edge>& edges, size_t pointCount);
    [[nodiscard]] std::span<const PointId> of(PointId point) const {
      return std::span(targets_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
    }

   private:
    std::vector<uint32_t> starts_;
    std::vector<PointId> targets_;
  };

  [[nodiscard]] Place placeOf(const Node* node) const {
    const auto id = static_cast<size_t>(node->id);
    return id < places_.size() ? places_[id] : Place();
  }
  [[nodiscard]] std::vector<PointId> neighbours(const Node* statement, const Adjacency& way) const;

  std::vector<Graph> graphs_;
  std::vector<Point> points_;
  std::vector<Place> places_;
  Adjacency next_;
  Adjacency previous_;
  const Node* overlookedLambda_ = nullptr;
};

}  // namespace aglens::analysis
