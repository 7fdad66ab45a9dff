// The control-flow graph: one function at a time, by pointer, keyboard and screen reader.

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QTest>

#include "tests/app/window/painted_text.h"
#include "tests/app/window/window_driver.h"
#include "tests/support/needs.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "views/graph/flow_canvas.h"
#include "views/graph/flow_graph_view.h"
#include "views/theme/theme.h"

using namespace aglens;
using namespace aglens::test;

namespace {

const QByteArray kNested = R"(import tensorflow as tf

@tf.function
def outer(x, limit):
    def halve(value):
        half = value / 2
        return half
    while x > limit:
        if x > 100:
            x = halve(x)
        else:
            x = x - 1
    return x
)";

class GraphDriver : public WindowDriver {
 public:
  explicit GraphDriver(const QByteArray& code = kNested) {
    open("nested.py", code);
    act("Ctrl+3");
    canvas().setFocus();
  }

  [[nodiscard]] FlowCanvas& canvas() const { return view<FlowCanvas>(); }
  [[nodiscard]] QComboBox& chooser() const {
    return *view<FlowGraphView>().findChild<QComboBox*>();
  }
  [[nodiscard]] QAccessibleInterface& reader() const {
    return *QAccessible::queryAccessibleInterface(&canvas());
  }

  void finish() {
    if (!QTest::qWaitFor([this] { return !window().isFillingPanes(); }, 120'000))
      throw std::runtime_error("the window stays busy");
    settle();
  }
  /// Gives what a screen reader then says.
  QString act(const QString& keys) {
    press(keys);
    finish();
    const QAccessibleInterface* focused = reader().focusChild();
    return focused == nullptr ? QString() : focused->text(QAccessible::Name);
  }
  void selectSource(const QByteArray& code) {
    clickOn(source(), code);
    finish();
  }
  [[nodiscard]] QStringList blocks() const {
    QStringList names;
    for (int index = 0; index < reader().childCount(); ++index)
      names << reader().child(index)->text(QAccessible::Name);
    return names;
  }
  [[nodiscard]] QString highlighted() const { return blocks().value(canvas().highlightedBlock()); }
};

}  // namespace

class WindowGraphTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { AGLENS_NEED_PROGRAM("dot"); }

  void showsOneFunctionAndChoosesAnother() {
    GraphDriver driver;
    QCOMPARE(driver.blocks(),
             QStringList({"outer(x, limit), line 4", "def halve, line 5", "while x > limit, line 8",
                          "if x > 100, line 9", "x = halve(x), line 10", "x = x - 1, line 12",
                          "return x, line 13"}));
    QCOMPARE(driver.chooser().count(), 2);
    driver.chooser().setFocus();
    driver.act("Down");
    QCOMPARE(driver.chooser().currentText(), "halve, line 5");
    QCOMPARE(driver.blocks(), QStringList({"halve(value), line 5", "half = value / 2, line 6",
                                           "return half, line 7"}));
    driver.command("Theme: Dark");
    driver.finish();
    QCOMPARE(driver.blocks().size(), 3);
    driver.clickButton("↑ Outer function");
    driver.finish();
    QCOMPARE(driver.highlighted(), "def halve, line 5");
  }

  void followsTheSelectionIntoTheFunctionThatHoldsIt() {
    GraphDriver driver;
    driver.selectSource("value / 2");
    QCOMPARE(driver.highlighted(), "half = value / 2, line 6");
    driver.selectSource("- 1");
    QCOMPARE(driver.highlighted(), "x = x - 1, line 12");
    const QRect block = driver.canvas().blockRect(driver.canvas().highlightedBlock());
    QVERIFY(driver.canvas().viewport()->rect().contains(block));
    driver.document().select(NodeId::None);
    driver.clickAt(driver.canvas().viewport(), block.center());
    QCOMPARE(driver.selectedSource(), "x = x - 1");
    driver.selectSource("value):");
    QCOMPARE(driver.highlighted(), "halve(value), line 5");
  }

  void followsTheStepIntoGeneratedFunctions() {
    GraphDriver driver;
    const TracePointer trace = driver.document().trace();
    QStringList shown;
    for (int step = 1; step <= trace::stepCount(*trace); ++step) {
      const StepInfo& info = trace->steps()[step - 1];
      if (trace->stages()[info.stage].name != "variables") continue;
      driver.document().goToStep(step);
      driver.finish();
      QVERIFY2(!driver.highlighted().isEmpty(), qPrintable(QString::number(step)));
      shown << driver.chooser().currentText();
    }
    for (const char* function :
         {"halve, line 5", "loop_test, line 8", "if_body, line 9, in loop_body",
          "else_body, line 9, in loop_body"})
      QVERIFY2(shown.contains(function), qPrintable(shown.join("; ")));
  }

  void arrowsFollowTheEdges() {
    GraphDriver driver;
    QCOMPARE(driver.act("Down"), "def halve, line 5");
    QCOMPARE(driver.act("Down"), "while x > limit, line 8");
    QCOMPARE(driver.act("Down"), "if x > 100, line 9");
    QCOMPARE(driver.act("Down"), "x = halve(x), line 10");
    QCOMPARE(driver.act("Right"), "x = x - 1, line 12");
    QCOMPARE(driver.selectedSource(), "x = x - 1");
    QCOMPARE(driver.act("Down"), "while x > limit, line 8");
    QCOMPARE(driver.act("Up"), "x = x - 1, line 12");
    QCOMPARE(driver.act("Up"), "if x > 100, line 9");
    QCOMPARE(driver.act("Left"), "return x, line 13");
    QCOMPARE(driver.act("Down"), "return x, line 13");
    const QRect block = driver.canvas().blockRect(driver.canvas().currentBlock());
    QVERIFY(driver.canvas().viewport()->rect().contains(block));
    const auto edge = [&] {
      return driver.canvas().viewport()->grab().toImage().pixelColor(block.center().x(),
                                                                     block.top());
    };
    QCOMPARE(edge(), theme().color(Color::Link));
    driver.source().setFocus();
    QVERIFY(edge() != theme().color(Color::Link));
  }

  void aDefinitionOpensItsFunction() {
    GraphDriver driver;
    driver.act("Down");
    QCOMPARE(driver.act("Return"), "halve(value), line 5");
    QCOMPARE(driver.act("End"), "return half, line 7");
    QCOMPARE(driver.act("Home"), "halve(value), line 5");
    QCOMPARE(driver.act("Backspace"), "def halve, line 5");
    const QRect block = driver.canvas().blockRect(1);
    driver.clickAt(driver.canvas().viewport(), {block.right() - 16, block.bottom() - 8});
    driver.finish();
    QCOMPARE(driver.chooser().currentText(), "halve, line 5");
  }

  void aScreenReaderReadsAndChoosesBlocks() {
    GraphDriver driver;
    QAccessibleInterface& test = *driver.reader().child(3);
    QCOMPARE(test.text(QAccessible::Description),
             "Live on entry: halve, limit, x. It leads to x = halve(x), line 10, or to x = x - 1, "
             "line 12.");
    QCOMPARE(driver.reader().indexOfChild(&test), 3);
    test.actionInterface()->doAction(QAccessibleActionInterface::pressAction());
    QCOMPARE(driver.selectedSource(), "x > 100");
    QVERIFY(test.state().focused && test.state().selected && !test.state().offscreen);
    QCOMPARE(driver.reader().childAt(test.rect().center().x(), test.rect().center().y()), &test);
    driver.selectSource("value / 2");
    QVERIFY(!test.isValid());
    QCOMPARE(test.text(QAccessible::Name), "");
  }

  void anotherFunctionOpensAtASizeThatCanBeRead() {
    GraphDriver driver;
    driver.press("-", 8);
    const auto smallest = [&] {
      return std::ranges::min(paintedText(*driver.canvas().viewport()), {}, &PaintedText::points)
          .points;
    };
    QVERIFY(smallest() < 4);
    driver.act("Down");
    driver.act("Return");
    QVERIFY(smallest() >= 9);
  }

  void aLongStraightRunSharesOneBox() {
    QByteArray code = "def f(a0):\n";
    for (int line = 1; line <= 8; ++line)
      code += QString("    a%1 = a%2 + 1\n").arg(line).arg(line - 1).toUtf8();
    GraphDriver driver(code + "    return a8\n");
    const auto& blocks = driver.canvas().drawing().blocks();
    QCOMPARE(blocks.size(), 10);
    QCOMPARE(blocks[4].area.bottom(), blocks[5].area.top());
    driver.press("Down", 4);
    QCOMPARE(driver.act("Down"), "a5 = a4 + 1, line 6");
    QCOMPARE(driver.reader().focusChild()->text(QAccessible::Description).section('.', 0, 0),
             "Live on entry: a4");
  }

  void theSelectionStaysInViewWhenThePaneShrinks() {
    GraphDriver driver;
    driver.selectSource("- 1");
    FlowCanvas& canvas = driver.canvas();
    for (const QSize size : {QSize(300, 130), QSize(700, 600), QSize(260, 110)}) {
      canvas.setFixedSize(size);
      QTRY_VERIFY(canvas.viewport()->rect().contains(canvas.blockRect(canvas.highlightedBlock())));
    }
  }

  void isTallInALessonAndAPresentation() {
    for (const bool isLesson : {true, false}) {
      GraphDriver driver;
      if (isLesson) {
        QVERIFY(driver.window().files().open(sourcePath("resources/lessons/07-liveness.lesson")));
      } else {
        driver.command("Presentation mode");
      }
      driver.finish();
      driver.act("Ctrl+3");
      QTRY_VERIFY(driver.canvas().isVisible());
      QTRY_VERIFY(driver.canvas().height() > driver.window().height() / 2);
    }
  }

  void exportsTheFunctionOnShow() {
    GraphDriver driver;
    const auto copied = [&] {
      driver.command("Copy Control-flow graph as SVG");
      driver.finish();
      return QApplication::clipboard()->text();
    };
    QVERIFY(copied().contains("return x") && !copied().contains("return half"));
    driver.act("Down");
    driver.act("Return");
    QVERIFY(copied().contains("return half") && !copied().contains("return x"));
    QVERIFY(copied().contains("font-variant-ligatures:none"));
    driver.canvas().setFocus();
    driver.press("Ctrl+Shift+W");
    QVERIFY(!driver.canvas().isVisible());
    QVERIFY(copied().contains("return x") && !copied().contains("return half"));
  }

  void aBoxShowsAConvertedCallInShort() {
    GraphDriver driver("def f(n):\n    for i in tf.range(len(n), delta=2):\n        n = i\n");
    driver.command("go to stage control_flow");
    driver.finish();
    QStringList texts;
    for (const PaintedText& text : paintedText(*driver.canvas().viewport())) texts << text.text;
    QVERIFY2(texts.join("").contains("‹call›tf.range(‹call›len(n), delta=2)"),
             qPrintable(texts.join('|')));
  }

  void theCommandLineSetsTheFunctionsOneBelowTheOther() {
    const ScratchFolder folder;
    const ProcessResult dot =
        runCli({"export", folder.write("a.py", kNested), "--function", "outer", "--format",
                "flow-graph", "--stage", "output", "-o", "-"});
    const QString svg = runProgram("dot", {"-Tsvg"}, {.input = dot.out}).out;
    QList<double> headings;
    static const QRegularExpression kHeading(
        R"re(class="cluster">(?:\n.*){2}\n<text [^>]* y="([-0-9.]+)")re");
    for (const QRegularExpressionMatch& heading : kHeading.globalMatch(svg))
      headings << heading.captured(1).toDouble();
    QCOMPARE(headings.size(), 10);
    QVERIFY(std::ranges::adjacent_find(headings, std::greater_equal()) == headings.end());
  }
};

QTEST_MAIN(WindowGraphTest)
#include "window_graph_test.moc"
