#include "recording/reader.h"

#include <random>

#include <QTest>

#include "check/report/recording_report.h"
#include "recording/wording.h"
#include "tests/core/recording/recording_support.h"
#include "tests/support/snapshot.h"

namespace aglens::test {
namespace {

QByteArray header(int version = 1) {
  return QString(R"({"format":"aglens recording","version":%1,"command":["a.py"]})"
                 "\n")
      .arg(version)
      .toUtf8();
}

recording::Recording parse(const QByteArray& text) {
  return recording::parseRecording("r.aglens", text.toStdString());
}

QString errorOf(const QByteArray& text) {
  try {
    parse(text);
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

/// Adds the traces of `def f(x)`, each with the argument that is given as JSON, and one call.
QByteArray tracesWith(const QList<QByteArray>& values) {
  QByteArray text = header() + R"({"event":"file","path":"/a.py","text":"def f(x): pass\n"})"
                               "\n"
                               R"({"event":"function","site":[0,1],"name":"f"})"
                               "\n";
  for (qsizetype trace = 0; trace < values.size(); ++trace) {
    text += R"({"event":"trace","function":0,"instance":1,"arguments":[{"name":"x","value":)" +
            values[trace] + "}]}\n";
    text += R"({"event":"traced","trace":)" + QByteArray::number(trace) + "}\n";
  }
  return text;
}

}  // namespace

class ReaderTest : public QObject {
  Q_OBJECT

 private slots:
  void reportsOnARecordingOfVersion1() {
    const ProcessResult result = runCli({"report", sampleRecording()});
    QCOMPARE(result.status, 1);
    AGLENS_COMPARE_SNAPSHOT("tests/core/recording/golden/report.snapshot", result.out);
  }

  void givesADtypeItsArticle() {
    recording::Value value;
    value.kind = recording::ValueKind::Variable;
    value.dtype = "int32";
    QVERIFY(recording::describeValue(value).toPlainText().starts_with("an `int32"));
    value.dtype = "uint8";
    QVERIFY(recording::describeValue(value).toPlainText().starts_with("a `uint8"));
  }

  void givesTheSameFindingsInEveryFormat() {
    const QStringList findings = findingsIn(reportOn(sampleRecording()));
    const QJsonValue sarif =
        QJsonDocument::fromJson(runCli({"report", "--sarif", sampleRecording()}).out)["runs"][0];
    QVERIFY(findings.size() > 30);
    QCOMPARE(sarif["results"].toArray().size(), findings.size());
    const auto count = [](const char* flag, const char* codes) {
      return QJsonDocument::fromJson(
                 runCli({"report", "--json", flag, codes, sampleRecording()}).out)["findings"]
          .toArray()
          .size();
    };
    QCOMPARE(count("--select", "retracing"), findings.filter("retracing").size());
    QCOMPARE(count("--select", "error") + count("--select", "warning"), findings.size());
    QCOMPARE(runCli({"report", "--ignore", "error,warning", sampleRecording()}).status, 0);
  }

  void namesTheDamage() {
    QCOMPARE(errorOf(""),
             "r.aglens: error: this is not a recording; `aglens-cli record` makes one");
    QVERIFY(errorOf(header(2)).contains("has version 2 of the format"));
    QCOMPARE(errorOf(header() + "{\"eve\n"),
             "r.aglens:2: error: the recording is damaged: this line is not JSON");
    QCOMPARE(errorOf(header() + "\n"
                                R"({"event":"function","site":[3,1]})"),
             "r.aglens:3: error: the recording is damaged: a number is out of range");
    QVERIFY(errorOf(header() + R"({"event":"file","path":7})").contains("text is expected"));
    QCOMPARE(errorOf(header() + R"({"event":"of a later release"})"), "");
  }

  void readsARecordingAsEditorsSaveIt() {
    const QByteArray text = readBytes(sampleRecording());
    const ScratchFolder folder;
    const QString path =
        folder.write("r.aglens", "\xEF\xBB\xBF" + QByteArray(text).replace("\n", "\r\n") + "\r\n");
    QVERIFY(recording::isRecording(path.toStdString()));
    QCOMPARE(findingsIn(reportOn(path)), findingsIn(reportOn(sampleRecording())));
  }

  void readsARecordingThatIsCutAnywhere() {
    const QByteArray text = readBytes(sampleRecording());
    std::mt19937 random(1);  // NOLINT(*-random-generator-seed): the test must repeat.
    const qsizetype first = text.indexOf('\n');
    for (int round = 0; round < 20; ++round) {
      const recording::Recording run =
          parse(text.left(first + static_cast<qsizetype>(random() % (text.size() - first - 200))));
      const std::string report = check::recordingAsText(run, check::checkRecording(run), "", false);
      QVERIFY(report.find("does not say how it ended") != std::string::npos);
    }
  }

  void explainsATraceByTheClosestEarlierOne() {
    const auto tensor = [](const char* dtype, int size) {
      return QString(R"({"kind":"tensor","dtype":"%1","shape":[%2]})")
          .arg(dtype)
          .arg(size)
          .toUtf8();
    };
    const recording::Recording run =
        parse(tracesWith({tensor("int32", 1), tensor("int32", 2), tensor("bool", 2),
                          tensor("int32", 1), R"({"kind":"list","type":"list","size":2})"}));
    QStringList labels;
    for (const recording::TraceReason& reason : recording::reasonsForTraces(run))
      labels << QString::fromStdString(labelOf(reason));
    QCOMPARE(labels, (QStringList{"first call", "x: [1] → [2]", "x: int32 → bool",
                                  "reason not known", "x: int32[1] → list of 2"}));

    const recording::Recording mixed =
        parse(tracesWith({tensor("int32", 1), R"({"kind":"number","type":"int","text":"0"})"}));
    QCOMPARE(recording::reasonsForTraces(mixed).back().changes.at(0).kind,
             recording::ArgumentChange::Kind::Value);
  }

  void explainsRetracingByItsCommonestChange() {
    const auto reportFor = [](const QList<QByteArray>& values) {
      QByteArray text = tracesWith(values);
      for (qsizetype trace = 0; trace < values.size(); ++trace)
        text += R"({"event":"runs","counts":[[)" + QByteArray::number(trace) + ",1]]}\n";
      const recording::Recording run = parse(text);
      return QString::fromStdString(
          check::recordingAsText(run, check::checkRecording(run), "", false));
    };
    const auto tensor = [](char size) {
      return QByteArray(R"({"kind":"tensor","dtype":"int32","shape":[)") + size + "]}";
    };
    const QByteArray none = R"({"kind":"none","type":"NoneType","text":"None"})";
    QVERIFY(reportFor({none, tensor('1'), tensor('2'), tensor('3')}).contains("Each new shape"));

    const QString mixed = reportFor({none, tensor('1'), R"({"kind":"object","type":"A"})",
                                     R"({"kind":"number","type":"int","text":"0"})", tensor('2')});
    QVERIFY2(mixed.contains("Pass `x` as a tensor in every call."), qPrintable(mixed));
  }

  void showsWhereTensorFlowsCodeDiffersAndEscapesIt() {
    QByteArray text = readBytes(sampleRecording());
    text.replace("ag__.ld(x) * 0.9 **", R"(ag__.ld(x) * '\u001b[2J' **)");
    const recording::Recording run = parse(text);
    const QString report =
        QString::fromStdString(check::recordingAsText(run, check::checkRecording(run), "", false));
    QVERIFY2(
        report.contains("converted `decay` (python_number_as_an_argument.py:3) in another way"),
        qPrintable(report));
    QVERIFY(report.contains("+ retval_ = ag__.ld(x) * '\\x1b[2J' **") && !report.contains('\x1b'));
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::ReaderTest)
#include "reader_test.moc"
