#include "graph/boxes.h"

#include <algorithm>

#include "text/words.h"

namespace aglens::graph {
namespace {

/// Joins the links that `endsOf` gives the same two boxes.
std::vector<Edge> joinLinks(const Boxes& boxes, const auto& endsOf) {
  std::map<std::pair<size_t, size_t>, std::map<TensorRef, size_t>> tensors;
  for (const Link& link : boxes.links) {
    const std::pair<size_t, size_t> ends = endsOf(link);
    if (ends.first == ends.second) continue;
    std::map<TensorRef, size_t>& types = tensors[ends];
    if (link.tensor) types.emplace(*link.tensor, link.type);
  }
  std::vector<Edge> edges;
  for (const auto& [ends, types] : tensors) {
    Edge& edge = edges.emplace_back(Edge{ends.first, ends.second});
    if (types.size() == 1) {
      edge.tensor = types.begin()->first;
      edge.label = boxes.graph->tensors[types.begin()->second];
    }
    if (types.size() > 1) edge.label = text::counted(types.size(), "tensor");
  }
  return edges;
}

}  // namespace

std::vector<size_t> Boxes::opsIn(size_t box) const {
  std::vector<size_t> ops;
  for (size_t inner = box; inner < all[box].end; ++inner) {
    const Box& each = all[inner];
    if (each.op) ops.push_back(*each.op);
    ops.insert(ops.end(), each.folded.begin(), each.folded.end());
  }
  return ops;
}

std::vector<std::vector<Edge>> Boxes::edgesAmongChildren() const {
  const auto siblings = [this](const Link& link) {
    size_t from = link.from;
    size_t to = link.to;
    if (holds(from, to) || holds(to, from)) return std::pair(from, from);
    while (!holds(all[from].parent, to)) from = all[from].parent;
    while (all[to].parent != all[from].parent) to = all[to].parent;
    return std::pair(from, to);
  };
  std::vector<std::vector<Edge>> edges(size());
  for (Edge& edge : joinLinks(*this, siblings))
    edges[all[edge.from].parent].push_back(std::move(edge));
  return edges;
}

std::vector<Edge> Boxes::edgesBetween(const std::vector<size_t>& standIn) const {
  return joinLinks(
      *this, [&](const Link& link) { return std::pair(standIn[link.from], standIn[link.to]); });
}

}  // namespace aglens::graph
