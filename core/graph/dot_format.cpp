#include <fmt/core.h>

#include "graph/formats.h"
#include "text/escaping.h"

namespace aglens::graph {
namespace {

std::string dotText(std::string_view plain) {
  std::string escaped;
  for (const char each : text::escapeControlsInLine(plain)) {
    if (each == '"' || each == '\\') escaped += '\\';
    escaped += each;
    if (each == '&') escaped += "amp;";
  }
  return escaped;
}

class DotWriter {
 public:
  DotWriter(const Boxes& boxes, const Opening& opening, const Difference* difference)
      : boxes_(boxes),
        opening_(opening),
        marks_(difference != nullptr ? difference->marksOf(boxes)
                                     : std::vector<Difference::Mark>(boxes.size())) {
    out_ = fmt::format("digraph \"{}\" {{\n", dotText(boxes[0].title));
    out_ +=
        "  graph [fontname=Helvetica, fontsize=11, labeljust=l, style=rounded, color=gray60, "
        "ranksep=0.3];\n"
        "  node [fontname=Helvetica, fontsize=11, shape=box, style=\"rounded,filled\", "
        "color=gray60];\n"
        "  edge [fontname=Helvetica, fontsize=9, color=gray40, arrowsize=0.6];\n";
    if (difference != nullptr) out_ += fmt::format("  label=\"{}\";\n", summaryOf(*difference));
  }

  std::string write() {
    for (const size_t child : boxes_[0].children) addBox(child, "  ");
    for (const Edge& edge : boxes_.edgesBetween(opening_.standIns(boxes_))) {
      out_ += fmt::format(
          "  b{} -> b{} [{}];\n", edge.from, edge.to,
          edge.label.empty() ? "style=dashed" : "label=\" " + dotText(edge.label) + '"');
    }
    return out_ + "}\n";
  }

 private:
  void addBox(size_t index, const std::string& indent) {
    const Box& box = boxes_[index];
    if (!opening_.isOpen(index)) return addNode(index, indent);
    out_ += fmt::format("{0}subgraph cluster_{1} {{\n{0}  label=\"{2}\";\n", indent, index,
                        box.op ? "" : dotText(box.title + "  " + box.subtitle));
    // The edges of an If or a While need a node to end at.
    if (box.op) addNode(index, indent + "  ");
    for (const size_t child : box.children) addBox(child, indent + "  ");
    out_ += indent + "}\n";
  }

  void addNode(size_t index, const std::string& indent) {
    const Box& box = boxes_[index];
    std::string_view fill = box.isGroup() ? "#f3f4f7" : "white";
    if (box.isTerminal()) fill = box.kind == Box::Kind::Variable ? "#ece3fa" : "#e2ecfd";
    std::string_view sign;
    if (marks_[index] != Difference::Mark::Same) {
      const bool isAdded = marks_[index] == Difference::Mark::Added;
      fill = isAdded ? "#bfebca" : "#fde3d0";
      sign = isAdded ? "+ " : "≠ ";
    }
    out_ += fmt::format(
        "{}b{} [label=\"{}{}{}{}\", fillcolor=\"{}\"{}];\n", indent, index, sign,
        dotText(box.title), box.subtitle.empty() ? "" : "\\n", dotText(box.subtitle), fill,
        box.op ? ", tooltip=\"" + dotText(boxes_.graph->ops[*box.op].name) + '"' : "");
  }

  const Boxes& boxes_;
  const Opening& opening_;
  std::vector<Difference::Mark> marks_;
  std::string out_;
};

}  // namespace

std::string graphAsDot(const Boxes& boxes, const Opening& opening, const Difference* difference) {
  return DotWriter(boxes, opening, difference).write();
}

}  // namespace aglens::graph
