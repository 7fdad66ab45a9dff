#include "run/recorder.h"

#include <csignal>

#include <QFile>
#include <QTest>

#include "recording/reader.h"
#include "recording/totals.h"
#include "tests/core/recording/recording_support.h"

namespace aglens::test {
namespace {

constexpr const char* kTensorFlow = "import os, random, threading, time, tensorflow as tf\n";

/// The row of a list of the report that has this value.
QJsonObject rowOf(const QJsonObject& report, const char* list, const char* key,
                  const QJsonValue& value) {
  for (const QJsonValue row : report[list].toArray()) {
    if (row[key] == value) return row.toObject();
  }
  return {};
}

}  // namespace

class RecorderTest : public QObject {
  Q_OBJECT

 private slots:
  void init() { AGLENS_NEED_TENSORFLOW(); }

  void runsTheProgramAsPythonDoes_data() {
    QTest::addColumn<QByteArray>("program");
    QTest::addColumn<QStringList>("command");
    const auto row = [](const char* name, const char* program,
                        const QStringList& command = {"app/main.py"}) {
      QTest::newRow(name) << QByteArray(program) << command;
    };
    const char* introspection =
        "import os, sys\nprint(sys.argv, sys.path, os.getcwd(), input(), __name__, __file__, "
        "__package__)\n"
        "print(sorted(globals()), sorted(os.environ.items()), sorted(os.listdir('/proc/self/fd')))";
    row("a script", introspection, {"app/main.py", "--help", "-o", "[1,2]", "", "--", "é"});
    row("a module", introspection, {"-m", "app.main", "--python", "x"});
    row("a status", "import sys\nsys.exit(7)");
    row("a message", "raise SystemExit('no')");
    row("an exception", "def f():\n  return {}['k']\ntry:\n  1 / 0\nfinally:\n  f()");
    row("a syntax error", "def f(:\n");
    row("another encoding", "# coding: latin-1\r\nprint(ascii('\xe9'))\r\n");
    row("a module that hides one of Python's", "import json, socket\nprint(json.MINE)");
    row("work at the end",
        "import atexit, threading, time\natexit.register(print, 'last')\n"
        "threading.Thread(target=lambda: (time.sleep(0.1), print('late'))).start()");
    row("closed descriptors", "import os\nos.closerange(3, 999)\nprint(os.open('/dev/null', 0))");
    row("processes",
        "import multiprocessing as m\ndef f(x): return x + 1\nif __name__ == '__main__':\n"
        "  for how in 'spawn', 'fork':\n    with m.get_context(how).Pool(1) as p: print(p.map(f, "
        "[1]))");
  }

  void runsTheProgramAsPythonDoes() {
    QFETCH(const QByteArray, program);
    QFETCH(const QStringList, command);
    const ScratchFolder folder;
    folder.write("app/main.py", program);
    if (program.contains("json.MINE")) folder.write("app/json.py", "MINE = 1");
    const ProcessOptions options{
        "typed\n",
        folder.path(),
        {{"PYTHONDONTWRITEBYTECODE", "1"}, {"TF_CPP_MIN_LOG_LEVEL", "3"}, {"PASSWORD", "hunter2"}}};
    const ProcessResult bare = runProgram(tensorFlowPython(), command, options);
    const ProcessResult recorded = record(folder, QStringList{"--"} + command, options);
    QCOMPARE(recorded.out, bare.out);
    QCOMPARE(recorded.err.left(recorded.err.indexOf("\naglens: `python")), bare.err);
    QCOMPARE(recorded.status, bare.status);
    QCOMPARE(reportOn(folder.path("run.aglens"))["exit_status"].toInt(-1), bare.status);
    QVERIFY(!folder.read("run.aglens").contains("hunter2"));
  }

  void replacesNothingButARecordingOfAProgramThatStarts() {
    const ScratchFolder folder;
    folder.write("a.py", "print('ran')");
    const auto attempt = [&](const QStringList& words) {
      const ProcessResult result =
          runCli(QStringList{"record"} + words, {.workingFolder = folder.path()});
      return result.status == 2 && result.out.isEmpty() ? result.err : "it ran";
    };
    QVERIFY(attempt({"-o", "a.py", "a.py"}).contains("is not a recording"));
    QCOMPARE(folder.read("a.py"), "print('ran')");
    folder.write("a.aglens", readBytes(sampleRecording()));
    QVERIFY(attempt({"--python", "true", "a.py"}).contains("cannot use 'true' as Python"));
    QVERIFY(attempt({"-o", "a.aglens", "b.py"}).contains("no such file"));
    QVERIFY(attempt({"--", "python3", "a.py"}).contains("without the interpreter"));
    QVERIFY(attempt({"--"}).contains("name the script"));
    QCOMPARE(folder.read("a.aglens"), readBytes(sampleRecording()));
    QVERIFY(attempt({"--python", tensorFlowPython(), "-o", "none/a.aglens", "a.py"})
                .contains("none/a.aglens"));
    QCOMPARE(attempt({"--python", tensorFlowPython(), "a.py", "-o", "a.py"}), "it ran");
    QCOMPARE(reportOn(folder.path("a.aglens"))["command"].toArray(),
             (QJsonArray{"a.py", "-o", "a.py"}));
  }

  void refusesASecondProgramForTheSameFile() {
    const ScratchFolder folder;
    folder.write("a.py",
                 "import subprocess, sys\nif sys.argv[1:]:\n"
                 "  subprocess.run([sys.argv[1], 'record', '--python', sys.executable, '-o', "
                 "'run.aglens', 'a.py'])");
    const ProcessResult result = record(folder, {"a.py", programPath("aglens-cli")});
    QVERIFY2(result.err.contains("another program is being recorded into this file"), result.err);
    QCOMPARE(reportOn(folder.path("run.aglens"))["command"].toArray().size(), 2);
  }

  void letsAModelBeCollected() {
    const ScratchFolder folder;
    folder.write(
        "a.py",
        kTensorFlow +
            QByteArray(
                "import gc, weakref\nclass Model: rate = 2.0\ndef make():\n  model = Model()\n"
                "  model.step = tf.function(lambda x: x * model.rate)\n  model.step(tf.ones([]))\n "
                " return weakref.ref(model)\n"
                "model = make()\ngc.collect()\nprint(model())"));
    QCOMPARE(record(folder, {"a.py"}).out, "None\n");
  }

  void noticesAValueThatChangesAfterManyCalls() {
    const ScratchFolder folder;
    folder.write("a.py",
                 kTensorFlow + QByteArray("rate = 1.0\nstep = tf.function(lambda x: x * rate)\n"
                                          "for n in range(10_000):\n  step(tf.ones([]))\n"
                                          "  if n == 100: rate = 0.5\n"));
    const QByteArray summary = record(folder, {"a.py"}).err;
    QVERIFY2(summary.contains("It had changed to `0.5`"), summary);
  }

  void countsEveryCallOfGraphsThatRunOften() {
    const ScratchFolder folder;
    folder.write("a.py", kTensorFlow + QByteArray("import gc\n@tf.function\ndef often(): return 1\n"
                                                  "@tf.function\ndef seldom(): return 2\n"
                                                  "@tf.function\ndef outer(): return seldom()\n"
                                                  "for n in range(3001):\n  often()\n"
                                                  "  if n % 10 == 0: seldom()\n"
                                                  "outer()\ndel often\ngc.collect()\n"));
    QCOMPARE(record(folder, {"a.py"}).status, 0);
    const QJsonObject report = reportOn(folder.path("run.aglens"));
    QCOMPARE(rowOf(report, "functions", "function", "often")["calls"].toInt(), 3001);
    QCOMPARE(rowOf(report, "functions", "function", "seldom")["calls"].toInt(), 302);
  }

  void keepsTheFactsOfTracing() {
    const ScratchFolder folder;
    folder.write(
        "helpers.py",
        "def clip(x):\n  if x > 1:\n    return 1.0\n  for i in range(3):\n    x += i\n  return x\n"
        "def unused(): pass\nclass Unit:\n  def __init__(self): self.n = 1\n");
    folder.write("a.py",
                 kTensorFlow +
                     QByteArray("import helpers\n@tf.function\ndef f(x):\n  return helpers.clip(x) "
                                "* helpers.Unit().n\n"
                                "def main():\n  for _ in range(50): f(tf.ones([]))\n"
                                "threads = [threading.Thread(target=main) for _ in range(2)]\n"
                                "[t.start() for t in threads], [t.join() for t in threads]\n"
                                "if not os.fork():\n  raise SystemExit\nos.wait()\n"));
    QCOMPARE(record(folder, {"a.py"}).status, 0);
    const QJsonObject report = reportOn(folder.path("run.aglens"));
    const QJsonObject traced = rowOf(report, "functions", "function", "f");
    QCOMPARE((QList{traced["line"].toInt(), traced["traces"].toInt(), traced["calls"].toInt()}),
             (QList{4, 1, 100}));
    QCOMPARE(traced["each_trace"][0]["signature"]["x"].toString(), "a tensor that holds `1.0`");
    QCOMPARE(rowOf(report, "conversions", "function", "clip")["status"].toString(), "converted");
    QCOMPARE(rowOf(report, "unconverted", "line", 9)["reason"].toString(),
             "AutoGraph does not convert constructors");
    QCOMPARE(report["statements"].toArray().size(), 2);
    QCOMPARE(rowOf(report, "statements", "line", 2)["graph"].toInt(), 1);
    QCOMPARE(rowOf(report, "statements", "line", 4)["iterations"].toInt(), 3);
    QCOMPARE(folder.read("run.aglens").count("\"event\":\"end\""), 1);

    const recording::Recording run =
        recording::readRecording(folder.path("run.aglens").toStdString());
    const auto fateAt = [&](size_t file, int line) {
      return recording::Fates(run).of({file, line}).kind;
    };
    using enum recording::Fate::Kind;
    QCOMPARE((std::vector{fateAt(0, 4), fateAt(0, 6), fateAt(1, 7), fateAt(1, 9)}),
             (std::vector{Converted, Eager, NotReached, TracedUnconverted}));

    folder.write("helpers.py", "# edited\n");
    QCOMPARE(reportOn(folder.path("run.aglens"))["changed_files"].toArray(),
             QJsonArray{folder.path("helpers.py")});
  }

  void leavesARecordingWhenTheProgramIsKilled() {
    const ScratchFolder folder;
    folder.write(
        "a.py",
        kTensorFlow +
            QByteArray("@tf.function\ndef f(x):\n  for i in range(10**9):\n    x = x * 2 + 1\n"
                       "    if i == 300: os.kill(os.getpid(), 9)\nf(tf.ones([]))\n"));
    const ProcessResult result = record(folder, {"a.py"});
    QCOMPARE(result.status, 128 + SIGKILL);
    QVERIFY2(result.err.contains("-  f, a.py:3, still being traced"), result.err);
    const QJsonObject report = reportOn(folder.path("run.aglens"));
    QCOMPARE(report["exit_status"].toInt(), -SIGKILL);
    QCOMPARE(findingsIn(report), QStringList{"a.py:4 unrolled-loop"});
  }

  void countsMoreThanHalfOfTheCallsOfAKilledProgram() {
    const ScratchFolder folder;
    folder.write("a.py", kTensorFlow + QByteArray("@tf.function\ndef f(): return 1\n"
                                                  "for _ in range(300): f()\n"
                                                  "os.kill(os.getpid(), 9)\n"));
    QCOMPARE(record(folder, {"a.py"}).status, 128 + SIGKILL);
    const QJsonObject report = reportOn(folder.path("run.aglens"));
    QCOMPARE(rowOf(report, "functions", "function", "f")["calls"].toInt(), 256);
  }

  void stopsWhenAsked_data() {
    QTest::addColumn<QByteArray>("program");
    QTest::addColumn<int>("status");
    QTest::newRow("by an interrupt") << QByteArray() << -SIGINT;
    QTest::newRow("by force") << QByteArray("import signal\nsignal.signal(2, signal.SIG_IGN)\n")
                              << -SIGKILL;
  }

  void stopsWhenAsked() {
    QFETCH(const QByteArray, program);
    const ScratchFolder folder;
    folder.write("a.py", program + "import time\nprint('ready')\ntime.sleep(600)");
    std::stop_source stop;
    const run::Recorded recorded = run::recordProgram(
        {{"a.py"}, tensorFlowPython().toStdString(), folder.path().toStdString()},
        {.printed = [&](std::string_view, bool) { stop.request_stop(); }}, stop.get_token());
    QTEST(recorded.status, "status");
    QCOMPARE(recording::readRecording(recorded.path).exitStatus, recorded.status);
  }

  void keepsItsOwnFaultsFromTheProgram() {
    const ScratchFolder folder;
    // The first hook is hidden while TensorFlow is imported, as if this version lacked it.
    folder.write("a.py",
                 "import importlib\nplain = importlib.import_module\n"
                 "importlib.import_module = lambda n, *a: plain('absent' if "
                 "n.endswith('.iterator_ops') else n, *a)\n"
                 "import numpy, tensorflow as tf, zlib\nodd = numpy.full(1, 2, 'float32')\n"
                 "def fail(data): raise OSError\nzlib.crc32 = fail\n"
                 "@tf.function\ndef f(x):\n  for item in odd:\n    x *= item\n  return "
                 "x\nprint(float(f(tf.ones([]))))");
    const ProcessResult result = record(folder, {"a.py"});
    QCOMPARE(result.out, "2.0\n");
    QVERIFY2(result.err.contains("The recorder failed (OSError in fingerprint)"), result.err);
    QVERIFY2(result.err.contains("cannot record datasets"), result.err);
  }

  void recordsANotebookByItsCells() {
    const ScratchFolder folder;
    folder.write("sub/a.ipynb", readBytes(sourcePath("tests/core/recording/golden/cells.ipynb")));
    const ProcessResult result = record(folder, {"sub/a.ipynb"});
    QCOMPARE(result.out, "sub\n");
    QCOMPARE(result.status, 1);
    QVERIFY2(result.err.contains("sub/a.ipynb:cell 3:3:10: error: `x.numpy` needs"), result.err);
    QVERIFY2(result.err.contains("magics and shell commands were not run"), result.err);
  }

  void comparesWithAnEagerRun_data() {
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QString>("verdict");
    QTest::newRow("same") << QByteArray("x * 2") << "same";
    QTest::newRow("differs") << QByteArray("x + random.random()") << "differs";
    QTest::newRow("not repeatable")
        << QByteArray("x * os.getpid() % 1000 * 1.0 + os.urandom(1)[0] + 999 * os.urandom(1)[0]")
        << "not_repeatable";
    QTest::newRow("random ops") << QByteArray("tf.random.normal([2])") << "random";
  }

  void comparesWithAnEagerRun() {
    QFETCH(const QByteArray, body);
    QFETCH(const QString, verdict);
    const ScratchFolder folder;
    folder.write("a.py", kTensorFlow + ("@tf.function\ndef f(x): return {'y': " + body +
                                        "}\nfor _ in range(3): f(tf.ones([2]))\nprint('done')"));
    const ProcessResult result = record(folder, {"--compare", "a.py"});
    QCOMPARE(result.out, "done\n");
    const QJsonObject report = reportOn(folder.path("run.aglens"));
    QCOMPARE(report["comparison"]["verdict"].toString(), verdict);
    QCOMPARE(findingsIn(report).contains("a.py:4 differs-from-eager"), verdict == "differs");
    QCOMPARE(result.err.contains("Call 2 of `f` from this line is the first whose result differs "
                                 "from an eager run: `result['y']` is"),
             verdict == "differs");
  }

  void saysWhyTheEagerRunFailed() {
    const ScratchFolder folder;
    folder.write("a.py", QByteArray(kTensorFlow) +
                             "@tf.function\ndef f(x):\n"
                             "  if tf.executing_eagerly(): raise KeyError from None\n"
                             "  return x\n"
                             "try: f(tf.ones([2]))\n"
                             "except KeyError: raise OSError('first line.\\nsecond line')");
    const ProcessResult result = record(folder, {"--compare", "a.py"});
    QCOMPARE(result.status, 0);
    QVERIFY2(result.err.contains("The eager run ended with status 1. Run eagerly, the program "
                                 "raises `OSError: first line`.\n"),
             result.err);
  }

  void comparesTheStepsOfKeras() {
    const ScratchFolder folder;
    folder.write("a.py", QByteArray(kTensorFlow) +
                             "m = tf.keras.Sequential([tf.keras.layers.Dense(1)])\n"
                             "m.compile('sgd', 'mse')\n"
                             "m.fit(tf.eye(4), tf.ones([4, 1]), batch_size=2, verbose=0)");
    const ProcessResult result = record(folder, {"--compare", "a.py"});
    QVERIFY2(result.err.contains("Only the code of libraries was traced"), result.err);
    QVERIFY2(result.err.contains("2 calls of `tf.function` agree"), result.err);
  }

  void findsADifferenceInAFitThatShuffles() {
    const ScratchFolder folder;
    folder.write("a.py", QByteArray(kTensorFlow) +
                             "class Noise(tf.keras.layers.Layer):\n"
                             "  def call(self, x): return x + random.random()\n"
                             "m = tf.keras.Sequential([Noise(), tf.keras.layers.Dense(1)])\n"
                             "m.compile('sgd', 'mse')\n"
                             "m.fit(tf.eye(4), tf.ones([4, 1]), batch_size=1, verbose=0)");
    QCOMPARE(record(folder, {"--compare", "a.py"}).status, 0);
    const QJsonObject report = reportOn(folder.path("run.aglens"));
    QCOMPARE(report["comparison"]["verdict"].toString(), "differs");
    QCOMPARE(report["library_functions"][0]["calls"].toInt(), 4);
  }

  void explainsAnErrorOfADataset_data() {
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QByteArray>("finding");
    QTest::newRow("in an op") << QByteArray("tf.strings.to_number(x)")
                              << QByteArray("a.py:4:1: error: This line iterates over a dataset");
    QTest::newRow("in Python") << QByteArray("tf.py_function(lambda y: 1 / 0, [x], tf.float32)")
                               << QByteArray("raised an exception: “ZeroDivisionError");
  }

  void explainsAnErrorOfADataset() {
    QFETCH(const QByteArray, body);
    QFETCH(const QByteArray, finding);
    const ScratchFolder folder;
    folder.write("a.py", kTensorFlow + ("def f(x):\n  return " + body +
                                        "\nlist(tf.data.Dataset.from_tensors('a').map(f))"));
    const ProcessResult result = record(folder, {"a.py"});
    QVERIFY2(result.err.contains(finding), result.err);
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::RecorderTest)
#include "recorder_test.moc"
