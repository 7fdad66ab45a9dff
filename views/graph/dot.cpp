#include "views/graph/dot.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QStandardPaths>

#include "text/diagnostic.h"

namespace aglens::views {
namespace {

constexpr std::chrono::seconds kDotPatience{30};
constexpr int kCancelPollMilliseconds = 10;

}  // namespace

bool hasDot() {
  return !QStandardPaths::findExecutable("dot").isEmpty();
}

std::string runDot(const std::string& graph, const std::string& format,
                   const std::function<bool()>& cancelled) {
  const QString program = QStandardPaths::findExecutable("dot");
  if (program.isEmpty()) {
    throw InputError(
        {"Graphs are laid out by Graphviz's dot, which is not on the PATH. Install "
         "the package graphviz (on Debian or Ubuntu: sudo apt install graphviz)."});
  }
  QProcess dot;
  dot.start(program, {QString::fromStdString("-T" + format)});
  if (!dot.waitForStarted()) {
    throw InputError({"Graphviz's dot did not start: " + dot.errorString().toStdString()});
  }
  dot.write(QByteArray::fromStdString(graph));
  dot.closeWriteChannel();
  const QDeadlineTimer patience(kDotPatience);
  while (dot.state() != QProcess::NotRunning && !dot.waitForFinished(kCancelPollMilliseconds)) {
    if (patience.hasExpired() || cancelled()) dot.kill();
  }
  if (dot.exitStatus() != QProcess::NormalExit) {
    throw InputError(
        {"Graphviz's dot did not finish this graph. Try an earlier stage or fewer open groups."});
  }
  if (dot.exitCode() != 0) {
    throw InputError(
        {"Graphviz's dot failed: " + dot.readAllStandardError().trimmed().toStdString()});
  }
  return dot.readAllStandardOutput().toStdString();
}

}  // namespace aglens::views
