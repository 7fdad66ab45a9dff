#include "app/window/run/run_pane.h"

#include <csignal>

#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTest>

#include "tests/app/window/window_driver.h"
#include "tests/support/tensorflow.h"
#include "views/widgets/pane.h"

using namespace aglens;
using namespace aglens::window;

namespace {

constexpr const char* kStaleClosure =
    "def outer(on):\n"
    "    return inner(on)\n"
    "def inner(on):\n"
    "    level = '<b>low'\n"
    "    report = lambda: level\n"
    "    if on:\n"
    "        level = 'high'\n"
    "    return report()\n";

/// A window whose calls run on the project's runtime.
class RunDriver : public test::WindowDriver {
 public:
  explicit RunDriver(const QByteArray& program) {
    window().settings().python.set("python3");
    window().settings().withoutTensorFlow.set(true);
    open("program.py", program);
  }

  RunPane& pane() { return view<RunPane>(); }
  [[nodiscard]] QString results() const { return prose("Run results"); }
  QString calls() { return pane().findChild<QPlainTextEdit*>()->toPlainText(); }
  bool finishes() {
    return QTest::qWaitFor([this] { return !pane().isRunning(); }, 60'000);
  }
};

}  // namespace

class RunPaneTest : public QObject {
  Q_OBJECT

 private slots:
  void runsAndJumpsToTheFault() {
    RunDriver driver(kStaleClosure);
    driver.clickButton("Run…");
    QCOMPARE(driver.calls(), "outer(on)");
    driver.type("True");
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("returns '<b>low'"), qPrintable(driver.results()));
    QVERIFY(driver.results().contains("Python, true"));
    QVERIFY(driver.pane().findChild<ElidedLabel*>()->text().contains("without TensorFlow"));

    driver.followLink("Run results", "Go there");
    driver.settle();
    QCOMPARE(driver.document().entries()[driver.document().entry()].name, "inner");
    QCOMPARE(driver.stageName(), "control_flow");
    QVERIFY(driver.selectedSource().startsWith("if on:"));
  }

  void runsUnsavedEditsAndOnlyWhenAsked() {
    RunDriver driver("open(__file__ + '.ran', 'w')\ndef f():\n    return 1\n");
    driver.clickButton("Run…");
    QTRY_VERIFY_WITH_TIMEOUT(driver.pane().findChild<ElidedLabel*>()->text().startsWith("Python 3"),
                             60'000);
    driver.clickOn(driver.source(), "1");
    driver.type("4");
    QVERIFY(!QFile::exists(driver.folder().path("program.py.ran")));
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("returns 41"), qPrintable(driver.results()));
    QVERIFY(QFile::exists(driver.folder().path("program.py.ran")));

    driver.clickOn(driver.source(), "41");
    driver.type("(");
    QVERIFY(driver.results().contains("changed since"));
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("On line 3"), qPrintable(driver.results()));
  }

  void stopsAnEndlessLoop() {
    RunDriver driver(
        "import os, time\n"
        "def f():\n"
        "    os.symlink(str(os.getpid()), 'pid')\n"
        "    while True:\n"
        "        time.sleep(1)\n");
    driver.pane().setCalls({"f()"});
    driver.press("Ctrl+R");
    const QString link = driver.folder().path("pid");
    QTRY_VERIFY_WITH_TIMEOUT(!QFile::symLinkTarget(link).isEmpty(), 60'000);
    driver.clickButton("Stop");
    QCOMPARE(driver.results(), "Stopped.");
    QTRY_COMPARE(kill(QFile::symLinkTarget(link).section('/', -1).toInt(), 0), -1);
  }

  void remembersTheCallsOfEachFile() {
    RunDriver driver(kStaleClosure);
    driver.pane().setCalls({"outer(0)", "inner(0)"});
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY(driver.results().contains("Same."));
    driver.open("other.py", "def g(): pass\n");
    QCOMPARE(driver.calls(), "");
    QVERIFY(!driver.results().contains("Same."));
    driver.open("program.py", kStaleClosure);
    QCOMPARE(driver.calls(), "outer(0)\ninner(0)");
  }

  void runsSetUpLinesAndPassesArguments() {
    const QByteArray program =
        "import argparse\n"
        "parser = argparse.ArgumentParser()\n"
        "parser.add_argument('--size', type=int, required=True)\n"
        "size = parser.parse_args().size\n"
        "def f(x):\n"
        "    return x * size\n";
    RunDriver driver(program);
    driver.pane().setCalls({"n = 6", "f(n)"});
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("usage: program.py"), qPrintable(driver.results()));

    auto* arguments = driver.pane().findChild<QLineEdit*>();
    QTest::mouseClick(arguments, Qt::LeftButton);
    QTest::keyClicks(arguments, "--size 7");
    QTest::keyClick(arguments, Qt::Key_Return);
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("returns 42"), qPrintable(driver.results()));
    driver.open("other.py", "def g(): pass\n");
    QCOMPARE(arguments->text(), "");
    driver.open("program.py", program);
    QCOMPARE(arguments->text(), "--size 7");
    QCOMPARE(driver.calls(), "n = 6\nf(n)");
  }

  void followsTheFaultIntoAnotherFile() {
    RunDriver driver("from library import outer\ndef f(on):\n    return outer(on)\n");
    driver.folder().write("library.py", kStaleClosure);
    driver.pane().setCalls({"f(True)"});
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    driver.press("F4");
    driver.settle();
    QVERIFY(driver.document().source()->path().ends_with("library.py"));
    QCOMPARE(driver.stageName(), "control_flow");
    QVERIFY(driver.selectedSource().startsWith("if on:"));
    QVERIFY2(driver.results().contains("line 6 of library.py"), qPrintable(driver.results()));
  }

  void followsTheInterpretersVersionsUntilOthersAreChosen() {
    if (test::oldestTensorFlowPython().isEmpty())
      AGLENS_SKIP("needs $AGLENS_TEST_OLDEST_PYTHON to name CPython 3.9 with TensorFlow 2.10");
    RunDriver driver("def f(n):\n    a, b = n, 1\n    return a + b\n");
    const auto output = [&] {
      driver.settle();
      const TracePointer trace = driver.document().trace();
      return QString::fromStdString(trace->frame(trace::stepCount(*trace)).text);
    };
    QVERIFY(!output().contains("(a, b) ="));
    driver.window().settings().python.set(test::oldestTensorFlowPython());
    driver.window().settings().withoutTensorFlow.set(false);
    driver.pane().setCalls({"f(1)"});
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY(output().contains("(a, b) ="));
    QVERIFY2(!driver.results().contains("have changed"), qPrintable(driver.results()));
    driver.command("Python version: 3.11");
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY(!output().contains("(a, b) ="));
    QVERIFY(driver.results().contains("follows its interpreter's versions"));
  }

  void linksAFindingOfTheRun() {
    AGLENS_NEED_TENSORFLOW();
    RunDriver driver("from library import double\ndef f(n):\n    return double(n)\n");
    driver.folder().write(
        "library.py",
        "seen = []\ndef double(n):\n    seen.append(n)\n"
        "    import tensorflow as tf\n    return n + int(tf.executing_eagerly())\n");
    driver.window().settings().python.set(test::tensorFlowPython());
    driver.window().settings().withoutTensorFlow.set(false);
    driver.pane().setCalls({"f(1)", "f(1)"});
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("could be the cause"), qPrintable(driver.results()));
    driver.followLink("Run results", "line 3 of library.py");
    driver.settle();
    QVERIFY(driver.document().source()->path().ends_with("library.py"));
    QCOMPARE(driver.selectedSource(), "seen.append(n)");
  }

  void runsTheDefinitionOnShowInANotebook() {
    RunDriver driver("");
    driver.open("cells.ipynb", R"({"nbformat": 4, "cells": [
        {"cell_type": "code", "source": "def f():\n    return {}['early']"},
        {"cell_type": "code", "source": "def f():\n    return 'late'"}]})");
    driver.pane().setCalls({"f()"});
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("Both sides raise KeyError"), qPrintable(driver.results()));
    QVERIFY(driver.results().contains("cell 1, line 2, in f"));
    driver.document().chooseEntry(1);
    driver.settle();
    driver.press("Ctrl+R");
    QVERIFY(driver.finishes());
    QVERIFY2(driver.results().contains("returns 'late'"), qPrintable(driver.results()));
  }

  void mapsAPastedTraceback() {
    RunDriver driver(kStaleClosure);
    driver.press("Ctrl+4");
    QApplication::clipboard()->setText(
        "  File \"/tmp/__autograph_generated_filex.py\", line 24, in if_body\n"
        "    level = 'high'\n");
    driver.press("Ctrl+V");
    QCOMPARE(driver.calls(), "");
    QVERIFY2(driver.results().contains("line 7, in inner"), qPrintable(driver.results()));
    driver.press("F4");
    QCOMPARE(driver.selectedSource(), "level = 'high'");
  }
};

QTEST_MAIN(RunPaneTest)
#include "run_pane_test.moc"
