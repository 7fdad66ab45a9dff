#include "graph/difference.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "text/words.h"
#include "trace/rich_text.h"

namespace aglens::graph {
namespace {

/// Numbers ops so that partners in two graphs get one number.
class OpIdentities {
 public:
  std::vector<size_t> of(const OpGraph& graph) {
    std::map<std::optional<size_t>, size_t> stacks;
    std::map<Family, size_t> counts;
    std::vector<size_t> identities;
    identities.reserve(graph.ops.size());
    for (size_t index = 0; index < graph.ops.size(); ++index) {
      const Op& op = graph.ops[index];
      const auto [stack, isNew] = stacks.try_emplace(op.frame);
      if (isNew) stack->second = numberIn(stacks_, graph.stackOf(op.frame));
      const std::optional<size_t> owner = graph.parentOf(index);
      const Family family{owner ? identities[*owner] + 1 : 0,
                          owner ? branchOf(graph.ops[*owner], op) : 0, stack->second, op.type};
      identities.push_back(numberIn(ops_, std::pair(family, counts[family]++)));
    }
    return identities;
  }

 private:
  /// The owner, which of its bodies, the stack and the type.
  using Family = std::tuple<size_t, size_t, size_t, std::string>;

  static size_t branchOf(const Op& owner, const Op& op) {
    return std::ranges::lower_bound(owner.bodies, op.body) - owner.bodies.begin();
  }

  static size_t numberIn(auto& numbers, const auto& key) {
    return numbers.try_emplace(key, numbers.size()).first->second;
  }

  std::map<std::vector<Site>, size_t> stacks_;
  std::map<std::pair<Family, size_t>, size_t> ops_;
};

std::string outputTypes(const OpGraph& graph, const Op& op) {
  std::vector<std::string_view> types;
  types.reserve(op.outputs.size());
  for (const size_t tensor : op.outputs) types.emplace_back(graph.tensors[tensor]);
  return op.variable.empty() ? fmt::to_string(fmt::join(types, ", ")) : graph.tensors[op.holds];
}

}  // namespace

size_t Difference::count(Mark mark) const {
  return std::ranges::count(marks, mark);
}

std::vector<Difference::Mark> Difference::marksOf(const Boxes& boxes) const {
  std::vector<size_t> added(boxes.size());
  std::vector<size_t> differing(boxes.size());
  for (size_t op = 0; op < marks.size(); ++op) {
    added[boxes.boxOfOp[op]] += marks[op] == Mark::Added ? 1 : 0;
    differing[boxes.boxOfOp[op]] += marks[op] == Mark::Same ? 0 : 1;
  }
  std::vector<Mark> ofBoxes(boxes.size());
  for (size_t box = boxes.size(); box-- > 1;) {
    const std::optional<size_t> op = boxes[box].op;
    const bool isAdded = op ? marks[*op] == Mark::Added : added[box] == boxes[box].opCount;
    if (differing[box] > 0) ofBoxes[box] = isAdded ? Mark::Added : Mark::Changed;
    added[boxes[box].parent] += added[box];
    differing[boxes[box].parent] += differing[box];
  }
  return ofBoxes;
}

Difference compareTraces(const recording::Recording& run, size_t trace, size_t other) {
  const OpGraph& graph = *run.traces[trace].graph;
  Difference difference{other, run.traces[other].graph};
  OpIdentities identities;
  std::map<size_t, size_t> unpaired;
  for (const size_t identity : identities.of(*difference.other))
    unpaired.emplace(identity, unpaired.size());
  for (const size_t identity : identities.of(graph)) {
    const auto partner = unpaired.extract(identity);
    difference.partners.push_back(partner ? std::optional(partner.mapped()) : std::nullopt);
  }
  for (const auto& [identity, op] : unpaired) difference.removed.push_back(op);
  for (size_t op = 0; op < graph.ops.size(); ++op) {
    using enum Difference::Mark;
    const Difference::Mark paired = changesOf(graph, op, difference).empty() ? Same : Changed;
    difference.marks.push_back(difference.partners[op] ? paired : Added);
  }
  return difference;
}

std::string summaryOf(const Difference& difference) {
  std::vector<RichText> parts;
  const auto add = [&](size_t count, std::string_view what) {
    if (count == 0) return;
    parts.emplace_back(fmt::format(
        "{} {}", parts.empty() ? text::counted(count, "op") : std::to_string(count), what));
  };
  add(difference.count(Difference::Mark::Added), "added");
  add(difference.count(Difference::Mark::Changed), "changed");
  add(difference.removed.size(), "removed");
  return parts.empty() ? "no op differs" : RichText::list(parts).toPlainText();
}

std::vector<std::string> changesOf(const OpGraph& graph, size_t op, const Difference& difference) {
  const std::optional<size_t> partner = difference.partners[op];
  if (!partner) return {};
  const OpGraph& other = *difference.other;
  const Op& now = graph.ops[op];
  const Op& before = other.ops[*partner];
  std::vector<std::string> changes;
  const auto compare = [&](std::string_view what, const std::string& from, const std::string& to) {
    if (from == to) return;
    changes.push_back(
        fmt::format("{}: {} → {}", what, from.empty() ? "none" : from, to.empty() ? "none" : to));
  };
  compare("output", outputTypes(other, before), outputTypes(graph, now));
  compare("variable", before.variable, now.variable);
  if (before.callee != now.callee) changes.emplace_back("it calls another trace");
  OpGraph::Attributes earlier = other.attributes[before.attributes];
  for (const auto& [name, value] : graph.attributes[now.attributes]) {
    compare(name, earlier[name], value);
    earlier.erase(name);
  }
  for (const auto& [name, value] : earlier) compare(name, value, "");
  if (!std::ranges::equal(now.inputs, before.inputs, [&](TensorRef mine, TensorRef theirs) {
        return difference.partners[mine.op] == theirs.op && mine.output == theirs.output;
      }))
    changes.emplace_back("it has other inputs");
  return changes;
}

}  // namespace aglens::graph
