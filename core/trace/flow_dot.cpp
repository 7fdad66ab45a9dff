#include "trace/flow_dot.h"

#include <fmt/core.h>

#include "text/escaping.h"

namespace aglens::trace {
namespace {

std::string escapeDot(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
    if (c == '&') escaped += "amp;";
  }
  return escaped;
}

std::string dotNode(size_t index, const FlowBoxes::Box& box, bool branches) {
  std::string code;
  std::string live;
  for (const std::string& line : box.code) code += escapeDot(line) + "\\l";
  for (const std::string& line : box.live) {
    // SVG would drop plain spaces.
    const size_t indentation = line.find_first_not_of(' ');
    for (size_t column = 0; column < indentation; ++column) live += "&#160;";
    live += escapeDot(line.substr(indentation)) + "\\l";
  }
  // Below several statements, the list would seem to be that of the last.
  return fmt::format("    b{} [label=\"{}\"{}];\n", index,
                     box.code.size() > 1 ? live + code : code + live,
                     branches ? ", fillcolor=\"#e2ecfd\"" : "");
}

}  // namespace

std::string toDot(const FlowGraph& graph, StraightRuns runs) {
  const FlowBoxes drawn = boxesOf(graph, runs);
  std::vector<std::string> clusters(graph.functions.size());
  for (size_t index = 0; index < drawn.boxes.size(); ++index) {
    const FlowGraph::Block& first = graph.blocks[drawn.boxes[index].firstBlock];
    clusters[first.function] += dotNode(index, drawn.boxes[index], first.branches);
  }
  // No edge joins two functions, and `packmode` sets such parts in one column, in their order.
  std::string dot = R"(digraph flow {
  graph [fontname="monospace", fontsize=12, ranksep=0.25, nodesep=0.3, labeljust=l,
         style=rounded, color="#d9dce4", packmode="array_il1", pack=12];
  node [fontname="monospace", fontsize=12, shape=box, style="rounded,filled", height=0.3,
        margin="0.12,0.05", color="#a2a8b6", fillcolor=white];
  edge [color="#6b7385", arrowsize=0.6];
)";
  for (size_t index = 0; index < clusters.size(); ++index) {
    dot +=
        fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n{}  }}\n", index,
                    escapeDot(text::escapeControlsInLine(graph.functions[index])), clusters[index]);
  }
  for (const FlowGraph::Edge& edge : drawn.edges) {
    dot += fmt::format("  b{} -> b{};\n", edge.from, edge.to);
  }
  return dot + "}\n";
}

}  // namespace aglens::trace
