#include <algorithm>

#include <QRegularExpression>
#include <QTest>

#include "aglens/aglens.h"
#include "explain/conversion_trace.h"
#include "pipeline/converter.h"
#include "syntax/parse/parser.h"
#include "tests/core/passes/random_function.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

using namespace aglens;
using namespace aglens::test;

namespace {

constexpr const char* kBudget = R"(def f(costs, budget):
    spent = 0
    for cost in costs:
        after = spent + cost
        if after > budget:
            break
        spent = after
    print(spent)
    return budget - spent
)";

struct Traced {
  explicit Traced(const std::string& text, Options given = {})
      : module(syntax::ParsedModule::parse(SourceFile::fromText("test.py", text))),
        options(std::move(given)),
        trace(explain::traceFunction(module, module->function("f"), options)) {}

  [[nodiscard]] int stepCount() const { return static_cast<int>(trace->steps().size()); }

  /// The innermost node that prints as `code` in the frame after `step`.
  [[nodiscard]] NodeId node(int step, std::string_view code) const {
    const trace::Frame frame = trace->frame(step);
    NodeId found = NodeId::None;
    for (const text::Mark& mark : frame.marks) {
      if (mark.range.of(frame.text) == code) found = mark.node;
    }
    return found;
  }

  [[nodiscard]] int lastStep(std::string_view rule) const {
    int step = stepCount();
    while (step > 0 && trace->steps()[step - 1].rule != rule) --step;
    return step;
  }

  [[nodiscard]] QStringList table(std::string_view rule) const {
    QStringList rows;
    for (const std::vector<RichText>& row : trace->reason(lastStep(rule)).rows) {
      rows << QString::fromStdString(row[0].toPlainText() + " | " + row[1].toPlainText() + " | " +
                                     row[2].toPlainText());
    }
    return rows;
  }

  syntax::ModulePointer module;
  Options options;
  std::shared_ptr<const trace::Trace> trace;
};

Traced randomTrace(unsigned seed) {
  return Traced(randomFunction(seed),
                seed % 3 == 0 ? Options{{Feature::All}, true, true} : Options());
}

constexpr unsigned kRandomPrograms = 16;

}  // namespace

class TraceTest : public QObject {
  Q_OBJECT

 private slots:
  void framesAreTheSameBackwardsAndEndEachStage() {
    for (unsigned seed = 0; seed < kRandomPrograms; ++seed) {
      const Traced traced = randomTrace(seed);
      std::vector<std::string> forwards;
      for (int step = 0; step <= traced.stepCount(); ++step)
        forwards.push_back(traced.trace->frame(step).text);
      for (int step = traced.stepCount(); step >= 0; --step)
        QCOMPARE(traced.trace->frame(step).text, forwards[step]);
      pipeline::Converter plain(traced.module, traced.module->function("f"), traced.options);
      for (const trace::StageInfo& stage : traced.trace->stages()) {
        QVERIFY(plain.advance() != nullptr);
        QCOMPARE(forwards[stage.end], plain.text());
      }
    }
  }

  void everyFrameIsPythonWithOriginsInTheFunction() {
    for (unsigned seed = 0; seed < kRandomPrograms; ++seed) {
      const Traced traced = randomTrace(seed);
      const Span function = traced.module->function("f").span;
      for (int step = 0; step <= traced.stepCount(); ++step) {
        const trace::Frame frame = traced.trace->frame(step);
        QVERIFY(std::ranges::all_of(frame.marks, [&](const text::Mark& mark) {
          const trace::Lineage lineage = traced.trace->lineage(mark.node);
          return function.contains(lineage.origin) && lineage.step <= step;
        }));
        // Reads that are wrapped one by one make up most steps, and are all alike.
        if (step > 0 && traced.trace->steps()[step - 1].rule == "load_variable" && step % 16 != 0)
          continue;
        syntax::Tree tree;
        QVERIFY_THROWS_NO_EXCEPTION(
            syntax::parseModule(*SourceFile::fromText("frame", frame.text), tree));
      }
    }
  }

  void whatAReasonCallsStateIsInTheCode() {
    static const QRegularExpression kNames(R"(set_state\w*, \((.*?),?\), [\d{])");
    for (unsigned seed = 0; seed < kRandomPrograms; ++seed) {
      const Traced traced = randomTrace(seed);
      for (int step = 1; step <= traced.stepCount(); ++step) {
        const trace::StepInfo& info = traced.trace->steps()[step - 1];
        if (traced.trace->stages()[info.stage].name != "control_flow") continue;
        QStringList state;
        for (const std::vector<RichText>& row : traced.trace->reason(step).rows) {
          if (row[1].toPlainText() != "not carried")
            state << "'" + QString::fromStdString(row[0].runs()[0].text) + "'";
          QVERIFY2(row[2].toPlainText().find("on ,") == std::string::npos,
                   row[2].toPlainText().c_str());
        }
        const trace::Frame frame = traced.trace->frame(step);
        const Span call = std::ranges::find(frame.marks, info.result, &text::Mark::node)->range;
        const QRegularExpressionMatch match =
            kNames.match(QString::fromStdString(std::string(call.of(frame.text))));
        QVERIFY(match.hasMatch());
        QCOMPARE(state.join(", "), match.captured(1));
      }
    }
  }

  void givesTheEvidenceForState() {
    QCOMPARE(Traced(kBudget).table("if_to_if_stmt"),
             QStringList({"`spent` | an output | written on line 7; read afterwards on line 4 "
                          "(next iteration), and on line 8 and line 9",
                          "`after` | not carried | not assigned here",
                          "`continue_` | not carried | not assigned here"}));
    const Traced lost(
        "def f(flag):\n  k = 1\n  get = lambda: k\n  if flag:\n    k = 2\n  return get()");
    QVERIFY(lost.table("if_to_if_stmt")
                .front()
                .contains("counts the lambda on line 3 as reading `k` only where it is defined"));
  }

  void saysNothingThatTheCodeBelies() {
    const QStringList loop = Traced(kBudget).table("for_to_for_stmt");
    QVERIFY(
        loop.contains("`break_` | a loop variable | written on line 6; read by the test that "
                      "ends its loop"));
    // The next line reads it.
    QVERIFY(
        loop.contains("`after` | not carried | written on line 4; AutoGraph sees no read of "
                      "that value after the iteration, so it stays local"));
    QCOMPARE(Traced("def f(x, out):\n  if x:\n    out.append(x)").table("if_to_if_stmt").front(),
             "`out` | not carried | `append` on line 3 may change it, but is no assignment");
    const QStringList guarded =
        Traced("def f(x):\n  for i in x:\n    if i: return 1\n  g()").table("for_to_for_stmt");
    QVERIFY(guarded.front().endsWith("read by the tests that skip the code after a `return`"));
  }

  void warnsOnlyOfWritesThatMayBeMissed() {
    const auto firstRow = [](const std::string& body, std::string_view rule) {
      return Traced("def f(x):\n" + body).table(rule).front();
    };
    QVERIFY(
        !firstRow("  for i in x:\n    g(lambda: i)", "for_to_for_stmt").contains("will not see"));
    QVERIFY(firstRow("  while y := g():\n    pass", "while_to_while_stmt")
                .contains("stays local to the test"));
    QVERIFY(firstRow("  try:\n    if x: y = 1\n    y = g()\n  except E:\n    g(y)", "if_to_if_stmt")
                .contains("the handler on line 5 will not see"));
  }

  void showsAStepThatChangesAnAnnotation() {
    const Traced traced(kBudget);
    const int step = traced.lastStep("for_tests_break");
    QVERIFY(traced.trace->frame(step - 1).notes.empty());
    QCOMPARE(traced.trace->frame(step).notes.at(0).text, "while not break_");
  }

  void followsABreakToTheOutput() {
    const Traced traced(kBudget);
    QStringList history;
    for (const trace::HistoryEntry& entry : traced.trace->history(traced.node(0, "break")))
      history << QString::fromStdString(entry.code).left(32);
    QCOMPARE(history,
             QStringList({"break", "break_ = True; continue", "for cost in costs: while not bre",
                          "continue_ = True", "if not continue_:", "continue_ = False",
                          "ag__.if_stmt(not continue_, if_b", "ag__.not_(continue_)",
                          "ag__.not_(break_)"}));
  }

  void saysWhyNotAndWhatGeneratedNamesDo() {
    const Traced traced(kBudget);
    QVERIFY(traced.trace->whyNot(traced.node(0, "print(spent)"))
                .at(0)
                .body.toPlainText()
                .starts_with("`print` is converted only with"));
    QVERIFY(traced.trace->whyNot(traced.node(0, "break")).empty());
    const int last = traced.stepCount();
    QCOMPARE(traced.trace->describe(traced.node(last, "ag__.for_stmt"))
                 .value_or(trace::Explanation())
                 .notes.size(),
             2);
    QCOMPARE(traced.trace->describe(traced.node(last, "get_state_1"))
                 .value_or(trace::Explanation())
                 .body.toPlainText(),
             "Reads the loop variables, or the outputs of the branches.");
    QVERIFY(!traced.trace->describe(traced.node(last, "budget")));
  }

  void aRefusedStageIsUndone() {
    const Traced traced("def f(x):\n  x[0]\n  x.a = x.b = 1", {{Feature::Lists}});
    QCOMPARE(traced.trace->stages().back().name, "lists");
    QVERIFY(traced.trace->frame(traced.stepCount()).text.find("get_item") == std::string::npos);
  }

  void thePublicApiWalksThroughTheStages() {
    v1::Conversion conversion(v1::Module::fromSource(kBudget), "f");
    while (conversion.nextStage() && conversion.stage() != "break_statements") {
    }
    QCOMPARE(conversion.steps().at(0).rule, "break_to_flag");
    QCOMPARE(conversion.steps().at(0).origin.line, 6);
    const std::vector<SyntaxNode> tree = conversion.tree();
    const SyntaxNode& loop = *std::ranges::find(tree, "For", &SyntaxNode::kind);
    QCOMPARE(conversion.text().substr(loop.begin, 18), "for cost in costs:");
    QCOMPARE(conversion.annotations(loop).at("extra test"), "while not break_");
    QCOMPARE(conversion.annotations(loop).at("live after"), "budget, print, spent");
    QVERIFY(!conversion.rejection());
    QVERIFY_THROWS_EXCEPTION(v1::Error, v1::Module::fromSource("def f(:"));
  }

  void theCommandLineGivesTheSameSteps() {
    const ScratchFolder folder;
    const QString file = folder.write("budget.py", kBudget);
    const Traced traced(kBudget);
    const QList<QByteArray> steps =
        runCli({"trace", file, "--function", "f", "--json"}).out.trimmed().split('\n');
    QCOMPARE(steps.size(), traced.stepCount());
    QVERIFY(steps[1].startsWith(
        R"({"step":2,"stage":"break_statements","rule":"break_to_flag","line":6,)"));
    QCOMPARE(runCli({"convert", file, "--function", "f", "--step", "5"}).out.toStdString(),
             traced.trace->frame(5).text + "\n");
  }
};

QTEST_APPLESS_MAIN(TraceTest)
#include "trace_test.moc"
