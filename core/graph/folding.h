#pragma once

#include "graph/code_outline.h"

namespace aglens::graph {

/// The ops that only add noise: constants, Identity, reads of variables, the placeholders of
/// bodies, and what a loop needs in order to count.
struct Folding {
  std::vector<bool> isFolded;
  /// For each op, the shown op that stands for it: itself, or the first that it leads to.
  std::vector<std::optional<size_t>> host;
  /// For each folded op, the shown tensors that pass through it.
  std::vector<std::vector<TensorRef>> sources;
};

Folding foldNoise(const OpGraph& graph, CodeOutline& code);
Folding foldNothing(const OpGraph& graph);

bool isWhile(const Op& op);

}  // namespace aglens::graph
