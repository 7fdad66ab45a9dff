#include "pages/graph_data.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "graph/grouping.h"
#include "graph/op_details.h"
#include "graph/opening.h"
#include "graph/rows.h"
#include "recording/trace_search.h"
#include "support/deep_stack.h"

namespace aglens::pages {
namespace {

using graph::Box;

/// In characters.
constexpr double kGraphRowRoom = 110;
constexpr double kGraphBoxPadding = 8;

std::string_view lookOf(const Box& box) {
  if (box.kind == Box::Kind::Variable) return "variable";
  if (box.isTerminal()) return "terminal";
  if (box.kind == Box::Kind::Control) return "control";
  return box.isGroup() ? "group" : "op";
}

/// The row of each box among the children of its group.
std::vector<size_t> rowsOfBoxes(const graph::Boxes& boxes,
                                const std::vector<std::vector<graph::Edge>>& edges) {
  std::vector<size_t> rows(boxes.size());
  for (size_t group = 0; group < boxes.size(); ++group) {
    const std::vector<size_t>& children = boxes[group].children;
    const auto placeOf = [&](size_t box) {
      return static_cast<size_t>(std::ranges::find(children, box) - children.begin());
    };
    std::vector<double> widths;
    widths.reserve(children.size());
    for (const size_t child : children) {
      const size_t length = std::max(boxes[child].title.size(), boxes[child].subtitle.size());
      widths.push_back(static_cast<double>(length) + kGraphBoxPadding);
    }
    std::vector<std::pair<size_t, size_t>> pairs;
    for (const graph::Edge& edge : edges[group])
      pairs.emplace_back(placeOf(edge.from), placeOf(edge.to));
    const std::vector<size_t> assigned = graph::assignRows(widths, pairs, kGraphRowRoom);
    for (size_t place = 0; place < children.size(); ++place)
      rows[children[place]] = assigned[place];
  }
  return rows;
}

/// The step of the replay in which the first of its ops was made, or null.
Json firstStepOf(const graph::Boxes& boxes, size_t box) {
  std::optional<size_t> first;
  for (const size_t op : boxes.opsIn(box)) {
    const std::optional<size_t> step = boxes.graph->ops[op].step;
    if (step && (!first || *step < *first)) first = step;
  }
  return first ? Json(*first) : Json();
}

/// Each row is a heading and its mentions. One that leads to a box is [text, box].
Json detailsAsJson(const std::vector<graph::DetailRow>& rows) {
  Json list = Json::array();
  for (const graph::DetailRow& row : rows) {
    Json& added = list.emplace_back(Json::array({row.heading}));
    for (const graph::Mention& mention : row.mentions) {
      if (mention.target == graph::Mention::Target::Wrapper) continue;
      const bool leadsToBox = mention.target == graph::Mention::Target::Box;
      added.push_back(leadsToBox ? Json::array({mention.text, mention.index}) : Json(mention.text));
    }
  }
  return list;
}

Json boxesAsJson(const recording::Recording& run, size_t trace, const graph::Difference* difference,
                 HeldCode& held) {
  const graph::Boxes boxes = graph::groupOps(run, trace);
  const graph::Opening opening(boxes);
  const std::vector<std::vector<graph::Edge>> edges = boxes.edgesAmongChildren();
  const std::vector<size_t> rows = rowsOfBoxes(boxes, edges);
  const std::vector<graph::Difference::Mark> marks =
      difference != nullptr ? difference->marksOf(boxes)
                            : std::vector<graph::Difference::Mark>(boxes.size());
  Json list = Json::array();
  for (size_t index = 0; index < boxes.size(); ++index) {
    const Box& box = boxes[index];
    Json& added = list.emplace_back(
        Json{{"look", lookOf(box)},
             {"title", box.title},
             {"subtitle", box.subtitle},
             {"parent", box.parent},
             {"row", rows[index]},
             {"site", held.quote(graph::lineOfBox(boxes, index))},
             {"step", firstStepOf(boxes, index)},
             {"details", detailsAsJson(graph::detailsOf(run, boxes, index, difference))}});
    if (opening.isOpen(index)) added["open"] = true;
    if (marks[index] != graph::Difference::Mark::Same)
      added["mark"] = marks[index] == graph::Difference::Mark::Added ? "added" : "changed";
    for (const graph::Edge& edge : edges[index])
      added["edges"].push_back({edge.from, edge.to, edge.label});
  }
  return list;
}

}  // namespace

Json graphData(const recording::Recording& run, size_t trace, std::optional<size_t> against,
               HeldCode& held) {
  const recording::Trace& traced = run.traces[trace];
  Json data{{"title", fmt::format("{}, trace {}", run.functions[traced.function].name,
                                  recording::numberOfTrace(run, trace))},
            {"failed", traced.state != recording::Trace::State::Finished},
            {"comparison", nullptr}};
  support::withDeepStack([&] {
    std::optional<graph::Difference> difference;
    if (against) difference = graph::compareTraces(run, trace, *against);
    if (difference) data["comparison"] = summaryOf(*difference);
    data["boxes"] = boxesAsJson(run, trace, difference ? &*difference : nullptr, held);
  });
  return data;
}

}  // namespace aglens::pages
