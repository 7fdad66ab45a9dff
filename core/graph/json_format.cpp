#include <array>

#include <nlohmann/json.hpp>

#include "graph/formats.h"
#include "recording/trace_search.h"
#include "recording/wording.h"

namespace aglens::graph {
namespace {

Json opAsJson(const recording::Recording& run, const OpGraph& graph, size_t index) {
  // In the order of Role.
  static constexpr auto kRoles = std::to_array<std::string_view>(
      {"function", "then", "else", "condition", "body", "branch", "unfinished"});
  const Op& op = graph.ops[index];
  Json object{{"name", op.name}, {"type", op.type}, {"inputs", Json::array()}};
  for (const TensorRef input : op.inputs) object["inputs"].push_back(graph.nameOf(input));
  object.update(locationAsJson(run, op.frame ? graph.frames[*op.frame].site : Site()));
  const std::optional<size_t> parent = graph.parentOf(index);
  object["parent"] = parent ? Json(graph.ops[*parent].name) : Json();
  object["parent_index"] = parent ? Json(*parent) : Json();
  object["body"] = op.body;
  object["role"] = kRoles[static_cast<size_t>(graph.bodies[op.body].role)];
  object["control_inputs"] = Json::array();
  for (const size_t before : op.controlInputs)
    object["control_inputs"].push_back(graph.ops[before].name);
  object["outputs"] = Json::array();
  for (const size_t tensor : op.outputs) object["outputs"].push_back(graph.tensors[tensor]);
  object["attributes"] = graph.attributes[op.attributes];
  if (op.isCaptured) object["captured"] = true;
  if (!op.variable.empty()) object["variable"] = op.variable;
  if (op.callee) {
    object["calls"] = {{"function", run.functions[run.traces[*op.callee].function].name},
                       {"trace", numberOfTrace(run, *op.callee)}};
  }
  return object;
}

}  // namespace

Json graphAsJson(const recording::Recording& run, size_t trace, const Difference* difference) {
  // In the order of Mark.
  static constexpr auto kMarks = std::to_array<std::string_view>({"same", "changed", "added"});
  const OpGraph& graph = *run.traces[trace].graph;
  const recording::Function& function = run.functions[run.traces[trace].function];
  Json result{{"function", function.name}};
  result.update(locationAsJson(run, function.site));
  result["trace"] = numberOfTrace(run, trace);
  result["finished"] = run.traces[trace].state == recording::Trace::State::Finished;
  Json ops = Json::array();
  for (size_t op = 0; op < graph.ops.size(); ++op) {
    ops.push_back(opAsJson(run, graph, op));
    if (difference == nullptr) continue;
    ops.back()["difference"] = kMarks[static_cast<size_t>(difference->marks[op])];
    ops.back()["changes"] = changesOf(graph, op, *difference);
  }
  result["ops"] = std::move(ops);
  if (difference != nullptr) {
    result["removed"] = Json::array();
    for (const size_t op : difference->removed)
      result["removed"].push_back(opAsJson(run, *difference->other, op));
  }
  return result;
}

}  // namespace aglens::graph
