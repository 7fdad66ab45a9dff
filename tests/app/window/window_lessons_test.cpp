#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTest>
#include <QTextBrowser>
#include <QTextDocumentFragment>

#include "app/window/files/files.h"
#include "app/window/launch.h"
#include "app/window/lessons/lesson_pane.h"
#include "app/window/lessons/lesson_shelf.h"
#include "app/window/run/run_pane.h"
#include "tests/app/window/window_driver.h"
#include "tests/support/paths.h"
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
  for (QCheckBox* box : driver.window().findChildren<QCheckBox*>()) {
    if (box->text() == label && box->isVisible())
      return driver.clickAt(box, {6, box->height() / 2});
  }
  throw std::runtime_error("no box is labelled " + label.toStdString());
}

std::string_view ruleAtStop(const WindowDriver& driver) {
  const Stop stop = driver.document().stop();
  return stop.isOneStep() ? driver.document().trace()->steps()[stop.step - 1].rule : "";
}

}  // namespace

class WindowLessonsTest : public QObject {
  Q_OBJECT

 private slots:
  void aStartWithoutAFileOffersTheFirstLesson() {
    WindowDriver driver;
    driver.open("mine.py", "def f(): pass\n");
    applyLaunch({}, driver.window());
    QVERIFY(shownProse(driver).contains("mine.py"));
    QVERIFY(shownProse(driver).contains("collatz.py"));
    driver.clickButton("Start the first lesson");
    QVERIFY(driver.source().isVisible());
    driver.press("Ctrl+PgDown");
    QCOMPARE(ruleAtStop(driver), "if_to_if_stmt");
    driver.press("Ctrl+PgDown", 2);
    driver.command("Help: Welcome");
    driver.clickButton("Start the first lesson");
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
    driver.command("Lessons: Why rewrite");
    const LessonGuide& guide = driver.view<LessonPane>().guide();
    for (const lessons::Lesson& lesson : builtInLessons()) {
      for (const lessons::Page& page : lesson.pages) {
        QCOMPARE(guide.page().title, page.title);
        QVERIFY(guide.isAsWritten());
        const auto target = lessons::Example::traced(lesson, lesson.example).locate(page.show);
        QCOMPARE(driver.document().stop(), std::get<Stop>(target));
        if (const auto* edit = page.find<lessons::Edit>()) {
          driver.clickButton("Try it: " + QString::fromStdString(edit->label));
          QVERIFY(driver.document().source()->text() != lesson.example);
        }
        if (page.find<lessons::Question>() != nullptr) driver.clickButton("Check");
        driver.press("Ctrl+PgDown");
      }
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
    QVERIFY(shownProse(driver).contains("A loop variable is one that the loop"));
    QCOMPARE(ruleAtStop(driver), "while_to_while_stmt");

    driver.clickOn(driver.source(), "n = n - 1");
    driver.type("base *= 2; ");
    driver.clickOn(driver.source(), "import");
    driver.press("Return");
    QVERIFY(shownProse(driver).contains("while on line 7?"));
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
