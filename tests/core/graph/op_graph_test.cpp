// golden/steps.aglens was made with TensorFlow 2.19.1, and holds its own program.

#include <nlohmann/json.hpp>

#include <QTest>

#include "graph/formats.h"
#include "graph/grouping.h"
#include "graph/op_details.h"
#include "graph/rows.h"
#include "graph/search.h"
#include "graph/tidying.h"
#include "graph/traces.h"
#include "recording/reader.h"
#include "recording/trace_search.h"
#include "tests/core/recording/recording_support.h"

namespace aglens::test {
namespace {

using graph::Boxes;

QString goldenPath(const QString& name) {
  return sourcePath("tests/core/graph/golden/" + name);
}

const recording::Recording& sample() {
  static const auto kRun = recording::readRecording(goldenPath("steps.aglens").toStdString());
  return kRun;
}

size_t traceOf(std::string_view function, size_t number = 1) {
  return recording::findTrace(sample(), function, static_cast<int>(number)).trace;
}

QString labelOf(const Boxes& boxes, size_t box) {
  return QString::fromStdString(boxes[box].title + " | " + boxes[box].subtitle);
}

QStringList labelsOf(const Boxes& boxes, const std::vector<size_t>& some) {
  QStringList labels;
  for (const size_t box : some) labels << labelOf(boxes, box);
  return labels;
}

size_t boxTitled(const Boxes& boxes, std::string_view title) {
  const size_t box = std::ranges::find(boxes.all, title, &graph::Box::title) - boxes.all.begin();
  if (box == boxes.size()) throw std::runtime_error("no box " + std::string(title));
  return box;
}

/// The sample, with its first graph changed.
recording::Recording sampleWith(const std::function<void(Json&)>& change) {
  QByteArrayList lines = readBytes(goldenPath("steps.aglens")).split('\n');
  QByteArray& line = *std::ranges::find_if(
      lines, [](const QByteArray& each) { return each.startsWith(R"({"event":"graph")"); });
  Json event = Json::parse(line.toStdString());
  change(event);
  line = QByteArray::fromStdString(event.dump());
  return recording::parseRecording("r.aglens", lines.join('\n').toStdString());
}

/// Each op as one text, in an order of their own.
QStringList comparable(const Json& ops) {
  QStringList rows;
  for (Json op : ops) {
    auto control = op["control_inputs"].get<std::set<std::string>>();
    rows << QString::fromStdString(Json::array({op["name"], op["type"], op["inputs"], control,
                                                op["file"], op["line"], op["parent"]})
                                       .dump());
  }
  rows.sort();
  return rows;
}

ProcessResult runGraph(const QStringList& words) {
  return runCli(QStringList{"graph", goldenPath("steps.aglens"), "--function"} + words);
}

}  // namespace

class OpGraphTest : public QObject {
  Q_OBJECT

 private slots:
  void equalsTensorFlowsConcreteFunctions() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    for (const char* name : {"varied.py", "parts.py"})
      folder.write(name, readBytes(goldenPath(name)));
    const ProcessResult bare = runProgram(tensorFlowPython(), {"varied.py"},
                                          {.workingFolder = folder.path(), .timeoutSeconds = 400});
    QCOMPARE(record(folder, {"varied.py"}).status, 0);
    const Json expected = Json::parse(bare.out.toStdString());
    QCOMPARE(expected.size(), 23U);
    for (const auto& [name, ops] : expected.items()) {
      const ProcessResult ours = runCli({"graph", folder.path("run.aglens"), "--json", "--function",
                                         QString::fromStdString(name)});
      QCOMPARE(comparable(Json::parse(ours.out.toStdString())["ops"]), comparable(ops));
    }
    const recording::Recording run =
        recording::readRecording(folder.path("run.aglens").toStdString());
    QCOMPARE(run.limits.size(), 1U);
    QCOMPARE(run.limits.front().kind, "hot code");
    for (size_t trace = 0; trace < run.traces.size(); ++trace) {
      const Boxes boxes = graph::groupOps(run, trace);
      QCOMPARE(boxes[0].opCount, boxes.graph->ops.size());
    }
    const Boxes jumps = graph::groupOps(run, recording::findTrace(run, "loop_with_jumps", 1).trace);
    QCOMPARE(graph::findBoxes(jumps, "StatelessIf").size(), 5U);
    const QStringList conditions = labelsOf(jumps, graph::findBoxes(jumps, "StatelessIf"));
    QCOMPARE(conditions.filter("has jumped").size(), 1);
    QCOMPARE(conditions.filter("guard"),
             QStringList({"If | guard of line 69", "If | guard of line 71"}));
  }

  void tellsWhatBranchesGiveAndSeesHiddenDifferences() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    folder.write("a.py", R"(import tensorflow as tf
@tf.function
def inner(x, n): return x * n
@tf.function
def outer(x, n, text):
  label = tf.constant(text)
  if x > 0:
    y = 2
  else:
    y = 3
  return y, label, inner(x, n), x * -0.0, x + 1e-7
outer(tf.ones([]), 1, "a" * 99)
outer(tf.ones([]), 2, "a" * 99)
outer(tf.ones([]), 1, "a" * 98 + "b")
)");
    QCOMPARE(record(folder, {"a.py"}).status, 0);
    const recording::Recording run =
        recording::readRecording(folder.path("run.aglens").toStdString());
    const auto nth = [&](int number) { return recording::findTrace(run, "outer", number).trace; };
    const Boxes boxes = graph::groupOps(run, nth(1));
    QCOMPARE(labelOf(boxes, boxTitled(boxes, "then")), "then | gives 2");
    QCOMPARE(labelOf(boxes, boxTitled(boxes, "Mul")), "Mul | line 11 · with -0.0");
    QCOMPARE(labelOf(boxes, boxTitled(boxes, "AddV2")), "AddV2 | line 11 · with 1e-07");
    const auto changedTypes = [&](int number) {
      QStringList types;
      const graph::Difference difference = graph::compareTraces(run, nth(1), nth(number));
      for (size_t op = 0; op < difference.marks.size(); ++op) {
        if (difference.marks[op] != graph::Difference::Mark::Same)
          types << QString::fromStdString(boxes.graph->ops[op].type);
      }
      return types;
    };
    QCOMPARE(changedTypes(2), QStringList{"PartitionedCall"});
    QCOMPARE(changedTypes(3), QStringList{"Const"});
  }

  void anUnusedConstantCountsOnItsLine() {
    const recording::Recording run = sampleWith([](Json& event) {
      event["bodies"][0]["ops"].push_back(Json::parse(R"(["unused","Const",[],[4],4,4,null])"));
    });
    const Boxes boxes = graph::groupOps(run, 0);
    QCOMPARE(boxes[boxTitled(boxes, "grads = clip_gradients(…)")].subtitle, "line 15 · 47 ops");
  }

  void groupsByCallLoopAndLine() {
    const Boxes boxes = graph::groupOps(sample(), traceOf("train_step"));
    QCOMPARE(
        labelsOf(boxes, boxes[0].children),
        (QStringList{"x | argument", "for w in weights | line 12 · unrolled × 3 · 12 ops",
                     "Mean | line 14 · with [0, 1]", "grads = clip_gradients(…) | line 15 · 46 ops",
                     "for w, g in zip(weights, grads) | line 16 · unrolled × 3 · 12 ops",
                     "result | "}));
    QCOMPARE(labelsOf(boxes, boxes[boxTitled(boxes, "clip_gradients()")].children),
             (QStringList{"norm = tf.linalg.global_norm(…) | optim.py:5 · 9 ops",
                          "Greater | optim.py:6 · with 1.0", "If | optim.py:6: if norm > limit"}));
    QCOMPARE(labelsOf(boxes, boxes[boxTitled(boxes, "then")].children).back(),
             "grads = [g * scale for g in grads] | optim.py:8 · Mul × 3");
    QCOMPARE(labelOf(boxes, boxTitled(boxes, "w1")), "w1 | variable");
    QStringList edges;
    const auto byParent = boxes.edgesAmongChildren();
    for (const graph::Edge& edge : byParent[boxTitled(boxes, "clip_gradients()")])
      edges << QString::fromStdString(boxes[edge.to].title + ' ' + edge.label);
    QCOMPARE(edges, (QStringList{"Greater float32[]", "If float32[]", "If bool[]"}));
  }

  void foldsTheCountingOfALoop() {
    const Boxes boxes = graph::groupOps(sample(), traceOf("count"));
    QCOMPARE(
        labelsOf(boxes, graph::Opening(boxes).shown(boxes)),
        (QStringList{"x | argument", "float32[400] | captured",
                     "While | line 25: for i in tf.range(5)", "condition | while items are left",
                     "body | 34 ops", "Less | line 26 · with 10.0", "If | line 26: if x < 10",
                     "then | 12 ops", "x = square(x) + offsets[i] | line 27 · 11 ops",
                     "else | only passes values on", "result | "}));
    const Boxes unfolded = graph::groupOps(sample(), traceOf("count"), graph::Noise::Shown);
    for (size_t op = 0; op < unfolded.graph->ops.size(); ++op)
      QCOMPARE(unfolded[unfolded.boxOfOp[op]].op, op);
    const auto calls = graph::detailsOf(sample(), boxes, boxTitled(boxes, "square()"), nullptr)[1];
    QCOMPARE(calls.mentions.front().index, traceOf("square"));
  }

  void keepsTheBranchThatAnExceptionEnded() {
    const Boxes boxes = graph::groupOps(sample(), traceOf("broken"));
    QCOMPARE(labelsOf(boxes, boxes[0].children).back(), "Exp | line 35");
  }

  void findsBoxesByWordsAndByLines() {
    const Boxes boxes = graph::groupOps(sample(), traceOf("train_step"));
    QCOMPARE(graph::findBoxes(boxes, "l2LOSS").size(), 3U);
    QCOMPARE(labelsOf(boxes, graph::findBoxes(boxes, "bool greater")),
             QStringList{"Greater | optim.py:6 · with 1.0"});
    QVERIFY(graph::findBoxes(boxes, " ").empty());
    const size_t optim = boxes[boxTitled(boxes, "Greater")].site.file;
    QCOMPARE(graph::boxesOfLines(boxes, optim, 6, 6),
             (std::vector{boxTitled(boxes, "Greater"), boxTitled(boxes, "If")}));
    QCOMPARE(graph::boxesOfLines(boxes, 1 - optim, 15, 15),
             std::vector{boxTitled(boxes, "grads = clip_gradients(…)")});
    QVERIFY(graph::boxesOfLines(boxes, optim, 9, 9).empty());
  }

  void comparesTwoTraces() {
    const size_t first = traceOf("train_step");
    const size_t second = traceOf("train_step", 2);
    QCOMPARE(graph::summaryOf(graph::compareTraces(sample(), first, first)), "no op differs");
    QCOMPARE(graph::summaryOf(graph::compareTraces(sample(), first, second)),
             "4 ops changed and 1 removed");
    const Boxes boxes = graph::groupOps(sample(), second);
    const graph::Difference difference = graph::compareTraces(sample(), second, first);
    const auto marks = difference.marksOf(boxes);
    using enum graph::Difference::Mark;
    QCOMPARE(marks[boxTitled(boxes, "Abs")], Added);
    QCOMPARE(marks[boxTitled(boxes, "for w in weights")], Same);
    const size_t update = boxTitled(boxes, "for w, g in zip(weights, grads)");
    QCOMPARE(marks[update], Changed);
    QVERIFY(graph::detailsOf(sample(), boxes, update, &difference)[0].mentions[0].text.ends_with(
        "(value: 0.1 → 0.5)"));
  }

  void boundsEachGroupOfAHugeGraph() {
    const recording::Recording run = sampleWith([](Json& event) {
      Json& ops = event["bodies"][0]["ops"];
      for (size_t index = 0; index < 20'000; ++index) {
        const std::string layer = "net/stage" + std::to_string(index / 1000) + "_block" +
                                  std::to_string(index / 50) + "_conv/Relu";
        ops.push_back(
            {index < 5000 ? layer : "Relu", "Relu", {ops.size() - 1, 0}, {0}, nullptr, 0, nullptr});
        if (index == 0) ops.back()[2] = {0, 0};
      }
      event["bodies"] = Json::array({event["bodies"][0]});
    });
    const Boxes boxes = graph::groupOps(run, 0);
    for (const graph::Box& box : boxes.all) QVERIFY(box.children.size() <= graph::kMaxChildren);
    QCOMPARE(boxes[boxTitled(boxes, "stage3_*")].opCount, 1000U);
    QVERIFY(graph::Opening(boxes).shown(boxes).size() <= graph::kMaxChildren);
  }

  void fillsRowsNoWiderThanTheRoom() {
    using Rows = std::vector<size_t>;
    const std::vector<std::pair<size_t, size_t>> fan{{0, 1}, {0, 2}, {0, 3},
                                                     {3, 5}, {4, 5}, {5, 0}};
    QCOMPARE(graph::assignRows(std::vector(6, 10.0), fan, 40), (Rows{0, 1, 1, 1, 1, 2}));
    QCOMPARE(graph::assignRows(std::vector(6, 10.0), fan, 20), (Rows{0, 1, 1, 2, 2, 3}));
    QCOMPARE(graph::assignRows(std::vector(6, 10.0), fan, 5), (Rows{0, 1, 2, 3, 4, 5}));
  }

  /// Each number of the event in turn is made one that is in range elsewhere, or nowhere.
  void refusesOrShowsADamagedGraph() {
    std::vector<std::string> places;
    sampleWith([&](Json& event) {
      const Json flat = event.flatten();
      for (const auto& [place, value] : flat.items()) places.push_back(place);
    });
    const std::vector<Json> values{0, 3, 70, -1, nullptr, "cond", Json::array()};
    int refused = 0;
    int shown = 0;
    for (size_t index = 0; index < places.size(); index += 3) {
      try {
        const recording::Recording run = sampleWith([&](Json& event) {
          event[Json::json_pointer(places[index])] = values[index % values.size()];
        });
        if (!run.traces[0].graph) continue;
        const Boxes boxes = graph::groupOps(run, 0);
        QCOMPARE(boxes[0].opCount, boxes.graph->ops.size());
        const graph::Difference difference = graph::compareTraces(run, 0, traceOf("count"));
        QVERIFY(!graph::graphAsDot(boxes, graph::Opening(boxes), &difference).empty());
        ++shown;
      } catch (const InputError&) {
        ++refused;
      }
    }
    QVERIFY(refused > 20 && shown > 20);
  }

  void printsDotAndJson() {
    const QByteArray dot = runGraph({"train_step"}).out;
    QVERIFY(dot.contains("unrolled × 3") && !dot.contains("L2Loss"));
    const QByteArray open =
        runGraph({"train_step", "--open", "--trace", "2", "--compare", "1"}).out;
    QVERIFY(open.contains("L2Loss") && open.contains("+ Abs") && !open.contains("\"Const"));
    QVERIFY(runGraph({"steps.py:24", "--open", "--unfold"}).out.contains("\"Const"));
    const Json compared =
        Json::parse(runGraph({"train_step", "--json", "--compare", "2"}).out.toStdString());
    QCOMPARE(compared["removed"][0]["type"].get<std::string>(), "Abs");
    QCOMPARE(compared["removed"][0]["line"].get<int>(), 19);
    QVERIFY(runGraph({"train_step", "--trace", "4"}).err.contains("--detail-traces 4"));
    QVERIFY(runGraph({"train_step", "--trace", "5"}).err.contains("has 4 traces"));
    QVERIFY(runGraph({"train_stop"}).err.contains("train_step"));
    QCOMPARE(runGraph({"train_stop"}).status, 2);
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::OpGraphTest)
#include "op_graph_test.moc"
