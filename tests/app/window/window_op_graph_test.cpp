#include <QAccessible>
#include <QApplication>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScopeGuard>
#include <QTest>
#include <QXmlStreamReader>

#include "app/window/graph/graph_pane.h"
#include "recording/reader.h"
#include "tests/app/window/window_driver.h"
#include "tests/support/paths.h"
#include "tests/support/tensorflow.h"
#include "views/graph/op_canvas.h"
#include "views/graph/op_tree.h"
#include "views/widgets/qt_text.h"

using namespace aglens;
using namespace aglens::window;

namespace {

constexpr const char* kDetails = "Details of the chosen op";

/// Each op of a function's own body gets its place there as its step.
QByteArray withSteps(const QByteArray& recording) {
  QByteArrayList lines = recording.split('\n');
  for (QByteArray& line : lines) {
    if (!line.startsWith(R"({"event":"graph")")) continue;
    QJsonObject event = QJsonDocument::fromJson(line).object();
    QJsonArray bodies = event["bodies"].toArray();
    QJsonObject body = bodies[0].toObject();
    QJsonArray ops;
    for (const QJsonValue each : body["ops"].toArray()) {
      QJsonArray op = each.toArray();
      op[6] = ops.size();
      ops << op;
    }
    body["ops"] = ops;
    bodies[0] = body;
    event["bodies"] = bodies;
    line = QJsonDocument(event).toJson(QJsonDocument::Compact);
  }
  return lines.join('\n');
}

class OpGraphDriver : public test::WindowDriver {
 public:
  explicit OpGraphDriver(const std::string& function = "train_step") {
    window().resize(1500, 1100);
    const QString path = folder().write(
        "steps.aglens",
        withSteps(test::readBytes(test::sourcePath("tests/core/graph/golden/steps.aglens"))
                      .replace("/example", folder().path().toUtf8())));
    for (const SourcePointer& file : recording::readRecording(path.toStdString()).files) {
      folder().write(QFileInfo(toQt(file->path())).fileName(),
                     QByteArray::fromStdString(file->text()));
    }
    chooseFile(path);
    press("Ctrl+O");
    finish();
    window().recording().goToFunction(function);
    finish();
  }

  void finish() {
    settle();
    if (!QTest::qWaitFor([this] { return !window().isBusy() && !pane().isBusy(); }, 120'000))
      throw std::runtime_error("the window stays busy");
    settle();
  }

  void keys(const QString& keys, int times = 1) {
    for (int time = 0; time < times; ++time) {
      press(keys);
      finish();
    }
  }

  void run(const QString& name) {
    command(name);
    finish();
  }

  [[nodiscard]] GraphPane& pane() const { return view<GraphPane>(); }
  [[nodiscard]] OpCanvas& canvas() const { return view<OpCanvas>(); }

  /// As a screen reader finds them.
  [[nodiscard]] QStringList boxes() const {
    QStringList names;
    const QAccessibleInterface* list = QAccessible::queryAccessibleInterface(&canvas());
    for (int block = 0; block < list->childCount(); ++block)
      names << list->child(block)->text(QAccessible::Name);
    return names;
  }

  [[nodiscard]] QString selected() const { return boxes().value(canvas().currentBlock()); }

  QPoint pointOf(const QString& start, bool onHandle = false) {
    const QStringList names = boxes();
    const auto found =
        std::ranges::find_if(names, [&](const QString& name) { return name.startsWith(start); });
    if (found == names.end()) throw std::runtime_error("no box " + start.toStdString());
    const OpDrawing::Block& block = canvas().drawing().blocks[found - names.begin()];
    canvas().scrollTo(block.box);
    return canvas().mapFromScene(
        (onHandle ? canvas().drawing().handleOf(block) : block.heading).center());
  }

  void clickBox(const QString& start, bool onHandle = false) {
    clickAt(canvas().viewport(), pointOf(start, onHandle));
    finish();
  }

  [[nodiscard]] QColor colorIn(const QString& start) {
    const QPoint point = pointOf(start);
    const int top =
        canvas().blockRect(canvas().drawing().blockAt(canvas().mapToScene(point))).top();
    return canvas().viewport()->grab().toImage().pixelColor(point.x(), top + 3);
  }
};

}  // namespace

class WindowOpGraphTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { AGLENS_NEED_PROGRAM("dot"); }

  void comesAndGoesWithTheRecording() {
    OpGraphDriver driver;
    QVERIFY(driver.pane().isVisible());
    QVERIFY(driver.boxes().contains("for w in weights, line 12 · unrolled × 3 · 12 ops"));
    QVERIFY(driver.prose(kDetails).contains("trace 1 of train_step has 75 ops"));
    driver.window().recording().goToTrace(3);
    driver.finish();
    QVERIFY(driver.canvas().message().contains("--detail-traces 4"));
    QVERIFY(!driver.window().commands().action("export.ops-svg")->isEnabled());
    driver.run("Close the recording");
    driver.keys("Alt+3");
    QVERIFY(!driver.pane().isVisible());
    QVERIFY(!driver.window().commands().action("view.show.graph")->isEnabled());
  }

  void opensGroupsAndLeadsToTheirCode() {
    OpGraphDriver driver;
    driver.clickBox("clip_gradients()", true);
    driver.clickBox("RealDiv");
    QCOMPARE(driver.selectedSource(), "scale = limit / norm");
    QCOMPARE(driver.selected(), "RealDiv, optim.py:7 · with 1.0");
    QVERIFY(driver.prose(kDetails).contains("global_norm/global_norm:0 float32[]"));
    driver.followLink(kDetails, "line 15");
    driver.finish();
    QVERIFY(driver.selectedSource().startsWith("grads = clip_gradients("));
    QVERIFY(driver.selected().startsWith("RealDiv"));
    driver.clickBox("If");
    QTest::mouseDClick(driver.canvas().viewport(), Qt::LeftButton, {}, driver.pointOf("If"));
    driver.finish();
    QVERIFY(driver.boxes().filter("RealDiv").empty());
  }

  void keepsBoxesApartAndInsideTheirGroups() {
    OpGraphDriver driver;
    driver.run("Constants and bookkeeping");
    driver.run("Open all groups");
    const OpDrawing& drawing = driver.canvas().drawing();
    QCOMPARE(drawing.blocks.size() + 1, drawing.boxes->size());
    QVERIFY(!driver.boxes().filter("Identity").empty());
    for (const OpDrawing::Block& one : drawing.blocks) {
      for (const OpDrawing::Block& other : drawing.blocks) {
        if (other.box <= one.box) continue;
        QVERIFY(drawing.boxes->holds(one.box, other.box) ? one.area.contains(other.area)
                                                         : !one.area.intersects(other.area));
      }
    }
    for (const OpDrawing::Edge& edge : drawing.edges) {
      const auto near = [&](size_t block) {
        return drawing.blocks[block].area + (QMarginsF() + 4);
      };
      QVERIFY(near(edge.from).contains(edge.shape.curve.pointAtPercent(0)));
      QVERIFY(near(edge.to).contains(edge.shape.arrow.front()));
    }
  }

  void highlightsTheOpsOfTheSelectedCode() {
    OpGraphDriver driver;
    driver.clickOn(driver.source(), "tanh");
    driver.finish();
    QCOMPARE(driver.selected(), "x = tf.tanh(x @ w), line 13 · 12 ops");
    QCOMPARE(driver.colorIn("x = tf.tanh"), theme().color(Color::Highlight));
    driver.run("Theme: Dark");
    QCOMPARE(driver.colorIn("x = tf.tanh"), theme().color(Color::Highlight));
    driver.run("Theme: Light");
    driver.clickOn(driver.source(), "reduce_mean");
    driver.finish();
    QVERIFY(driver.selected().startsWith("Mean"));
    QVERIFY(driver.colorIn("x = tf.tanh") != theme().color(Color::Highlight));
  }

  void keepsTheChosenOpWhileTheCodeComesFromAnotherFunction() {
    OpGraphDriver driver;
    driver.clickOn(driver.source(), "tf.exp");
    driver.finish();
    driver.window().recording().goTo({0, 41}, 0);
    driver.finish();
    driver.clickBox("for w, g");
    QVERIFY(driver.selected().startsWith("for w, g"));
    QCOMPARE(driver.document().shown().get()->name, "train_step");
  }

  void worksByKeyboard() {
    OpGraphDriver driver("count");
    driver.keys("Ctrl+G");
    driver.keys("Down", 3);
    QCOMPARE(driver.selected(), "While, line 25: for i in tf.range(5)");
    driver.keys("Left");
    QCOMPARE(driver.boxes().size(), 4);
    QVERIFY(
        QAccessible::queryAccessibleInterface(&driver.canvas())->focusChild()->state().collapsed);
    driver.keys("*");
    const double zoom = driver.canvas().transform().m11();
    driver.keys("+");
    QVERIFY(driver.canvas().transform().m11() > zoom);
    driver.keys("Down", 7);
    QCOMPARE(driver.selected(), "square(), line 27 · calls a graph");
    driver.keys("Return");
    QVERIFY(driver.prose(kDetails).contains("trace 1 of square"));
    QCOMPARE(driver.boxes(), (QStringList{"x, argument", "Mul, line 14", "result"}));
  }

  void findsOpsInClosedGroups() {
    OpGraphDriver driver;
    driver.keys("Ctrl+G");
    driver.keys("Ctrl+F");
    driver.type("l2loss");
    QCOMPARE(driver.boxes().filter("found"),
             QStringList{"clip_gradients(), line 15 · 31 ops, found"});
    driver.keys("Return");
    const int first = driver.canvas().currentBlock();
    QVERIFY(driver.selected().startsWith("L2Loss"));
    driver.keys("F3");
    QCOMPARE(driver.canvas().currentBlock(), first + 1);
    QVERIFY(driver.canvas().viewport()->rect().contains(driver.canvas().blockRect(first + 1)));
    driver.keys("Esc");
    QVERIFY(driver.canvas().hasFocus() && driver.boxes().filter("found").empty());
  }

  void marksWhatDiffersFromAnotherTrace() {
    OpGraphDriver driver;
    driver.window().recording().goToTrace(1);
    driver.finish();
    driver.run("The graph with that of: Trace 1");
    QCOMPARE(driver.boxes().filter("added"), QStringList{"Abs, line 19, added"});
    QVERIFY(driver.prose(kDetails).contains("1 op added and 4 changed"));
    driver.pane().setReplayStep(0);
    QCOMPARE(driver.boxes().filter("not made yet"), QStringList());
    driver.pane().setReplayStep(std::nullopt);
    driver.clickBox("for w, g");
    QVERIFY(driver.prose(kDetails).contains("value: 0.1 → 0.5"));
    driver.run("The graph with that of: Trace 1");
    QVERIFY(driver.boxes().filter("added").empty());
  }

  void drawsWhatWasRemovedInTheOtherTrace() {
    OpGraphDriver driver;
    driver.run("The graph with that of: Trace 2");
    QVERIFY(driver.prose(kDetails).contains("4 ops changed and 1 removed"));
    driver.followLink(kDetails, "Show them in its graph");
    driver.finish();
    QCOMPARE(driver.boxes().filter("added"), QStringList{"Abs, line 19, added"});
  }

  void growsWithTheReplay() {
    OpGraphDriver driver;
    std::optional<size_t> step;
    connect(&driver.pane(), &GraphPane::opChosen, this, [&](auto chosen) { step = chosen; });
    driver.clickBox("Mean");
    QVERIFY(step > 0U);
    driver.clickBox("x, argument");
    QCOMPARE(step, 0U);
    driver.pane().setReplayStep(3);
    QVERIFY(!driver.pane().isBusy());
    QCOMPARE(driver.boxes().filter("highlighted").size(), 1);
    QCOMPARE(driver.colorIn("for w in weights"), theme().color(Color::Highlight));
    QVERIFY(driver.boxes().contains("Mean, line 14 · with [0, 1], not made yet"));
    driver.pane().setReplayStep(std::nullopt);
    QVERIFY(driver.boxes().filter("not made yet").empty());
  }

  void exportsWhatIsOnShow() {
    OpGraphDriver driver("count");
    driver.chooseFile(driver.folder().path("a.svg"));
    driver.run("Export: Graph of the trace as SVG");
    QXmlStreamReader xml(driver.folder().read("a.svg"));
    QStringList texts;
    while (!xml.atEnd()) {
      if (xml.readNext() == QXmlStreamReader::Characters) texts << xml.text().toString();
    }
    QVERIFY(!xml.hasError());
    QVERIFY(texts.contains("line 26: if x < 10") && texts.contains("bool[]"));
    driver.chooseFile(driver.folder().path("a.png"));
    driver.run("Export: Graph of the trace as PNG");
    QVERIFY(QImage(driver.folder().path("a.png")).height() > 500);
    QCOMPARE(driver.messages(), QStringList());
  }

  void isATreeWithoutGraphviz() {
    const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
    qputenv("PATH", "/nowhere");
    OpGraphDriver driver;
    const auto& tree = driver.view<OpTree>();
    QVERIFY(tree.isVisible() && !driver.canvas().isVisible());
    driver.keys("Ctrl+G");
    driver.keys("Home");
    driver.keys("Down");
    driver.keys("Right");
    driver.keys("Down");
    QCOMPARE(tree.currentIndex().data().toString(), "x = tf.tanh(x @ w)  ·  line 13 · 12 ops");
    QCOMPARE(driver.selectedSource(), "x = tf.tanh(x @ w)");
    driver.clickOn(driver.source(), "assign_sub");
    driver.finish();
    QVERIFY(tree.currentIndex().data().toString().startsWith("w.assign_sub"));
  }

  void leadsToTheWrapperOfAnOp() {
    AGLENS_NEED_TENSORFLOW();
    OpGraphDriver driver;
    driver.window().settings().python.set(test::tensorFlowPython());
    driver.clickBox("Mean");
    driver.followLink(kDetails, "Mean's Python wrapper");
    driver.finish();
    QCOMPARE(driver.document().shown().get()->name, "Mean");
    QVERIFY(driver.after().isVisible() && driver.after().text().contains("def mean("));
    // The second time needs no Python.
    driver.window().settings().python.set("/nowhere");
    driver.keys("Ctrl+G");
    driver.clickBox("x, argument");
    driver.followLink(kDetails, "Placeholder's Python wrapper");
    driver.finish();
    QCOMPARE(driver.document().shown().get()->name, "Placeholder");
  }
};

QTEST_MAIN(WindowOpGraphTest)
#include "window_op_graph_test.moc"
