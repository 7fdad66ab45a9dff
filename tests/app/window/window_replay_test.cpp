#include <QLabel>
#include <QRandomGenerator>
#include <QTableWidget>
#include <QTest>

#include "app/window/graph/graph_pane.h"
#include "app/window/recording/program_tree.h"
#include "app/window/replay/call_stack_pane.h"
#include "app/window/replay/replay_timeline.h"
#include "app/window/replay/tensor_dialog.h"
#include "app/window/replay/variables_pane.h"
#include "app/window/run/run_pane.h"
#include "recording/reader.h"
#include "tests/app/window/window_driver.h"
#include "tests/support/paths.h"
#include "tests/support/tensorflow.h"
#include "views/stages/stage_strip.h"
#include "views/widgets/qt_text.h"

using namespace aglens;
using namespace aglens::window;

namespace {

using Stage = ReplayCursor::Stage;

class ReplayDriver : public test::WindowDriver {
 public:
  /// Opens the stored recording, with its program in the folder.
  void openSample() {
    const QString path = folder().write(
        "walk.aglens", test::readBytes(test::sourcePath("tests/core/replay/golden/walk.aglens"))
                           .replace("/example", folder().path().toUtf8()));
    for (const SourcePointer& file : recording::readRecording(path.toStdString()).files)
      folder().write(QFileInfo(toQt(file->path())).fileName(),
                     QByteArray::fromStdString(file->text()));
    chooseFile(path);
    press("Ctrl+O");
    finish();
  }

  void openTrace(const std::string& function) {
    openSample();
    window().recording().goToFunction(function);
    finish();
  }

  void finish() {
    if (!QTest::qWaitFor([this] { return !window().isFillingPanes(); }, 120'000))
      throw std::runtime_error("the window stays busy");
    settle();
  }

  [[nodiscard]] ReplayCursor& cursor() { return window().replay(); }

  /// The first line of the source that is highlighted.
  [[nodiscard]] QString markedCode() const {
    constexpr unsigned kHighlight = 1U << 4U;
    const int row = source().markerFindNext(0, kHighlight);
    return row < 0 ? QString() : source().text(row).trimmed();
  }

  /// The first line of the converted code that is selected.
  [[nodiscard]] QString selectedOutput() const {
    const FramePointer frame = document().frame(document().stop().step);
    const Mark* mark = frame->markOf(document().selection().node);
    return mark == nullptr ? QString() : toQt(mark->range.of(frame->text())).section('\n', 0, 0);
  }

  [[nodiscard]] QString labelsOn(const QString& code) const {
    QStringList labels;
    for (const auto& [row, notes] : source().placedNotes()) {
      if (!source().text(row).trimmed().startsWith(code)) continue;
      for (const PlacedNote& placed : notes) labels << placed.note.text;
    }
    return labels.join(" | ");
  }

  [[nodiscard]] QTreeWidget& variables() const {
    return *view<VariablesPane>().findChild<QTreeWidget*>();
  }

  [[nodiscard]] static QStringList rowsOf(QTreeWidget& tree) {
    QStringList rows;
    for (QTreeWidgetItem* item = tree.topLevelItem(0); item != nullptr;
         item = tree.itemBelow(item)) {
      QStringList cells;
      for (int column = 0; column < tree.columnCount(); ++column) cells << item->text(column);
      rows << cells.join(" | ");
    }
    return rows;
  }

  void clickCell(QTreeWidget& tree, const QString& name, int column) {
    QTreeWidgetItem* item = tree.findItems(name, Qt::MatchStartsWith | Qt::MatchRecursive).value(0);
    if (item == nullptr) throw std::runtime_error("no row " + name.toStdString());
    tree.scrollToItem(item);
    clickAt(tree.viewport(), {tree.columnViewportPosition(column) + tree.columnWidth(column) / 2,
                              tree.visualItemRect(item).center().y()});
  }
};

}  // namespace

class WindowReplayTest : public QObject {
  Q_OBJECT

 private slots:
  void stepsThroughSourceAndConvertedCodeTogether() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    QCOMPARE(driver.cursor().stage(), Stage::Graph);
    QCOMPARE(driver.markedCode(), "def total_of(rows):");
    driver.press("F11");
    QCOMPARE(driver.cursor().stage(), Stage::Tracing);
    QCOMPARE(driver.markedCode(), "total = 0.0");
    QCOMPARE(driver.selectedOutput(), "total = 0.0");
    driver.press("F11", 3);
    driver.finish();
    QCOMPARE(driver.markedCode(), "self.calls += 1");
    QVERIFY(toQt(driver.document().source()->path()).endsWith("helpers.py"));
    driver.press("Ctrl+F10");
    driver.finish();
    QCOMPARE(driver.markedCode(), "rate = warmup.rate()");
    driver.press("F11");
    QVERIFY2(driver.selectedOutput().startsWith("ag__.for_stmt("),
             qPrintable(driver.selectedOutput()));
    driver.press("F11", 4);
    QCOMPARE(driver.markedCode(), "if i == 1:");
    QCOMPARE(driver.selectedOutput(), "def else_body():");
    driver.press("F11", 2);
    QCOMPARE(driver.markedCode(), "row = (rows[i] +");
    QVERIFY(driver.selectedOutput().startsWith("ag__.if_stmt(ag__.not_(continue_)"));
    driver.press("Ctrl+1");
    QVERIFY(driver.prose("Why").startsWith("A guard decides"));
    driver.press("Shift+F11", 3);
    QCOMPARE(driver.markedCode(), "continue");
  }

  void labelsEachLine() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    QCOMPARE(driver.labelsOn("total = 0.0"), "Python 0.0, a constant");
    QCOMPARE(driver.labelsOn("for i in"), "tf.while_loop | i: int32[]");
    QCOMPARE(driver.labelsOn("if i == 1"), "tf.cond, both branches traced");
    QCOMPARE(driver.labelsOn("row = "), "guard: tf.cond | float32[2]");
    QCOMPARE(driver.labelsOn("if LIMIT"), "Python, true");
    QCOMPARE(driver.labelsOn("for power"), "Python, 13 iterations | power = 0");
    driver.press("Alt+End");
    QCOMPARE(driver.labelsOn("for power"), "Python, 13 iterations | power = 12");
  }

  void showsTheIterationsOfALineThatIsClicked() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    driver.clickOn(driver.source(), "1)\n        total +=");
    QCOMPARE(driver.markedCode(), "row = (rows[i] +");
    QCOMPARE(ReplayDriver::rowsOf(driver.variables()).mid(0, 3),
             QStringList({"row | symbolic float32[2] | 4 values",
                          "this call, iteration 1 |  | [1.0, 2.0], float32[2]",
                          "this call, iteration 3 |  | [5.0, 6.0], float32[2]"}));
  }

  void opensATensorIntoATable() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    driver.clickOn(driver.source(), "ratios = ");
    driver.clickCell(driver.variables(), "ratios", 0);
    driver.press("Right");
    QCOMPARE(ReplayDriver::rowsOf(driver.variables()).value(1),
             "['all'] | symbolic float32[3, 2] | float32[3, 2], 1 NaN, 1.0 to 1.0");
    driver.clickCell(driver.variables(), "['all']", 2);
    const TensorDialog& dialog = driver.view<TensorDialog>();
    QCOMPARE(dialog.windowTitle(), "ratios['all'], run eagerly");
    QCOMPARE(dialog.findChild<QLabel*>()->text(),
             "float32[3, 2]. The numbers range from 1.0 to 1.0, with 1 NaN.");
    const auto* table = dialog.findChild<QTableWidget*>();
    QCOMPARE(QSize(table->columnCount(), table->rowCount()), QSize(2, 3));
    QCOMPARE(table->item(0, 0)->text(), "nan");
    // It has its own copy.
    driver.window().recording().close();
    driver.settle();
    QCOMPARE(table->item(2, 1)->text(), "1.0");
  }

  void goesToTheFirstDifference() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    driver.press("Shift+F4");
    driver.finish();
    QCOMPARE(driver.markedCode(), "self.calls += 1");
    QCOMPARE(ReplayDriver::rowsOf(driver.variables()).mid(0, 3),
             QStringList({"self.calls | 1, a Python int | ≠ 2 values", "this call |  | 1",
                          "call 2 |  | ≠ 2"}));
    QVERIFY(driver.labelsOn("self.calls += 1").startsWith("first difference"));
  }

  void opensAnErrorAtItsLine() {
    ReplayDriver driver;
    driver.openTrace("broken");
    QCOMPARE(driver.markedCode(), "return x * rate");
    QVERIFY(
        ReplayDriver::rowsOf(driver.variables()).contains("rate | 'text', a Python str | 'text'"));
    driver.command("Show: Call stack");
    auto& stack = driver.view<CallStackPane>();
    QCOMPARE(ReplayDriver::rowsOf(stack),
             QStringList({"scale | helpers.py:5", "true branch | walk.py:30", "broken | walk.py:31",
                          "<module>, outside the trace | walk.py:38"}));
    const size_t position = driver.cursor().position();
    driver.clickCell(stack, "broken", 0);
    driver.finish();
    QCOMPARE(driver.markedCode(), "doubled = scale(doubled, \"text\")");
    QCOMPARE(driver.cursor().position(), position);
  }

  void continuesToBreakpointsInAnyFile() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    driver.press("F11", 3);
    driver.finish();
    driver.clickOn(driver.source(), "return x * rate");
    driver.press("F9");
    driver.press("Alt+Home");
    driver.press("F11");
    driver.finish();
    driver.clickOn(driver.source(), "ratios = ");
    driver.press("F9");
    driver.press("Shift+F5");
    driver.finish();
    QCOMPARE(driver.markedCode(), "return x * rate");
    driver.press("F5");
    driver.finish();
    QCOMPARE(driver.markedCode(), "ratios = {\"all\": rows / rows, \"count\": 3}");
  }

  void sharesTheStripAndTheKeysWithTheConversion() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    driver.clickButton("control_flow");
    QCOMPARE(driver.cursor().stage(), Stage::Conversion);
    QCOMPARE(driver.stageName(), "control_flow");
    QVERIFY(!driver.view<ReplayTimeline>().isVisible());
    driver.press("Alt+End");
    driver.press("F8");
    QCOMPARE(driver.cursor().stage(), Stage::Tracing);
    driver.press("F8");
    QCOMPARE(driver.cursor().stage(), Stage::Graph);
    driver.press("Shift+F8", 2);
    QCOMPARE(driver.cursor().stage(), Stage::Conversion);
    QCOMPARE(driver.stageName(), "output");
    driver.clickButton("tracing");
    auto& timeline = driver.view<ReplayTimeline>();
    driver.clickAt(&timeline, timeline.stepRect(20).center().toPoint());
    QCOMPARE(driver.cursor().position(), 20);
    driver.press("Alt+1");
    QCOMPARE(driver.cursor().stage(), Stage::Conversion);
  }

  void growsTheGraphAndFollowsItsOps() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    OpGraphView& graph = driver.view<GraphPane>().view();
    QVERIFY(graph.isVisible() && !graph.emphasis().replayStep);
    driver.press("F10", 2);
    QCOMPARE(driver.markedCode(), "rate = warmup.rate()");
    QCOMPARE(graph.emphasis().replayStep, driver.cursor().position());
    driver.press("F8");
    QVERIFY(!graph.emphasis().replayStep);
    driver.view<GraphPane>().startSearch();
    driver.type("RealDiv");
    driver.press("Return");
    driver.finish();
    QCOMPARE(driver.markedCode(), "ratios = {\"all\": rows / rows, \"count\": 3}");
    QVERIFY(ReplayDriver::rowsOf(driver.variables()).value(0).startsWith("ratios"));
  }

  void neverMarksALineThatWasEdited() {
    ReplayDriver driver;
    driver.openTrace("total_of");
    driver.clickOn(driver.source(), "total = 0.0");
    driver.type("sub");
    QCOMPARE(driver.markedCode(), "");
    driver.press("F11");
    driver.finish();
    QCOMPARE(driver.markedCode(), "rate = warmup.rate()");
    QVERIFY(driver.source().text().contains("subtotal = 0.0"));
    driver.command("Close the recording");
    QCOMPARE(driver.cursor().stage(), Stage::Conversion);
    QCOMPARE(driver.labelsOn("if i == 1"), "");
  }

  void staysOnItsLineThroughRandomActions() {
    ReplayDriver driver;
    driver.openSample();
    QRandomGenerator random(qEnvironmentVariableIntValue("AGLENS_RANDOM_SEED") + 1);
    const auto oneOf = [&](const QStringList& choices) {
      return choices[random.bounded(choices.size())];
    };
    const auto clickIn = [&](QWidget* view) {
      if (view->isVisible())
        driver.clickAt(view, {random.bounded(view->width()), random.bounded(view->height())});
    };
    const std::vector<std::function<void()>> actions{
        [&] {
          driver.press(oneOf({"F11", "Shift+F11", "F10", "Shift+F10", "Ctrl+F10"}),
                       random.bounded(1, 6));
        },
        [&] {
          driver.press(
              oneOf({"F5", "Shift+F5", "F8", "Shift+F8", "F9", "Shift+F4", "F7", "Alt+End"}));
        },
        [&] {
          driver.press(oneOf({"Alt+1", "Alt+2", "Alt+3", "Alt+3", "Ctrl+Shift+T", "Ctrl+W"}));
        },
        [&] {
          driver.window()
              .commands()
              .action(random.bounded(2) == 0 ? CommandId("view.show.variables")
                                             : CommandId("view.show.call-stack"))
              ->trigger();
        },
        [&] { clickIn(driver.source().viewport()); },
        [&] { clickIn(driver.view<CallStackPane>().viewport()); },
        [&] { clickIn(driver.view<ProgramTree>().viewport()); },
        [&] {
          clickIn(driver.view<GraphPane>().view().findChild<QAbstractScrollArea*>()->viewport());
        },
        [&] {
          if (random.bounded(4) != 0) return;
          if (random.bounded(2) == 0) driver.window().recording().close();
          driver.window().recording().open(driver.folder().path() + "/walk.aglens");
        }};
    int checked = 0;
    for (int action = 0; action < 200; ++action) {
      actions[random.bounded(static_cast<int>(actions.size()))]();
      driver.finish();
      const ReplayCursor& cursor = driver.cursor();
      if (!cursor.isActive() || cursor.replay() == nullptr) continue;
      const OpenRecording& recording = driver.window().recording();
      QCOMPARE(cursor.replay()->traceAt(cursor.position()), recording.trace());
      const recording::Site site = cursor.replay()->stepAt(cursor.viewed()).site;
      const int line = site ? recording.lineInDocument(site) : 0;
      QCOMPARE(driver.markedCode(), line == 0 ? "" : driver.source().text(line - 1).trimmed());
      checked += line != 0 ? 1 : 0;
    }
    QVERIFY(checked > 20);
  }

  void replaysACallOfRun() {
    AGLENS_NEED_TENSORFLOW();
    ReplayDriver driver;
    driver.window().settings().python.set(test::tensorFlowPython());
    driver.window().files().openText(
        "untitled.py",
        "def f(n):\n    while n > 1:\n        half = n // 2\n        n = half\n    return n\n",
        Tenure::Kept);
    driver.settle();
    driver.view<RunPane>().setCalls({"f(tf.constant(9))"});
    driver.press("Ctrl+Shift+Return");
    QTRY_VERIFY_WITH_TIMEOUT(driver.cursor().replay() != nullptr, 300'000);
    driver.finish();
    QCOMPARE(driver.window().files().tabs().size(), 1);
    driver.clickOn(driver.source(), "half = ");
    QCOMPARE(ReplayDriver::rowsOf(driver.variables()).mid(0, 4),
             QStringList({"half | symbolic int32[] | 3 values", "iteration 1 |  | 4, int32[]",
                          "iteration 2 |  | 2, int32[]", "iteration 3 |  | 1, int32[]"}));
  }
};

QTEST_MAIN(WindowReplayTest)
#include "window_replay_test.moc"
