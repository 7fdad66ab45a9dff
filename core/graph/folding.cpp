#include "graph/folding.h"

#include <algorithm>

namespace aglens::graph {
namespace {

/// A While's first inputs are its counter and its maximum number of iterations.
constexpr size_t kCountingInputs = 2;
constexpr size_t kMaxSources = 16;

class NoiseFinder {
 public:
  NoiseFinder(const OpGraph& graph, CodeOutline& code)
      : graph_(graph), code_(code), uses_(graph.ops.size()), isCounting_(graph.ops.size()) {
    for (size_t op = 0; op < graph.ops.size(); ++op) {
      const Op& user = graph.ops[op];
      for (size_t input = 0; input < user.inputs.size(); ++input)
        uses_[user.inputs[input].op].push_back({op, isWhile(user) && input < kCountingInputs});
      if (isWhile(user) && statementOf(op).form == CodeOutline::Statement::Form::For)
        forLoops_.insert({user.body, statementOf(op).site});
    }
    for (const OpGraph::Body& body : graph.bodies) {
      for (size_t output = 0; output < body.outputs.size(); ++output) {
        const bool counts = body.role == OpGraph::Body::Role::Loop && output < kCountingInputs;
        uses_[body.outputs[output].op].push_back({std::nullopt, counts});
      }
    }
  }

  Folding find() {
    Folding folding = foldNothing(graph_);
    // Backwards, so that an op's users are settled before it.
    for (size_t op = graph_.ops.size(); op-- > 0;) {
      isCounting_[op] = countsIterations(op);
      const std::optional<size_t> user = firstShownUser(op, folding);
      folding.isFolded[op] = isCounting_[op] || isPlumbing(op, user.has_value());
      if (folding.isFolded[op]) folding.host[op] = user;
    }
    for (size_t op = 0; op < graph_.ops.size(); ++op) {
      if (folding.isFolded[op]) addSources(op, folding);
    }
    return folding;
  }

 private:
  struct Use {
    /// Unset for an output of the body.
    std::optional<size_t> op;
    bool counts = false;
  };

  const CodeOutline::Statement& statementOf(size_t op) {
    return code_.statementAt(graph_.siteOf(op));
  }

  bool isOnOwnersLine(size_t op) {
    const std::optional<size_t> owner = graph_.parentOf(op);
    return owner && statementOf(*owner).site == statementOf(op).site;
  }

  bool countsIterations(size_t op) {
    const Op& made = graph_.ops[op];
    if (!made.bodies.empty() || made.outputs.empty() || made.isCaptured || made.callee)
      return false;
    if (made.type == "Placeholder") return false;
    // All that the heading of a `for` makes inside its loop is there to go through the items.
    const std::optional<size_t> owner = graph_.parentOf(op);
    if (owner && isWhile(graph_.ops[*owner]) && isOnOwnersLine(op) &&
        statementOf(op).form == CodeOutline::Statement::Form::For &&
        statementOf(op).firstInBody != statementOf(op).site.line)
      return true;
    const bool onlyCounts = std::ranges::all_of(
        uses_[op], [&](const Use& use) { return use.counts || (use.op && isCounting_[*use.op]); });
    const bool isInLoop = graph_.bodies[made.body].role == OpGraph::Body::Role::Loop;
    return onlyCounts && (forLoops_.contains({made.body, statementOf(op).site}) ||
                          (isInLoop && !uses_[op].empty() && isOnOwnersLine(op)));
  }

  bool isPlumbing(size_t op, bool hasShownUser) {
    const Op& made = graph_.ops[op];
    if (!made.bodies.empty() || made.isCaptured) return false;
    if (made.type == "Identity" || made.type == "NoOp") return true;
    if (made.type == "Placeholder") return made.body != 0;
    // One that is a result in itself is all that its line has to show.
    if (made.type == "Const")
      return hasShownUser || uses_[op].empty() || (made.body != 0 && isOnOwnersLine(op));
    // A read that must wait for a write shows that order.
    return made.type == "ReadVariableOp" && made.controlInputs.empty() && !made.inputs.empty() &&
           !graph_.ops[made.inputs.front().op].variable.empty();
  }

  [[nodiscard]] std::optional<size_t> firstShownUser(size_t op, const Folding& folding) const {
    for (const Use& use : uses_[op]) {
      if (use.op && *use.op > op && folding.host[*use.op]) return folding.host[*use.op];
    }
    return std::nullopt;
  }

  void addSources(size_t op, Folding& folding) const {
    std::vector<TensorRef> sources;
    const auto add = [&](TensorRef tensor) {
      if (sources.size() < kMaxSources && std::ranges::count(sources, tensor) == 0)
        sources.push_back(tensor);
    };
    for (const TensorRef input : graph_.ops[op].inputs) {
      if (!folding.isFolded[input.op]) add(input);
      std::ranges::for_each(folding.sources[input.op], add);
    }
    folding.sources[op] = std::move(sources);
  }

  const OpGraph& graph_;
  CodeOutline& code_;
  std::vector<std::vector<Use>> uses_;
  std::vector<bool> isCounting_;
  /// The body and the line of each While that a `for` became.
  std::set<std::pair<size_t, Site>> forLoops_;
};

}  // namespace

bool isWhile(const Op& op) {
  return op.type == "While" || op.type == "StatelessWhile";
}

Folding foldNothing(const OpGraph& graph) {
  Folding folding;
  folding.isFolded.resize(graph.ops.size());
  folding.sources.resize(graph.ops.size());
  for (size_t op = 0; op < graph.ops.size(); ++op) folding.host.emplace_back(op);
  return folding;
}

Folding foldNoise(const OpGraph& graph, CodeOutline& code) {
  return NoiseFinder(graph, code).find();
}

}  // namespace aglens::graph
