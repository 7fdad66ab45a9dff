#include "views/graph_layout.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineF>
#include <QStandardPaths>
#include <QTimer>

namespace aglens {
namespace {

constexpr double kPointsPerInch = 72;
constexpr int kLayoutSeconds = 30;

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

GraphLayout readGraphvizJson(const QByteArray& json) {
  const QJsonObject graph = QJsonDocument::fromJson(json).object();
  GraphLayout layout;
  for (const QJsonValue object : graph["objects"].toArray()) {
    const QString name = object["name"].toString();
    if (name.startsWith("cluster_")) {
      const QString box = object["bb"].toString();
      layout.functions[name.section('_', 1).toInt()] =
          QRectF(graphvizPoint(box), graphvizPoint(box, 2)).normalized();
      continue;
    }
    QRectF block(0, 0, object["width"].toString().toDouble() * kPointsPerInch,
                 object["height"].toString().toDouble() * kPointsPerInch);
    block.moveCenter(graphvizPoint(object["pos"].toString()));
    layout.blocks[name.mid(1).toInt()] = block;
  }
  for (const QJsonValue edge : graph["edges"].toArray()) {
    layout.edges.push_back(graphvizEdge(edge["pos"].toString()));
  }
  return layout;
}

}  // namespace

GraphLayouter::~GraphLayouter() {
  cancel();
  for (QProcess* process : findChildren<QProcess*>()) process->waitForFinished();
}

void GraphLayouter::cancel() {
  if (process_ == nullptr) return;
  process_->disconnect(this);
  std::exchange(process_, nullptr)->kill();
}

void GraphLayouter::start(const QByteArray& dot) {
  cancel();
  const QString program = QStandardPaths::findExecutable("dot");
  if (program.isEmpty()) {
    emit failed(
        "The control-flow graph is laid out by Graphviz's dot, which is not on the PATH. Install "
        "the "
        "package graphviz (on Debian or Ubuntu: sudo apt install graphviz).");
    return;
  }
  process_ = new QProcess(this);
  connect(process_, &QProcess::finished, process_, &QObject::deleteLater);
  connect(process_, &QProcess::finished, this, [this](int status, QProcess::ExitStatus exit) {
    QProcess* process = std::exchange(process_, nullptr);
    if (exit != QProcess::NormalExit) {
      emit failed("dot did not finish this graph. Try an earlier stage, where it is smaller.");
    } else if (status != 0) {
      emit failed("dot failed: " + QString::fromUtf8(process->readAllStandardError()));
    } else {
      emit finished(readGraphvizJson(process->readAllStandardOutput()));
    }
  });
  connect(process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
    if (error == QProcess::FailedToStart) emit failed("dot failed: " + process_->errorString());
  });
  QTimer::singleShot(std::chrono::seconds(kLayoutSeconds), process_, &QProcess::kill);
  process_->start(program, {"-Tjson0"});
  process_->write(dot);
  process_->closeWriteChannel();
}

}  // namespace aglens
