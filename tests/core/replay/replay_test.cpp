// golden/walk.aglens is a recording of golden/walk.py with --compare, made with TensorFlow 2.19.1.

#include "replay/replay.h"

#include <QTest>

#include "recording/op_graph.h"
#include "recording/reader.h"
#include "recording/trace_search.h"
#include "replay/labels.h"
#include "replay/listing.h"
#include "replay/narration.h"
#include "replay/value_text.h"
#include "replay/variable_table.h"
#include "tests/core/recording/recording_support.h"
#include "tests/support/snapshot.h"

namespace aglens::test {
namespace {

using recording::Recording;
using replay::Direction;
using replay::Replay;
using replay::Step;

QString goldenPath(const QString& name) {
  return sourcePath("tests/core/replay/golden/" + name);
}

/// A function's first trace, in a recording that must outlive it.
struct Traced : Replay {
  Traced(const Recording& run, const std::string& name)
      : Replay(run, recording::findTrace(run, name, 1).trace) {}

  [[nodiscard]] std::string codeAt(size_t position) const {
    const recording::Site site = stepAt(position).site;
    if (!site) return {};
    const SourceFile& file = *run().files[site.file];
    const std::string_view line = file.lines().line(site.line).of(file.text());
    return std::string(line.substr(line.find_first_not_of(' ')));
  }

  [[nodiscard]] std::vector<size_t> stepsOn(std::string_view code, Step::Kind kind) const {
    std::vector<size_t> found;
    for (size_t position = 0; position < size(); ++position) {
      if (stepAt(position).kind == kind && codeAt(position).starts_with(code))
        found.push_back(position);
    }
    return found;
  }

  [[nodiscard]] size_t at(std::string_view code, Step::Kind kind = Step::Kind::Line) const {
    return stepsOn(code, kind).at(0);
  }

  /// As "TITLE: VALUE", for each eager column.
  [[nodiscard]] QStringList eagerValues(size_t position, const std::string& name) const {
    const replay::VariableTable table = replay::variablesAt(*this, position);
    const auto row = std::ranges::find(table.rows, name, &replay::VariableTable::Row::name);
    QStringList values;
    for (size_t column = 0; row != table.rows.end() && column < table.columns.size(); ++column) {
      if (const recording::Contents* value = row->eager[column].contents) {
        values << QString::fromStdString(titleOf(table.columns[column], table.columns) + ": " +
                                         replay::valueText(*value, false));
      }
    }
    return values;
  }

  [[nodiscard]] QString why(size_t position) const {
    std::string text;
    for (const RichText& paragraph : narrate(*this, position)) text += paragraph.toPlainText();
    return QString::fromStdString(text);
  }
};

QByteArray wholeListing(const Recording& run) {
  std::string text;
  for (const char* name : {"total_of", "broken"}) {
    const Traced replay(run, name);
    text += stepsAsText(replay) + '\n';
    for (size_t position = 0; position < replay.size(); ++position)
      text += std::to_string(position + 1) + ' ' + replay.why(position).toStdString() + '\n';
    text += '\n' + stepsInFull(replay, {replay.size() / 3, replay.size() - 3}) + '\n';
  }
  return QByteArray::fromStdString(text);
}

Recording recordGolden(const ScratchFolder& folder, const QStringList& words,
                       QByteArray* out = nullptr) {
  for (const char* name : {"walk.py", "helpers.py", "habits.py"})
    folder.write(name, readBytes(goldenPath(name)));
  const ProcessResult result = record(folder, words);
  if (result.status != 0 || result.err.contains("The recorder failed"))
    throw std::runtime_error(result.err.toStdString());
  if (out != nullptr) *out = result.out;
  return recording::readRecording(folder.path().toStdString() + "/run.aglens");
}

}  // namespace

class ReplayTest : public QObject {
  Q_OBJECT

 private:
  const Recording stored_ = recording::readRecording(goldenPath("walk.aglens").toStdString());

 private slots:
  void wordsEveryStep() {
    AGLENS_COMPARE_SNAPSHOT("tests/core/replay/golden/walk.snapshot", wholeListing(stored_));
  }

  void showsRealValuesForEachIteration() {
    const Traced replay(stored_, "total_of");
    QCOMPARE(replay.eagerValues(replay.at("row = "), "row"),
             QStringList({"this call, iteration 1: [1.0, 2.0], float32[2]",
                          "this call, iteration 3: [5.0, 6.0], float32[2]",
                          "call 2, iteration 1: [1.0, 2.0], float32[2]",
                          "call 2, iteration 3: [5.0, 6.0], float32[2]"}));
    QCOMPARE(replay.eagerValues(replay.at("for i in", Step::Kind::End), "total"),
             QStringList({"this call: 7.0, float32[]", "call 2: 14.0, float32[]"}));
    // 7 and the numbers up to 12, in the last iteration of the unrolled loop.
    QCOMPARE(replay.eagerValues(replay.stepsOn("total = total +", Step::Kind::Line).back(), "total")
                 .front(),
             "this call: 85.0, float32[]");
  }

  void marksTheFirstVariableThatDiffers() {
    const Traced replay(stored_, "total_of");
    const replay::Difference first = replay.firstDifference().value_or(replay::Difference());
    QCOMPARE(first.name, "self.calls");
    QCOMPARE(first.position, replay.at("self.calls += 1"));
    QVERIFY(!Traced(stored_, "broken").firstDifference());
    QVERIFY(runCli({"report", goldenPath("walk.aglens")})
                .out.contains("known to differ is `self.calls`, at helpers.py:18"));
  }

  void stepsOverOutAndToBreakpoints() {
    const Traced replay(stored_, "total_of");
    const size_t back = replay.at("rate = ", Step::Kind::Resume);
    QCOMPARE(replay.stepOver(replay.at("total = 0.0"), Direction::Forward), back);
    QCOMPARE(replay.stepOver(back, Direction::Backward), replay.at("total = 0.0"));
    QCOMPARE(replay.stepOut(replay.at("self.calls += 1")), back);
    // Another `tf.function` is stepped into, over and out of as any call is.
    QCOMPARE(replay.stepOver(replay.at("total = shift"), Direction::Forward),
             replay.at("ratios = "));
    QCOMPARE(replay.stepOut(replay.at("return x + 1")), replay.at("ratios = "));
    const size_t row = replay.at("row = ");
    const recording::Site second{replay.stepAt(row).site.file, replay.stepAt(row).site.line + 1};
    QCOMPARE(replay.continueFrom(0, Direction::Forward, {second}), row);
    QCOMPARE(replay.continueFrom(row, Direction::Forward, {second}), replay.size() - 1);
    QCOMPARE(replay.continueFrom(replay.size() - 1, Direction::Backward, {second}), row);
    QCOMPARE(replay.statementAt(second), replay.stepAt(row).site);
  }

  void labelsALineByItsNearestRun() {
    const Traced replay(stored_, "total_of");
    const std::vector<size_t> iterations = replay.stepsOn("for power", Step::Kind::Iteration);
    const recording::Site site = replay.stepAt(iterations.front()).site;
    const auto labelAt = [&](size_t position) {
      return labelsOfFile(replay, site.file, position).at(site.line).back().text;
    };
    QCOMPARE(labelAt(0), "power = 0");
    QCOMPARE(labelAt(iterations[2] + 1), "power = 2");
    QCOMPARE(labelAt(replay.size() - 1), "power = 12");
  }

  void opensAtTheErrorWithItsVariables() {
    const Traced replay(stored_, "broken");
    const size_t start = replay.startOf(replay.traceAt(0));
    QCOMPARE(replay.codeAt(start), "return x * rate");
    QCOMPARE(replay.valueAt(start, "rate")->value.text, "'text'");
    const std::vector<replay::StackEntry> stack = replay.stackAt(start);
    QCOMPARE(titleOf(stack.at(1)), "true branch");
    QCOMPARE(replay.codeAt(stack.at(2).position.value_or(0)), "doubled = scale(doubled, \"text\")");
  }

  void refusesDamagedSteps_data() {
    QTest::addColumn<QByteArray>("good");
    QTest::addColumn<QByteArray>("bad");
    QTest::newRow("a scope") << QByteArray(R"("scope":1)") << QByteArray(R"("scope":99999)");
    QTest::newRow("a parent") << QByteArray(R"("parent":0})") << QByteArray(R"("parent":70})");
    QTest::newRow("a statement outside every call")
        << QByteArray(R"("kind":"library")") << QByteArray(R"("kind":"library","statement":"if")");
    QTest::newRow("numbers") << QByteArray(R"("corner":[3,2])") << QByteArray(R"("corner":[3,0])");
    QTest::newRow("a trace in itself")
        << QByteArray(R"("traces":[1])") << QByteArray(R"("traces":[0])");
  }

  void refusesDamagedSteps() {
    QFETCH(const QByteArray, good);
    QFETCH(const QByteArray, bad);
    const QByteArray text = readBytes(goldenPath("walk.aglens")).replace(good, bad);
    QVERIFY_THROWS_EXCEPTION(InputError, recording::parseRecording("r.aglens", text.toStdString()));
  }

  void listsStepsOnTheCommandLine() {
    const QStringList replay{"replay", goldenPath("walk.aglens"), "--function"};
    QVERIFY(runCli(replay + QStringList{"scale"}).out.contains("return x * rate  # float32[]"));
    QVERIFY(runCli(replay + QStringList{"total_of", "--line", "17"})
                .out.contains("eagerly in call 2, iteration 3: [5.0, 6.0]"));
    const QJsonObject json =
        QJsonDocument::fromJson(runCli(replay + QStringList{"total_of", "--json"}).out).object();
    QCOMPARE(json["first_difference"]["name"], "self.calls");
    QCOMPARE(json["steps"][1]["variables"][0]["traced"]["shape"], QJsonArray({3, 2}));
    for (const QStringList& wrong : {QStringList{"absent"},
                                     {"total_of", "--trace", "2"},
                                     {"total_of", "--step", "999"},
                                     {"total_of", "--line", "2"}}) {
      const ProcessResult result = runCli(replay + wrong);
      QCOMPARE(result.status, 2);
      QVERIFY2(result.err.contains(wrong.back().toUtf8()), result.err);
    }
  }

  void recordsTheStoredStepsAgain() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    const Recording run = recordGolden(folder, {"--compare", "walk.py"});
    QCOMPARE(wholeListing(run).split('\n'), wholeListing(stored_).split('\n'));
    // The step of each op is on the line that TensorFlow itself has for the op.
    const recording::Trace& trace = run.traces.front();
    int64_t counted = 0;
    for (const recording::Op& op : trace.graph->ops) {
      const Step& step = trace.steps->steps.at(op.step.value_or(SIZE_MAX));
      const recording::Site site = trace.graph->siteOf(&op - trace.graph->ops.data());
      const bool isOwnWork =
          op.type == "Mul" || op.type == "Sum" || op.type == "RealDiv" || op.type == "Equal";
      if (isOwnWork) QCOMPARE(step.site.line, site.line);
      counted += isOwnWork ? 1 : 0;
    }
    QVERIFY(counted >= 4);
  }

  void recordsAndRunsOnTheOldestVersions() {
    if (oldestTensorFlowPython().isEmpty())
      AGLENS_SKIP("needs $AGLENS_TEST_OLDEST_PYTHON to name CPython 3.9 with TensorFlow 2.10");
    const ScratchFolder folder;
    for (const char* name : {"walk.py", "helpers.py"})
      folder.write(name, readBytes(goldenPath(name)));
    const auto runOldest = [&](const QString& command, const QStringList& words) {
      const ProcessResult result =
          runCli(QStringList{command, "--python", oldestTensorFlowPython()} + words,
                 {.workingFolder = folder.path(), .timeoutSeconds = 400});
      return result.out + result.err;
    };
    const QByteArray said = runOldest("record", {"--compare", "-o", "run.aglens", "walk.py"});
    QVERIFY2(said.contains("and TensorFlow 2.10.") && !said.contains("in another way"), said);
    const Recording run = recording::readRecording(folder.path("run.aglens").toStdString());
    QCOMPARE(run.conversions.at(0).options.versions, (Versions{{2, 10}, {3, 9}}));
    QVERIFY(run.limits.empty());
    const Traced old(run, "total_of");
    const Traced usual(stored_, "total_of");
    QCOMPARE(old.size(), usual.size());
    for (size_t position = 0; position < old.size(); ++position)
      QCOMPARE(old.codeAt(position), usual.codeAt(position));
    QCOMPARE(old.firstDifference().has_value(), usual.firstDifference().has_value());

    folder.write("a.py", "def f(x):\n  a, b = x, x or 1\n  return a + b");
    const QByteArray compared = runOldest("run", {"a.py", "--call", "f(2)"});
    QVERIFY2(compared.contains("Same") && !compared.contains("aglens\n"), compared);

    folder.write("b.py",
                 "import tensorflow as tf\n@tf.function\ndef f(n): return tf.constant(n)\n"
                 "for n in range(30): f(n)\n");
    const QByteArray retraced = runOldest("record", {"b.py"});
    QVERIFY2(retraced.contains("traced `f` 30 times in 30 calls"), retraced);
  }

  void followsManyHabitsWithoutChangingThem() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    QByteArray printed;
    const Recording run = recordGolden(folder, {"--compare", "habits.py"}, &printed);
    QCOMPARE(printed, "['size']\n");
    QCOMPARE(readBytes(folder.path() + "/run.aglens").count("do not record this"), 1);
    QVERIFY(run.exceptions.empty());
    std::string listing;
    for (const char* name : {"Stack.__call__", "touchy", "searching", "mixed", "over_dataset",
                             "plain", "hot", "long", "either_arm", "nested", "tmp"}) {
      const Traced replay(run, name);
      QVERIFY2(!replay.firstDifference() && replay.eagerRunsAt(0).size() == 1, name);
      listing += stepsAsText(replay) + '\n';
    }
    AGLENS_COMPARE_SNAPSHOT("tests/core/replay/golden/habits.snapshot",
                            QByteArray::fromStdString(listing));

    const Traced stack(run, "Stack.__call__");
    QCOMPARE(stack.eagerValues(stack.at("spare ="), "spare"),
             QStringList("this call: 5.0, variable float32[]"));
    QCOMPARE(stack.valueAt(stack.at("for scale"), "self.scales")->items.size(), 2);
    const Traced dataset(run, "over_dataset");
    QCOMPARE(dataset.eagerValues(dataset.at("x +="), "x").back(),
             "iteration 3: [4.0, 4.0], float32[2]");
    const Traced arms(run, "either_arm");
    QCOMPARE(arms.eagerValues(arms.at("return x * factor"), "factor"), QStringList());
    QCOMPARE(arms.eagerValues(arms.stepsOn("y = ", Step::Kind::Resume).back(), "y"),
             QStringList("this call: [3.0, 3.0], float32[2]"));
    const recording::Site arm = arms.stepAt(arms.at("y = ")).site;
    QCOMPARE(labelsOfFile(arms, arm.file, 0).at(arm.line).front().text, "tf.cond");
    const Traced nested(run, "nested");
    QCOMPARE(nested.eagerValues(nested.at("doubled ="), "doubled"),
             QStringList({"iteration 1: 2.0, float32[]", "iteration 2: 4.0, float32[]"}));
    const Replay cooled(run, recording::findTrace(run, "sometimes_hot", 2).trace);
    QVERIFY(stepsAsText(cooled).find("return number") != std::string::npos &&
            !cooled.firstDifference());
    QVERIFY(!Replay(run, recording::findTrace(run, "late_variable", 2).trace).firstDifference());
    const Traced arrays(run, "with_arrays");
    QVERIFY(!arrays.firstDifference());
    QCOMPARE(arrays.valueAt(arrays.stepsOn("x = x + 1", Step::Kind::Line).back(), "mask")->most,
             "7.0");
    const Traced tree(run, "tree");
    QCOMPARE(tree.stepAt(tree.at("for child")).iterations, 240);
    const Traced mixed(run, "mixed");
    const recording::Contents& table = *mixed.valueAt(mixed.at("table ="), "table");
    QCOMPARE(table.corner, std::vector<int64_t>({16, 16}));
    QCOMPARE(table.numbers.at(16), "30.0");
    QCOMPARE(table.most, "599.0");
    const Traced unrolled(run, "long");
    QCOMPARE(unrolled.eagerValues(unrolled.stepsOn("x = x", Step::Kind::Line).back(), "x"),
             QStringList("this call: [700.0, 700.0], float32[2]"));
  }

  void keepsToTheLimitsThatItIsGiven() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    folder.write("a.py",
                 "import tensorflow as tf\ndef add(x): return x + 1\n@tf.function\ndef f(x, n):\n"
                 "  for i in range(9):\n    x += i\n  parts = [add(x) for _ in range(n)]\n"
                 "  return 1 / (n - 300)\nfor n in 1, 300, 2:\n  try: f(tf.ones([]), n)\n"
                 "  except Exception: pass");
    const Recording run = recordGolden(folder, {"--detail-traces", "2", "--detail-iterations", "1",
                                                "--detail-steps", "20", "a.py"});
    QCOMPARE(Traced(run, "f").stepsOn("for i", Step::Kind::Iteration).size(), 2);
    const Replay second(run, 1);
    QVERIFY(second.size() < 450);
    QCOMPARE(second.stepAt(second.startOf(1)).site.line, 8);
    QCOMPARE(second.stepAt(20).kind, Step::Kind::Gap);
    int64_t ops = 0;
    for (size_t position = 0; position < second.size(); ++position)
      ops += second.stepAt(position).ops;
    QCOMPARE(ops, run.traces[1].ops);
    QCOMPARE(Replay(run, 2).size(), 0);
    QVERIFY(replay::explainMissingSteps(run, 2).toPlainText().ends_with("`--detail-traces 3`."));
  }

  void opensAnErrorLateInALongLoop() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    folder.write(
        "a.py",
        "import tensorflow as tf\ndef part(n): return 1 / (n - 300)\n@tf.function\ndef f(x):\n"
        "  for i in range(400):\n    if i > 9:\n      x += part(i)\ntry: f(tf.ones([]))\nexcept "
        "Exception: pass");
    const Recording run = recordGolden(folder, {"a.py"});
    const Traced replay(run, "f");
    const size_t start = replay.startOf(0);
    QCOMPARE(replay.codeAt(start), "x += part(i)");
    QCOMPARE(replay.valueAt(start, "i")->value.text, "300");
    QCOMPARE(titleOf(replay.stackAt(start).front()), "iteration 301");
  }

  void doesNotBlameTracingForAnExceptionThatTheProgramCatches() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    folder.write("a.py",
                 "import tensorflow as tf\n@tf.function\ndef f(x): return x + {}['key']\n"
                 "try: f(tf.ones([]))\nexcept KeyError: pass");
    const QByteArray said = record(folder, {"--compare", "a.py"}).err;
    QVERIFY2(said.contains("The program catches this exception"), said.constData());
    QVERIFY2(!said.contains("so tracing is the cause"), said.constData());
  }

  void seesNoChangeInAnArrayThatIsOnlyReadAndComparesAnyScalar() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    folder.write(
        "a.py",
        "import numpy as np, tensorflow as tf\n@tf.function\ndef f(x):\n  a = np.zeros(3)\n"
        "  y = a.sum()\n  return tf.cast(x, tf.bfloat16)\nf(tf.ones([]))");
    const Recording run = recordGolden(folder, {"--compare", "a.py"});
    QCOMPARE(run.comparison.value_or(recording::Comparison()).agreeing, 1);
    const Traced replay(run, "f");
    QCOMPARE(replay.stepAt(replay.at("y =")).changes.size(), 1);
  }

  void recordsTheCallsOfRun() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    const QString file =
        folder.write("a.py", "seen = []\ndef f(x):\n  seen.append(1)\n  return x * len(seen)\n");
    const QString path = folder.path() + "/a.aglens";
    const QString call = "f(tf.constant(2))";
    const QStringList words{"run", file,     "--python", tensorFlowPython(), "--call",
                            call,  "--call", call,       "--record"};
    QCOMPARE(runCli(words + QStringList{path}, {.timeoutSeconds = 400}).status, 1);
    const Recording run = recording::readRecording(path.toStdString());
    const Traced replay(run, "f");
    QCOMPARE(replay.eagerValues(replay.at("return"), "return"),
             QStringList({"this call: 2, int32[]", "call 2: 4, int32[]"}));
    QCOMPARE(replay.firstDifference().value_or(replay::Difference()).name, "seen");
    const ProcessResult refused = runCli(words + QStringList{file}, {.timeoutSeconds = 400});
    QCOMPARE(refused.status, 2);
    QVERIFY(readBytes(file).startsWith("seen"));
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::ReplayTest)
#include "replay_test.moc"
