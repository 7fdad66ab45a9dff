// The window beside its baselines: bare QScintilla, and TensorFlow's own conversion.
// Each benchmark alternates the two, and reports the medians of CPU time and their ratio.

#include <deque>

#include <benchmark/benchmark.h>

#include <QApplication>
#include <QKeyEvent>
#include <QProcess>
#include <QScrollBar>
#include <QTemporaryDir>
#include <Qsci/qscilexerpython.h>

#include "app/window/findings/findings_model.h"
#include "app/window/main_window.h"
#include "support/files.h"
#include "tests/bench/stopwatch.h"
#include "views/all_stages/all_stages_view.h"
#include "views/code/source_editor.h"
#include "views/document/document.h"
#include "views/stages/outputs_view.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// Ten lines with the usual mixture of calls, branches and loops.
constexpr std::string_view kTenLines = R"(    hidden = self.dense(inputs, training=training)
    if mask is not None and training:
        hidden = hidden * ops.cast(mask, hidden.dtype)
    else:
        hidden = self.dropout(hidden)
    for index, layer in enumerate(self.layers):
        if index > self.depth:
            break
        hidden = layer(hidden) + inputs
    inputs = self.norm(hidden, axis=-1)
)";

constexpr const char* kTimeTensorFlow = R"(
import importlib.util, statistics, sys, time
from tensorflow.python.autograph.core import converter
from tensorflow.python.autograph.impl import api
spec = importlib.util.spec_from_file_location("subject", sys.argv[1])
module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
context = converter.ProgramContext(converter.ConversionOptions(recursive=True))
times = []
for _ in range(5):
    start = time.process_time()
    api.PyToTF().transform(module.call_0, context)
    times.append(time.process_time() - start)
print(1000 * statistics.median(times))
)";

std::string hundredLineFunctions(int count) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += "def call_" + std::to_string(index) + "(self, inputs, mask, training):\n";
    for (int block = 0; block < 10; ++block) text += kTenLines;
    text += "    return inputs\n";
  }
  return text;
}

struct Bench {
  explicit Bench(int functions) {
    support::writeFileAtomically(path.toStdString(), hundredLineFunctions(functions));
    window.resize(MainWindow::kDefaultSize);
    window.show();
    QApplication::processEvents();
  }

  void open() {
    window.files().open(path);
    waitForAnswer();
  }
  void waitForAnswer() const {
    while (window.document().isBusy()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }

  QTemporaryDir folder;
  QString path = folder.filePath("subject.py");
  MainWindow window{folder.path()};
};

/// QScintilla as it comes, with its Python lexer, in the size and font of one of our panes.
class BareEditor : public QsciScintilla {
 public:
  explicit BareEditor(const QWidget& like) {
    auto* lexer = new QsciLexerPython(this);
    lexer->setFont(theme().codeFont());
    setLexer(lexer);
    resize(like.size());
    show();
    QApplication::processEvents();
  }
};

void report(benchmark::State& state, double ours, double baseline) {
  state.counters["ours_ms"] = ours;
  state.counters["baseline_ms"] = baseline;
  state.counters["ratio"] = ours / baseline;
}

/// The whole window, against two bare editors that are given the two frames.
void stepPainted(benchmark::State& state, const char* diff) {
  Bench bench(1);
  bench.window.settings().diff.set("side-by-side");
  bench.open();
  Document& document = bench.window.document();
  const auto* outputs = bench.window.findChild<OutputsView*>();
  QApplication::processEvents();
  BareEditor before(outputs->left());
  BareEditor after(outputs->right());
  bench.window.settings().diff.set(diff);
  Stopwatch ours;
  Stopwatch baseline;
  while (state.KeepRunning()) {
    for (int step = 1; step <= trace::stepCount(*document.trace()); ++step) {
      ours.time([&] { document.goToStep(step); });
      const QString left = toQt(document.frame(step - 1)->text());
      const QString right = toQt(outputs->right().frameText());
      baseline.time([&] {
        before.setText(left);
        after.setText(right);
        before.setFirstVisibleLine(outputs->right().firstVisibleLine());
        after.setFirstVisibleLine(outputs->right().firstVisibleLine());
      });
    }
  }
  report(state, ours.median(), baseline.median());
  state.counters["longest_ms"] = ours.longest();
}
BENCHMARK_CAPTURE(stepPainted, sideBySide, "side-by-side")
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(stepPainted, unified, "unified")->Iterations(1)->Unit(benchmark::kMillisecond);

/// Scrolls All stages by some lines at a time, against a bare editor for each open column.
void allStagesScrolled(benchmark::State& state) {
  Bench bench(0);
  std::string text = "def call(self, inputs, mask, training):\n";
  for (int block = 0; block < state.range(0) / 10; ++block) text += kTenLines;
  support::writeFileAtomically(bench.path.toStdString(), text + "    return inputs\n");
  bench.window.resize(1920, 1080);
  bench.open();
  processEventsUntil([&] { return !bench.window.isFillingPanes(); });
  Stopwatch opening;
  opening.time([&] { bench.window.commands().runNamed("view.all-stages"); });
  const auto* view = bench.window.findChild<AllStagesView*>();
  std::deque<BareEditor> editors;
  for (int column = 0; column < view->model()->columnCount(); ++column) {
    if (!view->sheet()->isOpen(column)) continue;
    QWidget like;
    like.resize(view->columnWidth(column), view->viewport()->height());
    editors.emplace_back(like).setText(
        toQt(view->sheet()->table().columns[column].text->frame->text()));
  }
  QApplication::processEvents();

  QScrollBar* bar = view->verticalScrollBar();
  const auto lines = static_cast<int>(state.range(1));
  Stopwatch ours;
  Stopwatch baseline;
  while (state.KeepRunning()) {
    for (int line = lines; line < 540; line += lines) {
      ours.time([&] { bar->setValue(line * bar->singleStep()); });
      baseline.time([&] {
        for (BareEditor& editor : editors) editor.verticalScrollBar()->setValue(line);
      });
    }
  }
  report(state, ours.median(), baseline.median());
  state.counters["columns"] = static_cast<double>(editors.size());
  state.counters["open_ms"] = opening.median();
}
BENCHMARK(allStagesScrolled)
    ->Args({600, 3})
    ->Args({600, 45})
    ->Args({6000, 3})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

/// A keystroke in a file with many findings, against the same with the Findings pane out of sight.
void manyFindings(benchmark::State& state) {
  Bench bench(0);
  std::string text = "def f(x):\n";
  for (int line = 0; line < state.range(); ++line) text += "    print(x)\n";
  support::writeFileAtomically(bench.path.toStdString(), text);
  bench.open();
  const auto timeEdits = [&](const char* tab) {
    bench.window.commands().runNamed(tab);
    Stopwatch watch(CLOCK_THREAD_CPUTIME_ID);
    for (int edit = 0; edit < 9; ++edit) {
      watch.time([&] {
        bench.window.document().edit(text += '#');
        processEventsUntil([&] { return !bench.window.isFillingPanes(); });
      });
    }
    return watch.median();
  };
  while (state.KeepRunning())
    report(state, timeEdits("view.show.findings"), timeEdits("view.show.why"));
  state.counters["findings"] = bench.window.findChild<FindingsModel*>()->rowCount({});
}
BENCHMARK(manyFindings)->Arg(200)->Arg(2000)->Iterations(1)->Unit(benchmark::kMillisecond);

/// From a key to painted panes at `control_flow`, the dearest stage to show.
void keystroke(benchmark::State& state) {
  Bench bench(1);
  QProcess python;
  python.start(qEnvironmentVariable("AGLENS_TEST_PYTHON"), {"-c", kTimeTensorFlow, bench.path});
  python.waitForFinished(-1);
  const double tensorFlow = python.readAllStandardOutput().trimmed().toDouble();
  if (tensorFlow == 0) {
    state.SkipWithError("needs $AGLENS_TEST_PYTHON with TensorFlow 2.19");
    return;
  }

  bench.open();
  Document& document = bench.window.document();
  document.goToStep(
      trace::stopAtStage(*document.trace(), *trace::stageNamed(*document.trace(), "control_flow"))
          .step);
  auto* source = bench.window.findChild<SourceEditor*>();
  source->setCursorPosition(101, 17);
  Stopwatch ours;
  QApplication::processEvents();
  while (state.KeepRunning()) {
    ours.time([&] {
      QKeyEvent key(QEvent::KeyPress, Qt::Key_X, {}, "x");
      QApplication::sendEvent(source, &key);
      bench.waitForAnswer();
    });
  }
  report(state, ours.median(), tensorFlow);
}
BENCHMARK(keystroke)->Iterations(40)->Unit(benchmark::kMillisecond);

/// Opens 10,000 lines and pages through them while the worker is still converting.
void longFile(benchmark::State& state) {
  Bench bench(100);
  auto* source = bench.window.findChild<SourceEditor*>();
  BareEditor bare(*source);
  const QString text = toQt(hundredLineFunctions(100));
  Stopwatch opening(CLOCK_THREAD_CPUTIME_ID);
  Stopwatch ours(CLOCK_THREAD_CPUTIME_ID);
  Stopwatch baseline(CLOCK_THREAD_CPUTIME_ID);
  while (state.KeepRunning()) {
    opening.time([&] { bench.window.files().open(bench.path); });
    bare.setText(text);
    for (int line = 0; line < source->lines(); line += 25) {
      ours.time([&] { source->verticalScrollBar()->setValue(line); });
      baseline.time([&] { bare.verticalScrollBar()->setValue(line); });
    }
  }
  report(state, ours.median(), baseline.median());
  state.counters["longest_ms"] = ours.longest();
  state.counters["open_ms"] = opening.median();
}
BENCHMARK(longFile)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace aglens::window
