#include <algorithm>
#include <cmath>

#include <QFontMetricsF>

#include "graph/rows.h"
#include "text/diagnostic.h"
#include "views/graph/op_drawing.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

// In heights of a title.
constexpr double kOpPadding = 0.55;
constexpr double kLeastOpWidth = 4;
constexpr double kLeastRoom = 18;
/// Between two boxes of a row, with a share for the edges that pass.
constexpr double kRowGap = 2.5;
/// More labels than this hide the graph, and slow Graphviz.
constexpr size_t kMostEdgeLabels = 48;

class OpLayouter {
 public:
  OpLayouter(OpDrawing& drawing, const graph::Opening& opening)
      : drawing_(drawing),
        boxes_(*drawing.boxes),
        opening_(opening),
        title_(drawing.style.title),
        subtitle_(drawing.style.subtitle),
        signWidth_(drawing.style.hasSigns ? title_.horizontalAdvance("≠ ") : 0),
        edges_(boxes_.edgesAmongChildren()) {
    drawing.unit = std::ceil(title_.height());
    padding_ = std::round(kOpPadding * drawing.unit);
  }

  /// From the inside out, since a group's size follows from its contents.
  void layOut(const std::function<bool()>& cancelled) {
    std::map<size_t, std::vector<size_t>> byHeight;
    measure(0, byHeight);
    for (const auto& [height, groups] : byHeight) {
      std::string requests;
      std::vector<size_t> asked;
      for (const size_t group : groups) {
        if (edges_[group].empty()) {
          stack(group);
        } else {
          requests += requestFor(group);
          asked.push_back(group);
        }
      }
      if (asked.empty()) continue;
      std::vector<GraphLayout> layouts = layOutGraphs(requests, cancelled);
      if (layouts.size() != asked.size()) throw InputError({"Graphviz's dot gave no layout."});
      for (size_t index = 0; index < asked.size(); ++index)
        adopt(asked[index], std::move(layouts[index]));
    }
    drawing_.bounds = QRectF({}, parts_[0].size);
    place(0, drawing_.bounds);
    for (OpDrawing::Edge& edge : drawing_.edges) {
      edge.from = drawing_.blockOf(edge.from);
      edge.to = drawing_.blockOf(edge.to);
    }
  }

 private:
  struct Part {
    QSizeF size;
    /// For an open group: its children and their edges, and the bounds of those.
    GraphLayout inside;
    QRectF contents;
  };

  [[nodiscard]] double headingHeight(size_t box) const {
    return box == 0 ? padding_ : drawing_.unit + padding_ * 1.25;
  }

  [[nodiscard]] QSizeF sizeOfWords(size_t index, bool isOneLine) const {
    const graph::Box& box = boxes_[index];
    const double title = title_.horizontalAdvance(toQt(box.title)) + signWidth_;
    const double subtitle = subtitle_.horizontalAdvance(toQt(box.subtitle));
    const double frame = 2 * padding_ + (box.isGroup() ? drawing_.unit * 0.75 : 0);
    if (isOneLine) {
      const double width = title + (box.subtitle.empty() ? 0 : padding_ + subtitle) + frame;
      return {std::ceil(width), drawing_.unit + std::round(padding_ * 0.75)};
    }
    return {std::ceil(std::max(std::max(title, subtitle) + frame, kLeastOpWidth * drawing_.unit)),
            drawing_.unit + padding_ + (box.subtitle.empty() ? 0 : std::ceil(subtitle_.height()))};
  }

  /// Gives how deeply open groups are nested in it.
  size_t measure(size_t box, std::map<size_t, std::vector<size_t>>& byHeight) {
    const bool isOpen = opening_.isOpen(box);
    if (box != 0) parts_[box].size = sizeOfWords(box, isOpen || hasOneLine(boxes_[box]));
    if (!isOpen) return 0;
    size_t height = 0;
    for (const size_t child : boxes_[box].children)
      height = std::max(height, measure(child, byHeight));
    byHeight[height].push_back(box);
    return height + 1;
  }

  [[nodiscard]] double roomIn(size_t group) const {
    double room = drawing_.style.room - 2 * padding_;
    for (; group != 0; group = boxes_[group].parent) room -= 2 * padding_;
    return std::max(room, kLeastRoom * drawing_.unit);
  }

  /// Of the edges that take one tensor to several boxes, the first has the label.
  [[nodiscard]] QSizeF sizeOfLabel(size_t group, const graph::Edge& edge) const {
    if (edge.label.empty() || edges_[group].size() > kMostEdgeLabels) return {};
    const auto first = std::ranges::find_if(edges_[group], [&](const graph::Edge& other) {
      return edge.tensor && other.from == edge.from && other.tensor == edge.tensor;
    });
    if (first != edges_[group].end() && first->to != edge.to) return {};
    return {subtitle_.horizontalAdvance(toQt(edge.label)) + padding_, subtitle_.height()};
  }

  std::string requestFor(size_t group) {
    const std::vector<size_t>& children = boxes_[group].children;
    const auto placeOf = [&](size_t child) {
      return static_cast<int>(std::ranges::lower_bound(children, child) - children.begin());
    };
    std::vector<QSizeF> sizes;
    std::vector<double> widths;
    for (const size_t child : children) {
      sizes.push_back(parts_[child].size);
      widths.push_back(sizes.back().width() + kRowGap * drawing_.unit);
    }
    std::vector<trace::FlowGraph::Edge> edges;
    std::vector<std::pair<size_t, size_t>> ends;
    std::vector<QSizeF> labels;
    for (const graph::Edge& edge : edges_[group]) {
      edges.push_back({placeOf(edge.from), placeOf(edge.to)});
      ends.emplace_back(placeOf(edge.from), placeOf(edge.to));
      labels.push_back(sizeOfLabel(group, edge));
    }
    return layoutRequest(sizes, edges, labels, graph::assignRows(widths, ends, roomIn(group)));
  }

  /// Boxes without edges fill rows. Branches then stand side by side if they fit.
  void stack(size_t group) {
    const std::vector<size_t>& children = boxes_[group].children;
    const bool isControl = boxes_[group].kind == graph::Box::Kind::Control;
    GraphLayout layout;
    QPointF next;
    QRectF all;
    for (const size_t child : children) {
      const QSizeF size = parts_[child].size;
      if (next.x() > 0 && next.x() + size.width() > roomIn(group))
        next = {0, all.bottom() + padding_};
      all |= layout.boxes.emplace_back(next, size);
      next.rx() += size.width() + padding_;
    }
    const bool isOneRow = next.y() == 0;
    const bool isOneColumn =
        std::ranges::all_of(layout.boxes, [](const QRectF& box) { return box.left() == 0; });
    for (QRectF& box : layout.boxes) {
      if (isControl && isOneRow) box.setHeight(all.height());
      if (isControl && isOneColumn) box.setWidth(all.width());
    }
    adopt(group, std::move(layout));
  }

  void adopt(size_t group, GraphLayout layout) {
    Part& part = parts_[group];
    layout.boxes.resize(boxes_[group].children.size());
    layout.edges.resize(edges_[group].size());
    for (const QRectF& box : layout.boxes) part.contents |= box;
    for (size_t index = 0; index < layout.edges.size(); ++index) {
      const QSizeF size = sizeOfLabel(group, edges_[group][index]);
      QRectF label({}, size);
      label.moveCenter(layout.edges[index].label);
      part.contents |= layout.edges[index].curve.boundingRect();
      if (!size.isEmpty()) part.contents |= label;
    }
    part.inside = std::move(layout);
    part.size = {std::ceil(std::max(part.size.width(), part.contents.width() + 2 * padding_)),
                 std::ceil(headingHeight(group) + part.contents.height() + padding_)};
  }

  void place(size_t box, const QRectF& area) {
    const bool isOpen = opening_.isOpen(box);
    const QRectF heading(area.topLeft(),
                         QSizeF(area.width(), isOpen ? headingHeight(box) : area.height()));
    if (box != 0) drawing_.blocks.push_back({box, isOpen, area, heading, {boxes_, box, isOpen}});
    if (!isOpen) return;
    const Part& part = parts_[box];
    const QPointF shift(area.center().x() - part.contents.center().x(),
                        heading.bottom() - part.contents.top());
    for (size_t index = 0; index < part.inside.edges.size(); ++index) {
      const GraphLayout::Edge& shape = part.inside.edges[index];
      const graph::Edge& edge = edges_[box][index];
      drawing_.edges.push_back(
          {{shape.curve.translated(shift), shape.arrow.translated(shift), shape.label + shift},
           edge.from,
           edge.to,
           sizeOfLabel(box, edge).isEmpty() ? QString() : visibleLine(toQt(edge.label)),
           edge.label.empty()});
    }
    for (size_t index = 0; index < part.inside.boxes.size(); ++index)
      place(boxes_[box].children[index], part.inside.boxes[index].translated(shift).toRect());
  }

  OpDrawing& drawing_;
  const graph::Boxes& boxes_;
  const graph::Opening& opening_;
  QFontMetricsF title_;
  QFontMetricsF subtitle_;
  double signWidth_;
  double padding_ = 0;
  std::vector<std::vector<graph::Edge>> edges_;
  std::map<size_t, Part> parts_;
};

}  // namespace

OpDrawing layOutOps(BoxesPointer boxes, const graph::Opening& opening, OpStyle style,
                    const std::function<bool()>& cancelled) {
  OpDrawing drawing{std::move(boxes), std::move(style)};
  OpLayouter(drawing, opening).layOut(cancelled);
  return drawing;
}

}  // namespace aglens::views
