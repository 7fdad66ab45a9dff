#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QHelpEvent>
#include <QLabel>
#include <QListView>
#include <QScreen>
#include <QScrollBar>
#include <QTest>
#include <QToolButton>
#include <QToolTip>

#include "app/window/shell/commands.h"
#include "tests/app/window/window_driver.h"
#include "tests/support/needs.h"
#include "tests/support/paths.h"
#include "views/code/source_editor.h"
#include "views/document/entry_list.h"
#include "views/graph/flow_canvas.h"
#include "views/stages/outline_view.h"
#include "views/stages/outputs_view.h"
#include "views/stages/stage_strip.h"
#include "views/stages/timeline.h"
#include "views/widgets/qt_text.h"
#include "views/widgets/text_fitting.h"

using namespace aglens;
using namespace aglens::window;
using test::WindowDriver;

namespace {

/// The text that a pane has lit as the selection.
QString litText(const CodeView& view) {
  constexpr int kLitOverlay = 11;
  const QByteArray text = view.text().toUtf8();
  QByteArray lit;
  for (long offset = 0; offset < text.size(); ++offset) {
    if (view.SendScintilla(CodeView::SCI_INDICATORVALUEAT, kLitOverlay, offset) != 0) {
      lit += text.at(offset);
    }
  }
  return lit;
}

QString tooltipOver(CodeView& view, QPoint point) {
  QHelpEvent event(QEvent::ToolTip, point, view.viewport()->mapToGlobal(point));
  QApplication::sendEvent(view.viewport(), &event);
  return QToolTip::text();
}

int visibleFrameViews(WindowDriver& driver) {
  const auto views = driver.window().findChildren<FrameView*>();
  return static_cast<int>(std::ranges::count(views, true, &QWidget::isVisible));
}

}  // namespace

class WindowTest : public QObject {
  Q_OBJECT

  std::unique_ptr<WindowDriver> driver_;

  void goToStage(const char* name) {
    auto& strip = driver_->view<StageStrip>();
    const int stage = trace::stageNamed(*driver_->document().trace(), name).value_or(-1);
    driver_->clickAt(&strip.buttonOf(stage), strip.buttonOf(stage).rect().center());
  }

 private slots:
  void init() {
    driver_ = std::make_unique<WindowDriver>();
    for (const auto* view : driver_->window().findChildren<QAbstractItemView*>()) {
      // That of a QTreeWidget is Qt's own, and cannot be asked anything while it is destroyed.
      if (!view->model()->inherits("QTreeModel"))
        new QAbstractItemModelTester(view->model(), view->model());
    }
    driver_->window().settings().diff.set("side-by-side");
    driver_->openExample("budget.py");
  }
  void cleanup() { driver_.reset(); }

  void stepsShowTheFramesAroundThemInBothDirections() {
    driver_->command("group routine steps");
    const Trace& trace = *driver_->document().trace();
    const auto shows = [&](int step) {
      return driver_->before().frameText() == trace.frame(step - 1).text &&
             driver_->after().frameText() == trace.frame(step).text &&
             driver_->before().lines() == driver_->after().lines();
    };
    for (int step = 1; step <= trace::stepCount(trace); ++step) {
      driver_->press("F11");
      QVERIFY2(shows(step), qPrintable(QString::number(step)));
    }
    for (int step = trace::stepCount(trace) - 1; step >= 1; --step) {
      driver_->press("Alt+Left");
      QVERIFY2(shows(step), qPrintable(QString::number(step)));
    }
  }

  void stagesAreReachedByKeysButtonsAndTheStrip() {
    driver_->press("F8", 3);
    QCOMPARE(driver_->stageName(), "break_statements");
    driver_->clickButton("« Stage");
    QCOMPARE(driver_->stageName(), "directives");
    QVERIFY(driver_->prose("Why").contains("changes nothing"));
    driver_->press("Alt+End");
    QVERIFY(driver_->after().text().startsWith("def tf__budget_left"));
    goToStage("control_flow");
    QVERIFY(!driver_->before().text().contains("ag__.for_stmt"));
    QVERIFY(driver_->after().text().contains("ag__.for_stmt"));
    driver_->press("Alt+Home");
    QCOMPARE(driver_->stageName(), "parse");
  }

  void theTimelineIsDragged() {
    auto& timeline = driver_->view<Timeline>();
    QTest::mousePress(&timeline, Qt::LeftButton, {}, timeline.stepsRect(1, 2).center().toPoint());
    QCOMPARE(driver_->document().stop().step, 2);
    const QPoint end = timeline.stepsRect(6, 7).center().toPoint();
    QTest::mouseMove(&timeline, end);
    QTest::mouseRelease(&timeline, Qt::LeftButton, {}, end);
    QCOMPARE(driver_->document().stop().step, 7);
  }

  void continuingStopsAtBreakpoints() {
    SourceEditor& source = driver_->source();
    const auto offset = static_cast<uint32_t>(source.text().indexOf("break"));
    driver_->clickAt(source.viewport(), {8, source.characterRect(offset).center().y()});
    driver_->press("F5");
    QCOMPARE(driver_->stageName(), "break_statements");
    const Stop first = driver_->document().stop();
    driver_->press("F5");
    QVERIFY(driver_->document().stop().step > first.step);
    driver_->press("Shift+F5");
    QVERIFY(driver_->document().stop() == first);

    driver_->press("Ctrl+Shift+F9");
    driver_->command("break on stage control_flow");
    driver_->press("F5");
    QCOMPARE(driver_->stageName(), "control_flow");
  }

  void selectingInOnePaneLightsTheOthers() {
    goToStage("variables");
    driver_->clickOn(driver_->source(), "+ cost");
    QCOMPARE(driver_->selectedSource(), "spent + cost");
    QCOMPARE(litText(driver_->before()), "spent + cost");
    QVERIFY(litText(driver_->after()).startsWith("ag__.ld(spent) +"));
    auto& tree = driver_->view<OutlineView>();
    QCOMPARE(tree.selectedRow()->kind, "BinOp");

    driver_->clickAt(tree.viewport(), tree.visualRect(tree.currentIndex().parent()).center());
    QCOMPARE(driver_->selectedSource(), "after = spent + cost");
    driver_->press("Ctrl+9");
    QVERIFY(driver_->prose("Annotations").contains("after"));

    driver_->clickOn(driver_->after(), "ag__.for_stmt");
    QVERIFY(driver_->selectedSource().startsWith("for cost in costs"));
  }

  void theHistoryLeadsToSteps() {
    driver_->clickOn(driver_->source(), "break");
    const auto history = driver_->document().trace()->history(driver_->document().selection().node);
    QVERIFY(history.size() > 1);
    driver_->press("Ctrl+8");
    driver_->followLink("History of the selection", QString("step %1").arg(history[1].step));
    QCOMPARE(driver_->stageName(), "break_statements");
    QVERIFY(driver_->prose("History of the selection").contains("this step"));
  }

  void theHistoryShowsEachExcerptWhole() {
    driver_->clickOn(driver_->source(), "for cost");
    driver_->press("Ctrl+8");
    const QString history = withoutBreaks(driver_->prose("History of the selection"));
    QVERIFY2(history.contains("{'iterate_names': 'cost'})"), qPrintable(history));
  }

  void aLostWriteLeadsToTheStepThatLosesIt() {
    driver_->open("a.py",
                  "def f(c):\n  n = 0\n  read = lambda: n\n  if c:\n    n = 5\n  return read()\n");
    driver_->clickOn(driver_->source(), "n = 5");
    driver_->press("F9");
    driver_->press("Ctrl+8");
    QVERIFY(driver_->prose("History of the selection").contains("Around it, on line 4"));
    driver_->press("Ctrl+1");
    driver_->press("F5");
    QCOMPARE(driver_->stageName(), "control_flow");
    QVERIFY(driver_->prose("Why").contains("lambda"));
  }

  void typingKeepsThePositionAndTheSelection() {
    driver_->clickOn(driver_->source(), "spent = 0");
    driver_->press("End");
    driver_->command("go to stage call_trees");
    driver_->press("F11", 2);
    driver_->clickOn(driver_->after(), "+ cost");
    const auto rule = [&] {
      return driver_->document().trace()->steps()[driver_->document().stop().from].rule;
    };
    const std::string_view ruleBefore = rule();
    const int stepBefore = driver_->document().stop().step;
    driver_->source().setFocus();
    driver_->type("\nextra = abs(budget)");
    QVERIFY(driver_->after().frameText().find("extra = ag__.converted_call(abs") !=
            std::string::npos);
    QCOMPARE(driver_->stageName(), "control_flow");
    QCOMPARE(rule(), ruleBefore);
    QCOMPARE(driver_->document().stop().step, stepBefore + 1);
    QCOMPARE(driver_->selectedSource(), "spent + cost");
  }

  void aSyntaxErrorIsShownAndTheLastResultStays() {
    const QString good = driver_->after().text();
    driver_->clickOn(driver_->source(), "budget - spent");
    driver_->type(")");
    const auto* problem = driver_->window().findChild<QLabel*>("problem");
    QVERIFY(problem->isVisible() && problem->text().contains("Line 12"));
    QCOMPARE(driver_->after().text(), good);
    driver_->press("Backspace");
    QVERIFY(!problem->isVisible());
  }

  void aBrokenFunctionSpoilsNoOther() {
    driver_->open("half.py",
                  "def f(a):\n  return a\n\ndef g(b:\n  pass\n\ndef h(c):\n  return c\n");
    const auto* problem = driver_->window().findChild<QLabel*>("problem");
    QVERIFY(problem->isVisible() && problem->text().contains("Line 4"));
    QCOMPARE(driver_->document().entries().size(), 2);
    driver_->clickOn(driver_->source(), "return a");
    driver_->type(")");
    QVERIFY(problem->text().contains("Line 2"));
    QVERIFY(driver_->after().text().contains("def tf__f("));
    driver_->clickOn(driver_->source(), "return c");
    QVERIFY(driver_->after().text().contains("def tf__h("));
    QCOMPARE(driver_->selectedSource(), "return c");
  }

  void aBrokenCellSpoilsNoOther() {
    driver_->open("cells.ipynb",
                  test::readBytes(test::sourcePath("tests/app/cli/golden/cells.ipynb")));
    QVERIFY(driver_->window().findChild<QLabel*>("problem")->text().contains("Cell 2, line 1"));
    QVERIFY(driver_->after().text().contains("def tf__f("));
    driver_->press("Ctrl+P");
    const QAbstractItemModel* choices =
        QApplication::activePopupWidget()->findChild<QTreeView*>()->model();
    QCOMPARE(choices->index(1, 1).data().toString(), "cell 4, line 2");
    driver_->press("Escape");
  }

  void aRefusedFunctionSaysWhy() {
    driver_->openExample("training.py");
    const auto* list = driver_->view<EntryList>().findChild<QListView*>();
    const QModelIndex generator = list->model()->index(2, 0);
    QTRY_COMPARE(generator.data(Qt::AccessibleDescriptionRole).toString(), "no trace found");
    driver_->clickAt(list->viewport(), list->visualRect(generator).center());
    QVERIFY(driver_->prose("Why").contains("Refused"));
    driver_->press("Ctrl+P");
    driver_->type("init\n");
    QCOMPARE(driver_->document().entry(), 0);
  }

  void copyingGivesTheRealTextOfFoldedCode() {
    driver_->press("Alt+End");
    driver_->clickButton("Hide boilerplate");
    QVERIFY(!driver_->after().text().contains("ag__.ld("));
    QVERIFY(!driver_->after().text().contains("def get_state"));
    driver_->after().setFocus();
    driver_->press("Ctrl+A");
    driver_->press("Ctrl+C");
    const Trace& trace = *driver_->document().trace();
    QCOMPARE(QApplication::clipboard()->text(), toQt(trace.frame(trace::stepCount(trace)).text));
  }

  void hoversExplainOperatorsAndTheMargin() {
    goToStage("control_flow");
    FrameView& view = driver_->after();
    driver_->clickOn(view, "for_stmt");
    const auto offset = static_cast<uint32_t>(view.text().toUtf8().indexOf("for_stmt"));
    const QPoint point = view.characterRect(offset).center();
    QVERIFY(tooltipOver(view, point).contains("tensor", Qt::CaseInsensitive));
    QVERIFY(tooltipOver(view, {5, point.y()}).contains("control_flow"));
  }

  void thePanesScrollTogether() {
    goToStage("control_flow");
    driver_->before().verticalScrollBar()->setValue(9);
    QCOMPARE(driver_->after().firstVisibleLine(), 9);
    driver_->clickOn(driver_->after(), "fscope.ret");
    QVERIFY(driver_->after().firstVisibleLine() > 9);
    QCOMPARE(driver_->before().firstVisibleLine(), driver_->after().firstVisibleLine());
  }

  void stagesArePinned() {
    driver_->clickButton("Pin");
    QCOMPARE(visibleFrameViews(*driver_), 3);
    driver_->clickButton("Unpin");
    QCOMPARE(visibleFrameViews(*driver_), 2);
  }

  void stagesAndRunsAreCompared() {
    driver_->openExample("collatz.py");
    driver_->press("Alt+End");
    driver_->command("compare with stage parse");
    QCOMPARE(driver_->before().frameText(), driver_->document().trace()->frame(0).text);

    driver_->command("keep this result");
    QVERIFY(!driver_->after().changedRows());
    driver_->command("options equality");
    QVERIFY(!driver_->before().text().contains("ag__.not_eq"));
    QVERIFY(driver_->after().text().contains("ag__.not_eq"));
    QVERIFY(driver_->after().changedRows());
  }

  void withoutDotThePaneSaysWhatToInstall() {
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", driver_->folder().path().toUtf8());
    const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
    driver_->press("Ctrl+3");
    QTRY_VERIFY(driver_->view<FlowCanvas>().message().contains("install graphviz"));
  }

  void findSearchesThePaneWithTheFocus() {
    driver_->press("Alt+End");
    driver_->after().setFocus();
    driver_->press("Ctrl+F");
    driver_->type("for_st\n");
    QCOMPARE(driver_->after().selectedText(), "for_st");
    driver_->press("Esc");
    QVERIFY(driver_->after().hasFocus());
  }

  void opsUseTheSamePanesAndKeys() {
    driver_->open("a.pbtxt",
                  "op { name: 'Scale' input_arg { name: 'x' type: DT_FLOAT }\n"
                  "  output_arg { name: 'y' type: DT_FLOAT }\n"
                  "  attr { name: 'factor' type: 'float' } }\n");
    QVERIFY(driver_->after().text().contains("def scale(x"));
    driver_->clickOn(driver_->source(), "factor");
    QVERIFY(litText(driver_->after()).contains("factor"));
    driver_->command("other dialect");
    QVERIFY(driver_->before().frameText() != driver_->after().frameText());
    driver_->command("stop comparing");
    driver_->press("Alt+Home");
    QCOMPARE(driver_->after().text(), "");
    driver_->press("F11");
    QVERIFY(!driver_->after().text().isEmpty());
  }

  void usersTextIsNeverMarkup() {
    driver_->open("a.py", "def f(x):\n    return g('<b>bold</b>')\n");
    driver_->clickOn(driver_->source(), "return");
    driver_->press("Ctrl+8");
    QVERIFY(driver_->prose("History of the selection").contains("<b>bold</b>"));
  }

  void everythingThatTakesTheFocusHasAName() {
    for (const QWidget* widget : driver_->window().findChildren<QWidget*>()) {
      if ((widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() != nullptr) continue;
      const auto* button = qobject_cast<const QAbstractButton*>(widget);
      if (widget->objectName().startsWith("qt_") ||
          (button != nullptr && !button->text().isEmpty())) {
        continue;
      }
      QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
    }
  }

  void aCommandIsKnownByItsIdItsLabelAndItsFormerLabel() {
    Commands& commands = driver_->window().commands();
    for (const QString name : {"view.reset-zoom", "Reset zoom", "view: usual size"}) {
      commands.runNamed("view.zoom-in");
      QCOMPARE(driver_->window().settings().zoom.get(), 1);
      commands.runNamed(name);
      QCOMPARE(driver_->window().settings().zoom.get(), 0);
    }
    commands.runNamed("step.go-to-stage.control_flow");
    QCOMPARE(driver_->stageName(), "control_flow");
    QVERIFY_THROWS_EXCEPTION(InputError, commands.runNamed("options.hide-op"));
  }

  void everyCommandHasAnIdOfItsOwn() {
    for (const QString example : {"budget.py", "ops.pbtxt"}) {
      driver_->openExample(example);
      QSet<QString> ids;
      for (const Offer& command : driver_->window().commands().offers()) {
        if (!command.action->isEnabled()) continue;
        QVERIFY2(!command.id.isEmpty() && !command.id.endsWith('.') && !ids.contains(command.id),
                 qPrintable(command.name));
        ids << command.id;
      }
    }
  }

  void everyCommandOfTheTableIsBound() {
    WindowDriver driver;
    Commands& commands = driver.window().commands();
    for (const CommandInfo& info : kCommandTable) {
      const auto* action = driver.window().findChild<QAction*>(toQt(info.id));
      if (action->isSeparator() || action->menu() != nullptr || info.label.empty()) continue;
      QVERIFY2(QObject::disconnect(action, &QAction::triggered, &commands, nullptr),
               qPrintable(toQt(info.id)));
    }
  }

  void noTwoCommandsShareAKey() {
    QHash<QKeySequence, QString> owners;
    for (const Offer& command : driver_->window().commands().offers()) {
      for (const QKeySequence& keys : command.action->shortcuts()) {
        if (keys.isEmpty()) continue;
        QVERIFY2(!owners.contains(keys), qPrintable(command.name + " and " + owners[keys]));
        owners[keys] = command.name;
      }
    }
  }

  void aSmallScreenShowsEveryButton() {
    driver_->window().resize(1280, 720);
    driver_->openExample("training.py");
    QCOMPARE(driver_->window().size(), QSize(1280, 720));
    QTRY_VERIFY(!driver_->window().findChild<QToolButton*>("qt_toolbar_ext_button")->isVisible());

    const int rowHeight = driver_->after().textHeight(0);
    driver_->press("F12");
    QCOMPARE(driver_->window().size(), QSize(1280, 720));
    QVERIFY(driver_->after().textHeight(0) > rowHeight * 5 / 4);
  }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
