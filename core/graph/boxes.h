#pragma once

#include "graph/code_outline.h"

namespace aglens::graph {

/// An op or a group of ops, as it is drawn.
struct Box {
  enum class Kind : uint8_t {
    /// The whole graph, which is the first box.
    Graph,
    /// A call of a function of the user's.
    Call,
    /// A Python loop, with the ops of all its iterations.
    Unrolled,
    Statement,
    /// A name scope, or several whose names begin alike.
    Scope,
    /// Neighbours among too many.
    Run,
    /// An If, a While or a Case, and each of its bodies.
    Control,
    Body,
    Op,
    Argument,
    Captured,
    Variable,
    Result,
  };

  Kind kind = Kind::Graph;
  /// Its line; for a call, the line that makes it.
  Site site;
  /// A function's, or a scope's. An op that was alone in a scope has that scope's.
  std::string name;
  /// The op that it is, if it is one.
  std::optional<size_t> op;
  /// For a Body.
  size_t body = 0;
  /// The ops that are folded into it.
  std::vector<size_t> folded;

  size_t parent = 0;
  std::vector<size_t> children;
  /// The boxes inside it are those after it and before this one.
  size_t end = 0;
  /// With those inside it, and those that are folded.
  size_t opCount = 0;

  std::string title;
  std::string subtitle;

  [[nodiscard]] bool isGroup() const { return !children.empty(); }
  /// Whether it brings a value into the graph or out of it.
  [[nodiscard]] bool isTerminal() const { return kind >= Kind::Argument; }
};

/// A tensor that passes from one op's box to another's; or, without one, an order between them.
struct Link {
  size_t from = 0;
  size_t to = 0;
  std::optional<TensorRef> tensor;
  /// As the user gets it: what is read from a variable, and not its handle.
  size_t type = 0;
};

/// All the links between two boxes.
struct Edge {
  size_t from = 0;
  size_t to = 0;
  /// "float32[8]" or "6 tensors". It is empty for an order alone.
  std::string label;
  /// Set if it has just one.
  std::optional<TensorRef> tensor;
};

/// A trace's ops as a tree of boxes, each before those inside it.
struct Boxes {
  size_t trace = 0;
  std::shared_ptr<const OpGraph> graph;
  std::vector<Box> all;
  std::vector<size_t> boxOfOp;
  std::vector<Link> links;
  /// The first line of the statement of each of the graph's frames.
  std::vector<Site> statementOfFrame;

  const Box& operator[](size_t box) const { return all[box]; }
  [[nodiscard]] size_t size() const { return all.size(); }
  [[nodiscard]] bool holds(size_t outer, size_t inner) const {
    return outer <= inner && inner < all[outer].end;
  }
  /// With those inside it, and those that are folded.
  [[nodiscard]] std::vector<size_t> opsIn(size_t box) const;
  /// The edges between the children of each box.
  [[nodiscard]] std::vector<std::vector<Edge>> edgesAmongChildren() const;
  /// The edges that are left when each box counts as `standIn[box]`.
  [[nodiscard]] std::vector<Edge> edgesBetween(const std::vector<size_t>& standIn) const;
};

}  // namespace aglens::graph
