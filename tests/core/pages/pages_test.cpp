#include <nlohmann/json.hpp>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include "explain/conversion_trace.h"
#include "opgen/op_file.h"
#include "pages/conversion_data.h"
#include "tests/support/needs.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"
#include "text/json_line.h"
#include "trace/alignment.h"

using namespace aglens;
using namespace aglens::test;

namespace {

QString sample(const QString& name) {
  return sourcePath("tests/core/pages/samples/" + name);
}

QString markupFile() {
  return sourcePath("tests/core/export/golden/markup.py");
}

ProcessResult exportAs(const QString& format, const QString& input, const QStringList& flags = {},
                       const QString& output = "-") {
  return runCli(QStringList{"export", input, "--format", format, "-o", output} + flags);
}

/// Gives "passed", or else what went wrong.
QString runScript(const QString& name, const QStringList& arguments) {
  const ProcessResult result =
      runProgram("node", QStringList{sourcePath("tests/core/pages/" + name)} + arguments,
                 {.timeoutSeconds = 240});
  return (result.out + result.err).trimmed();
}

#define AGLENS_VERIFY_SCRIPT(...)                       \
  do {                                                  \
    const QString outcome = runScript(__VA_ARGS__);     \
    QVERIFY2(outcome == "passed", qPrintable(outcome)); \
  } while (false)

std::string textIn(const trace::FrameIndex& frame, Span line, const std::vector<Span>& ranges) {
  std::string text;
  for (const Span range : ranges) {
    if (line.contains(range)) text += range.of(frame.text());
  }
  return text;
}

/// One side of a row, as play_edits.js makes it.
Json sideOfRow(const trace::Trace& trace, const trace::FrameIndex& frame,
               const trace::FrameIndex& other, const trace::FrameChanges& changes, int number) {
  if (number == 0) return nullptr;
  const Span line = frame.lines().line(number);
  const Span code = frame.code(number);
  std::vector<Span> hidden;
  bool isFolded = false;
  for (const trace::Fold& fold : frame.frame().folds) {
    if (!fold.wholeLines) hidden.push_back(fold.range);
    isFolded |=
        fold.wholeLines && !code.empty() && fold.range.contains({code.begin, code.begin + 1});
  }
  std::string notes;
  for (const trace::InlineNote& note : frame.frame().notes) {
    if (frame.lines().lineOf(note.offset) == number)
      notes += (notes.empty() ? "" : "; ") + note.text;
  }
  const int step = code.empty() ? 0 : trace::lineAuthor(trace, frame, number).step;
  constexpr std::array kChanges{"", "moved", "changed"};
  const trace::LineChange change = changes.lines[number - 1];
  return {code.empty() ? "" : line.of(frame.text()),
          code.empty() && change == trace::LineChange::Moved
              ? ""
              : kChanges.at(static_cast<size_t>(change)),
          other.markOf(frame.owner(number)) != nullptr ? textIn(frame, line, changes.parts) : "",
          textIn(frame, line, hidden),
          isFolded,
          notes,
          step > 0 ? trace.steps()[step - 1].stage : -1};
}

Json whatCoreShows(const trace::Trace& trace, trace::Stop stop) {
  const trace::FrameIndex before(trace.frame(stop.from));
  const trace::FrameIndex after(trace.frame(stop.step));
  const trace::Alignment alignment = trace::alignByIdentity(before, after);
  Json rows = Json::array();
  for (const trace::LinePair row : alignment.rows) {
    rows.push_back(Json::array({sideOfRow(trace, before, after, alignment.left, row.left),
                                sideOfRow(trace, after, before, alignment.right, row.right)}));
  }
  Json tree = Json::array();
  std::vector<int> depths;
  for (const trace::OutlineRow& row : trace.outline(stop.after())) {
    depths.push_back(row.parent < 0 ? 0 : depths[row.parent] + 1);
    tree.push_back(std::to_string(depths.back()) + ' ' + std::string(row.field) + ' ' +
                   std::string(row.kind) + ' ' + row.detail);
  }
  return {{"from", stop.from}, {"step", stop.step}, {"rows", rows}, {"tree", tree}};
}

/// Every step forwards, and then every stage backwards.
QByteArray caseOf(const trace::Trace& trace, const SourceFile& source, const std::string& name) {
  if (trace.stages().empty()) return {};
  Json stops = Json::array();
  for (int step = 1; step <= trace::stepCount(trace); ++step)
    stops.push_back(whatCoreShows(trace, trace::stopAtStep(trace, step)));
  for (auto stage = static_cast<int>(trace.stages().size()); stage-- > 0;)
    stops.push_back(whatCoreShows(trace, trace::stopAtStage(trace, stage)));
  return QByteArray::fromStdString(text::jsonLine(
      {{"data", pages::conversionData(trace, source, name)}, {"stops", std::move(stops)}}));
}

/// Its words in order, or the reader's complaint.
QString wordsOfPicture(const QByteArray& svg) {
  QStringList words;
  QXmlStreamReader reader(svg);
  while (!reader.atEnd()) {
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
      words << reader.readElementText();
  }
  return reader.hasError() ? reader.errorString() : words.join(' ');
}

QByteArray repeatedFunction(int count) {
  QByteArray code = "def f(x, xs):\n";
  for (int i = 0; i < count; ++i)
    code += QString("  for v%1 in xs:\n    if v%1 > x:\n      break\n    x += g(v%1)\n")
                .arg(i)
                .toUtf8();
  return code;
}

}  // namespace

class PagesTest : public QObject {
  Q_OBJECT

 private slots:
  void thePagePlaysEveryStepAsCoreShowsIt_data() {
    QTest::addColumn<QString>("file");
    QTest::addColumn<bool>("withFeatures");
    for (const char* file : {"passes/golden/control_flow.py", "passes/golden/refusals.py",
                             "export/golden/hard_kinds.py", "export/golden/markup.py"})
      QTest::newRow(file) << file << false;
    for (const char* file : {"passes/golden/directives.py", "passes/golden/features.py",
                             "passes/golden/misplaced_appends.py", "pages/samples/moving_parts.py"})
      QTest::newRow(file) << file << true;
  }

  void thePagePlaysEveryStepAsCoreShowsIt() {
    AGLENS_NEED_PROGRAM("node");
    QFETCH(const QString, file);
    QFETCH(const bool, withFeatures);
    Options options;
    if (withFeatures) options.features = {Feature::Lists, Feature::AssertStatements};
    options.guardSideEffects = withFeatures;
    const auto module = syntax::ParsedModule::parse(SourceFile::fromBytes(
        file.toStdString(), readBytes(sourcePath("tests/core/" + file)).toStdString()));
    QByteArray cases;
    for (const syntax::FunctionEntry& function : module->functions())
      cases += caseOf(*explain::traceFunction(module, function, options), module->source(),
                      function.name);
    const ScratchFolder folder;
    AGLENS_VERIFY_SCRIPT("play_edits.js", {folder.write("cases", cases)});
  }

  void thePagePlaysTheStepsOfAWrapper() {
    AGLENS_NEED_PROGRAM("node");
    const std::string text = readBytes(sourcePath("resources/examples/ops.pbtxt")).toStdString();
    const auto steps = opgen::OpFile::fromBytes("ops.pbtxt", text)->trace(0, {});
    const ScratchFolder folder;
    const QByteArray cases = caseOf(*steps, *SourceFile::fromText("ops.pbtxt", text), "op");
    AGLENS_VERIFY_SCRIPT("play_edits.js", {folder.write("cases", cases)});
  }

  void aPageGrowsWithItsChanges() {
    const ScratchFolder folder;
    const auto sizeOf = [&](int count) {
      return exportAs("html", folder.write("f.py", repeatedFunction(count))).out.size();
    };
    const qsizetype least = sizeOf(1);
    QVERIFY(sizeOf(201) - least < 12 * (sizeOf(21) - least));
  }

  void thePageStepsInABrowser() {
    AGLENS_NEED_PROGRAM("chromium");
    AGLENS_NEED_PROGRAM("node");
    QJsonArray steps;
    const QStringList greet{markupFile(), "--function", "greet"};
    for (const QByteArray& line :
         runCli(QStringList{"trace", "--json"} + greet).out.trimmed().split('\n')) {
      const QStringList convert{"convert", "--step", QString::number(steps.size() + 1)};
      steps << QJsonObject{{"why", QJsonDocument::fromJson(line)["why"]},
                           {"code", QString(runCli(convert + greet).out)}};
    }
    const ScratchFolder folder;
    AGLENS_VERIFY_SCRIPT(
        "step_page.js",
        {folder.write("page.html", exportAs("html", markupFile(), {"--step", "3"}).out),
         folder.write("steps.json", QJsonDocument(steps).toJson())});
  }

  void everyColourOfAPageIsSet() {
    const QString page = exportAs("html", markupFile()).out;
    int count = 0;
    for (const QFileInfo& style : QDir(sourcePath("resources/page")).entryInfoList({"*.css"})) {
      const QString rules = readBytes(style.filePath());
      for (const auto& use : QRegularExpression(R"(var\((--\w+)\))").globalMatch(rules)) {
        const QString name = use.captured(1);
        const bool isSetByScript = name == "--stage" || name == "--depth";
        QVERIFY2(isSetByScript || (page + rules).contains(name + ':'), qPrintable(name));
        ++count;
      }
    }
    QVERIFY(count > 0);
  }

  void aRecordingIsReadInABrowser() {
    AGLENS_NEED_PROGRAM("chromium");
    AGLENS_NEED_PROGRAM("node");
    const ScratchFolder folder;
    const ProcessResult result =
        exportAs("html", sample("private.aglens"), {}, folder.path("a.html"));
    QCOMPARE(result.status, 0);
    QVERIFY2(result.err.contains("before you share it"), result.err);
    AGLENS_VERIFY_SCRIPT("read_report.js", {folder.path("a.html")});
  }

  void aRecordingsPageHoldsNothingThatItDenies() {
    const QByteArray recording = readBytes(sample("private.aglens"));
    const QByteArray page = exportAs("html", sample("private.aglens")).out;
    QVERIFY(page.contains("reduce_sum"));
    for (const char* secret :
         {"SECRET_GLOBAL", "secret_global", "SECRET_FUNCTION", "SECRET_COMMENT",
          "SECRET_SECOND_LINE", "7654.25", "/home/someone"}) {
      QVERIFY2(recording.contains(secret), secret);
      QVERIFY2(!page.contains(secret), secret);
    }
    QVERIFY(!page.contains("SECRET") && !page.contains("7654"));
  }

  void aPathInAValueLosesTheProgramsFolder_data() {
    QTest::addColumn<QString>("value");
    QTest::addColumn<QString>("shown");
    QTest::newRow("cut by the graph's label") << "'/home/someone/project/a.csv'"
                                              << "'a.csv'";
    QTest::newRow("cut by the recorder") << "'at /home/someone/proj…"
                                         << "'at …";
    QTest::newRow("cut after the folder") << "'/home/someone/project/data/tr…"
                                          << "'data/tr…";
    QTest::newRow("the folder") << "'in /home/someone/project'"
                                << "'in .'";
    QTest::newRow("a folder beside it") << "'/home/someone/project-old'"
                                        << "'/home/someone/project-old'";
  }

  void aPathInAValueLosesTheProgramsFolder() {
    QFETCH(const QString, value);
    QFETCH(const QString, shown);
    QByteArray recording = readBytes(sample("private.aglens"));
    recording.replace(R"({"value":"2.0"})", R"({"value":")" + value.toUtf8() + R"("})");
    const ScratchFolder folder;
    QString page = exportAs("html", folder.write("a.aglens", recording)).out;
    QVERIFY(page.contains(shown));
    QVERIFY(!page.remove(shown).contains("/home/"));
  }

  void aRecordingIsExportedOnlyWhole() {
    const ScratchFolder folder;
    const QString input = folder.write("a.aglens", readBytes(sample("private.aglens")));
    for (const auto& [result, message] :
         {std::pair(exportAs("tree", input), "only with --format html"),
          {exportAs("html", input, {"--function", "train"}), "leave out --function"},
          {exportAs("html", input, {"--feature", "LISTS"}), "its own options"},
          {exportAs("html", input, {"--force"}, input), "input"},
          {exportAs("html", folder.write("b.aglens", "def f(): pass\n")), "recording"}}) {
      QCOMPARE(result.status, 2);
      QVERIFY2(result.out.isEmpty() && result.err.contains(message), result.err);
    }
  }

  void aCourseIsTakenInABrowser_data() {
    QTest::addColumn<QString>("course");
    QTest::addColumn<QString>("device");
    QTest::addColumn<int>("part");
    QTest::addColumn<int>("parts");
    // Qt Test ends a row after five minutes, which a busy machine could need for the whole course.
    constexpr int kParts = 2;
    for (const char* device : {"laptop", "phone"}) {
      for (int part = 1; part <= kParts; ++part) {
        QTest::addRow("built-in, part %d, %s", part, device)
            << "builtin:course" << device << part << kParts;
      }
      QTest::addRow("a teacher's, %s", device)
          << sourcePath("tests/core/lessons/samples") << device << 1 << 1;
    }
  }

  void aCourseIsTakenInABrowser() {
    AGLENS_NEED_PROGRAM("chromium");
    AGLENS_NEED_PROGRAM("node");
    QFETCH(const QString, course);
    QFETCH(const QString, device);
    QFETCH(const int, part);
    QFETCH(const int, parts);
    const ScratchFolder folder;
    QCOMPARE(exportAs("html", course, {}, folder.path("course.html")).err, "");
    AGLENS_VERIFY_SCRIPT("take_course.js", {folder.path("course.html"), device,
                                            QString::number(part), QString::number(parts)});
  }

  void theKeysThatLessonsNameWork() {
    AGLENS_NEED_PROGRAM("chromium");
    AGLENS_NEED_PROGRAM("node");
    const ScratchFolder folder;
    QCOMPARE(exportAs("html", "builtin:course", {}, folder.path("course.html")).err, "");
    AGLENS_VERIFY_SCRIPT("follow_hints.js", {folder.path("course.html")});
  }

  void lessonsAreOrderedByTheirNumbers() {
    const ScratchFolder folder;
    for (const QByteArray number : {"10", "9"}) {
      folder.write(number + ".lesson", "aglens lesson 2\ntitle: Number " + number +
                                           "\n```python\ndef f(): pass\n```\n## One\nWords.\n");
    }
    const QString page = exportAs("html", folder.path()).out;
    QVERIFY(page.contains(QRegularExpression("Number 9.*Number 10")));
  }

  void aTeachersTextStaysText() {
    AGLENS_NEED_PROGRAM("chromium");
    AGLENS_NEED_PROGRAM("node");
    const ScratchFolder folder;
    QCOMPARE(exportAs("html", sample("markup.lesson"), {}, folder.path("a.html")).err, "");
    AGLENS_VERIFY_SCRIPT("read_lesson.js", {folder.path("a.html")});
  }

  void aCourseWithAMistakeIsNotExported() {
    const ScratchFolder folder;
    QVERIFY(exportAs("html", folder.path()).err.contains("no .lesson file"));
    const QByteArray start = "aglens lesson 2\ntitle: A\n```python\ndef f(): pass\n```\n## One\n";
    const QString sound = folder.write("1.lesson", start + "Words.\n");
    QCOMPARE(exportAs("html", folder.path(), {"--force"}, sound).status, 2);
    QCOMPARE(readBytes(sound), start + "Words.\n");
    folder.write("2.lesson", start + "[line 8]\n\n[line 9]\n");
    const ProcessResult result = exportAs("html", folder.path());
    QCOMPARE(result.status, 2);
    QVERIFY2(result.out.isEmpty() && result.err.contains("2.lesson:7:") &&
                 result.err.contains("2.lesson:9:"),
             result.err);
  }

  void beforeAndAfterIsDrawn() {
    const QString step =
        wordsOfPicture(exportAs("before-after", markupFile(), {"--step", "2"}).out);
    const QString before = step.section(" Before ", 1).section(" After ", 0, 0);
    QVERIFY2(before.contains("break") && !before.contains("break_ = True"), qPrintable(step));
    QVERIFY(step.section(" After ", 1).contains("break_ = True"));
    QVERIFY(step.contains("</script><script>document.title"));
    const QString whole = wordsOfPicture(exportAs("before-after", markupFile()).out);
    QVERIFY(whole.startsWith("The whole conversion") && whole.contains("ag__.for_stmt"));
    QVERIFY(!whole.contains("ag__.ld"));
    QVERIFY(wordsOfPicture(exportAs("before-after", markupFile(), {"--boilerplate"}).out)
                .contains("ag__.ld"));
  }

  void aPictureOfLongCodeHasOnlyTheChange() {
    const ScratchFolder folder;
    const QString input = folder.write("f.py", repeatedFunction(50));
    const QString words = wordsOfPicture(exportAs("before-after", input, {"--step", "2"}).out);
    QVERIFY2(words.contains("v0") && words.contains("left out") && !words.contains("v9"),
             qPrintable(words));
  }

  void aPictureLeavesOutNoSingleLine() {
    const ScratchFolder folder;
    const QByteArray near = QByteArray("  x = 0\n").repeated(3);
    const QByteArray branch = "  if x: x = 1\n";
    const QString input = folder.write(
        "f.py", "def f(x):\n" + branch + near + "  x = [alone" + QByteArray(", x").repeated(40) +
                    "]\n" + near + branch + near.repeated(5) + "  x = far\n" + near.repeated(5));
    const QString words =
        wordsOfPicture(exportAs("before-after", input, {"--stage", "control_flow"}).out);
    QVERIFY2(words.contains("alone") && !words.contains("far"), qPrintable(words));
  }

  void allStagesOfLongCodeGetWiderColumns() {
    const ScratchFolder folder;
    const auto widthOf = [&](int count) {
      QXmlStreamReader reader(
          exportAs("all-stages", folder.write("f.py", repeatedFunction(count))).out);
      return reader.readNextStartElement() ? reader.attributes().value("width").toInt() : 0;
    };
    QCOMPARE_GT(widthOf(10), widthOf(1) * 5 / 4);
  }

  void allStagesAreDrawn() {
    const auto textOf = [](const QStringList& flags) {
      return wordsOfPicture(exportAs("all-stages", markupFile(), flags).out).remove(' ');
    };
    const QString text = textOf({});
    QVERIFY2(text.startsWith("Source"), qPrintable(text));
    QVERIFY(text.contains("</script><script>") && text.contains("directives·nochange"));
    QVERIFY(text.section("break_statements", 1).contains("break_=True"));
    QVERIFY(text.section("control_flow", 1).contains("for_stmt"));
    QVERIFY(!text.contains("tf__greet") && textOf({"--stage", "output"}).contains("tf__greet"));
  }
};

QTEST_GUILESS_MAIN(PagesTest)
#include "pages_test.moc"
