#include <QCheckBox>
#include <QDesktopServices>
#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollBar>
#include <QTest>
#include <QTextBrowser>
#include <QTextDocumentFragment>

#include "app/window/files/files.h"
#include "app/window/findings/findings_pane.h"
#include "app/window/graph/graph_pane.h"
#include "app/window/launch.h"
#include "app/window/lessons/lesson_pane.h"
#include "app/window/lessons/lesson_shelf.h"
#include "app/window/replay/replay_cursor.h"
#include "app/window/run/run_pane.h"
#include "tests/app/window/window_driver.h"
#include "tests/support/paths.h"
#include "tests/support/tensorflow.h"
#include "views/code/source_editor.h"
#include "views/widgets/prose_label.h"

using namespace aglens;
using namespace aglens::window;
using namespace aglens::test;

namespace {

/// All the prose that is in sight.
QString shownProse(WindowDriver& driver) {
  QString text;
  for (const ProseLabel* label : driver.window().findChildren<ProseLabel*>()) {
    if (label->isVisible()) text += QTextDocumentFragment::fromHtml(label->text()).toPlainText();
  }
  return text;
}

/// Follows, by keyboard, the first link of the label that holds `text`.
void followFirstLink(WindowDriver& driver, const QString& text) {
  for (ProseLabel* label : driver.window().findChildren<ProseLabel*>()) {
    if (!label->isVisible() || !label->text().contains(text)) continue;
    label->setFocus();
    driver.press("Tab");
    driver.press("Return");
    return;
  }
  QFAIL(qPrintable("no label holds " + text));
}

void tick(WindowDriver& driver, const QString& label) {
  for (QAbstractButton* box : driver.window().findChildren<QAbstractButton*>()) {
    if (box->text().replace('\n', ' ') == label && box->isVisible())
      return driver.clickAt(box, {6, box->height() / 2});
  }
  throw std::runtime_error("no box is labelled " + label.toStdString());
}

std::string_view ruleAtStop(const WindowDriver& driver) {
  const Stop stop = driver.document().stop();
  return stop.isOneStep() ? driver.document().trace()->steps()[stop.step - 1].rule : "";
}

const LessonGuide& guideOf(const WindowDriver& driver) {
  return driver.view<LessonPane>().guide();
}

/// Makes the page's edit, and answers its question somehow.
void doTasks(WindowDriver& driver) {
  const lessons::Page& page = guideOf(driver).page();
  if (const auto* edit = page.find<lessons::Edit>())
    driver.clickButton("Try it: " + QString::fromStdString(edit->label));
  if (auto* choice = driver.view<LessonPage>().findChild<QRadioButton*>())
    driver.clickAt(choice, {6, choice->height() / 2});
  if (page.find<lessons::Question>() != nullptr) driver.clickButton("Check");
}

bool isAt(WindowDriver& driver, const lessons::Scene& scene) {
  const ReplayCursor& replay = driver.window().replay();
  if (scene.part == lessons::Anchor::Part::Finding) {
    const FindingsPane& pane = driver.view<FindingsPane>();
    return pane.isVisible() && pane.chosenRow() >= 0 &&
           pane.model().findingAt(pane.chosenRow()).code == scene.code;
  }
  const GraphPane& graph = driver.view<GraphPane>();
  if (!graph.isVisible() || graph.traceWithGraph() != scene.trace ||
      graph.comparedTrace() != scene.against) {
    return false;
  }
  if (scene.part == lessons::Anchor::Part::Graph)
    return replay.stage() == ReplayCursor::Stage::Graph;
  return replay.stage() == ReplayCursor::Stage::Tracing && replay.position() == scene.position;
}

QByteArray sampleOfVersion2(const QString& suffix = "lesson") {
  return readBytes(sourcePath("tests/core/lessons/samples/version_2." + suffix));
}

void openVersion2(WindowDriver& driver) {
  for (const QString suffix : {"png", "aglens"})
    driver.folder().write("version_2." + suffix, sampleOfVersion2(suffix));
  driver.open("mine.lesson", sampleOfVersion2());
}

}  // namespace

class WindowLessonsTest : public QObject {
  Q_OBJECT

  QList<QUrl> opened_;

 public slots:
  void noteOpened(const QUrl& address) { opened_ << address; }

 private slots:
  void aStartWithoutAFileOffersTheFirstLesson() {
    WindowDriver driver;
    driver.open("mine.py", "def f(): pass\n");
    applyLaunch({}, driver.window());
    QVERIFY(shownProse(driver).contains("mine.py"));
    QVERIFY(shownProse(driver).contains("collatz.py"));
    driver.clickButton("Start the first lesson");
    QVERIFY(driver.source().isVisible());
    for (int page = 0; page < 3; ++page) {
      doTasks(driver);
      driver.press("PgDown");
    }
    driver.command("Help: Welcome");
    driver.clickButton("Next lesson: What tracing does");
    QCOMPARE(driver.document().entries()[driver.document().entry()].name, "double");
  }

  void skippingIsNotFinishing() {
    WindowDriver driver;
    driver.command("Lessons: Eager and graph");
    const lessons::Lesson& lesson = builtInLessons().front();
    driver.press("PgDown", 3);
    QVERIFY(!isFinished(driver.window().settings(), lesson));
    followFirstLink(driver, "To finish this lesson");
    QTRY_COMPARE(guideOf(driver).pageNumber(), 2);
    driver.clickButton("Check");
    QVERIFY(shownProse(driver).contains("Not right: you missed 2 of 2."));
    QVERIFY(shownProse(driver).contains("Missed: It is the op Mul."));
    QVERIFY(isFinished(driver.window().settings(), lesson));
  }

  void aWrongChoiceGetsItsReason() {
    WindowDriver driver;
    openVersion2(driver);
    driver.press("Ctrl+PgDown");
    QVERIFY(!driver.view<LessonPage>().findChild<QPushButton*>()->isEnabled());
    tick(driver, "Six <i>times</i>, for each n");
    tick(driver, "Once");
    QVERIFY(!shownProse(driver).contains("signature"));
    driver.clickButton("Check");
    QVERIFY(shownProse(driver).contains("Not this one: Each new value of n is another signature."));
    QVERIFY(shownProse(driver).contains("Not right."));
    QTRY_VERIFY(isAt(driver, {.part = lessons::Anchor::Part::Finding, .code = "retracing"}));
    tick(driver, "Six <i>times</i>, for each n");
    QVERIFY(shownProse(driver).contains("✓ Right."));
  }

  void pageDownTurnsThePageFromAnyPane() {
    WindowDriver driver;
    driver.command("Lessons: Break");
    driver.clickOn(driver.source(), "spent");
    driver.press("PgDown");
    QCOMPARE(guideOf(driver).pageNumber(), 1);
    driver.clickOn(driver.after(), "break_");
    driver.press("PgDown");
    tick(driver, "spent");
    driver.press("PgUp");
    QCOMPARE(guideOf(driver).pageNumber(), 1);
    driver.press("Shift+PgDown");
    driver.press("F1");
    QTest::keyClick(driver.window().findChild<QDialog*>()->findChild<QTextBrowser*>(),
                    Qt::Key_PageDown);
    driver.settle();
    QCOMPARE(guideOf(driver).pageNumber(), 1);
    driver.window().findChild<QDialog*>()->close();

    driver.open("a.py", QByteArray("x = 1\n").repeated(200));
    driver.clickOn(driver.source(), "x");
    driver.press("PgDown");
    QVERIFY(driver.source().firstVisibleLine() > 0);
  }

  void pageDownFirstShowsTheRestOfALongPage() {
    WindowDriver driver;
    driver.open("long.lesson",
                "aglens lesson 2\ntitle: T\n```python\ndef f(): pass\n```\n## One\n" +
                    QByteArray("Words.\n\n").repeated(35) + "## Two\n");
    const QScrollBar& bar =
        *driver.view<LessonPane>().findChild<QScrollArea*>()->verticalScrollBar();
    QTRY_VERIFY(bar.maximum() > 0);
    driver.press("PgDown");
    QCOMPARE(guideOf(driver).pageNumber(), 0);
    QCOMPARE(bar.value(), bar.maximum());
    driver.press("PgDown");
    QCOMPARE(guideOf(driver).pageNumber(), 1);
  }

  void aRunResultEndsWithItsPage() {
    AGLENS_NEED_TENSORFLOW();
    qputenv("AGLENS_PYTHON", tensorFlowPython().toUtf8());
    WindowDriver driver;
    driver.command("Lessons: Why rewrite");
    driver.press("PgDown");
    followFirstLink(driver, "Run…");
    const RunPane& pane = driver.view<RunPane>();
    const auto report = [&] { return pane.findChild<QTextBrowser*>()->toPlainText(); };
    driver.press("Ctrl+R");
    QTRY_VERIFY_WITH_TIMEOUT(report().contains("-0.5"), 200'000);
    driver.press("PgDown");
    QVERIFY2(report().startsWith("Write a call"), qPrintable(report()));
    QCOMPARE(pane.calls(), QStringList{""});
    QVERIFY(!pane.isVisible());

    driver.press("PgUp");
    followFirstLink(driver, "Run…");
    driver.press("Ctrl+R");
    driver.press("PgDown");
    QVERIFY(!pane.isRunning());
    QVERIFY2(report().startsWith("Write a call"), qPrintable(report()));
  }

  void markdownShowsAndOnlyWebLinksLeaveTheWindow() {
    WindowDriver driver;
    openVersion2(driver);
    QVERIFY(shownProse(driver).contains("<b onclick=\"x()\">no markup</b>. Source line 7 is in"));
    QLabel* label = driver.view<LessonPage>().findChildren<ProseLabel*>().back();
    for (ProseLabel* each : driver.view<LessonPage>().findChildren<ProseLabel*>()) {
      if (each->text().contains("<img")) label = each;
    }
    const QImage shown = label->grab().toImage();
    const auto hasBlue = [&](int from, int to) {
      for (int y = 0; y < shown.height(); ++y) {
        for (int x = from; x < to; ++x) {
          if (shown.pixelColor(x, y) == QColor(60, 110, 200)) return true;
        }
      }
      return false;
    };
    QVERIFY(hasBlue(shown.width() - 30, shown.width()));
    QVERIFY(driver.view<LessonPage>().width() <= driver.view<LessonPane>().width());

    QDesktopServices::setUrlHandler("https", this, "noteOpened");
    label->setFocus();
    driver.press("Tab", 4);
    driver.press("Return");
    QDesktopServices::unsetUrlHandler("https");
    QCOMPARE(opened_.size(), 1);
    QCOMPARE(opened_.front().path(), "/guide/function");
    driver.press("Tab");
    driver.press("Return");
    QTRY_VERIFY(isAt(driver, {.part = lessons::Anchor::Part::Graph}));
  }

  void aSavedLessonIsReadAgainOnItsPage() {
    WindowDriver driver;
    openVersion2(driver);
    driver.press("Ctrl+PgDown", 3);
    QByteArray text = sampleOfVersion2().replace("## Calls\n", "## New\n\n## Calls\n\nSaved.\n");
    driver.folder().write("mine.lesson", text);
    QTRY_VERIFY(shownProse(driver).contains("Saved."));
    QCOMPARE(guideOf(driver).pageNumber(), 4);

    driver.folder().write("mine.lesson", text + "show: <b>\n\n[line 99]\n");
    QTRY_VERIFY(shownProse(driver).contains("no stage or rule named '<b>'"));
    QVERIFY(shownProse(driver).contains("has no line 99") && shownProse(driver).contains("Saved."));

    // As an editor saves: a new file takes the old one's name.
    text = text.left(text.indexOf("## Markdown")).replace("recording: version_2.aglens", "");
    driver.folder().write("new", text.replace("x * 2", "x * 3") + "## A\n## Calls\nAgain.\n## B\n");
    QFile::remove(driver.folder().path("mine.lesson"));
    QVERIFY(QFile::rename(driver.folder().path("new"), driver.folder().path("mine.lesson")));
    QTRY_VERIFY(shownProse(driver).contains("Again."));
    QVERIFY(!shownProse(driver).contains("mistakes"));
    QVERIFY(driver.source().text().contains("x * 3") && !driver.window().files().isModified());
    QCOMPARE(driver.messages(), {});
  }

  void aReloadKeepsTheLearnersEdits() {
    WindowDriver driver;
    openVersion2(driver);
    driver.typeAtEnd("# mine");
    driver.folder().write("mine.lesson", sampleOfVersion2().replace("A heading", "Saved"));
    QTRY_VERIFY(shownProse(driver).contains("Saved"));
    QVERIFY(driver.source().text().endsWith("# mine"));
  }

  void aLessonsRecordingStepsAndEndsWithIt() {
    WindowDriver driver;
    driver.command("Lessons: What tracing does");
    const ReplayCursor& replay = driver.window().replay();
    QTRY_VERIFY(replay.replay() != nullptr && replay.stage() == ReplayCursor::Stage::Tracing);
    driver.press("F11");
    QCOMPARE(replay.replay()->stepAt(replay.position()).site.line, 6);
    QCOMPARE(driver.document().source()->path(), "example.py");
    driver.open("a.py", "def f(): pass\n");
    QVERIFY(driver.window().recording().recorded() == nullptr);
    QCOMPARE(driver.view<Workspace>().chosenLayout(), Layout::Convert);
    QCOMPARE(driver.window().settings().recentFiles.get().size(), 1);
  }

  void theWelcomeKeepsOutOfTheWay() {
    WindowDriver driver;
    applyLaunch({.operands = {driver.folder().write("a.py", "def f(): pass\n").toStdString()}},
                driver.window());
    QVERIFY(driver.source().isVisible());
    applyLaunch({}, driver.window());
    QVERIFY(!driver.source().isVisible());
    tick(driver, "Show this page at the start");
    driver.press("Escape");
    QVERIFY(driver.source().isVisible());
    applyLaunch({}, driver.window());
    QVERIFY(driver.source().isVisible());
  }

  void theListOfLessonsIsNotCutOff() {
    WindowDriver driver;
    driver.window().resize(900, 768);
    driver.command("Help: Welcome");
    const auto labels = driver.window().findChildren<ProseLabel*>();
    const auto list = std::ranges::find_if(
        labels, [](const ProseLabel* label) { return label->text().contains("<h3>Lessons"); });
    QVERIFY(list != labels.end() && (*list)->isVisible() && (*list)->wordWrap());
    QVERIFY((*list)->heightForWidth((*list)->width()) <= (*list)->height());
  }

  void everyPageOpensWhereItSays() {
    WindowDriver driver;
    driver.command("Lessons: Eager and graph");
    const LessonGuide& guide = guideOf(driver);
    for (const lessons::Lesson& lesson : builtInLessons()) {
      const auto example = lessons::Example::traced(lesson, lesson.example);
      const auto hasReached = [&](const lessons::Anchor& anchor) {
        for (int round = 0; round < 4; ++round) driver.settle();
        const lessons::Target target = example.locate(anchor);
        if (const auto* scene = std::get_if<lessons::Scene>(&target))
          return QTest::qWaitFor([&] { return isAt(driver, *scene); });
        return driver.document().stop() == std::get<Stop>(target) &&
               !driver.window().recording().recorded();
      };
      for (const lessons::Page& page : lesson.pages) {
        QCOMPARE(guide.page().title, page.title);
        QVERIFY(guide.isAsWritten());
        QVERIFY2(hasReached(page.show), page.title.c_str());
        doTasks(driver);
        QCOMPARE(driver.document().source()->text() != lesson.example,
                 page.find<lessons::Edit>() != nullptr);
        QVERIFY(!page.find<lessons::Edit>() || !driver.window().recording().recorded());
        if (const auto* question = page.find<lessons::Question>(); question && question->then)
          QVERIFY2(hasReached(*question->then), page.title.c_str());
        driver.press("Ctrl+PgDown");
      }
      QVERIFY(isFinished(driver.window().settings(), lesson));
    }
    QCOMPARE(driver.messages(), {});
  }

  void answersFollowTheLearnersEdits() {
    WindowDriver driver;
    driver.command("Lessons: Control flow and state");
    QVERIFY(!shownProse(driver).contains("A loop variable is one that the loop"));
    tick(driver, "result");
    tick(driver, "base");
    driver.clickButton("Check");
    QVERIFY(shownProse(driver).contains("Not right: you missed 1 of 2, and ticked 1 too many."));
    QVERIFY(shownProse(driver).contains("Missed: written on source line 9"));
    QVERIFY(shownProse(driver).contains("A loop variable is one that the loop"));
    QCOMPARE(ruleAtStop(driver), "while_to_while_stmt");

    driver.clickOn(driver.source(), "n = n - 1");
    driver.type("base *= 2; ");
    driver.clickOn(driver.source(), "import");
    driver.press("Return");
    QVERIFY(shownProse(driver).contains("while on source line 7?"));
    for (const char* name : {"base", "n", "result"}) tick(driver, name);
    driver.clickButton("Check");
    QVERIFY(shownProse(driver).contains("✓ Right."));

    followFirstLink(driver, "Restore it");
    QVERIFY(!driver.window().files().isModified());
  }

  void aTeachersLessonOpensAndGivesTheOptionsBack() {
    WindowDriver driver;
    driver.document().setOptions({.recursive = false});
    driver.open("mine.lesson",
                readBytes(sourcePath("tests/core/lessons/samples/version_1.lesson")));
    QVERIFY(driver.document().options().uses(Feature::Lists));
    QCOMPARE(ruleAtStop(driver), "for_to_for_stmt");
    QVERIFY(shownProse(driver).contains("<b>no markup</b>"));
    followFirstLink(driver, "Prose with");
    QCOMPARE(driver.document().stop(), Stop());

    driver.open("a.py", "def f(): pass\n");
    QCOMPARE(driver.document().options(), Options{.recursive = false});
    QCOMPARE(shownProse(driver), "");
  }

  void aCallGoesToTheRunPaneAndDoesNotRun() {
    WindowDriver driver;
    driver.command("Lessons: Why rewrite");
    driver.press("Ctrl+PgDown");
    followFirstLink(driver, "Run…");
    const RunPane& pane = driver.view<RunPane>();
    QVERIFY(pane.isVisible());
    QCOMPARE(pane.findChild<QPlainTextEdit*>()->toPlainText(), "leaky(tf.constant(-5.0))");
    QVERIFY(!pane.isRunning());
  }

  void aBrokenLessonLeavesTheWindowAsItWas() {
    WindowDriver driver;
    driver.open("a.py", "def f(): pass\n");
    const QString path = driver.folder().write(
        "bad.lesson",
        readBytes(sourcePath("tests/core/lessons/samples/version_1.lesson")) + "show: nothing\n");
    QVERIFY(!driver.window().files().open(path));
    QTRY_COMPARE(driver.messages().size(), 1);
    QVERIFY(driver.messages().front().contains("bad.lesson:61:1: error: this example has no"));
    QCOMPARE(driver.document().source()->text(), "def f(): pass\n");
  }

  void theReferenceLeadsToLessons() {
    WindowDriver driver;
    driver.press("F1");
    QVERIFY(driver.prose("Reference").contains("converted_call"));
    QVERIFY(driver.prose("Reference").contains("concrete function"));
    QTest::keyClicks(driver.window().findChild<QDialog*>()->findChild<QLineEdit*>(), "break_st");
    QVERIFY(!driver.prose("Reference").contains("converted_call"));
    auto* text = driver.window().findChild<QDialog*>()->findChild<QTextBrowser*>();
    QTextCursor link = text->document()->find("Lesson");
    link.setPosition(link.selectionStart() + 2);
    driver.clickAt(text->viewport(), text->cursorRect(link).center());
    QVERIFY(shownProse(driver).contains("No way out of the middle"));
  }
};

QTEST_MAIN(WindowLessonsTest)
#include "window_lessons_test.moc"
