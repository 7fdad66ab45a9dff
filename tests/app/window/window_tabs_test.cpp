// Several files in tabs, and each way in which a tab could lose its work.

#include <filesystem>

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTest>
#include <QTreeView>
#include <QWindow>

#include "app/window/files/file_tab_bar.h"
#include "app/window/findings/folder_pane.h"
#include "app/window/lessons/lesson_shelf.h"
#include "app/window/run/run_pane.h"
#include "tests/app/window/notebook_text.h"
#include "tests/app/window/window_driver.h"

using namespace aglens;
using namespace aglens::window;
using namespace aglens::test;
namespace fs = std::filesystem;

namespace {

const QByteArray kOne = "one = 1\n";
const QByteArray kTwo = "two = 2\n";
const QByteArray kTheirs = "theirs = 3\n";
const QByteArray kLong = "def first(x):\n    return x\n" + QByteArray("\n").repeated(200) +
                         "def second(x):\n    if x:\n        x = 1\n    return x\n" +
                         QByteArray("\n").repeated(100);

class TabDriver : public WindowDriver {
 public:
  using WindowDriver::WindowDriver;

  [[nodiscard]] FileTabBar& bar() const { return view<FileTabBar>(); }
  /// The current one stands in brackets.
  [[nodiscard]] QString tabs() const {
    QStringList labels;
    for (int at = 0; at < bar().count(); ++at)
      labels << (at == bar().currentIndex() ? '[' + bar().tabText(at) + ']' : bar().tabText(at));
    return labels.join(" | ");
  }
  [[nodiscard]] QPoint onTab(int index) const {
    return {bar().tabRect(index).left() + 12, bar().tabRect(index).center().y()};
  }
  void clickTab(int index, Qt::MouseButton button = Qt::LeftButton) {
    QTest::mouseClick(&bar(), button, {}, onTab(index));
    settle();
    settle();
  }
  /// a.py, in the background, and b.py, each with an edit.
  void editTwoFiles() {
    open("a.py", kOne);
    typeAtEnd("a");
    open("b.py", kTwo);
    typeAtEnd("b");
  }
  [[nodiscard]] bool wasTold(const QString& words) const {
    return messages().join('\n').contains(words);
  }
};

qsizetype storedEdits(const ScratchFolder& state) {
  return QDir(state.path("recovery")).entryList({"*.json"}, QDir::Files).size();
}

QByteArray opListNamed(const QByteArray& name) {
  return "op {\n  name: \"" + name + "\"\n  output_arg { name: \"y\" type: DT_FLOAT }\n}\n";
}

}  // namespace

class WindowTabsTest : public QObject {
  Q_OBJECT

 private slots:
  void eachTabKeepsItsPosition() {
    TabDriver driver;
    driver.open("a.py", kLong);
    driver.clickOn(driver.source(), "x = 1");
    driver.press("F9");
    driver.command("go to stage control_flow");
    driver.clickOn(driver.source(), "if x");
    driver.source().setFirstVisibleLine(190);
    const auto position = [&] {
      const Document& document = driver.document();
      return std::tuple(document.entry(), document.stop(), driver.selectedSource(),
                        document.breakpoints().lines, driver.source().caretLine(),
                        driver.source().firstVisibleLine());
    };
    const auto before = position();
    QCOMPARE(driver.document().entry(), 1);
    QCOMPARE(driver.document().breakpoints().lines.size(), 1U);

    driver.open("b.py", kLong);
    QVERIFY(driver.document().breakpoints().lines.empty());
    const auto other = position();
    QVERIFY(other != before);
    driver.press("Ctrl+Tab");
    QVERIFY(position() == before);
    driver.clickTab(1);
    QVERIFY(position() == other);
  }

  void eachTabKeepsItsEditsAndItsUndoHistory() {
    TabDriver driver;
    driver.editTwoFiles();
    QCOMPARE(driver.tabs(), "● a.py | [● b.py]");
    driver.press("Ctrl+Shift+Tab");
    QCOMPARE(driver.source().text(), kOne + "a");
    driver.press("Ctrl+Z", 3);
    QCOMPARE(driver.source().text(), kOne);
    QCOMPARE(driver.tabs(), "[a.py] | ● b.py");
    driver.press("Ctrl+Tab", 2);
    driver.press("Ctrl+Shift+Z");
    QCOMPARE(driver.source().text(), kOne + "a");
    driver.press("Ctrl+S");
    QCOMPARE(driver.folder().read("a.py") + driver.folder().read("b.py"), kOne + "a" + kTwo);
    QVERIFY(driver.messages().empty());
  }

  void everyTabIsHighlightedAndKeepsItsIndentation() {
    TabDriver driver;
    driver.open("tabs.py", "def f():\n\treturn 'é'\n");
    driver.open("spaces.py", "def f():\n    return 'é'\n");
    for (const bool usesTabs : {false, true}) {
      driver.source().SendScintilla(CodeView::SCI_COLOURISE, 0UL, -1L);
      QVERIFY(driver.source().SendScintilla(CodeView::SCI_GETSTYLEAT, 0UL) !=
              driver.source().SendScintilla(CodeView::SCI_GETSTYLEAT, 3UL));
      QVERIFY(driver.source().isUtf8());
      QCOMPARE(driver.source().indentationsUseTabs(), usesTabs);
      driver.press("Ctrl+Tab");
    }
  }

  void closingAsksInEveryWay_data() {
    QTest::addColumn<QString>("way");
    for (const char* way : {"keys", "middle", "button"}) QTest::newRow(way) << way;
  }
  void closingAsksInEveryWay() {
    QFETCH(QString, way);
    TabDriver driver({}, "Cancel");
    driver.editTwoFiles();
    const auto closeFirst = [&] {
      if (way == "middle") return driver.clickTab(0, Qt::MiddleButton);
      if (way == "button") return driver.clickButton("Close a.py");
      driver.clickTab(0);
      driver.press("Ctrl+W");
    };
    closeFirst();
    QVERIFY(driver.wasTold("a.py?"));
    QCOMPARE(driver.tabs(), "[● a.py] | ● b.py");
    driver.answerWith("Save");
    closeFirst();
    QCOMPARE(driver.tabs(), "[● b.py]");
    QCOMPARE(driver.folder().read("a.py"), kOne + "a");
    driver.answerWith("Discard");
    driver.press("Ctrl+W");
    QCOMPARE(driver.tabs(), "[untitled.py]");
    QCOMPARE(driver.folder().read("b.py"), kTwo);
    driver.press("Ctrl+Z");
    driver.press("Ctrl+W");
    QCOMPARE(driver.source().text(), "");
    QCOMPARE(driver.messages().size(), 3);
  }

  void aDoubleClickOnTheCloseButtonAsksOnce() {
    TabDriver driver({}, "Save");
    driver.editTwoFiles();
    // A busy window gets both clicks before it acts on either.
    for (int click = 0; click < 2; ++click) {
      QWidget* button = driver.bar().tabButton(0, QTabBar::RightSide);
      for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
        const QPoint point = button->rect().center();
        QMouseEvent event(type, point, button->mapToGlobal(point), Qt::LeftButton, {}, {});
        QApplication::sendEvent(button, &event);
      }
    }
    QTRY_COMPARE(driver.tabs(), "[● b.py]");
    QCOMPARE(driver.messages().size(), 1);
    QCOMPARE(driver.folder().read("a.py"), kOne + "a");
  }

  void closingTheOthersStopsAtCancel() {
    TabDriver driver({}, "Cancel");
    driver.open("clean.py", kOne);
    driver.editTwoFiles();
    driver.command("close the other tabs");
    QCOMPARE(driver.tabs(), "[● a.py] | ● b.py");
  }

  void quittingAsksAboutEachFileAndCancelKeepsAll() {
    TabDriver driver({}, "Discard");
    driver.editTwoFiles();
    driver.open("clean.py", kOne);
    driver.duringNextQuestion([&] { driver.answerWith("Cancel"); });
    QVERIFY(!driver.window().close());
    QCOMPARE(driver.messages().size(), 2);
    QCOMPARE(driver.tabs(), "● a.py | [● b.py] | clean.py");
    driver.answerWith("Save");
    QVERIFY(driver.window().close());
    QCOMPARE(driver.folder().read("a.py") + driver.folder().read("b.py"), kOne + "a" + kTwo + "b");
  }

  void quittingAsksAboutAFileDeletedDuringAnotherQuestion() {
    TabDriver driver({}, "Save");
    const QString clean = driver.open("clean.py", kOne);
    driver.open("b.py", kTwo);
    driver.typeAtEnd("b");
    driver.duringNextQuestion([&] { QFile::remove(clean); });
    QVERIFY(driver.window().close());
    QCOMPARE(driver.folder().read("clean.py"), kOne);
  }

  void saveAllComparesEachFileWithTheDisk() {
    TabDriver driver({}, "Cancel");
    driver.editTwoFiles();
    driver.folder().write("a.py", kTheirs);
    QTest::keySequence(&driver.source(), QKeySequence("Ctrl+Alt+S"));
    QVERIFY(driver.wasTold("a.py was changed by another program"));
    QCOMPARE(driver.folder().read("a.py"), kTheirs);
    QCOMPARE(driver.source().text(), kOne + "a");

    driver.press("Ctrl+N");
    driver.type("fresh");
    driver.clickTab(1);
    driver.answerWith("Overwrite");
    driver.chooseFile(driver.folder().path("c.py"));
    driver.press("Ctrl+Alt+S");
    QCOMPARE(driver.tabs(), "a.py | [b.py] | c.py");
    QCOMPARE(driver.folder().read("a.py") + driver.folder().read("b.py"), kOne + "a" + kTwo + "b");
    QCOMPARE(driver.folder().read("c.py"), "fresh");
  }

  void saveAsDoesNotReplaceTheEditsOfAnotherTab() {
    TabDriver driver;
    driver.editTwoFiles();
    QVERIFY(!driver.window().files().saveTo(driver.folder().path("a.py")));
    QTRY_VERIFY(driver.wasTold("open in another tab"));
    QCOMPARE(driver.folder().read("a.py"), kOne);
    driver.press("Ctrl+Alt+S");
    QVERIFY(driver.window().files().saveTo(driver.folder().path("a.py")));
    QCOMPARE(driver.tabs(), "a.py | [a.py (2)]");
    const QString written = driver.source().text();
    driver.press("Ctrl+Tab");
    QCOMPARE(driver.source().text(), written);
    driver.press("Ctrl+Z");
    QCOMPARE(driver.source().text(), kOne + "a");
    driver.press("Ctrl+Z");
    QCOMPARE(driver.source().text(), kOne);
  }

  void aBackgroundTabIsReloadedInPlace() {
    TabDriver driver;
    driver.open("a.py", kLong);
    driver.clickOn(driver.source(), "x = 1");
    driver.press("F9");
    const int line = driver.source().caretLine();
    driver.open("b.py", kTwo);
    const QByteArray newer = "def added():\n    pass\n" + kLong;
    const QString path = driver.folder().write("a.py", newer);
    QTRY_COMPARE(driver.window().files().sourceAt(path)->text(), newer.toStdString());
    QCOMPARE(driver.source().text(), kTwo);
    driver.press("Ctrl+Tab");
    QCOMPARE(driver.source().text(), newer);
    QCOMPARE(driver.document().shown().get()->name, "second");
    QCOMPARE(driver.source().caretLine(), line + 2);
    QVERIFY(driver.document().breakpoints().lines == std::set{line + 2});
    driver.press("Ctrl+Z");
    QCOMPARE(driver.source().text(), kLong);
  }

  void aBackgroundTabWithEditsAsksAboutAChange() {
    TabDriver driver({}, "Decide later");
    driver.editTwoFiles();
    driver.folder().write("a.py", kTheirs);
    QTRY_COMPARE(driver.messages().size(), 1);
    QCOMPARE(driver.tabs(), "● a.py (changed on disk) | [● b.py]");
    driver.answerWith("Reload");
    driver.folder().write("a.py", kTheirs + kTheirs);
    QTRY_COMPARE(driver.tabs(), "a.py | [● b.py]");
    QCOMPARE(driver.source().text(), kTwo + "b");
    driver.press("Ctrl+Tab");
    driver.press("Ctrl+Z");
    QCOMPARE(driver.source().text(), kOne + "a");
  }

  void aBackgroundNotebookKeepsBothSides() {
    TabDriver driver({}, "Keep my edits");
    driver.open("a.ipynb", notebookWith("Old prose", {{"a", "a = 1"}, {"b", "b = 1"}}));
    driver.typeAtEnd("mine");
    driver.open("b.py", kTwo);
    driver.folder().write(
        "a.ipynb", notebookWith("New prose", {{"n", "added = 1"}, {"a", "a = 2"}, {"b", "b = 1"}}));
    driver.press("Ctrl+Alt+S");
    const QByteArray saved = driver.folder().read("a.ipynb");
    for (const char* kept : {"\"New prose", "added", "a = 2", "mine"})
      QVERIFY2(saved.contains(kept), kept);
    driver.press("Ctrl+Tab");
    QVERIFY(driver.source().text().contains("added"));
    driver.press("Ctrl+Z");
    QCOMPARE(driver.tabs(), "[● a.ipynb (changed on disk)] | b.py");
  }

  void aDeletedFileInTheBackgroundIsMarkedAndAskedAbout() {
    TabDriver driver({}, "Cancel");
    const QString path = driver.open("a.py", kOne);
    driver.open("b.py", kTwo);
    QVERIFY(QFile::remove(path));
    QTRY_COMPARE(driver.tabs(), "● a.py (deleted) | [b.py]");
    QVERIFY(driver.window().files().open(path));
    QCOMPARE(driver.source().text(), kOne);
    driver.press("Ctrl+Tab");
    QVERIFY(!driver.window().close());
  }

  void everyEditedTabSurvivesACrash() {
    const ScratchFolder state;
    const QString path = state.write("a.py", kOne);
    {
      TabDriver crashing(state.path());
      for (const QString& each : {path, state.write("b.py", kTwo), state.write("gone.py", kTwo)}) {
        QVERIFY(crashing.window().files().open(each));
        crashing.typeAtEnd("mine");
      }
      crashing.press("Ctrl+N");
      crashing.type("fresh");
      QTRY_COMPARE(storedEdits(state), 4);
      crashing.clickTab(2, Qt::MiddleButton);
      QCOMPARE(storedEdits(state), 3);
      // The last letters are stored after a pause.
      QTRY_VERIFY(std::ranges::any_of(
          QDir(state.path("recovery")).entryList({"*.json"}),
          [&](const QString& name) { return state.read("recovery/" + name).contains("fresh"); }));
    }
    TabDriver driver(state.path(), "Restore");
    QTRY_COMPARE(driver.tabs().count("●"), 3);
    QTRY_COMPARE(storedEdits(state), 3);
    driver.chooseFile(state.path("c.py"));
    driver.press("Ctrl+Alt+S");
    QCOMPARE(state.read("a.py") + state.read("b.py") + state.read("c.py"),
             kOne + "mine" + kTwo + "minefresh");
    QTRY_COMPARE(storedEdits(state), 0);
  }

  void restoredEditsReplaceOnlyAnUneditedTab() {
    TabDriver driver;
    Files& files = driver.window().files();
    const QString path = driver.open("a.py", kOne);
    const auto base = std::make_shared<const std::string>(kOne.toStdString());
    QVERIFY(files.restore({path, "a.py", "first", base}));
    QCOMPARE(driver.tabs(), "[● a.py]");
    QVERIFY(files.restore({path, "a.py", "second", base}));
    QCOMPARE(driver.tabs(), "● a.py | [● a.py (2)]");
    driver.answerWith("Cancel");
    driver.press("Ctrl+Alt+S");
    QVERIFY(driver.wasTold("changed by another program"));
    QCOMPARE(driver.folder().read("a.py"), "first");
    QCOMPARE(driver.source().text(), "second");
  }

  void aFileThatIsOpenGoesToItsTab() {
    TabDriver driver;
    driver.editTwoFiles();
    const ScratchFolder& folder = driver.folder();
    fs::create_symlink("a.py", folder.path("soft.py").toStdString());
    fs::create_hard_link(folder.path("a.py").toStdString(), folder.path("hard.py").toStdString());
    for (const char* name : {"soft.py", "hard.py", "./a.py"}) {
      driver.clickTab(1);
      QVERIFY(driver.window().files().open(folder.path(name)));
      QCOMPARE(driver.tabs(), "[● a.py] | ● b.py");
    }
  }

  void filesOfOneNameAreToldApart() {
    TabDriver driver;
    for (const char* name : {"x/net/m.py", "y/net/m.py", "y/data/m.py", "R&D.py"})
      driver.open(name, kOne);
    QCOMPARE(driver.tabs(), "x/net/m.py | y/net/m.py | data/m.py | [R&&D.py]");
    driver.clickTab(0, Qt::MiddleButton);
    QCOMPARE(driver.tabs(), "net/m.py | data/m.py | [R&&D.py]");
  }

  void tabsAreReorderedByMouseAndKeys() {
    TabDriver driver;
    for (const char* name : {"a.py", "b.py", "c.py"}) driver.open(name, name);
    const QPoint from = driver.onTab(0);
    const QPoint to = driver.onTab(1) + QPoint(8, 0);
    QTest::mousePress(&driver.bar(), Qt::LeftButton, {}, from);
    for (int across = from.x(); across <= to.x(); across += 4)
      QTest::mouseMove(&driver.bar(), {across, from.y()});
    QTest::mouseRelease(&driver.bar(), Qt::LeftButton, {}, to);
    QCOMPARE(driver.tabs(), "b.py | [a.py] | c.py");
    driver.press("Ctrl+Shift+PgDown", 2);
    QCOMPARE(driver.tabs(), "b.py | c.py | [a.py]");
    driver.press("Ctrl+Tab");
    QCOMPARE(driver.source().text(), "b.py");
  }

  void besideTheTabsTheHeadingIsThePanes() {
    TabDriver driver;
    driver.open("a.py", kOne);
    const QPoint beside(driver.bar().width() - 5, driver.onTab(0).y());
    QTest::mouseDClick(&driver.bar(), Qt::LeftButton, {}, driver.onTab(0));
    QCOMPARE(driver.source().window(), &driver.window());
    QTest::mouseDClick(&driver.bar(), Qt::LeftButton, {}, beside);
    QTRY_VERIFY(driver.source().window() != &driver.window());
  }

  void onlyAnUntouchedEmptyOrExampleTabIsReused() {
    TabDriver driver;
    driver.openExample("budget.py");
    driver.open("a.py", kOne);
    QCOMPARE(driver.tabs(), "[a.py]");
    driver.openExample("budget.py");
    driver.typeAtEnd("mine");
    driver.press("Ctrl+Z");
    driver.openExample("budget.py");
    driver.open("b.py", kTwo);
    QCOMPARE(driver.tabs(), "a.py | budget.py | [b.py]");
    QVERIFY(driver.window().files().openText("stdin.py", "only = 'copy'"));
    driver.press("Ctrl+N");
    QCOMPARE(driver.tabs(), "a.py | budget.py | b.py | stdin.py | [untitled.py]");
  }

  void browsingAFolderUsesOnePreview() {
    TabDriver driver;
    for (const char* name : {"p/a.py", "p/b.py", "p/c.py", "p/d.py"})
      driver.folder().write(name, kOne);
    QVERIFY(driver.window().files().open(driver.folder().path("p")));
    QTRY_COMPARE(driver.tabs(), "[a.py (preview)]");
    const auto* tree = driver.view<FolderPane>().findChild<QTreeView*>();
    const auto choose = [&](int row) {
      driver.clickAt(tree->viewport(), tree->visualRect(tree->model()->index(row, 0)).center());
    };
    choose(1);
    QCOMPARE(driver.tabs(), "[b.py (preview)]");
    driver.typeAtEnd("mine");
    choose(2);
    QCOMPARE(driver.tabs(), "● b.py | [c.py (preview)]");
    QTest::mouseDClick(&driver.bar(), Qt::LeftButton, {}, driver.onTab(1));
    choose(3);
    // Now the tab holds the only copy.
    QVERIFY(QFile::remove(driver.folder().path("p/d.py")));
    choose(0);
    QCOMPARE(driver.tabs(), "● b.py | c.py | ● d.py (deleted) | [a.py (preview)]");
  }

  void severalDroppedFilesAllOpen() {
    TabDriver driver;
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(driver.folder().write("a.py", kOne)),
                  QUrl::fromLocalFile(driver.folder().path("missing.py")),
                  QUrl::fromLocalFile(driver.folder().write("b.py", kTwo))});
    const QPoint point = driver.source().mapTo(&driver.window(), QPoint(80, 80));
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(driver.window().windowHandle(), &enter);
    QDropEvent drop(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(driver.window().windowHandle(), &drop);
    QTRY_COMPARE(driver.tabs(), "a.py | [b.py]");
    QTRY_VERIFY(driver.wasTold("missing.py"));
  }

  void anOpListIsSavedInItsOwnWayFromTheBackground() {
    TabDriver driver;
    const QByteArray mine = opListNamed("Mine").replace("\n", "\r\n");
    driver.open("mine.pbtxt", mine);
    driver.typeAtEnd("# edited");
    driver.open("other.pbtxt", opListNamed("Other"));
    driver.command("require shapes");
    driver.open("a.py", kOne);
    driver.press("Ctrl+Alt+S");
    QCOMPARE(driver.folder().read("mine.pbtxt"), mine + "# edited");
    driver.press("Ctrl+Tab");
    QCOMPARE(driver.document().shown().get()->name, "Mine");
  }

  void aLessonWaitsInItsTab() {
    TabDriver driver;
    driver.open("a.py", kOne);
    driver.command("lessons " + QString::fromStdString(builtInLessons().front().title));
    const QAction* back = driver.window().commands().action("lessons.previous-page");
    driver.press("Ctrl+PgDown");
    const QString example = driver.source().text();
    driver.clickTab(0);
    QVERIFY(!back->isEnabled());
    driver.clickTab(1);
    QVERIFY(back->isEnabled());
    QCOMPARE(driver.source().text(), example);
    driver.command("lessons " + QString::fromStdString(builtInLessons().back().title));
    QCOMPARE(driver.bar().count(), 2);
    driver.typeAtEnd("mine");
    driver.command("lessons " + QString::fromStdString(builtInLessons().front().title));
    QCOMPARE(driver.bar().count(), 3);
    QVERIFY(driver.messages().empty());
  }

  void callsStayWithATabThatHasNoFile() {
    TabDriver driver;
    driver.press("Ctrl+Shift+R");
    driver.type("f(7)");
    driver.open("a.py", kOne);
    const auto* calls = driver.view<RunPane>().findChild<QPlainTextEdit*>();
    QCOMPARE(calls->toPlainText(), "");
    driver.clickTab(0);
    QCOMPARE(calls->toPlainText(), "f(7)");
  }

  void recordOffersToSaveEveryTab() {
    TabDriver driver({}, "Cancel");
    driver.editTwoFiles();
    driver.open("main.py", kOne);
    driver.press("Ctrl+E");
    QVERIFY(driver.wasTold("Save your edits to a.py, b.py first?"));
    driver.answerWith("Save");
    QTimer canceller;
    canceller.callOnTimeout([] {
      QWidget* dialog = QApplication::activeModalWidget();
      if (dialog != nullptr && !dialog->inherits("QMessageBox"))
        QTest::keyClick(dialog, Qt::Key_Escape);
    });
    canceller.start(10);
    driver.press("Ctrl+E");
    QCOMPARE(driver.tabs(), "a.py | b.py | [main.py]");
  }
};

QTEST_MAIN(WindowTabsTest)
#include "window_tabs_test.moc"
