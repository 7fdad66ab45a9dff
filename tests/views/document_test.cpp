#include "views/document/document.h"

#include <QTest>
#include <QWidget>

#include "program/python_program.h"
#include "views/document/observer.h"

using namespace aglens;
using namespace aglens::views;

namespace {

const std::string kFirst = "def first(x):\n    return x\n\n";
const std::string kSecond = "def second(n):\n    while n:\n        n -= 1\n    return n\n";

class OpenDocument : public Document {
 public:
  explicit OpenDocument(const std::string& text) : Document(program::pythonKind()) {
    open(SourceFile::fromText("a.py", text), kind());
  }

  void settle() {
    if (!QTest::qWaitFor([this] { return !isBusy(); }, 60'000))
      throw std::runtime_error("the worker does not answer");
  }
  std::string shownName() {
    settle();
    return shown().get()->name;
  }
  std::string_view shownRule() {
    settle();
    return stop().step == 0 ? "" : trace()->steps()[stop().step - 1].rule;
  }
  [[nodiscard]] Span spanOf(std::string_view code) const {
    const auto begin = static_cast<uint32_t>(source()->text().find(code));
    return {begin, begin + static_cast<uint32_t>(code.size())};
  }
};

Stop loopStep(const Trace& trace) {
  const auto found = std::ranges::find(trace.steps(), "while_to_while_stmt", &StepInfo::rule);
  return trace::stopAtStep(trace, static_cast<int>(found - trace.steps().begin()) + 1);
}

}  // namespace

class DocumentTest : public QObject {
  Q_OBJECT

 private slots:
  void opensOnWhatTensorFlowConverts() {
    OpenDocument document("from tensorflow import function as compiled\n" + kFirst + "@compiled\n" +
                          kSecond);
    QCOMPARE(document.shownName(), "second");
  }

  void navigatesBeforeTheFileIsRead() {
    OpenDocument document(kFirst + kSecond);
    document.navigate({.name = "second", .spot = loopStep});
    QCOMPARE(document.shownName(), "second");
    QCOMPARE(document.shownRule(), "while_to_while_stmt");
  }

  void aLineLeadsToTheInnermostFunctionAndARangeToTheOutermost() {
    OpenDocument document(kFirst + "def outer():\n    def inner():\n        return 7\n");
    document.navigate({.spot = document.spanOf("7")});
    QCOMPARE(document.shownName(), "outer");
    QCOMPARE(document.trace()->lineage(document.selection().node).origin, document.spanOf("7"));
    document.navigate({.line = 6});
    QCOMPARE(document.shownName(), "outer.inner");
    document.navigate({.spot = document.spanOf("7")});
    QCOMPARE(document.shownName(), "outer.inner");
  }

  void theLaterNavigationWins() {
    OpenDocument document(kFirst + kSecond);
    document.navigate({.name = "second", .spot = loopStep});
    document.navigate({.name = "first"});
    QCOMPARE(document.shownName(), "first");
    QCOMPARE(document.stop(), Stop{});
  }

  void anEditCancelsANavigation() {
    OpenDocument document(kFirst + kSecond);
    document.navigate({.line = 4});
    document.edit("\n" + kFirst + kSecond + "\n");
    QCOMPARE(document.shownName(), "first");
  }

  void aStepOfAnUnknownFunctionIsNotTakenInAnother() {
    OpenDocument document(kFirst + kSecond);
    std::string problem;
    Span revealed;
    connect(&document, &Document::sourceRevealed, [&](Span range) { revealed = range; });
    document.navigate({.name = "secnod"}, [&](const Diagnostic& each) { problem = each.message; });
    document.navigate({"gone", 5, program::atStep(1), document.spanOf("while")});
    QCOMPARE(document.shownName(), "first");
    QCOMPARE(document.stop(), Stop{});
    QCOMPARE(revealed, document.spanOf("while"));
    QVERIFY2(problem.find("did you mean second") != std::string::npos, problem.c_str());
  }

  void anEditKeepsTheFunctionTheStepAndTheBreakpoint() {
    OpenDocument document(kFirst + kSecond);
    document.navigate({.name = "second", .spot = loopStep});
    document.toggleLineBreakpoint(5);
    document.settle();
    document.edit("def added(): pass\n" + kFirst + kSecond);
    QCOMPARE(document.shownName(), "second");
    QCOMPARE(document.shownRule(), "while_to_while_stmt");
    QCOMPARE(document.breakpoints().lines, std::set{6});
  }

  void aBrokenFunctionKeepsItsLastResultWhileTheRestIsRead() {
    OpenDocument document(kSecond + kFirst);
    document.navigate({.spot = loopStep});
    document.settle();
    const TracePointer good = document.trace();
    document.edit(kSecond + "    x = = 1\n" + kFirst + "def third(): pass\n");
    document.settle();
    QCOMPARE(document.error()->location.line, 5);
    QCOMPARE(document.problems().size(), 1U);
    QCOMPARE(document.trace(), good);
    QVERIFY(!document.isCurrent());
    QCOMPARE(document.latestProgram()->entries().back().name, "third");

    document.edit(kSecond + "    x = 1\n" + kFirst);
    QCOMPARE(document.shownRule(), "while_to_while_stmt");
    QVERIFY(document.isCurrent() && !document.error());

    document.edit(kSecond + "    x = = 1\n" + kFirst + "def third(): pass\n");
    document.navigate({.name = "third"});
    QCOMPARE(document.shownName(), "third");
    QVERIFY(!document.error());
  }

  void statusesFollowTheTextWhileTheFunctionOnShowIsBroken() {
    OpenDocument document(kSecond + kFirst + "def third(): pass\n");
    document.settle();
    document.edit(kSecond + "    x = = 1\n" + kFirst + "    yield\n");
    QTRY_COMPARE(document.statuses().at(2).summary, "removed");
    QCOMPARE(document.statuses().at(0).summary, "syntax error");
    QCOMPARE(document.statuses().at(1).summary, "refused");
  }

  void aChangeOfOptionsDoesNotParseAgain() {
    OpenDocument document(kFirst);
    document.settle();
    const ProgramPointer parsed = document.program();
    document.setOptions({.features = {Feature::Lists}});
    document.settle();
    QCOMPARE(document.program(), parsed);
    QVERIFY(trace::stageNamed(*document.trace(), "lists"));
  }

  void anObserverHearsOnlyWhatItAskedFor() {
    OpenDocument document(kSecond);
    document.settle();
    int moves = 0;
    document.follow(this, Change::Moved, [&] { ++moves; });
    document.toggleLineBreakpoint(2);
    QCOMPARE(moves, 1);
    document.goToStep(1);
    QCOMPARE(moves, 2);
  }

  void aHiddenViewCatchesUpInOrder() {
    OpenDocument document(kSecond);
    document.settle();
    QWidget view;
    QString heard;
    observe(&view, document, Change::BreakpointsSet, [&] { heard += 'b'; });
    observe(&view, document, Change::Arranged, [&] { heard += 'a'; });
    observe(&view, document, Change::Moved, [&] { heard += 'm'; });
    view.show();
    QCOMPARE(std::exchange(heard, {}), "bam");
    view.hide();
    document.goToStep(1);
    document.toggleLineBreakpoint(2);
    document.goToStep(2);
    QCOMPARE(heard, "");
    view.show();
    QCOMPARE(heard, "bm");
  }
};

QTEST_MAIN(DocumentTest)
#include "document_test.moc"
