#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

// What the `return`s of one run of a function give together.

namespace aglens::inference {
namespace {

bool isInside(const Graph* graph, const Node* control) {
  while (graph != nullptr && graph->control.node != control) graph = graph->outer;
  return graph != nullptr;
}

/// Python chooses among the `return`s in one branch of a graph, so any of them may be the one that
/// suits the branch before.
void noteMismatchedReturns(State& state, const Activation& activation) {
  std::span<const Return> previous;
  for (auto first = activation.returns.begin(); first != activation.returns.end();) {
    const auto end = std::find_if(first, activation.returns.end(),
                                  [&](const Return& each) { return each.graph != first->graph; });
    const std::span<const Return> branch(std::exchange(first, end), end);
    if (branch.front().graph == activation.graph) continue;
    const auto suitsNone = [&](const Return& one) {
      return std::ranges::all_of(
          previous, [&](const Return& other) { return cannotBeResults(other.value, one.value); });
    };
    if (!previous.empty() && branch.front().site &&
        isInside(branch.front().graph, previous.back().graph->control.node) &&
        std::ranges::all_of(branch, suitsNone)) {
      state.observe(Mismatch{state.moment(previous.back().graph->control), previous.back().site,
                             branch.front().site, previous.back().value, branch.front().value});
    }
    previous = branch;
  }
}

}  // namespace

Value joinReturns(State& state, Activation& activation) {
  noteMismatchedReturns(state, activation);
  std::vector<Path> paths;
  Value result = nullptr;
  for (Return& each : activation.returns) {
    paths.push_back(std::move(each.path));
    if (each.graph == activation.graph) {
      result = state.heap.join(result, each.value);
      continue;
    }
    const Origin* origin = state.heap.make(Origin{Origin::Kind::ControlFlow, each.graph->control});
    result = state.heap.join(result, asOutputs(state, each.value, origin));
  }
  if (!paths.empty()) activation.fork->join(paths, state.heap);
  return result != nullptr ? result : unknown();
}

}  // namespace aglens::inference
