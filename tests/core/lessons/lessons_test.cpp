#include <QRegularExpression>
#include <QTest>

#include "check/recorded/recording_checker.h"
#include "explain/glossary.h"
#include "lessons/authoring.h"
#include "lessons/course.h"
#include "lessons/quiz.h"
#include "lessons/reader.h"
#include "lessons/reference.h"
#include "lessons/rehearsal.h"
#include "lessons/terms.h"
#include "recording/op_graph.h"
#include "recording/reader.h"
#include "recording/steps.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/snapshot.h"
#include "tests/support/tensorflow.h"

using namespace aglens;
using namespace aglens::lessons;
using namespace aglens::test;

namespace {

const char* const kSample = "tests/core/lessons/samples/version_1.lesson";

Lesson lessonAt(const QString& path) {
  return readLesson(path.toStdString(), readBytes(path).toStdString());
}

QString answerTo(const Question& question, const Example& example) {
  QStringList labels;
  for (const Option& option : pose(question, example).options) {
    if (option.holds) labels << QString::fromStdString(option.label).trimmed().section(' ', 0, 0);
  }
  return labels.join(' ');
}

Example exampleAskedAbout(const Lesson& lesson, const Page& page) {
  const Edit* edit = page.find<Edit>();
  return Example::traced(lesson,
                         edit ? edit->toggledIn(lesson.example).value_or("") : lesson.example);
}

QString answersOf(const Lesson& lesson) {
  QStringList answers;
  for (const Page& page : lesson.pages) {
    if (page.find<Question>() == nullptr || page.find<Question>()->hasOwnChoices()) continue;
    answers << answerTo(*page.find<Question>(), exampleAskedAbout(lesson, page));
  }
  return answers.join("; ");
}

/// All that a lesson can show of a recording, but for its times.
QStringList digestOf(const recording::Recording& run) {
  QStringList facts;
  const auto add = [&](const std::string& fact) { facts << QString::fromStdString(fact); };
  for (const recording::Conversion& conversion : run.conversions) add(conversion.generated);
  for (const recording::Trace& trace : run.traces) {
    add(std::to_string(trace.callSite().line) + " calls " + std::to_string(trace.callCount));
    if (!trace.graph || !trace.steps) continue;
    for (const auto& op : trace.graph->ops) add(op.type + ' ' + op.name);
    for (const recording::Step& step : trace.steps->steps)
      add(std::string(recording::nameOf(step.kind)) + ' ' + std::to_string(step.site.line));
  }
  if (run.comparison) add(run.comparison->eager + " against " + run.comparison->converted);
  const check::RecordingFindings found = check::checkRecording(run);
  for (const check::Finding& finding : found.files.front().findings)
    add(std::string(finding.code) + ' ' + std::to_string(finding.location.line));
  return facts;
}

/// With the strong text in its tags.
QString proseOf(const Lesson& lesson) {
  std::string html;
  for (const Page& page : lesson.pages) {
    for (const Block& block : page.blocks) {
      if (const auto* prose = std::get_if<Prose>(&block.content))
        html += proseAsHtml(*prose, [](const Link& link) { return link.label.html; });
    }
  }
  return QString::fromStdString(html);
}

QString errorOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace

class LessonsTest : public QObject {
  Q_OBJECT

 private slots:
  void everyLessonResolves() {
    for (const Lesson& lesson : builtInLessons()) {
      const QString path = sourcePath("resources/lessons/" + QString::fromStdString(lesson.path));
      QCOMPARE(errorOf([&] { checkedLesson(path.toStdString(), readBytes(path).toStdString()); }),
               "no error");
      QVERIFY2(!lesson.summary.empty(), lesson.path.c_str());
    }
  }

  /// The prose after each question explains these answers.
  void answersAreThoseThatTheProseExplains() {
    QStringList answers;
    for (const Lesson& lesson : builtInLessons()) answers << answersOf(lesson);
    answers.removeAll("");
    const QStringList expected = {"return_statements variables",
                                  "11 12 13",
                                  "n result",
                                  "cost rate; rate; fee rate",
                                  "break_ spent",
                                  "9 10",
                                  "7 8 9",
                                  "9 10; do_return retval_ score",
                                  "6 7 8",
                                  "6 7 8 9",
                                  "8 12",
                                  "out",
                                  "7 8",
                                  "; k",
                                  "terms scale; terms N scale"};
    QCOMPARE(answers, expected);
  }

  void everyPassHasALesson() {
    std::set<std::string> taught = {"parse", "output"};
    for (const Lesson& lesson : builtInLessons()) {
      taught.insert(lesson.teaches.begin(), lesson.teaches.end());
    }
    std::set<std::string> passes;
    const std::vector<ReferenceSection> sections = reference();
    for (const ReferenceEntry& entry : sections.at(1).entries) passes.insert(entry.name);
    QCOMPARE(taught, passes);
  }

  void callsGiveWhatTheLessonsSay() {
    AGLENS_NEED_TENSORFLOW();
    QCOMPARE(errorOf([] { checkCalls(builtInLessons(), tensorFlowPython().toStdString()); }),
             "no error");
  }

  /// To record them again: aglens-cli lesson --record resources/lessons/*.lesson
  void recordingsAreWhatTensorFlowDoes() {
    AGLENS_NEED_TENSORFLOW();
    for (const Lesson& lesson : builtInLessons()) {
      if (!lesson.recording) continue;
      const std::string fresh = recordExample(lesson, tensorFlowPython().toStdString());
      QCOMPARE(digestOf(*lesson.recording), digestOf(recording::parseRecording("fresh", fresh)));
    }
  }

  void recordingsNameNoMachine() {
    static const QRegularExpression kPath("[\"' ]/(?!lesson)\\w+/");
    int count = 0;
    for (const Lesson& lesson : builtInLessons()) {
      if (!lesson.recording) continue;
      ++count;
      const QString name = QString::fromStdString(lesson.recordingName);
      QCOMPARE(kPath.match(readBytes(sourcePath("resources/lessons/" + name))).captured(), "");
    }
    QCOMPARE(count, 8);
  }

  void eachWordIsDefinedWhereItIsFirstUsed() {
    QString course;
    for (const Lesson& lesson : builtInLessons()) course += proseOf(lesson);
    course.remove(QRegularExpression("<code>.*?</code>"));
    for (const QString word : {"tensor",        "op",
                               "eager",         "graph",
                               "dtype",         "shape",
                               "symbolic",      "tracing",
                               "signature",     "concrete function",
                               "retracing",     "Python value",
                               "AutoGraph",     "conversion",
                               "stage",         "graph loop",
                               "loop variable", "live",
                               "flag",          "guard",
                               "unrolled",      "frozen",
                               "side effect",   "recording",
                               "replay",        "finding"}) {
      const qsizetype first = course.indexOf(QRegularExpression("\\b" + word + "s?\\b"));
      QVERIFY2(first > 0 && course.left(first).endsWith("<b>"),
               qPrintable(word + ": " + course.mid(first - 40, 80)));
    }
  }

  void eachChoiceHasItsReason() {
    for (const Lesson& lesson : builtInLessons()) {
      for (const Page& page : lesson.pages) {
        if (page.find<Question>() == nullptr) continue;
        const Quiz quiz = pose(*page.find<Question>(), exampleAskedAbout(lesson, page));
        for (const Option& option : quiz.options) QVERIFY2(!option.why.empty(), page.title.c_str());
      }
    }
  }

  void reasonsNameTheEvidence() {
    const auto reasons = [](const char* file, const Question& question) {
      const Lesson& lesson = *std::ranges::find_if(
          builtInLessons(), [&](const Lesson& each) { return each.path.ends_with(file); });
      QStringList all;
      for (const Option& option : pose(question, Example::traced(lesson, lesson.example)).options)
        all << QString::fromStdString(withoutLinks(option.why).toPlainText());
      return all;
    };
    QCOMPARE(reasons("liveness.lesson", {Question::Kind::Live, {"", 10}}),
             QStringList({"source line 10 can read it before anything writes it",
                          "it is written, as on source line 10, before anything reads it",
                          "it is written, as on source line 11, before anything reads it",
                          "nothing reads it from here on",
                          "source line 10 can read it before anything writes it"}));
    QVERIFY(reasons("calls.lesson", {Question::Kind::Lines, {"converted_call"}, {10}})
                .front()
                .contains("BUILTIN_FUNCTIONS"));
    QCOMPARE(reasons("returns.lesson", {Question::Kind::Inside, {"rest_into_branch", 6}, {7, 8}}),
             QStringList({"It was there before this step.",
                          "What follows an early `return` moves into the other branch."}));
  }

  void theManualHasTheGlossary() {
    std::string page =
        "# Glossary\n\nThe words of TensorFlow and of aglens, as the [lessons](lessons.md) use "
        "them. In the window, F1 shows them.\n\n| Word | Meaning |\n|---|---|\n";
    for (const Term& term : glossary())
      page.append("| ").append(term.word).append(" | ").append(term.meaning).append(" |\n");
    AGLENS_COMPARE_SNAPSHOT("docs/glossary.md", QByteArray::fromStdString(page));
  }

  void version1StillReads() {
    const ProcessResult run = runCli({"lesson", sourcePath(kSample)});
    QCOMPARE(run.err, "");
    QCOMPARE(run.out, readBytes(sourcePath("tests/core/lessons/samples/version_1.txt")));
  }

  void windowsLineEndsAndAByteOrderMarkAreRead() {
    const QByteArray bytes = "\xEF\xBB\xBF" + readBytes(sourcePath(kSample)).replace("\n", "\r\n");
    QCOMPARE(rehearse(readLesson("a", bytes.toStdString())),
             rehearse(lessonAt(sourcePath(kSample))));
  }

  void linksAndAnswersFollowEdits() {
    const Lesson lesson = lessonAt(sourcePath(kSample));
    QByteArray text = "# One more line.\n" + QByteArray::fromStdString(lesson.example);
    text.replace("    for x in xs:\n", "    top = 0\n    for x in xs[1:]:\n        top += x\n");
    const Example example = Example::traced(lesson, text.toStdString());
    QCOMPARE(example.presentLine(5), 7);
    QCOMPARE(example.labelOf({{"", 10}, {"line ", "line "}, true}).plain, "line 13");
    const trace::StepInfo& step = example.trace().steps()[example.stepAt({"control_flow", 5}) - 1];
    QCOMPARE(step.rule, "for_to_for_stmt");
    QCOMPARE(answerTo({Question::Kind::State, {"", 5}}, example), "n top");

    const Example shorter =
        Example::traced(lesson, text.replace("        y = abs(x)\n", "").toStdString());
    QCOMPARE(errorOf([&] {
               static_cast<void>(shorter.locate({"", 8}));
             }),
             "aglens: error: line 8 of the original example has been removed");
  }

  void anEditIsMadeAndTakenBack() {
    const Edit insertion{"", "a\n", "a\nb\n"};
    QCOMPARE(insertion.toggledIn("ba\na\n").value_or(""), "ba\na\nb\n");
    QCOMPARE(insertion.toggledIn("ba\na\nb\n").value_or(""), "ba\na\n");
    QVERIFY(!insertion.toggledIn("a\na\n"));
    const Edit removal{"", "a\nb\n", "a\n"};
    QVERIFY(!removal.isMadeIn("a\nb\n"));
    QVERIFY(removal.isMadeIn("a\n"));
  }

  void mistakesNameTheirLine_data() {
    QTest::addColumn<QByteArray>("old");
    QTest::addColumn<QByteArray>("written");
    QTest::addColumn<QString>("error");
    const auto row = [](const char* old, const char* written, const char* error) {
      QTest::newRow(written) << QByteArray(old) << QByteArray(written) << error;
    };
    row("lesson 1", "lesson 3", "a:1:1: error: the lesson has version 3, and this aglens reads");
    row("aglens lesson 1", "# Notes", "a:1:1: error: a lesson starts with the line");
    row("title:", "titel:", "a:2:1: error: no key named 'titel'");
    row("Every part", "\xFF", "a:2:1: error: a lesson must be UTF-8");
    row("LISTS,", "LIST,", "a:6:1: error: no feature named 'LIST'");
    row("subject: count", "subject: cuont", "a:9:1: error: in the example: no function named");
    row("n = 0", "n = = 0", "a:13:7: error: in the example: ");
    row("stmt at 5", "stmt at 4", "a:23:1: error: 'for_to_for_stmt' does nothing on line 4, only");
    row("stmt at 5", "stmt 5", "a:23:1: error: 'for_to_for_stmt 5' is not a location");
    row("(converted_call)", "(convert_call)", "a:25:1: error: this example has no stage or rule");
    row("[line 10]", "[line 12]", "a:25:1: error: the example has no line 12; its last is 10");
    row("[line 10]", "[line 10", "a:25:1: error: write a link as");
    row("`code[0]`", "`code", "a:25:1: error: a backtick");
    row("<snippet>\n```", "<snippet>", "a:29:1: error: this code is not closed");
    row("run: count([1, 9], 5)", "Prose.", "a:34:1: error: 'python:' must follow a 'run:'");
    row("live before 9", "live at 9", "a:41:1: error: write this question as 'live before LINE'");
    row("live before 9", "live before 2", "a:41:1: error: no statement of the function starts");
    row("live before 9", "parameters", "a:41:1: error: this example has no stage or rule");
    row("live before 9", "one", "a:41:1: error: your own choices need the first line");
    row("## Live\n", "\n", "a:41:1: error: a page has at most one question");
    row("-     return n", "-   return n", "a:53:1: error: the lines after '- ' must appear");
    row("z = y", "z = (y", "a:53:1: error: after this edit: ");
  }

  void mistakesNameTheirLine() {
    QFETCH(const QByteArray, old);
    QFETCH(const QByteArray, written);
    QFETCH(const QString, error);
    const std::string text = readBytes(sourcePath(kSample)).replace(old, written).toStdString();
    QCOMPARE(errorOf([&] { checkedLesson("a", text); }).left(error.size()), error);
  }

  void aLessonCutOffAnywhereIsReadOrRefused() {
    const std::string whole = readBytes(sourcePath(kSample)).toStdString();
    for (size_t size = 0; size < whole.size(); ++size) {
      const QString error = errorOf([&] { checkedLesson("a", whole.substr(0, size)); });
      QVERIFY2(error == "no error" || (error.startsWith("a:") && error[2].isDigit()),
               qPrintable(error));
    }
  }

  void theReferenceIsWholeAndCanBeSearched() {
    QCOMPARE(reference().at(2).entries.size(), explain::operatorGlossary().size());
    const std::vector<ReferenceSection> found = reference("ag__.WHILE_stmt");
    QCOMPARE(found.size(), 1);
    QCOMPARE(found.front().entries.at(0).name, "while_stmt");
    QCOMPARE(reference("slices").at(0).entries.at(0).details.at(0).second.toPlainText(),
             "the feature `LISTS`");
    QVERIFY(reference("no such words").empty());
  }
};

QTEST_GUILESS_MAIN(LessonsTest)
#include "lessons_test.moc"
