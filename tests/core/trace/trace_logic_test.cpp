#include <QTest>

#include "explain/conversion_trace.h"
#include "syntax/parsed_module.h"
#include "trace/breakpoints.h"
#include "trace/carry_over.h"
#include "trace/flow_dot.h"
#include "trace/line_diff.h"
#include "trace/linking.h"
#include "trace/listing.h"

using namespace aglens;

namespace {

const std::string kSearch =
    "def search(items, größe):\n"
    "    total = 0\n"
    "    for item in items:\n"
    "        if item > größe:\n"
    "            break\n"
    "        total = combine(total, item, 'a long argument, so that this line has to wrap')\n"
    "    return total\n";

std::shared_ptr<const trace::Trace> traceOf(const std::string& text) {
  const syntax::ModulePointer module =
      syntax::ParsedModule::parse(SourceFile::fromText("a.py", text));
  return explain::traceFunction(module, module->functions().front(), {});
}

Span spanOf(std::string_view text, std::string_view part) {
  const auto begin = static_cast<uint32_t>(text.find(part));
  return {begin, begin + static_cast<uint32_t>(part.size())};
}

trace::Stop stageOf(const trace::Trace& trace, std::string_view name) {
  return trace::stopAtStage(trace, trace::stageNamed(trace, name).value_or(0));
}

std::string changedLines(const trace::FrameIndex& frame, const trace::FrameChanges& changes) {
  std::string lines;
  for (int line = 1; line <= frame.lineCount(); ++line) {
    if (changes.lines[line - 1] != trace::LineChange::Changed) continue;
    lines += std::string(frame.code(line).of(frame.text())) + '\n';
  }
  return lines;
}

}  // namespace

class TraceLogicTest : public QObject {
  Q_OBJECT

  std::shared_ptr<const trace::Trace> trace_ = traceOf(kSearch);

 private slots:
  void commonEndsOfLongTextsAreExact() {
    for (const size_t head : {0, 1, 255, 256, 257, 700}) {
      for (const size_t tail : {0, 255, 256, 513}) {
        const std::string front(head, 'a');
        const std::string back(tail, 'z');
        QCOMPARE(trace::commonEnds(front + "1" + back, front + "22" + back), std::pair(head, tail));
        QCOMPARE(trace::commonEnds(front + "1" + back, front + back), std::pair(head, tail));
      }
    }
  }

  void badgesDoNotDependOnEarlierPositions() {
    const auto badgesAt = [](const trace::Trace& trace, trace::Position position) {
      std::string text;
      for (const trace::OutlineRow& row : trace.outline(position)) {
        for (const trace::Badge& badge : row.badges) text += badge.text + ';';
        text += '\n';
      }
      return text;
    };
    const auto walked = traceOf(kSearch);
    for (int step = 1; step <= trace::stepCount(*walked); ++step) {
      const trace::Position position = trace::stopAtStep(*walked, step).after();
      QCOMPARE(badgesAt(*walked, position), badgesAt(*traceOf(kSearch), position));
    }
  }

  void steppingOverStatementsCoversEveryStepOnce() {
    int moves = 0;
    for (trace::Stop stop; stop.step < trace::stepCount(*trace_); ++moves) {
      const trace::Stop next = trace::stepOverStatement(*trace_, stop, trace::Direction::Forward);
      QCOMPARE(next.from, stop.step);
      QVERIFY(next.step > next.from);
      stop = next;
    }
    QVERIFY(moves < trace::stepCount(*trace_));
  }

  void steppingBackFromAnIdleStageSkipsNoStep() {
    const trace::Stop idle = stageOf(*trace_, "directives");
    QVERIFY(trace::stepOnce(*trace_, idle, trace::Direction::Backward) ==
            trace::stopAtStep(*trace_, idle.step));
  }

  void aStageIsFinishedBeforeTheNext() {
    const trace::Stop whole = stageOf(*trace_, "control_flow");
    const trace::Stop first = trace::stopAtStep(*trace_, whole.from + 1);
    QVERIFY(trace::stepStage(*trace_, first, trace::Direction::Forward) == whole);
    QCOMPARE(trace::stepStage(*trace_, whole, trace::Direction::Forward).stage, whole.stage + 1);
  }

  void breakpointsStopInBothDirections() {
    const text::LineTable lines(kSearch);
    const auto forward = [&](const trace::Breakpoints& breakpoints) {
      return breakpoints.continueFrom(*trace_, lines, {}, trace::Direction::Forward);
    };
    const auto backward = [&](const trace::Breakpoints& breakpoints) {
      return breakpoints.continueFrom(*trace_, lines, trace::lastStop(*trace_),
                                      trace::Direction::Backward);
    };
    const trace::Stop calls = stageOf(*trace_, "call_trees");
    const trace::Breakpoints onRule{.rules = {std::string(trace_->steps()[calls.from].rule)}};
    QVERIFY(forward(onRule) == calls && backward(onRule) == calls);
    QCOMPARE(forward({.lines = {5}}).stage, stageOf(*trace_, "break_statements").stage);
    QVERIFY(forward({.stages = {"directives"}}) == stageOf(*trace_, "directives"));
    QCOMPARE(backward({.stages = {"control_flow"}}).step, stageOf(*trace_, "control_flow").step);
    const auto names = trace_->variables(forward({.variables = {"total"}}).step);
    QCOMPARE(std::ranges::count(names, "total"), 1);
    QVERIFY(forward({}) == trace::lastStop(*trace_) && backward({}) == trace::Stop{});
  }

  void onlyWhatAStepTouchesIsChanged() {
    const trace::Stop calls = stageOf(*trace_, "call_trees");
    const trace::FrameIndex before(trace_->frame(calls.from));
    const trace::FrameIndex after(trace_->frame(calls.step));
    for (const trace::Alignment& alignment :
         {trace::alignByIdentity(before, after), trace::alignByText(before, after)}) {
      QCOMPARE(changedLines(before, alignment.left),
               "total = combine(total, item, 'a long argument, so that this line has to wrap')\n");
      QCOMPARE(static_cast<int>(alignment.rows.size()), before.lineCount());
      QVERIFY(!alignment.right.parts.empty());
      QVERIFY(alignment.right.parts.at(0).of(after.text()).starts_with("ag__.converted_call("));
    }
  }

  void linesNameThePassThatWroteThem() {
    const trace::FrameIndex frame(trace_->frame(trace::stepCount(*trace_)));
    const auto authors = trace::lineAuthors(*trace_, frame);
    const auto authorOf = [&](std::string_view code) {
      const trace::LineAuthor author =
          authors[frame.lines().lineOf(spanOf(frame.text(), code).begin) - 1];
      if (author.step == 0) return std::string("user");
      return (author.partly ? "partly " : "") +
             trace_->stages()[trace_->steps()[author.step - 1].stage].name;
    };
    QCOMPARE(authorOf("total = 0"), "user");
    QCOMPARE(authorOf("break_ = True"), "break_statements");
    QCOMPARE(authorOf("ag__.for_stmt"), "control_flow");
    QCOMPARE(authorOf("ag__.converted_call"), "partly variables");
  }

  void equalTextIsNotLinked() {
    const std::string text = "def f(x):\n    y = x\n    y = x\n";
    const auto trace = traceOf(text);
    const auto second = static_cast<uint32_t>(text.rfind('x'));
    const trace::FrameIndex frame(trace->frame(trace::stepCount(*trace)));
    const auto ranges =
        trace::linkedRanges(*trace, frame, trace::nodeAtSource(*trace, {second, second + 1}));
    QCOMPARE(ranges.size(), 1U);
    QCOMPARE(ranges[0].begin, frame.text().rfind("ag__.ld(x)"));
  }

  void everyListingLeadsBackToItsFrame() {
    for (int step = 1; step <= trace::stepCount(*trace_); ++step) {
      const trace::FrameIndex before(trace_->frame(step - 1));
      const trace::FrameIndex after(trace_->frame(step));
      const trace::ListingStyle style{44, step % 3 == 0, step % 2 == 0};
      const auto [left, right] =
          trace::Listing::sideBySide(before, after, trace::alignByIdentity(before, after), style);
      QCOMPARE(left.rows().size(), right.rows().size());
      const auto size = static_cast<uint32_t>(right.text().size());
      QCOMPARE(right.toFrame({0, size}).of(after.text()), after.text());
      for (uint32_t at = 0; at < size; ++at) {
        const char shown = right.text()[at];
        if (shown == ' ' || shown == '\n' || right.inks()[at] == trace::Ink::Label) continue;
        QCOMPARE(after.text()[right.toFrame({at, at}).begin], shown);
      }
    }
  }

  void aLoopsHiddenTestIsShownInline() {
    const trace::FrameIndex frame(trace_->frame(stageOf(*trace_, "break_statements").step));
    const trace::Listing listing = trace::Listing::of(frame, {}, {});
    QVERIFY(listing.labels().at(0).of(listing.text()).find("break_") != std::string::npos);
  }

  void placesFollowEditsInSeveralParts() {
    const std::string before = "one\ntwo\nthree\nfour\n";
    const std::string after = "zero\none\ntwo and more\nthree\n";
    const trace::EditMap edit(before, after);
    QCOMPARE(edit.map(spanOf(before, "three")).of(after), "three");
    QCOMPARE(edit.map(spanOf(before, "one")).of(after), "one");
    QVERIFY(edit.map(spanOf(before, "four")).end <= after.size());
  }

  void everyStepAndNodeIsCarriedOverAnEdit() {
    const std::string edited = "import os\n\n" + kSearch;
    const auto after = traceOf(edited);
    const trace::EditMap edit(kSearch, edited);
    for (int step = 0; step <= trace::stepCount(*trace_); ++step) {
      const trace::Stop stop = trace::stopAtStep(*trace_, step);
      QVERIFY(trace::carryStop(*trace_, stop, *after, edit) == stop);
    }
    const trace::FrameIndex old(trace_->frame(trace::stepCount(*trace_)));
    const trace::FrameIndex current(after->frame(trace::stepCount(*after)));
    for (const std::string_view code : {"break_ = True", "total = 0", "ag__.for_stmt"}) {
      const NodeId node = old.innermostMark(spanOf(old.text(), code))->node;
      QCOMPARE(
          current.markOf(trace::carryNode(*trace_, node, *after, edit))->range.of(current.text()),
          code);
    }
  }

  void aBoxIsCutOnlyBetweenNames() {
    const std::string start = "total = combine(first_argument, second_argument, ";
    const std::vector<std::string> live(12, "a_rather_long_name");
    const trace::FlowBoxes drawn = trace::boxesOf(
        {{"f"},
         {{.code = start + "third_argument)", .live = live}, {.code = start + "12345.678)"}}},
        trace::StraightRuns::Joined);
    QCOMPARE(drawn.boxes[0].code[0], start + "…");
    QCOMPARE(drawn.boxes[1].code[0], start + "…");
    QCOMPARE(drawn.boxes[0].live.front(), "live: a_rather_long_name, a_rather_long_name,");
    QCOMPARE(drawn.boxes[0].live.back(), "      and 6 more");
  }

  void codeStaysTextInDot() {
    const std::string dot =
        trace::toDot({{"f"}, {{.code = "s = \"\\N&lt;\" ];", .live = {"s"}}}, {}});
    QVERIFY2(dot.find("label=\"s = \\\"\\\\N&amp;lt;\\\" ];\\llive: s\\l\"") != std::string::npos,
             dot.c_str());
  }
};

QTEST_APPLESS_MAIN(TraceLogicTest)
#include "trace_logic_test.moc"
