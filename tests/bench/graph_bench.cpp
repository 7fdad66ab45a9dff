// Opens the graph of a ResNet50 training step, beside Graphviz on the same boxes; and steps through
// the tracing of a long function, beside its conversion.

#include <benchmark/benchmark.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>

#include "app/window/graph/graph_pane.h"
#include "app/window/main_window.h"
#include "app/window/replay/replay_cursor.h"
#include "graph/formats.h"
#include "tests/bench/stopwatch.h"
#include "views/graph/dot.h"

namespace aglens::window {
namespace {

constexpr const char* kResNetStep = R"(
import tensorflow as tf

model = tf.keras.applications.ResNet50(weights=None, input_shape=(32, 32, 3), classes=10)
optimizer = tf.keras.optimizers.Adam()
optimizer.build(model.trainable_variables)

@tf.function
def train_step(x, y):
    with tf.GradientTape() as tape:
        guess = model(x, training=True)
        loss = tf.reduce_mean(tf.keras.losses.sparse_categorical_crossentropy(y, guess))
    gradients = tape.gradient(loss, model.trainable_variables)
    optimizer.apply_gradients(zip(gradients, model.trainable_variables))
    return loss

train_step.get_concrete_function(tf.TensorSpec([2, 32, 32, 3]), tf.TensorSpec([2], tf.int32))
)";

constexpr const char* kTenTracedLines = R"(    hidden = tf.tanh(x @ kernel)
    if tf.reduce_sum(hidden) > 0:
        hidden = hidden * rate
    else:
        hidden = tf.nn.relu(hidden)
    for index in tf.range(3):
        if index > depth:
            break
        hidden = hidden @ kernel + x
    x = tf.math.l2_normalize(hidden, axis=-1)
)";

bool record(const QTemporaryDir& folder, const QByteArray& program, const QStringList& flags = {}) {
  QFile script(folder.filePath("step.py"));
  if (!script.open(QIODevice::WriteOnly)) return false;
  script.write(program);
  script.close();
  QProcess recorder;
  recorder.setWorkingDirectory(folder.path());
  recorder.start(qEnvironmentVariable("AGLENS_BIN_DIR") + "/aglens-cli",
                 QStringList{"record", "--python", qEnvironmentVariable("AGLENS_TEST_PYTHON")} +
                     flags + QStringList{"step.py"});
  return recorder.waitForFinished(-1) && recorder.exitCode() == 0;
}

double millisecondsFor(const std::function<void()>& work) {
  QElapsedTimer clock;
  clock.start();
  work();
  return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// The time until the graph is on show, and the longest in which the window did not answer.
std::pair<double, double> timeUntilShown(MainWindow& window, const std::function<void()>& action) {
  auto* pane = window.findChild<GraphPane*>();
  QElapsedTimer sinceBeat;
  qint64 longest = 0;
  QTimer heart;
  QObject::connect(&heart, &QTimer::timeout,
                   [&] { longest = std::max(longest, sinceBeat.restart()); });
  heart.start(1);
  sinceBeat.start();
  const double total = millisecondsFor([&] {
    action();
    processEventsUntil([&] { return !window.isBusy() && !pane->isBusy(); });
    pane->repaint();
  });
  return {total, static_cast<double>(std::max(longest, sinceBeat.elapsed()))};
}

void resNetStep(benchmark::State& state) {
  const QTemporaryDir folder;
  if (!hasDot() || !record(folder, kResNetStep))
    return state.SkipWithError("needs dot and TensorFlow");
  MainWindow window(folder.filePath("state"));
  window.show();
  processEventsUntil([&] { return !window.isFillingPanes(); });
  GraphPane& pane = *window.findChild<GraphPane*>();
  OpGraphView& view = pane.view();
  for ([[maybe_unused]] const auto iteration : state) {
    const auto [opening, stall] =
        timeUntilShown(window, [&] { window.recording().open(folder.filePath("step.aglens")); });
    if (!view.boxes()) return state.SkipWithError("no graph is on show");
    const std::string dot = graph::graphAsDot(*view.boxes(), view.opening(), nullptr);
    const double baseline = millisecondsFor([&] { runDot(dot, "json0", [] { return false; }); });
    state.counters["ops"] = static_cast<double>(view.boxes()->graph->ops.size());
    state.counters["boxes"] = static_cast<double>(view.opening().shown(*view.boxes()).size());
    state.counters["open_ms"] = opening;
    state.counters["dot_ms"] = baseline;
    state.counters["open/(2*dot+1s)"] = opening / (2 * baseline + 1000);
    state.counters["longest_stall_ms"] = stall;
    state.counters["reveal_op_ms"] =
        timeUntilShown(window, [&] { view.select(view.boxes()->size() / 8); }).first;
  }
}
BENCHMARK(resNetStep)->Iterations(1)->Unit(benchmark::kMillisecond);

/// Each in the layout that it opens in, with every pane painted.
void replayStep(benchmark::State& state) {
  const QTemporaryDir folder;
  const QByteArray program =
      "import tensorflow as tf\n@tf.function\ndef step(x, kernel, rate, depth):\n" +
      QByteArray(kTenTracedLines).repeated(10) +
      "    return x\nstep(tf.ones([4, 8]), tf.eye(8), 0.5, 1)\n";
  if (!record(folder, program, {"--compare"})) return state.SkipWithError("needs TensorFlow");
  MainWindow window(folder.filePath("state"));
  window.resize(MainWindow::kDefaultSize);
  window.show();
  window.recording().open(folder.filePath("step.aglens"));
  const auto run = [&](const QString& command) {
    window.commands().runNamed(command);
    processEventsUntil([&] { return !window.isFillingPanes(); });
    QApplication::processEvents();
  };
  processEventsUntil([&] { return !window.isFillingPanes(); });
  Stopwatch tracing;
  Stopwatch conversion;
  while (state.KeepRunning()) {
    run("program.tracing");
    ReplayCursor& cursor = window.replay();
    for (size_t step = 0; step < cursor.replay()->size(); ++step)
      tracing.time([&] { cursor.stepTo(step); });
    run("view.convert");
    Document& document = window.document();
    for (int step = 1; step <= trace::stepCount(*document.trace()); ++step)
      conversion.time([&] { document.goToStep(step); });
  }
  state.counters["replay_ms"] = tracing.median();
  state.counters["conversion_ms"] = conversion.median();
  state.counters["ratio"] = tracing.median() / conversion.median();
}
BENCHMARK(replayStep)->Iterations(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace aglens::window
