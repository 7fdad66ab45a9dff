#include "trace/carry_over.h"

#include <algorithm>
#include <cstdlib>

#include "trace/line_diff.h"
#include "trace/linking.h"

namespace aglens {
namespace {

std::vector<std::string_view> linesWithEnds(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

int64_t distanceBetween(Span first, Span second) {
  return std::abs(int64_t{first.begin} - second.begin) + std::abs(int64_t{first.end} - second.end);
}

/// The step of the same stage and, if possible, the same rule that is nearest in the source.
std::optional<int> carryStep(const Trace& before, int step, const Trace& after,
                             const EditMap& edit) {
  const StepInfo& old = before.steps()[step - 1];
  const StageInfo& oldStage = before.stages()[old.stage];
  const std::optional<int> index = stageNamed(after, oldStage.name);
  if (!index) return std::nullopt;

  const StageInfo& stage = after.stages()[*index];
  const Span origin = edit.map(old.origin);
  const auto unlikeness = [&](int candidate) {
    const StepInfo& info = after.steps()[candidate - 1];
    return std::tuple(info.rule != old.rule, distanceBetween(info.origin, origin),
                      std::abs((candidate - stage.begin) - (step - oldStage.begin)));
  };
  std::optional<int> best;
  for (int candidate = stage.begin + 1; candidate <= stage.end; ++candidate) {
    if (!best || unlikeness(candidate) < unlikeness(*best)) best = candidate;
  }
  return best;
}

std::vector<NodeId> nodesMadeBy(const Trace& trace, int step) {
  std::vector<NodeId> nodes;
  for (const Mark& mark : trace.frame(step).marks) {
    if (trace.lineage(mark.node).step == step) nodes.push_back(mark.node);
  }
  return nodes;
}

}  // namespace

EditMap::EditMap(std::string_view before, std::string_view after) {
  const auto [head, tail] = commonEnds(before, after);
  const auto keep = [this, before, after](std::string_view old, std::string_view current) {
    const auto begin = static_cast<uint32_t>(old.data() - before.data());
    kept_.push_back({{begin, begin + static_cast<uint32_t>(old.size())},
                     static_cast<uint32_t>(current.data() - after.data())});
  };
  keep(before.substr(0, head), after);
  const auto left = linesWithEnds(before.substr(head, before.size() - head - tail));
  const auto right = linesWithEnds(after.substr(head, after.size() - head - tail));
  for (const LinePair pair : commonLines(left, right)) {
    keep(left[pair.left - 1], right[pair.right - 1]);
  }
  keep(before.substr(before.size() - tail), after.substr(after.size() - tail));
}

uint32_t EditMap::map(uint32_t offset) const {
  const Kept& kept = *(std::ranges::partition_point(
                           kept_, [&](const Kept& each) { return each.before.begin <= offset; }) -
                       1);
  return kept.after + std::min(offset, kept.before.end) - kept.before.begin;
}

Span EditMap::map(Span span) const {
  const uint32_t begin = map(span.begin);
  if (span.empty()) return {begin, begin};
  // The end follows the last byte, so that text typed after a span stays outside it.
  return {begin, std::max(begin, std::min(map(span.end - 1) + 1, map(span.end)))};
}

Stop carryStop(const Trace& before, Stop stop, const Trace& after, const EditMap& edit) {
  if (before.stages().empty() || stop == Stop{}) return {};
  if (stop.isOneStep() || !isWholeStage(before, stop)) {
    if (const auto step = carryStep(before, stop.step, after, edit)) {
      return stopAtStep(after, *step);
    }
  }
  for (int stage = stop.stage; stage >= 0; --stage) {
    if (const auto same = stageNamed(after, before.stages()[stage].name)) {
      return stopAtStage(after, *same);
    }
  }
  return {};
}

NodeId carryNode(const Trace& before, NodeId node, const Trace& after, const EditMap& edit) {
  if (node == NodeId::None) return node;
  const Lineage lineage = before.lineage(node);
  if (lineage.step > 0 && lineage.step <= stepCount(before)) {
    // One rule makes its nodes in one order.
    if (const auto step = carryStep(before, lineage.step, after, edit)) {
      const std::vector<NodeId> old = nodesMadeBy(before, lineage.step);
      const std::vector<NodeId> current = nodesMadeBy(after, *step);
      const size_t place = std::ranges::find(old, node) - old.begin();
      if (place < old.size() && place < current.size()) return current[place];
    }
  }
  return nodeAtSource(after, edit.map(lineage.origin));
}

}  // namespace aglens
