#include "graph/op_details.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "graph/labels.h"
#include "recording/trace_search.h"

namespace aglens::graph {
namespace {

constexpr size_t kMaxMentions = 12;

/// The boxes at the far ends of the links into a box, or out of it.
std::vector<size_t> neighboursOf(const Boxes& boxes, size_t box, bool isInward) {
  std::set<size_t> found;
  for (const Link& link : boxes.links) {
    const auto [near, far] =
        isInward ? std::pair(link.to, link.from) : std::pair(link.from, link.to);
    if (boxes.holds(box, near) && !boxes.holds(box, far)) found.insert(far);
  }
  return {found.begin(), found.end()};
}

class DetailWriter {
 public:
  DetailWriter(const recording::Recording& run, const Boxes& boxes)
      : run_(run), boxes_(boxes), graph_(*boxes.graph) {}

  std::vector<DetailRow> write(size_t box, const Difference* difference) {
    const std::optional<size_t> op = boxes_[box].op;
    if (difference != nullptr) addDifference(box, *difference);
    if (op) {
      addOp(*op);
    } else {
      addGroup(box);
    }
    if (op) addPorts(*op);
    if (!op) addBoxes("Takes from", neighboursOf(boxes_, box, true));
    addBoxes("Leads to", neighboursOf(boxes_, box, false));
    if (op) addOrigin(*op);
    return std::move(rows_);
  }

 private:
  void add(std::string heading, std::vector<Mention> mentions) {
    if (mentions.size() > kMaxMentions + 1) {
      const size_t rest = mentions.size() - kMaxMentions;
      mentions.resize(kMaxMentions);
      mentions.push_back({fmt::format("and {} more", rest)});
    }
    if (!mentions.empty()) rows_.push_back({std::move(heading), std::move(mentions)});
  }

  [[nodiscard]] Mention lineMention(Site site) const {
    return {nameOfLine(run_, boxes_.trace, site), Mention::Target::Line, site.file, site.line};
  }

  void addBoxes(std::string heading, const std::vector<size_t>& others) {
    std::vector<Mention> mentions;
    mentions.reserve(others.size());
    for (const size_t other : others)
      mentions.push_back({boxes_[other].title, Mention::Target::Box, other});
    add(std::move(heading), std::move(mentions));
  }

  void addOp(size_t index) {
    const Op& op = graph_.ops[index];
    add("Op", {{op.name}, {op.type + "'s Python wrapper", Mention::Target::Wrapper, index}});
    if (!op.variable.empty()) add("Variable", {{op.variable + ' ' + graph_.tensors[op.holds]}});
    if (!op.callee) return;
    add("Calls", {{fmt::format("trace {} of {}", numberOfTrace(run_, *op.callee),
                               run_.functions[run_.traces[*op.callee].function].name),
                   Mention::Target::Trace, *op.callee}});
  }

  void addGroup(size_t box) {
    std::map<std::string_view, size_t> counts;
    for (const size_t op : boxes_.opsIn(box)) ++counts[graph_.ops[op].type];
    std::vector<std::pair<std::string_view, size_t>> types(counts.begin(), counts.end());
    std::ranges::sort(types, {},
                      [](const auto& each) { return std::pair(~each.second, each.first); });
    std::vector<Mention> mentions;
    mentions.reserve(types.size());
    for (const auto& [type, count] : types)
      mentions.push_back({count == 1 ? std::string(type) : fmt::format("{} × {}", type, count)});
    add("Ops", std::move(mentions));
    if (boxes_[box].site) add("Made at", {lineMention(boxes_[box].site)});
  }

  /// A branch's placeholder stands for an input of its If. That of a loop changes as it runs.
  [[nodiscard]] TensorRef outermostOf(TensorRef tensor) const {
    while (const std::optional<size_t> owner = graph_.parentOf(tensor.op)) {
      const OpGraph::Body& body = graph_.bodies[graph_.ops[tensor.op].body];
      const size_t place = std::ranges::find(body.inputs, tensor.op) - body.inputs.begin();
      const bool isLoop =
          body.role == OpGraph::Body::Role::Loop || body.role == OpGraph::Body::Role::Condition;
      const std::vector<TensorRef>& given = graph_.ops[*owner].inputs;
      if (isLoop || place == body.inputs.size() || place + 1 >= given.size()) break;
      tensor = given[place + 1];
    }
    return tensor;
  }

  void addPorts(size_t index) {
    const Op& op = graph_.ops[index];
    std::vector<Mention> inputs;
    for (const TensorRef taken : op.inputs) {
      const TensorRef input = outermostOf(taken);
      const std::string value = graph_.valueOf(input.op);
      const size_t box = boxes_.boxOfOp[input.op];
      const bool leadsOn = value.empty() && box != boxes_.boxOfOp[index] && box != 0;
      inputs.push_back({(value.empty() ? graph_.nameOf(input) : value) + ' ' + graph_.typeOf(input),
                        leadsOn ? Mention::Target::Box : Mention::Target::None, box});
    }
    add("Inputs", std::move(inputs));
    std::vector<Mention> before;
    before.reserve(op.controlInputs.size());
    for (const size_t other : op.controlInputs)
      before.push_back({graph_.ops[other].name, Mention::Target::Box, boxes_.boxOfOp[other]});
    add("Runs after", std::move(before));
    std::vector<Mention> outputs;
    outputs.reserve(op.outputs.size());
    for (const size_t tensor : op.outputs) outputs.push_back({graph_.tensors[tensor]});
    add("Outputs", std::move(outputs));
  }

  void addOrigin(size_t index) {
    std::vector<Mention> attributes;
    for (const auto& [name, value] : graph_.attributes[graph_.ops[index].attributes])
      attributes.push_back({fmt::format("{} = {}", name, value)});
    add("Attributes", std::move(attributes));
    std::vector<Site> stack = graph_.stackOf(graph_.ops[index].frame);
    stack.erase(std::ranges::unique(stack).begin(), stack.end());
    std::vector<Mention> frames;
    for (auto site = stack.rbegin(); site != stack.rend(); ++site)
      frames.push_back(lineMention(*site));
    add("Made at", std::move(frames));
  }

  void addDifference(size_t box, const Difference& difference) {
    std::vector<Mention> changes;
    for (const size_t op : boxes_.opsIn(box)) {
      const Mention::Target target =
          boxes_.boxOfOp[op] == box ? Mention::Target::None : Mention::Target::Box;
      const std::string& name = graph_.ops[op].name;
      if (difference.marks[op] == Difference::Mark::Added)
        changes.push_back({name + " is new", target, boxes_.boxOfOp[op]});
      if (difference.marks[op] != Difference::Mark::Changed) continue;
      changes.push_back(
          {fmt::format("{} ({})", name, fmt::join(changesOf(graph_, op, difference), "; ")), target,
           boxes_.boxOfOp[op]});
    }
    const size_t number = numberOfTrace(run_, difference.otherTrace);
    add(fmt::format("Unlike trace {}", number), std::move(changes));
    if (box != 0) return;
    std::vector<Mention> removed;
    for (const size_t op : difference.removed) {
      const Site site = difference.other->siteOf(op);
      Mention& mention = removed.emplace_back(site ? lineMention(site) : Mention());
      mention.text = difference.other->ops[op].type + (site ? " at " + mention.text : "");
    }
    if (!removed.empty()) {
      removed.insert(removed.begin(),
                     {"Show them in its graph", Mention::Target::Trace, difference.otherTrace});
    }
    add(fmt::format("Only in trace {}", number), std::move(removed));
  }

  const recording::Recording& run_;
  const Boxes& boxes_;
  const OpGraph& graph_;
  std::vector<DetailRow> rows_;
};

}  // namespace

std::vector<DetailRow> detailsOf(const recording::Recording& run, const Boxes& boxes, size_t box,
                                 const Difference* difference) {
  return DetailWriter(run, boxes).write(box, difference);
}

std::string describeNeighbours(const Boxes& boxes, size_t box) {
  std::vector<std::string> sentences;
  for (const bool isInward : {true, false}) {
    const std::vector<size_t> others = neighboursOf(boxes, box, isInward);
    if (others.empty()) continue;
    std::vector<std::string> titles;
    for (size_t index = 0; index < std::min(others.size(), kMaxMentions / 2); ++index)
      titles.push_back(boxes[others[index]].title);
    if (others.size() > titles.size())
      titles.push_back(fmt::format("and {} more", others.size() - titles.size()));
    sentences.push_back(
        fmt::format("It {} {}.", isInward ? "takes from" : "leads to", fmt::join(titles, ", ")));
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

size_t callAround(const Boxes& boxes, size_t box) {
  while (box != 0 && boxes[box].kind != Box::Kind::Call) box = boxes[box].parent;
  return box;
}

Site lineOfBox(const Boxes& boxes, size_t box) {
  while (box != 0 && !boxes[box].site) box = boxes[box].parent;
  return boxes[box].site;
}

}  // namespace aglens::graph
