#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTableView>
#include <QTest>
#include <QTreeView>

#include "app/window/files/files.h"
#include "app/window/findings/findings_pane.h"
#include "app/window/findings/folder_pane.h"
#include "app/window/launch.h"
#include "tests/app/window/window_driver.h"
#include "views/code/source_editor.h"

using namespace aglens;
using namespace aglens::window;
using namespace aglens::test;

namespace {

const QByteArray kLosing =
    "def clean(x):\n    return x\n\n"
    "def losing(c):\n    k = 1\n    g = lambda: k\n    if c:\n        k = 2\n    return g()\n";
const QByteArray kCaller =
    "import tensorflow as tf\nimport util\n\ndef local(c):\n    return c\n\n"
    "@tf.function\ndef main(c):\n    return util.losing(c) + local(c)\n";

QString shownFunction(const WindowDriver& driver) {
  const Document& document = driver.document();
  if (document.isBusy() || document.entry() < 0) return {};
  return QString::fromStdString(document.entries()[document.entry()].name);
}

std::string_view shownRule(const WindowDriver& driver) {
  const int step = driver.document().stop().step;
  return step == 0 ? "" : driver.document().trace()->steps()[step - 1].rule;
}

bool isUnderlined(SourceEditor& source, const QByteArray& text) {
  constexpr long kProblemIndicators = 7L << 12;
  const long offset = source.text().toUtf8().indexOf(text);
  return (source.SendScintilla(QsciScintillaBase::SCI_INDICATORALLONFOR, offset) &
          kProblemIndicators) != 0;
}

const QByteArray kProgram =
    "import tensorflow as tf\n\n"
    "class Box:\n    @property\n    def size(self):\n        return 1\n\n"
    "def batches():\n    yield 1\n\n"
    "def unused(x):\n    if x > 0:\n        y = x\n    return y\n\n"
    "@tf.function\ndef step(x):\n    return x * Box().size\n\n"
    "def main():\n    step(tf.ones([]))\n\nmain()\n";

void finish(WindowDriver& driver) {
  processEventsUntil([&] { return !driver.window().isFillingPanes(); });
  driver.settle();
}

program::EntryStatus statusOf(const WindowDriver& driver, std::string_view name) {
  return driver.document().statusOf(driver.document().program()->entryNamed(name));
}

/// Works the link in the remark beside the findings, by keyboard.
void followRemark(WindowDriver& driver) {
  driver.view<FindingsPane>().findChild<QLabel*>()->setFocus();
  driver.press("Tab");
  driver.press("Return");
  finish(driver);
}

QString summaryOf(const FolderPane& folder) {
  return folder.findChild<QLabel*>("folderSummary")->text();
}

}  // namespace

class FindingsWindowTest : public QObject {
  Q_OBJECT

 private slots:
  void marksFindingsAsYouType() {
    WindowDriver driver;
    driver.open("a.py", kLosing);
    driver.press("Ctrl+2");
    QTRY_VERIFY(driver.findings().contains("lost-write"));
    QVERIFY(isUnderlined(driver.source(), "k = 2"));
    driver.clickOn(driver.source(), "g()");
    driver.type("k + ");
    QTRY_VERIFY(driver.findings().contains("No findings"));
    QVERIFY(!isUnderlined(driver.source(), "k = 2"));
  }

  void aProgramIsAsQuietAsCheckUntilNotesAreAskedFor() {
    WindowDriver driver;
    driver.open("a.py", kProgram);
    driver.press("Ctrl+2");
    finish(driver);
    QVERIFY2(driver.findings().startsWith("No findings"), qPrintable(driver.findings()));
    followRemark(driver);
    QVERIFY(driver.findings().contains("[undefined-in-branch]"));
    QVERIFY(driver.findings().contains("[refused]"));
    QVERIFY(driver.window().commands().action("view.conditional-notes")->isChecked());
    driver.command("Conditional notes");
    finish(driver);
    QVERIFY(driver.findings().startsWith("No findings"));
  }

  void aFileThatNothingTracesKeepsItsNotesOutsideAFolder() {
    WindowDriver driver;
    driver.open("a.py", "def f(x):\n    if x > 0:\n        y = x\n    return y\n");
    finish(driver);
    QVERIFY(driver.findings().contains("[undefined-in-branch]"));
    QCOMPARE(statusOf(driver, "f").summary, "can be converted");

    QVERIFY(driver.window().files().open(driver.folder().path()));
    finish(driver);
    const auto& folder = driver.view<FolderPane>();
    QCOMPARE(summaryOf(folder), "Checked 0 of 1 function in 1 file: no findings.");
    QVERIFY(driver.findings().startsWith("No findings"));
    driver.clickButton("Every function");
    finish(driver);
    QCOMPARE(summaryOf(folder), "Checked 1 function in 1 file: 1 note.");
    QVERIFY(driver.findings().contains("[undefined-in-branch]"));
    driver.press("Ctrl+2");
    followRemark(driver);
    QVERIFY(summaryOf(folder).endsWith("no findings."));
  }

  void statusesSayWhatInferenceExpects() {
    WindowDriver driver;
    driver.open("a.py", kProgram);
    finish(driver);
    QCOMPARE(statusOf(driver, "step").summary, "likely converted");
    QCOMPARE(statusOf(driver, "step").severity, Severity::None);
    QCOMPARE(statusOf(driver, "Box.size").summary, "likely traced, not converted");
    QCOMPARE(statusOf(driver, "main").summary, "likely eager");
    QCOMPARE(statusOf(driver, "batches").summary, "no trace found");
    driver.clickOn(driver.source(), " * Box");
    driver.type(".numpy()");
    finish(driver);
    QCOMPARE(statusOf(driver, "step").severity, Severity::Error);
    QCOMPARE(statusOf(driver, "step").summary, "likely converted, 1 error");
    driver.press("F7");
    QVERIFY(driver.selectedSource().startsWith("x.numpy"));
  }

  void aClickLandsOnTheGuiltyStep() {
    WindowDriver driver;
    driver.open("a.py", kLosing);
    driver.press("Ctrl+2");
    auto& pane = driver.view<FindingsPane>();
    QTRY_VERIFY(pane.model().isCurrent());
    QCOMPARE(shownFunction(driver), "clean");
    driver.clickAt(driver.view<RichTable>().viewport(), {30, 18});
    QCOMPARE(shownFunction(driver), "losing");
    QCOMPARE(shownRule(driver), "if_to_if_stmt");
    QCOMPARE(driver.source().caretLine(), 8);
  }

  void keysVisitEachFinding() {
    WindowDriver driver;
    driver.open("a.py", kLosing + "def lazy():\n    yield '<b>'\n");
    QTRY_VERIFY(driver.view<FindingsPane>().model().isCurrent());
    driver.press("F7");
    QCOMPARE(shownFunction(driver), "lazy");
    driver.press("F7");
    QCOMPARE(shownFunction(driver), "losing");
    driver.press("Shift+F7");
    QCOMPARE(shownFunction(driver), "lazy");
  }

  void listsEveryFindingOfALongFile() {
    QByteArray code;
    for (int index = 0; index < 300; ++index)
      code += "def f" + QByteArray::number(index) + "():\n    yield 1\n";
    WindowDriver driver;
    auto& table = driver.view<RichTable>();
    const QAbstractItemModelTester tester(table.model());
    driver.open("a.py", code);
    driver.press("Shift+F7");
    QTRY_COMPARE(shownFunction(driver), "f299");
    QCOMPARE(table.model()->rowCount(), 300);
    QVERIFY(table.viewport()->rect().contains(table.visualRect(table.currentIndex())));
    driver.press("Up");
    driver.press("Return");
    QCOMPARE(shownFunction(driver), "f298");
    driver.press("Ctrl+C");
    QVERIFY(QApplication::clipboard()->text().startsWith("line 598: "));
  }

  void eachCommandOfTheCommandLineWaitsForTheFindings() {
    WindowDriver driver;
    applyLaunch({.operands = {driver.folder().write("a.py", kLosing.repeated(300)).toStdString()},
                 .commands = {"Next finding", "Next finding", "Show: Why"}},
                driver.window());
    const auto& pane = driver.view<FindingsPane>();
    QCOMPARE(pane.findChild<QTableView*>()->currentIndex().row(), 1);
    QVERIFY(!pane.isVisible());
  }

  void aTallFindingIsScrolledWhollyIntoView() {
    WindowDriver driver;
    driver.window().resize(900, 768);
    driver.open("a.py", kLosing.repeated(12));
    driver.press("Ctrl+2");
    const auto* table = driver.view<FindingsPane>().findChild<QTableView*>();
    QTRY_COMPARE(table->model()->rowCount(), 12);
    for (int row = 11; row >= 0; --row) {
      driver.press("Shift+F7");
      QCOMPARE(table->currentIndex().row(), row);
      const QRect cell = table->visualRect(table->currentIndex());
      QVERIFY(cell.top() >= 0);
      QVERIFY(cell.top() == 0 || cell.bottom() <= table->viewport()->height());
    }
  }

  void theChosenFindingStaysInViewAsThePaneChangesSize() {
    WindowDriver driver;
    driver.open("a.py", kLosing.repeated(40));
    finish(driver);
    driver.press("Shift+F7");
    const auto* table = driver.view<FindingsPane>().findChild<QTableView*>();
    for (int turn = 0; turn < 2; ++turn) {
      driver.press("Ctrl+M");
      QCOMPARE(table->currentIndex().row(), 39);
      const QRect cell = table->visualRect(table->currentIndex());
      QVERIFY(cell.isValid() && cell.top() >= 0);
      QVERIFY(cell.top() == 0 || cell.bottom() <= table->viewport()->height());
    }
  }

  void aBrokenFunctionOnShowSpoilsNoOtherFinding() {
    WindowDriver driver;
    driver.open("a.py", kLosing);
    driver.press("Ctrl+2");
    driver.clickOn(driver.source(), "return x");
    driver.type("y = (\n");
    QVERIFY(driver.document().error());
    QTRY_VERIFY(driver.findings().contains("was not checked"));
    QCOMPARE(driver.view<FindingsPane>().model().findings().at(0).location.line, 9);
    QVERIFY(isUnderlined(driver.source(), "k = 2"));
    driver.press("F7");
    QCOMPARE(shownFunction(driver), "losing");
    QCOMPARE(shownRule(driver), "if_to_if_stmt");
    QCOMPARE(driver.source().caretLine(), 9);
  }

  void aNewCheckDropsTheFilesThatAreGone() {
    WindowDriver driver;
    for (const QString name : {"a", "b", "c", "d"})
      driver.folder().write("project/" + name + ".py", kLosing);
    QVERIFY(driver.window().files().open(driver.folder().path("project")));
    const auto& folder = driver.view<FolderPane>();
    QAbstractItemModel* model = folder.findChild<QTreeView*>()->model();
    const QAbstractItemModelTester tester(model);
    QTRY_VERIFY(!folder.isScanning());
    for (const QString name : {"b", "d"})
      QVERIFY(QFile::remove(driver.folder().path("project/" + name + ".py")));
    driver.folder().write("project/aa.py", "");
    driver.clickButton("Check again");
    QTRY_VERIFY(!folder.isScanning());
    QStringList names;
    for (int row = 0; row < model->rowCount(); ++row)
      names << model->index(row, 0).data().toString();
    QCOMPARE(names.join(' '), "a.py aa.py c.py");
  }

  void opensAFolderOnItsMostSevereFinding() {
    WindowDriver driver;
    driver.folder().write("project/main.py", kCaller);
    driver.folder().write("project/util.py", kLosing);
    QVERIFY(driver.window().files().open(driver.folder().path("project")));
    const auto& folder = driver.view<FolderPane>();
    QTRY_COMPARE(summaryOf(folder), "Checked 3 of 4 functions in 2 files: 1 warning.");
    QTRY_COMPARE(shownFunction(driver), "losing");
    QCOMPARE(shownRule(driver), "if_to_if_stmt");

    driver.clickOn(driver.source(), "g()");
    driver.type("k + ");
    driver.press("Ctrl+S");
    QTRY_COMPARE(summaryOf(folder), "Checked 3 of 4 functions in 2 files: no findings.");

    const auto* tree = folder.findChild<QTreeView*>();
    driver.clickButton("Only findings");
    QCOMPARE(tree->model()->rowCount(), 0);
    driver.clickButton("Only findings");
    driver.clickAt(tree->viewport(), tree->visualRect(tree->model()->index(0, 0)).center());
    QCOMPARE(shownFunction(driver), "main");
  }

  void cancelsAScan() {
    WindowDriver driver;
    driver.folder().write("project/util.py", kLosing);
    QVERIFY(driver.window().files().open(driver.folder().path("project")));
    const auto& folder = driver.view<FolderPane>();
    // No event has been handled yet, so the scan cannot have ended.
    driver.clickButton("Cancel");
    QVERIFY(!folder.isScanning());
    driver.settle();
    QVERIFY(summaryOf(folder).startsWith("Cancelled."));
    driver.clickButton("Check again");
    QTRY_COMPARE(summaryOf(folder), "Checked 0 of 2 functions in 1 file: no findings.");
  }

  void jumpsToCalleesAndBack() {
    WindowDriver driver;
    driver.folder().write("util.py", kLosing);
    driver.open("main.py", kCaller);
    driver.clickOn(driver.source(), "losing(c)");
    driver.press("F2");
    QTRY_COMPARE(shownFunction(driver), "losing");
    driver.press("Shift+F2");
    QTRY_COMPARE(shownFunction(driver), "main");
    const auto offset = static_cast<uint32_t>(kCaller.lastIndexOf("ocal(c)"));
    QTest::mouseClick(driver.source().viewport(), Qt::LeftButton, Qt::ControlModifier,
                      driver.source().characterRect(offset).center());
    QTRY_COMPARE(shownFunction(driver), "local");
  }
};

QTEST_MAIN(FindingsWindowTest)
#include "findings_window_test.moc"
