#pragma once

#include "graph/boxes.h"

namespace aglens::graph {

/// How the ops of one trace differ from those of another. Two ops are partners if the same lines
/// made them, in the same body, as the same one of their type; names shift with each added op.
struct Difference {
  enum class Mark : uint8_t { Same, Changed, Added };

  size_t otherTrace = 0;
  std::shared_ptr<const OpGraph> other;
  /// For each op of the first trace.
  std::vector<Mark> marks;
  std::vector<std::optional<size_t>> partners;
  /// The other's ops that have no partner.
  std::vector<size_t> removed;

  [[nodiscard]] size_t count(Mark mark) const;
  /// For each box: Added if all its ops are, and otherwise Changed if any differs.
  [[nodiscard]] std::vector<Mark> marksOf(const Boxes& boxes) const;
};

/// Both traces must have a graph.
Difference compareTraces(const recording::Recording& run, size_t trace, size_t other);

/// "2 ops added, 1 changed and 3 removed", or "no op differs".
std::string summaryOf(const Difference& difference);
/// A phrase for each way in which an op differs from its partner, as "value: 0 → 1".
std::vector<std::string> changesOf(const OpGraph& graph, size_t op, const Difference& difference);

}  // namespace aglens::graph
