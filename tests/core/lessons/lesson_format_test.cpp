#include <QFile>
#include <QTest>

#include "lessons/authoring.h"
#include "lessons/quiz.h"
#include "lessons/reader.h"
#include "lessons/rehearsal.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tensorflow.h"

using namespace aglens;
using namespace aglens::lessons;
using namespace aglens::test;

namespace {

QString samplePath(const QString& name = "version_2.lesson") {
  return sourcePath("tests/core/lessons/samples/" + name);
}

Lesson sampleWith(const QByteArray& old = {}, const QByteArray& written = {}) {
  return checkedLesson("a", readBytes(samplePath()).replace(old, written).toStdString(),
                       attachmentsBeside(samplePath().toStdString()));
}

QString mistakesOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "none";
}

QString htmlOf(const Lesson& lesson) {
  const auto link = [](const Link& each) {
    return "{" + spell(each.anchor) + "|" + each.labelWith(each.anchor.line).html + "}";
  };
  return QString::fromStdString(proseAsHtml(*lesson.pages.front().find<Prose>(), link));
}

QString htmlOfProse(const std::string& prose, int version = 2) {
  return htmlOf(checkedLesson("a", "aglens lesson " + std::to_string(version) +
                                       "\ntitle: T\n```python\ndef f(): pass\n```\n## P\n" +
                                       prose));
}

/// The sample and its files, in a folder of their own.
QString copyOfSample(const ScratchFolder& folder, const QByteArray& old,
                     const QByteArray& written) {
  for (const char* name : {"version_2.png", "version_2.aglens"})
    folder.write(name, readBytes(samplePath(name)));
  return folder.write("a.lesson", readBytes(samplePath()).replace(old, written));
}

}  // namespace

class LessonFormatTest : public QObject {
  Q_OBJECT

 private slots:
  void version2StillReads() {
    const ProcessResult run = runCli({"lesson", samplePath()});
    QCOMPARE(run.err, "");
    QCOMPARE(run.out, readBytes(samplePath("version_2.txt")));
  }

  void markdownBecomesHtml() {
    const QString html = htmlOf(sampleWith());
    const QStringList parts = {
        "<p>Prose with <code>code[0](a b)</code>, <b>strong</b>, <i>slanted</i> and <s>struck</s>",
        "[brackets], &lt;entities&gt; and &lt;b onclick=&quot;x()&quot;&gt;no markup&lt;/b&gt;",
        "{line 7|Source line 7} is in {for_to_for_stmt at 6|the loop}, after",
        "the loop}, after {line 5|source line 5}",
        "<h3>A heading</h3><ul><li>One<ol><li><a href=",
        "\"https://www.tensorflow.org/guide/function?a=1&amp;b=&quot;2&quot;\">The guide</a>",
        "<td align=\"right\">{graph|one}</td></tr></tbody></table><blockquote><p>A quotation.",
        "<img alt=\"A &quot;chequered&quot; band\" src=\"data:image/png;base64," +
            readBytes(samplePath("version_2.png")).toBase64() + "\">"};
    for (const QString& part : parts) QVERIFY2(html.contains(part), qPrintable(part + '\n' + html));
  }

  void htmlStaysText() {
    QCOMPARE(htmlOfProse("<script>a()</script>"), "<p>&lt;script&gt;a()&lt;/script&gt;</p>");
    QCOMPARE(htmlOfProse("    <img src=x>"), "<pre>&lt;img src=x&gt;\n</pre>");
    QCOMPARE(htmlOfProse("[<u>](start) \\[line 1\\]"), "<p>{start|&lt;u&gt;} [line 1]</p>");
    QCOMPARE(htmlOfProse("https://a.example/b"),
             "<p><a href=\"https://a.example/b\">https://a.example/b</a></p>");
  }

  void version1HasNoMoreMarkdownThanItHad() {
    QCOMPARE(htmlOfProse("- *a* _b_ &amp; **c**\n| d |\nthen: [line 1] https://a.example", 1),
             "<p>- *a* _b_ &amp;amp; <b>c</b> | d | then: {line 1|line 1} https://a.example</p>");
  }

  void anchorsAreSpeltAsTheyAreRead() {
    for (const char* text : {"replay", "replay 2 of A.f at 7 visit 3", "graph 2 against 1",
                             "graph of f", "finding retracing", "line 3", "functions at 2"})
      QCOMPARE(spell(readAnchor(text)), text);
  }

  void mistakesNameTheirLine_data() {
    QTest::addColumn<QByteArray>("old");
    QTest::addColumn<QByteArray>("written");
    QTest::addColumn<QString>("error");
    const auto row = [](const char* old, const char* written, int line, const char* error) {
      QTest::addRow("%s", written) << QByteArray(old) << QByteArray(written)
                                   << QString("a:%1:1: error: %2").arg(line).arg(error);
    };
    row("(graph)", "(javascript:run)", 36, "a link cannot lead to 'javascript:run'");
    row("(graph)", "(<java script:run>)", 36, "'java script:run' is not a location");
    row("(graph)", "(file:///notes.txt)", 36, "a link cannot lead to 'file:///notes.txt'");
    row("(graph)", "(graph 4)", 36, "the recording has no graph for trace 4");
    row("[one]", "[]", 36, "a link needs words");
    row("[line 5]", "[line 50]", 25, "the example has no line 50");
    row("version_2.png", "none.png", 40, "there is no file 'none.png'");
    row("version_2.png", "../CMakeLists.txt", 40, "'../CMakeLists.txt' must be a file in the");
    row("version_2.png", "https://a.example/b.png", 40, "'https://a.example/b.png' must be a");
    row("version_2.png", "version_1.txt", 40, "'version_1.txt' is not a PNG");
    row("x * 2", "x * 3", 4, "'version_2.aglens' is not a run of the example as it is now");
    row("version_2.aglens", "new.aglens", 4,
        "there is no file 'new.aglens' beside the lesson; rec");
    row("visit 2", "visit 3", 43, "that trace has 2 steps on line 7");
    row("visit 2", "visit", 43, "'replay 2 of grow at 7 visit' is not a location; write 'replay");
    row("3 against 2", "3 against 3", 58, "a trace cannot be compared with itself");
    row("finding retracing", "finding retrace", 47, "the recording has no finding named 'retrace'");
    row("- [ ] Once", "- [x] Once", 47, "'ask: one' needs one choice with '[x]', and has 2");
    row("  It holds the 2.", "\n", 65, "this choice needs its reason");
    row("ask: any", "ask: state at 6", 60, "aglens makes the choices of this question");
    row("ask: state at 6", "ask: any", 86, "this question needs two or more choices");
    row("See [the replay](replay).", "show: end", 55, "this page already has a 'show:'");
    row("See [the replay](replay).", "then: end", 55, "this question already has a 'then:'");
    row("python: 12.0", "graph: 12.0", 76, "this call already has a 'graph:'");
    row("See [the", "sohw: [the", 55, "no key named 'sohw'");
  }

  void mistakesNameTheirLine() {
    QFETCH(const QByteArray, old);
    QFETCH(const QByteArray, written);
    QFETCH(const QString, error);
    const QString all = mistakesOf([&] { sampleWith(old, written); });
    QCOMPARE(all.left(error.size()), error);
    QVERIFY2(!all.contains('\n'), qPrintable(all));
  }

  void choicesMayBeAnyMarkdownList() {
    const std::string expected = rehearse(sampleWith());
    QCOMPARE(rehearse(sampleWith("- [", "\n- [")), expected);
    QCOMPARE(rehearse(sampleWith("- [", "* [")), expected);
  }

  void allMistakesAreReportedAtOnce() {
    const ScratchFolder folder;
    const QString path = copyOfSample(folder, "at 6", "at 5");
    folder.write("a.lesson", readBytes(path).replace("summary:", "sumary:") + "edit: Late\n- a\n");
    const ProcessResult run = runCli({"lesson", path});
    QCOMPARE(run.status, 2);
    QByteArrayList lines;
    for (const QByteArray& line : run.err.trimmed().split('\n')) lines << line.split(':').at(1);
    QCOMPARE(lines.join(' '), "3 22 25 86 87");
  }

  void aLinkDoesNotLeadAnImageOutOfTheFolder() {
    const ScratchFolder folder;
    const QString path = copyOfSample(folder, "version_2.png", "linked.png");
    QVERIFY(QFile::link(samplePath("version_2.png"), folder.path("linked.png")));
    QVERIFY(runCli({"lesson", path}).err.contains("must be a file in the lesson's folder"));
  }

  void aLessonCutOffAnywhereIsReadOrRefused() {
    const QByteArray whole = readBytes(samplePath()).replace("recording: version_2.aglens", "");
    for (qsizetype size = 0; size < whole.size(); ++size) {
      const QString error = mistakesOf([&] { checkedLesson("a", whole.left(size).toStdString()); });
      QVERIFY2(error == "none" || (error.startsWith("a:") && error[2].isDigit()),
               qPrintable(error));
    }
  }

  void leavingAChoiceAloneEarnsNothing() {
    const Quiz quiz = poseOwn(*sampleWith().pages.at(2).find<Question>());
    const auto verdict = [&](const std::vector<bool>& ticked) {
      return describe(Grade::of(quiz, ticked), quiz);
    };
    QCOMPARE(verdict({false, false, false}), "Not right: you missed 2 of 2.");
    QCOMPARE(verdict({true, true, true}), "Not right: you ticked 1 too many.");
    QCOMPARE(verdict({true, false, true}), "Right.");
  }

  void codeRunsOnlyWhenAsked() {
    const ScratchFolder folder;
    const QString path = copyOfSample(folder, "python: 12.0", "python: 13.0");
    QCOMPARE(runCli({"lesson", path, "--python", "no-such-python"}).status, 0);
    const ProcessResult run = runCli({"lesson", path, "--run", "--python", "no-such-python"});
    QCOMPARE(run.status, 2);
    QVERIFY2(run.err.contains("cannot use 'no-such-python'"), run.err);
  }

  void resultsAreChecked() {
    AGLENS_NEED_TENSORFLOW();
    const std::vector<Lesson> all = {sampleWith(), sampleWith("python: 12.0", "python: 13.0"),
                                     sampleWith("prints 'tracing', then", "prints nothing, then"),
                                     sampleWith("no attribute", "no method")};
    const QStringList lines =
        mistakesOf([&] { checkCalls(all, tensorFlowPython().toStdString()); }).split('\n');
    QCOMPARE(lines.size(), 4);
    QCOMPARE(lines[0],
             "a:74:1: error: this call has 'python: prints 'tracing', then 12.0', and not '13.0'");
    QVERIFY(
        lines[2].startsWith("a:70:1: error: this call has 'graph: prints 'tracing', then 0.4'"));
    QVERIFY(lines[3].contains("'SymbolicTensor' object has no attribute 'numpy'"));
  }

  void mistypedCallsAndExamplesThatFailSayWhy() {
    AGLENS_NEED_TENSORFLOW();
    const auto lesson = [](const std::string& code, const std::string& calls) {
      return checkedLesson("a", "aglens lesson 2\ntitle: T\n```python\ndef f(): return 1 // 0\n" +
                                    code + "\n```\n## P\n" + calls);
    };
    const std::vector<Lesson> all = {
        lesson("",
               "run: g()\nrun: f()\nrun: f()\n"
               "python: prints nothing, then raises ZeroDivisionError: by zero\n"),
        lesson("import no_such_module", "run: f()\n")};
    QCOMPARE(mistakesOf([&] { checkCalls(all, tensorFlowPython().toStdString()); }),
             "a:8:1: error: this call cannot be made: name 'g' is not defined\n"
             "a:8:1: error: loading the example raises ModuleNotFoundError: No module named "
             "'no_such_module'");
  }

  void aChangedExampleIsRecordedAgainWithoutItsFolder() {
    AGLENS_NEED_TENSORFLOW();
    const ScratchFolder folder;
    const QString path = copyOfSample(folder, "x * 2", "x * 3");
    const ProcessResult run =
        runCli({"lesson", path, "--record", "--run", "--python", tensorFlowPython()});
    QCOMPARE(run.status, 1);
    QVERIFY2(run.err.contains("then 27.0"), run.err);
    const QByteArray recorded = readBytes(folder.path("version_2.aglens"));
    QVERIFY(recorded.contains("x * 3") && recorded.contains("\"/lesson/example.py\""));
    QVERIFY(!recorded.contains("aglens-lesson") && !recorded.contains(tensorFlowPython().toUtf8()));
  }

  void recordingReplacesNoOtherFile() {
    const ScratchFolder folder;
    const QString path = copyOfSample(folder, "version_2.aglens", "a.lesson");
    const QByteArray before = readBytes(path);
    QCOMPARE(runCli({"lesson", path, "--record"}).status, 2);
    QCOMPARE(readBytes(path), before);
  }
};

QTEST_GUILESS_MAIN(LessonFormatTest)
#include "lesson_format_test.moc"
