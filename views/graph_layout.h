#pragma once

#include <QPainterPath>
#include <QProcess>

namespace aglens {

/// Where Graphviz puts the parts of `toDot`'s graph, in points from the top left.
struct GraphLayout {
  struct Edge {
    QPainterPath curve;
    QPolygonF arrow;
  };

  /// By index into the graph's blocks, and its functions.
  std::map<int, QRectF> blocks;
  std::map<int, QRectF> functions;
  std::vector<Edge> edges;
};

/// Runs `dot` in the background. Only the latest request is answered.
class GraphLayouter : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;
  ~GraphLayouter() override;

  void start(const QByteArray& dot);
  void cancel();

 signals:
  void finished(const aglens::GraphLayout& layout);
  /// `reason` says what to do about it.
  void failed(const QString& reason);

 private:
  QProcess* process_ = nullptr;
};

}  // namespace aglens
