// Sends seeded random actions and edits to the window, and checks that no pane is left stale and
// that no tab loses its edits.
// AGLENS_RANDOM_ACTIONS sets their number, and AGLENS_RANDOM_SEED the seed.

#include <QApplication>
#include <QDir>
#include <QHeaderView>
#include <QHelpEvent>
#include <QRandomGenerator>
#include <QTabBar>
#include <QTest>
#include <QTextDocumentFragment>

#include "app/window/run/run_pane.h"
#include "app/window/shell/commands.h"
#include "app/window/shell/dock_area.h"
#include "tests/app/window/window_driver.h"
#include "views/all_stages/all_stages_view.h"
#include "views/code/source_editor.h"
#include "views/stages/outline_view.h"
#include "views/stages/outputs_view.h"
#include "views/stages/reason_views.h"
#include "views/stages/stage_strip.h"
#include "views/stages/timeline.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

using namespace aglens;
using namespace aglens::window;

namespace {

constexpr int kDefaultActions = 600;

const QStringList kRandomKeys = {
    "F11",     "F11",    "F11",    "F11",    "Shift+F11", "F10",       "Shift+F10",
    "F8",      "F8",     "F5",     "F9",     "Shift+F8",  "Shift+F5",  "F6",
    "Alt+End", "Ctrl+B", "Ctrl+L", "Ctrl+K", "Ctrl+T",    "Backspace", "Ctrl+Z",
    "Up",      "Down",   "Right",  "Left",   "End",       "Ctrl+C",    "Shift+End",
    "Ctrl+3",  "Ctrl+1", "Ctrl+L", "Alt+1",  "Alt+3",     "Ctrl+F11",  "Return",
    "-",       "Ctrl+A", "PgDown", "F7",     "F2",        "Shift+F2"};
const QStringList kRandomStatements = {
    "y = f(x) and not z", "if a: b = 1",     "while n: n -= 1", "return q",  "break",
    "for i in r: s += i", "assert x, '<b>'", "yield 1",         "x = (",     "def g(): return x",
    "l.append(l[0])",     "del x",           "k = lambda: k",   "# comment", "v = a if b else c"};

const QStringList kProjectFiles = {"main.py", "steps.py", "parts/steps.py", "parts/extra.py"};

QByteArray projectFile(int variant) {
  return "def scale(x, n):\n    for i in range(n):\n        if i > " + QByteArray::number(variant) +
         ":\n            break\n        x = x * 2\n    return x\n"
         "def step(x):\n    report = lambda: x\n    if x:\n        x = scale(x, 3)\n    return "
         "report()\n";
}

int numberFromEnvironment(const char* name, int fallback) {
  return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : fallback;
}

/// Commands that open dialogs or run programs are left out.
bool isRandomCommand(const Offer& command) {
  static const QStringList kMenus = {"Step", "Compare", "Options", "View", "Go"};
  return command.action->isEnabled() && kMenus.contains(command.name.section(':', 0, 0)) &&
         !command.name.contains(u'…') && !command.name.contains("Full screen");
}

/// Either the whole text is refused, or a broken function in it is skipped.
bool hasCodeThatDoesNotParse(const Document& document) {
  try {
    return std::ranges::any_of(
        document.kind().parse(document.source(), document.options().versions)->problems(),
        [](const SourceProblem& each) { return !each.skipped.empty(); });
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

class RandomActionsTest : public QObject {
  Q_OBJECT

  QRandomGenerator random_;
  /// The text of each tab with edits, as it was when the tab was last on show.
  std::map<TabId, std::string> edits_;
  TabId lastTab_ = 0;
  /// How often each kind of check had something to check.
  int sheetsChecked_ = 0;
  int backgroundTabsChecked_ = 0;
  int runsStarted_ = 0;

  template <class List>
  auto anyOf(const List& list) {
    return list[random_.bounded(static_cast<int>(list.size()))];
  }

  void clickAnywhere(test::WindowDriver& driver) {
    QList<QWidget*> targets{&driver.view<StageStrip>(), &driver.view<Timeline>()};
    for (auto* view : driver.window().findChildren<QAbstractScrollArea*>()) {
      const bool ours = !view->inherits("QTextBrowser");
      if (ours && view->isVisible()) targets << view->viewport();
    }
    for (auto* tabs : driver.window().findChildren<QTabBar*>()) {
      if (tabs->isVisible()) targets << tabs;
    }
    QWidget* target = anyOf(targets);
    const QPoint point(random_.bounded(target->width() + 1), random_.bounded(target->height() + 1));
    QHelpEvent hover(QEvent::ToolTip, point, target->mapToGlobal(point));
    QApplication::sendEvent(target, &hover);
    if (random_.bounded(6) == 0) {
      QTest::mouseDClick(target, Qt::LeftButton, {}, point);
    } else {
      QTest::mouseClick(target, Qt::LeftButton, {}, point);
    }
  }

  void typeStatement(SourceEditor& source) {
    source.setFocus();
    source.setCursorPosition(random_.bounded(source.lines()), 0);
    QTest::keyClick(&source, Qt::Key_End);
    QTest::keyClick(&source, Qt::Key_Return);
    QTest::keyClicks(&source, anyOf(kRandomStatements));
  }

  void dragColumnEdge(const AllStagesView& view) {
    if (!view.isVisible() || view.sheet() == nullptr) return;
    QWidget* header = view.horizontalHeader()->viewport();
    const int column = random_.bounded(view.model()->columnCount());
    const QPoint edge(view.columnViewportPosition(column) + view.columnWidth(column) - 1, 8);
    const QPoint moved = edge + QPoint(random_.bounded(-400, 400), 0);
    QTest::mousePress(header, Qt::LeftButton, {}, edge);
    QTest::mouseMove(header, moved);
    QTest::mouseRelease(header, Qt::LeftButton, {}, moved);
  }

  void moveDock(DockArea& docks) {
    QList<PaneDock*> open = docks.findChildren<PaneDock*>();
    open.removeIf(
        [&](const PaneDock* dock) { return !docks.isOpen(dock->id()) || dock->isFloating(); });
    if (open.empty()) return;
    PaneDock* moved = anyOf(open);
    if (PaneDock* other = anyOf(open); other != moved) docks.tabifyDockWidget(other, moved);
  }

  void actOnProject(test::WindowDriver& driver) {
    MainWindow& window = driver.window();
    const QString name = "project/" + anyOf(kProjectFiles);
    const QString path = driver.folder().path(name);
    const int kind = random_.bounded(10);
    if (kind < 4) {
      window.files().open(path);
    } else if (kind < 5) {
      window.files().open(driver.folder().path("project"));
    } else if (kind < 7) {
      static_cast<void>(driver.folder().write(name, projectFile(random_.bounded(9))));
    } else if (kind < 8) {
      QFile::remove(path);
    } else {
      window.commands()
          .action(kind < 9 ? CommandId("file.close") : CommandId("go.next-tab"))
          ->trigger();
    }
  }

  void run(test::WindowDriver& driver) {
    auto& pane = driver.view<RunPane>();
    if (pane.isRunning()) {
      pane.stop();
    } else if (driver.document().language().rewritesSource) {
      pane.setCalls({"step(1)"});
      driver.window().commands().refresh();
      driver.window().commands().action("run.start")->trigger();
      runsStarted_ += pane.isRunning() ? 1 : 0;
    }
  }

  /// It does not wait for the worker, so that actions also meet a busy document.
  void act(test::WindowDriver& driver) {
    MainWindow& window = driver.window();
    const int kind = random_.bounded(116);
    if (kind < 42) {
      QWidget* focus = window.focusWidget();
      QTest::keySequence(focus != nullptr ? focus : &window, QKeySequence(anyOf(kRandomKeys)));
    } else if (kind < 72) {
      clickAnywhere(driver);
    } else if (kind < 80) {
      typeStatement(driver.source());
    } else if (kind < 94) {
      std::vector<Offer> commands = window.commands().offers();
      std::erase_if(commands, [](const Offer& command) { return !isRandomCommand(command); });
      anyOf(commands).action->trigger();
    } else if (kind < 96) {
      window.resize(900 + random_.bounded(900), 600 + random_.bounded(400));
    } else if (kind < 106) {
      actOnProject(driver);
    } else if (kind < 109) {
      run(driver);
    } else if (kind < 111) {
      dragColumnEdge(driver.view<AllStagesView>());
    } else if (kind < 113) {
      moveDock(driver.view<DockArea>());
    } else {
      driver.openExample(anyOf(QDir(":/examples").entryList(QDir::Files)));
      driver.press("F11");
    }
  }

  /// Only an answer to a question lets edits go, and the driver gives none but Discard, on closing.
  void checkEdits(const Files& files) {
    for (const FileTab& tab : files.tabs()) {
      const std::string& text = tab.file->source()->text();
      if (tab.id != files.currentTab() && tab.id != lastTab_ && edits_.contains(tab.id)) {
        QCOMPARE(text, edits_[tab.id]);
        ++backgroundTabsChecked_;
      }
      if (tab.file->hasEdits()) {
        edits_[tab.id] = text;
      } else {
        edits_.erase(tab.id);
      }
    }
    lastTab_ = files.currentTab();
  }

  void checkAllStages(const AllStagesView& view, const Trace& trace) {
    const overview::Sheet& sheet = *view.sheet();
    for (int column = 0; const overview::Column& shown : sheet.table().columns) {
      if (shown.stage >= 0)
        QCOMPARE(shown.text->frame->text(), trace.frame(trace.stages()[shown.stage].end).text);
      for (const int row : shown.rowOfCell) {
        const QModelIndex cell = view.model()->index(row, column);
        for (const overview::Piece& piece : sheet.pieces(row, column))
          QVERIFY(QRectF(view.visualRect(cell)).contains(view.boxOf(cell, piece)));
      }
      ++column;
    }
    ++sheetsChecked_;
  }

  /// Compares the panes with a trace made afresh from the text in the editor. A hidden pane waits
  /// until it is shown.
  void checkPanes(test::WindowDriver& driver) {
    const Document& document = driver.document();
    QCOMPARE(driver.source().text(), toQt(document.source()->text()));
    if (document.error()) {
      QVERIFY(hasCodeThatDoesNotParse(document));
      return;
    }
    const ProgramPointer program =
        document.kind().parse(document.source(), document.options().versions);
    QCOMPARE(document.entries().size(), program->entries().size());
    if (!document.hasFrames()) {
      QVERIFY(!driver.after().isVisible() || driver.after().text().isEmpty());
      return;
    }
    const TracePointer trace = program->trace(document.entry(), document.options());
    const Stop stop = document.stop();
    QCOMPARE(driver.view<Timeline>().maximum(), trace::stepCount(*trace));
    QCOMPARE(driver.view<Timeline>().value(), stop.step);
    if (driver.view<AllStagesView>().isVisible())
      checkAllStages(driver.view<AllStagesView>(), *trace);
    if (driver.view<OutlineView>().isVisible()) {
      QCOMPARE(driver.view<OutlineView>().outline().rows().size(),
               trace->outline(document.treePosition()).size());
    }
    if (document.arrangement().mode == Arrangement::Mode::Step && driver.after().isVisible()) {
      const int step = document.showsPreview() ? trace::stepCount(*trace) : stop.step;
      QCOMPARE(driver.after().frameText(), trace->frame(step).text);
    }
    if (document.arrangement().mode == Arrangement::Mode::Step && driver.before().isVisible()) {
      QCOMPARE(driver.before().frameText(), trace->frame(stop.from).text);
      QCOMPARE(driver.before().lines(), driver.after().lines());
    }
    if (stop.isOneStep() && driver.view<WhyView>().isVisible()) {
      const auto reason = QTextDocumentFragment::fromHtml(toHtml(trace->reason(stop.step).body));
      QVERIFY(driver.prose("Why").contains(reason.toPlainText()));
    }
  }

 private slots:
  void noPaneIsLeftStale() {
    random_.seed(numberFromEnvironment("AGLENS_RANDOM_SEED", 1));
    test::WindowDriver driver;
    driver.window().settings().python.set("python3");
    driver.window().settings().withoutTensorFlow.set(true);
    for (const QString& name : kProjectFiles)
      static_cast<void>(driver.folder().write("project/" + name, projectFile(0)));
    driver.openExample("training.py");
    const int actions = numberFromEnvironment("AGLENS_RANDOM_ACTIONS", kDefaultActions);
    for (int action = 1; action <= actions; ++action) {
      driver.chooseFile({});
      act(driver);
      checkEdits(driver.window().files());
      if (random_.bounded(3) != 0) continue;
      // A folder's scan or a change on disk can start new work while the last events are handled.
      driver.settle();
      while (driver.window().isBusy()) driver.settle();
      checkPanes(driver);
      QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("after action %1").arg(action)));
    }
    QVERIFY(sheetsChecked_ > 0 && backgroundTabsChecked_ > 0 && runsStarted_ > 0);
  }
};

QTEST_MAIN(RandomActionsTest)
#include "random_actions_test.moc"
