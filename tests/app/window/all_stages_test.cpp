#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QScreen>
#include <QScrollBar>
#include <QTest>

#include "app/window/files/file_tab_bar.h"
#include "tests/app/window/painted_text.h"
#include "tests/app/window/window_driver.h"
#include "views/all_stages/all_stages_view.h"
#include "views/widgets/qt_text.h"

using namespace aglens;
using namespace aglens::window;

namespace {

const QByteArray kClippedSum = R"(import tensorflow as tf

@tf.function
def clipped_sum(values, limit):
    total = 0.0
    for v in values:
        if v > limit:
            break
        total += tf.abs(v) * tf.reduce_mean(values, axis=-1, keepdims=False, name='the mean')
    return total
)";

QByteArray longFunction() {
  QByteArray text = "def f(x):\n";
  for (int block = 0; block < 40; ++block)
    text += "    if x > " + QByteArray::number(block) + ":\n        x = g(x)\n";
  return text + "    return x\n";
}

}  // namespace

class AllStagesTest : public QObject {
  Q_OBJECT

  std::unique_ptr<test::WindowDriver> driver_;

  [[nodiscard]] AllStagesView& view() const { return driver_->view<AllStagesView>(); }
  [[nodiscard]] const overview::Sheet& sheet() const { return *view().sheet(); }

  [[nodiscard]] int column(const std::string& name) const {
    for (int column = 0; column < view().model()->columnCount(); ++column) {
      if (overview::nameOf(sheet().table(), column) == name) return column;
    }
    throw std::runtime_error("no column " + name);
  }

  [[nodiscard]] QModelIndex cell(const std::string& name, const QString& start) const {
    const QModelIndexList found =
        view().model()->match(view().model()->index(0, column(name)), Qt::DisplayRole, start);
    if (found.empty()) throw std::runtime_error("no cell " + start.toStdString());
    return found.front();
  }

  [[nodiscard]] QString shown(const QModelIndex& index) const {
    QString text;
    for (const overview::Piece& piece : sheet().pieces(index.row(), index.column()))
      text += toQt(piece.text);
    return text;
  }

  void clickOn(const QModelIndex& index, const std::string& start) {
    view().scrollTo(index);
    for (const overview::Piece& piece : sheet().pieces(index.row(), index.column())) {
      if (piece.text.starts_with(start))
        return driver_->clickAt(view().viewport(), view().boxOf(index, piece).center().toPoint());
    }
    throw std::runtime_error("no piece " + start);
  }

  [[nodiscard]] QColor colorBeside(const QModelIndex& index) const {
    return view().viewport()->grab().toImage().pixelColor(view().visualRect(index).topRight() +
                                                          QPoint(-3, 3));
  }

  [[nodiscard]] bool fillsTheWidth() const {
    return std::abs(view().horizontalHeader()->length() - view().viewport()->width()) < 8;
  }

 private slots:
  void init() {
    driver_ = std::make_unique<test::WindowDriver>();
    driver_->window().resize(1920, 1080);
    driver_->open("sum.py", kClippedSum);
    driver_->press("Ctrl+L");
  }
  void cleanup() { driver_.reset(); }

  void takesTheWindowAndLinesUpAStatement() {
    QVERIFY(view().width() > 1900 && view().height() > 650 && fillsTheWidth());
    const int top = view().visualRect(cell("Source", "if v > limit")).top();
    QCOMPARE(view().visualRect(cell("Syntax tree", "If")).top(), top);
    QCOMPARE(view().visualRect(cell("break_statements", "if v > limit")).top(), top);
    QCOMPARE(view().visualRect(cell("control_flow", "def if_body()")).top(), top);
    QVERIFY(shown(cell("Syntax tree", "For")).contains("live after total"));
    QCOMPARE(colorBeside(cell("break_statements", "break_ = False")), theme().color(Color::Added));
    QCOMPARE(colorBeside(cell("control_flow", "break_ = False")), theme().color(Color::Paper));
  }

  void nothingIsClippedAtAnySize_data() {
    QTest::addColumn<QSize>("size");
    for (const QSize size : {QSize(1280, 720), QSize(1366, 768), QSize(1920, 1080)})
      QTest::addRow("%d", size.width()) << size;
  }
  void nothingIsClippedAtAnySize() {
    QFETCH(const QSize, size);
    driver_->window().resize(size);
    driver_->settle();
    QVERIFY(fillsTheWidth());
    int wrapped = 0;
    for (int row = 0; row < view().model()->rowCount(); ++row) {
      for (int column = 0; column < view().model()->columnCount(); ++column) {
        const QModelIndex index = view().model()->index(row, column);
        for (const overview::Piece& piece : sheet().pieces(row, column)) {
          QVERIFY(QRectF(view().visualRect(index)).contains(view().boxOf(index, piece)));
          wrapped += piece.line;
        }
      }
    }
    QVERIFY(wrapped > 0);
  }

  void aStripOpensOnAClickAndAHeadingClosesIt() {
    const int strip = column("variables");
    QVERIFY(view().columnWidth(strip) < 30 && view().columnWidth(column("directives")) < 30);
    driver_->clickAt(view().viewport(), {view().columnViewportPosition(strip) + 8, 300});
    QVERIFY(view().columnWidth(strip) > 200 && fillsTheWidth());
    // Its own change is not folded away.
    QCOMPARE(shown(cell("variables", "total = ag__")), "total=ag__.ld(total)");
    driver_->clickAt(view().horizontalHeader()->viewport(),
                     {view().columnViewportPosition(strip) + 40, 10});
    QVERIFY(view().columnWidth(strip) < 30);
  }

  void aColumnIsResizedByItsEdge() {
    QWidget* header = view().horizontalHeader()->viewport();
    const int before = view().columnWidth(0);
    const int lines = view().rowHeight(cell("Source", "total +=").row());
    QTest::mousePress(header, Qt::LeftButton, {}, {before - 1, 10});
    QTest::mouseMove(header, {150, 10});
    QTest::mouseRelease(header, Qt::LeftButton, {}, {150, 10});
    QCOMPARE(view().columnWidth(0), 151);
    QVERIFY(view().rowHeight(cell("Source", "total +=").row()) > lines && fillsTheWidth());
    driver_->press("F11");
    QCOMPARE(view().columnWidth(0), 151);

    const int stage = column("return_statements");
    const auto edge = [&] {
      return view().columnViewportPosition(stage) + view().columnWidth(stage) - 1;
    };
    const QPoint dropped(edge() - 50, 10);
    QTest::mousePress(header, Qt::LeftButton, {}, {edge(), 10});
    QTest::mouseMove(header, dropped);
    QTest::mouseRelease(header, Qt::LeftButton, {}, dropped);
    QCOMPARE(edge(), dropped.x());
  }

  void aLessonAndAPresentationHaveTwoStagesAndNothingBeyondTheEdge() {
    driver_->window().resize(1280, 720);
    const auto openStages = [&] {
      driver_->settle();
      int open = 0;
      for (int column = 2; column < view().model()->columnCount(); ++column)
        open += sheet().isOpen(column) ? 1 : 0;
      return open;
    };
    driver_->press("F12");
    QVERIFY(openStages() >= 2 && fillsTheWidth() && sheet().isOpen(0));
    driver_->press("F12");
    driver_->command("Lessons: Break");
    driver_->press("Ctrl+L");
    QVERIFY(openStages() >= 2 && fillsTheWidth());
    driver_->press("F12");
    QVERIFY(openStages() >= 1 && fillsTheWidth());
  }

  void noColumnIsNarrowerThanItsLongestName() {
    const QByteArray name = "a_name_that_is_longer_than_any_column_is_at_first";
    driver_->window().resize(1280, 720);
    driver_->open("a.py", "def f(x):\n    if x:\n        " + name + " = 1\n    return " + name);
    QWidget* header = view().horizontalHeader()->viewport();
    QTest::mousePress(header, Qt::LeftButton, {}, {view().columnWidth(0) - 1, 10});
    QTest::mouseMove(header, {150, 10});
    QTest::mouseRelease(header, Qt::LeftButton, {}, {150, 10});
    int whole = 0;
    for (int row = 0; row < view().model()->rowCount(); ++row) {
      for (int column = 0; column < view().model()->columnCount(); ++column) {
        for (const overview::Piece& piece : sheet().pieces(row, column)) {
          if (!toQt(piece.text).contains("a_name")) continue;
          QVERIFY2(toQt(piece.text).contains(name), piece.text.c_str());
          ++whole;
        }
      }
    }
    QVERIFY(whole > 4);
  }

  void theSourceStaysWhileTheStagesScroll() {
    driver_->window().resize(1280, 720);
    clickOn(cell("Source", "for v"), "for");
    for (int column = 1; column < view().model()->columnCount(); ++column) {
      driver_->press("Right");
      driver_->press("+");
      QVERIFY(view().visualRect(view().currentIndex()).left() >= view().columnWidth(0));
    }
    const int scrolled = view().horizontalScrollBar()->value();
    QVERIFY(scrolled > 2000);
    QStringList atTheLeft;
    for (const test::PaintedText& text : test::paintedText(*view().viewport())) {
      if (text.visible.left() < view().columnWidth(0)) atTheLeft << text.text.trimmed();
    }
    QVERIFY2(atTheLeft.contains("break") && atTheLeft.filter("ag__").empty(),
             qPrintable(atTheLeft.join('|')));
    clickOn(cell("Source", "break"), "break");
    QCOMPARE(driver_->selectedSource(), "break");
    QCOMPARE(view().currentIndex().column(), 0);
    QCOMPARE(view().horizontalScrollBar()->value(), scrolled);
    driver_->clickAt(view().horizontalHeader()->viewport(), {view().columnWidth(0) / 2, 10});
    QVERIFY(!sheet().isOpen(0));
  }

  void findSearchesTheOpenColumns() {
    driver_->press("Ctrl+F");
    driver_->type("keepdims");
    QVERIFY(view().isVisible());
    QCOMPARE(view().currentIndex(), cell("Source", "total +="));
    driver_->press("Return");
    QCOMPARE(view().currentIndex().row(), cell("Source", "total +=").row());
    QVERIFY(view().currentIndex().column() > 1 && sheet().isOpen(view().currentIndex().column()));
    driver_->press("Shift+Return");
    QCOMPARE(view().currentIndex().column(), 0);

    driver_->press("Ctrl+A");
    driver_->type("def set_state_2");
    QCOMPARE(shown(view().currentIndex()), "defset_state_2(vars_):");
    const QImage marked = view().viewport()->grab().toImage();
    driver_->type("x");
    QVERIFY(view().viewport()->grab().toImage() != marked && !view().marks().found);
    driver_->press("Esc");
    QVERIFY(view().hasFocus());
  }

  void theOpenFilesHaveTheirTabs() {
    driver_->open("long.py", longFunction());
    auto& tabs = driver_->view<FileTabBar>();
    QVERIFY(tabs.isVisible() && view().isVisible());
    driver_->clickAt(&tabs, tabs.tabRect(0).center());
    QCOMPARE(driver_->document().shown().get()->name, "clipped_sum");
    QVERIFY(view().hasFocus());
    driver_->press("Alt+1");
    QVERIFY(tabs.isVisible() && !view().isVisible());
  }

  void aTabComesBackToItsStep() {
    driver_->open("long.py", longFunction());
    const Trace& trace = *driver_->document().trace();
    driver_->document().goToStep(trace.stages()[*trace::stageNamed(trace, "control_flow")].end);
    const int row = view().currentIndex().row();
    driver_->press("Ctrl+Tab", 2);
    QVERIFY(row > 100);
    QCOMPARE(view().currentIndex().row(), row);
    QVERIFY(view().viewport()->rect().intersects(view().visualRect(view().currentIndex())));
  }

  void boilerplateOpensInPlace() {
    const QModelIndex state = cell("control_flow", "def get_state_2");
    const QModelIndex body = state.siblingAtRow(state.row() + 1);
    const int top = view().visualRect(state).top();
    QCOMPARE(shown(state), "▸ loop variables: total, break_");
    QCOMPARE(view().rowHeight(body.row()), 0);
    clickOn(state, "▸");
    QCOMPARE(shown(body), "return(total,break_)");
    QCOMPARE(view().visualRect(state).top(), top);
    QVERIFY(view().rowHeight(body.row()) > 0);
    driver_->press("Return");
    QCOMPARE(view().rowHeight(body.row()), 0);
    driver_->press("Ctrl+B");
    QCOMPARE(shown(state), "defget_state_2():");

    clickOn(cell("Syntax tree", "If"), "▸");
    QVERIFY(shown(cell("Syntax tree", "If")).contains("test:Compare>"));
  }

  void oneSelectionHighlightsEveryColumn() {
    clickOn(cell("Source", "break"), "break");
    QCOMPARE(driver_->selectedSource(), "break");
    for (const QModelIndex& index :
         {cell("Source", "break"), cell("Syntax tree", "Break"),
          cell("break_statements", "continue"), cell("control_flow", "break_ = True")})
      QCOMPARE(colorBeside(index), theme().color(Color::Highlight));
    QCOMPARE(colorBeside(cell("Source", "total = 0")), theme().color(Color::Paper));
    clickOn(cell("control_flow", "total +="), "abs");
    QCOMPARE(driver_->selectedSource(), "tf.abs");
  }

  void steppingOpensTheStageAndShowsTheChange() {
    driver_->open("long.py", longFunction());
    if (!view().isVisible()) driver_->press("Ctrl+L");
    const Trace& trace = *driver_->document().trace();
    driver_->document().goToStep(trace.stages()[*trace::stageNamed(trace, "control_flow")].end - 2);
    driver_->press("F11");
    const QModelIndex written = cell("control_flow", "def if_body_38");
    QVERIFY(view().viewport()->rect().contains(view().visualRect(written)));
    QCOMPARE(view().viewport()->grab().toImage().pixelColor(view().visualRect(written).topLeft() +
                                                            QPoint(1, 5)),
             theme().color(Color::Accent));
    QVERIFY(!sheet().isOpen(column("variables")));
    driver_->press("F11", 2);
    QVERIFY(sheet().isOpen(column("variables")));
  }

  void aLineNumberSetsABreakpoint() {
    const QPoint number = view().visualRect(cell("Source", "break")).topLeft() + QPoint(5, 9);
    driver_->clickAt(view().viewport(), number);
    QCOMPARE(view().viewport()->grab().toImage().pixelColor(number), theme().color(Color::Error));
    driver_->press("F5");
    QCOMPARE(driver_->selectedSource(), "break");
    clickOn(cell("Source", "return"), "return");
    driver_->press("F9");
    QCOMPARE(driver_->document().breakpoints().lines, (std::set{8, 10}));
  }

  void scrollingPaintsWhatAFreshViewWould() {
    driver_->open("long.py", longFunction());
    if (!view().isVisible()) driver_->press("Ctrl+L");
    for (const int value : {40, 400, 350}) {
      view().verticalScrollBar()->setValue(value);
      driver_->settle();
    }
    // The ring of the focus lies over the edge.
    const QRect inner = view().viewport()->rect().adjusted(2, 2, -2, -2);
    const QPixmap onScreen =
        driver_->window()
            .screen()
            ->grabWindow(driver_->window().winId())
            .copy(inner.translated(view().viewport()->mapTo(&driver_->window(), QPoint())));
    QCOMPARE(onScreen.toImage().convertToFormat(QImage::Format_RGB32),
             view().viewport()->grab(inner).toImage().convertToFormat(QImage::Format_RGB32));
  }

  void copyingGivesTheRealCode() {
    clickOn(cell("control_flow", "total +="), "total");
    driver_->press("Ctrl+C");
    QCOMPARE(QApplication::clipboard()->text().trimmed(),
             "total += ag__.converted_call(tf.abs, (v,), None, fscope) * "
             "ag__.converted_call(tf.reduce_mean, (values,), dict(axis=-1, keepdims=False, "
             "name='the mean'), fscope)");
    driver_->press("Ctrl+A");
    driver_->press("Ctrl+C");
    const Trace& trace = *driver_->document().trace();
    QCOMPARE(QApplication::clipboard()->text().trimmed(),
             toQt(trace.frame(trace.stages()[*trace::stageNamed(trace, "control_flow")].end).text)
                 .trimmed());

    const QPoint from = view().visualRect(cell("Source", "if v")).center();
    const QPoint to = view().visualRect(cell("break_statements", "continue")).center();
    QTest::mousePress(view().viewport(), Qt::LeftButton, {}, from);
    QTest::mouseMove(view().viewport(), to);
    QTest::mouseRelease(view().viewport(), Qt::LeftButton, {}, to);
    driver_->press("Ctrl+C");
    QCOMPARE(QApplication::clipboard()->text(), "        if v > limit:\n            break\n");
  }

  void theKeyboardAndAScreenReaderReachEveryStage() {
    clickOn(cell("Source", "for v"), "for");
    driver_->press("Down", 2);
    QCOMPARE(driver_->selectedSource(), "break");
    driver_->press("Right", 2);
    QCOMPARE(view().currentIndex().column(), column("functions"));
    QAccessibleTableInterface* table =
        QAccessible::queryAccessibleInterface(&view())->tableInterface();
    QAccessibleInterface* current = table->cellAt(view().currentIndex().row(), column("functions"));
    QCOMPARE(current->text(QAccessible::Name), "break");
    QCOMPARE(table->columnDescription(column("functions")), "functions · 1 step");
    driver_->press("Return");
    QVERIFY(sheet().isOpen(column("functions")));
    driver_->press("-");
    QVERIFY(!sheet().isOpen(column("functions")));
  }

  void convertComesBackWithAnotherFile() {
    driver_->press("Alt+1");
    driver_->document().goToStage(*trace::stageNamed(*driver_->document().trace(), "directives"));
    driver_->press("Ctrl+L");
    driver_->open("constants.py", "x = 1\n");
    QVERIFY(view().isVisible() && view().sheet() == nullptr);
    driver_->press("Alt+1");
    QVERIFY(driver_->source().isVisible() && !view().isVisible());
  }

  void followsAnEditAndAnOp() {
    driver_->document().edit(QByteArray(kClippedSum).replace("break", "continue").toStdString());
    driver_->settle();
    QCOMPARE(view().model()->headerData(column("break_statements"), Qt::Horizontal).toString(),
             "break_statements · no change");
    driver_->open("ops.pbtxt", "op { name: 'Twice' input_arg { name: 'x' type: DT_FLOAT } }\n");
    if (!view().isVisible()) driver_->press("Ctrl+L");
    const int last = view().model()->columnCount() - 1;
    QVERIFY(sheet().isOpen(last) && !sheet().isOpen(0));
    QVERIFY(toQt(sheet().code(last, 0, sheet().table().rowCount)).contains("def twice("));
  }
};

QTEST_MAIN(AllStagesTest)
#include "all_stages_test.moc"
