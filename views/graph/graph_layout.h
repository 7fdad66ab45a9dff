#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QPainterPath>

#include "trace/trace.h"

namespace aglens::views {

/// Where Graphviz puts boxes and the edges between them, in the unit of the boxes' sizes.
struct GraphLayout {
  struct Edge {
    QPainterPath curve;
    QPolygonF arrow;
    /// The centre of its label, if it has one.
    QPointF label;
  };

  std::vector<QRectF> boxes;
  std::vector<Edge> edges;
};

/// What `layOutGraph` needs. Equal requests give equal layouts. `labels` may have the room to keep
/// beside each edge, and `rows` the row of each box.
std::string layoutRequest(const std::vector<QSizeF>& boxes,
                          const std::vector<trace::FlowGraph::Edge>& edges,
                          const std::vector<QSizeF>& labels = {},
                          const std::vector<size_t>& rows = {});
/// As `runDot`, it waits and throws.
GraphLayout layOutGraph(const std::string& request, const std::function<bool()>& cancelled);
/// The same for several requests one after another, in one run of Graphviz.
std::vector<GraphLayout> layOutGraphs(const std::string& requests,
                                      const std::function<bool()>& cancelled);

}  // namespace aglens::views
