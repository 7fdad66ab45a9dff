#include "views/graph/graph_layout.h"

#include <map>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "views/graph/dot.h"

namespace aglens::views {
namespace {

constexpr double kPointsPerInch = 72;

/// Graphviz writes "x,y", with y upwards.
QPointF graphvizPoint(const QString& text, int first = 0) {
  return {text.section(',', first, first).toDouble(),
          -text.section(',', first + 1, first + 1).toDouble()};
}

/// "e,TIP START" and then three points for each piece of a Bézier curve.
GraphLayout::Edge graphvizEdge(const QString& spline) {
  QStringList points = spline.split(' ', Qt::SkipEmptyParts);
  GraphLayout::Edge edge;
  if (points.size() < 2) return edge;
  const QPointF tip = graphvizPoint(points.takeFirst(), 1);
  edge.curve.moveTo(graphvizPoint(points.front()));
  for (qsizetype index = 1; index + 2 < points.size(); index += 3) {
    edge.curve.cubicTo(graphvizPoint(points[index]), graphvizPoint(points[index + 1]),
                       graphvizPoint(points[index + 2]));
  }
  const QPointF base = edge.curve.currentPosition();
  const QPointF across = QPointF((tip - base).y(), -(tip - base).x()) * 0.45;
  edge.arrow << tip << base + across << base - across;
  return edge;
}

QString graphvizRows(const std::vector<size_t>& rows) {
  std::map<size_t, QStringList> boxes;
  for (size_t box = 0; box < rows.size(); ++box) boxes[rows[box]] << QString::number(box);
  QString dot;
  QString above;
  for (const auto& [row, names] : boxes) {
    dot += "{rank=same; " + names.join(' ') + "}\n";
    if (!above.isEmpty()) dot += above + " -> " + names.front() + " [style=invis, weight=0];\n";
    above = names.front();
  }
  return dot;
}

GraphLayout graphvizLayout(const QByteArray& json) {
  const QJsonObject graph = QJsonDocument::fromJson(json).object();
  GraphLayout layout;
  // They come in the order in which they were given.
  for (const QJsonValue object : graph["objects"].toArray()) {
    if (object["pos"].isUndefined()) continue;  // It is a row, or the cluster.
    QRectF box(0, 0, object["width"].toString().toDouble() * kPointsPerInch,
               object["height"].toString().toDouble() * kPointsPerInch);
    box.moveCenter(graphvizPoint(object["pos"].toString()));
    layout.boxes.push_back(box);
  }
  for (const QJsonValue edge : graph["edges"].toArray()) {
    if (edge["style"] == "invis") continue;
    layout.edges.push_back(graphvizEdge(edge["pos"].toString()));
    layout.edges.back().label = graphvizPoint(edge["lp"].toString());
  }
  return layout;
}

}  // namespace

std::string layoutRequest(const std::vector<QSizeF>& boxes,
                          const std::vector<trace::FlowGraph::Edge>& edges,
                          const std::vector<QSizeF>& labels, const std::vector<size_t>& rows) {
  QString dot =
      "digraph { ranksep=0.25; nodesep=0.3; node [shape=box, fixedsize=true, label=\"\"]; "
      "edge [arrowsize=0.6];\n";
  // Graphviz keeps a cluster as narrow as it can.
  if (!rows.empty()) dot += "nodesep=0.18; subgraph cluster {\n";
  for (size_t index = 0; index < boxes.size(); ++index) {
    dot += QString("%1 [width=%2, height=%3];\n")
               .arg(index)
               .arg(boxes[index].width() / kPointsPerInch)
               .arg(boxes[index].height() / kPointsPerInch);
  }
  for (size_t index = 0; index < edges.size(); ++index) {
    dot += QString("%1 -> %2").arg(edges[index].from).arg(edges[index].to);
    // An empty table keeps the room, so that Graphviz needs to know no font.
    if (!labels.empty() && !labels[index].isEmpty()) {
      dot += QString(R"( [label=<<table border="0" cellpadding="0" cellspacing="0"><tr>)"
                     R"(<td fixedsize="true" width="%1" height="%2"></td></tr></table>>])")
                 .arg(labels[index].toSize().width())
                 .arg(labels[index].toSize().height());
    }
    dot += ";\n";
  }
  if (!rows.empty()) dot += graphvizRows(rows) + "}\n";
  return (dot + "}\n").toStdString();
}

GraphLayout layOutGraph(const std::string& request, const std::function<bool()>& cancelled) {
  return graphvizLayout(QByteArray::fromStdString(runDot(request, "json0", cancelled)));
}

std::vector<GraphLayout> layOutGraphs(const std::string& requests,
                                      const std::function<bool()>& cancelled) {
  const QByteArray json = QByteArray::fromStdString(runDot(requests, "json0", cancelled));
  std::vector<GraphLayout> layouts;
  // Only the brace that ends a graph stands at the start of a line.
  for (qsizetype start = 0, end = 0; (end = json.indexOf("\n}", start)) >= 0; start = end + 2)
    layouts.push_back(graphvizLayout(json.mid(start, end + 2 - start)));
  return layouts;
}

}  // namespace aglens::views
