#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

using namespace aglens::test;

namespace {

const QByteArray kImport = "import tensorflow as tf\n";
const QByteArray kWarning = "@tf.function\ndef f(tuple):\n    return max(*tuple)\n";
const QByteArray kError = "@tf.function\ndef g():\n    yield\n";
const QByteArray kNoteWithLists = "@tf.function\ndef h():\n    xs = []\n    return xs\n";
const QByteArray kNotConverted = "def k(xs):\n    return enumerate(iterable=xs)\n";

ProcessResult checkIn(const QString& folder, const QStringList& arguments) {
  return runCli(QStringList{"check", "--json"} + arguments, {.workingFolder = folder});
}

/// One key of each finding, with spaces between.
QString each(const QString& key, const ProcessResult& result) {
  QStringList values;
  for (const QByteArray& line : result.out.split('\n')) {
    if (!line.isEmpty()) values << QJsonDocument::fromJson(line)[key].toString();
  }
  return values.join(' ');
}

}  // namespace

class SettingsTest : public QObject {
  Q_OBJECT

 private slots:
  void failsOnASeverity() {
    const auto statuses = [](const QByteArray& code) {
      QString digits;
      for (const char* severity : {"note", "warning", "error"}) {
        const QStringList arguments{"check", "--feature", "LISTS", "--fail-on", severity, "-"};
        digits += QString::number(runCli(arguments, {.input = kImport + code}).status);
      }
      return digits;
    };
    QCOMPARE(statuses(""), "000");
    QCOMPARE(statuses(kNoteWithLists), "100");
    QCOMPARE(statuses(kWarning), "110");
    QCOMPARE(statuses(kError), "111");
    const ProcessResult misspelt = runCli({"check", "--fail-on", "warnings", "-"});
    QCOMPARE(misspelt.status, 2);
    QVERIFY2(misspelt.err.contains("did you mean warning?"), misspelt.err);
  }

  void reportFollowsTheSameSettings() {
    const ScratchFolder folder;
    const QString path =
        folder.write("a.aglens", readBytes(sourcePath("tests/app/window/samples/train.aglens")));
    QCOMPARE(runCli({"report", path}).status, 1);
    QCOMPARE(runCli({"report", "--fail-on", "error", path}).status, 0);
    folder.write("pyproject.toml", "[tool.aglens]\nfail-on = 'error'\n");
    QCOMPARE(runCli({"report", path}).status, 0);
    QCOMPARE(runCli({"report", "--isolated", path}).status, 1);
  }

  void choosesTheFindings_data() {
    QTest::addColumn<QByteArray>("settings");
    QTest::addColumn<QString>("flags");
    QTest::addColumn<QString>("codes");
    QTest::addColumn<int>("status");
    const auto row = [](const char* settings, const char* flags, const char* codes, int status) {
      QTest::addRow("%s %s", QByteArray(settings).simplified().data(), flags)
          << QByteArray(settings) << flags << codes << status;
    };
    row("", "", "name-clash refused", 1);
    row("select = ['warning']", "", "name-clash", 1);
    row("select = ['warning']", "--select refused", "refused", 1);
    row("select = ['warning']", "--isolated", "name-clash refused", 1);
    row("ignore = ['refused']", "--ignore name-clash", "", 0);
    row("ignore = ['refused']", "--select refused", "refused", 1);
    row("ignore = ['refused']\nfail-on = 'error'", "", "name-clash", 0);
    row("ignore = ['refused']\nfail-on = 'error'", "--fail-on warning", "name-clash", 1);
    row("all = true", "", "name-clash refused builtin-keyword", 1);
    row("features = ['LISTS']", "", "name-clash refused tensor-list", 1);
    row("features = ['LISTS']", "--feature NAME_SCOPES", "name-clash refused", 1);
  }
  void choosesTheFindings() {
    QFETCH(QByteArray, settings);
    QFETCH(QString, flags);
    QFETCH(QString, codes);
    QFETCH(int, status);
    const ScratchFolder folder;
    folder.write("pyproject.toml", "[project]\nname = 'x'\n[tool.aglens]\n" + settings);
    folder.write("src/a.py", kImport + kWarning + kError + kNoteWithLists + kNotConverted);
    const ProcessResult result =
        checkIn(folder.path("src"), flags.split(' ', Qt::SkipEmptyParts) << "a.py");
    QCOMPARE(each("code", result), codes);
    QCOMPARE(result.status, status);
  }

  void namesTheVersions() {
    const ScratchFolder folder;
    folder.write("a.py", kImport + "@tf.function\ndef f(x):\n    (y := x)\n    return y\n");
    folder.write("b.py", "def f[T = int](): pass\n");
    folder.write("pyproject.toml",
                 "[tool.aglens]\ntensorflow-version = '2.10'\npython-version = '3.13'");
    QCOMPARE(each("code", checkIn(folder.path(), {"a.py"})), "refused");
    QCOMPARE(checkIn(folder.path(), {"--tensorflow-version", "2.15", "."}).status, 0);
    QCOMPARE(checkIn(folder.path(), {"--python-version", "3.12", "b.py"}).status, 2);
    folder.write("pyproject.toml", "[tool.aglens]\ntensorflow-version = '2.25'");
    QVERIFY(checkIn(folder.path(), {"a.py"})
                .err.contains("pyproject.toml: note: aglens does not know TensorFlow 2.25"));
  }

  void theNearestTableCounts() {
    const ScratchFolder folder;
    folder.write("pyproject.toml", "tool.aglens.select = ['error']");
    folder.write("own/pyproject.toml", "[tool.aglens]\nselect = ['warning']");
    folder.write("plain/pyproject.toml", "[project]\ndependencies = ['aglens']");
    folder.write("template/pyproject.toml", "{% if not toml %}");
    for (const QString name : {"own", "plain", "template"})
      folder.write(name + "/a.py", kImport + kWarning + kError);
    QCOMPARE(each("code", checkIn(folder.path(), {"."})), "name-clash refused refused");
  }

  void excludesFiles() {
    const ScratchFolder folder;
    folder.write("pyproject.toml",
                 "[tool.aglens]\nexclude = ['build', '*_pb2.py', 'src/old/', 'docs/**/x.py', "
                 "'/top.py']");
    for (const char* name : {"build/a.py", "src/build/a.py", "src/a_pb2.py", "src/old/a.py",
                             "docs/x.py", "docs/a/b/x.py", "top.py", "old/a.py", "src/top.py"}) {
      folder.write(name, kImport + kError);
    }
    QCOMPARE(each("file", checkIn(folder.path(), {"."})), "old/a.py src/top.py");
    QCOMPARE(each("file", checkIn(folder.path("src"), {"."})), "top.py");
    QCOMPARE(each("file", checkIn(folder.path(), {"build/a.py"})), "build/a.py");
    QCOMPARE(checkIn(folder.path(), {"--force-exclude", "build/a.py"}).status, 0);
  }

  void allowsUnsafeFixes() {
    const ScratchFolder folder;
    folder.write("pyproject.toml", "[tool.aglens]\nunsafe-fixes = true");
    folder.write("a.py", kImport + kWarning);
    QCOMPARE(checkIn(folder.path(), {"--fix", "--no-unsafe-fixes", "a.py"}).status, 1);
    QCOMPARE(checkIn(folder.path(), {"--fix", "a.py"}).status, 0);
  }

  void locatesAMistake_data() {
    QTest::addColumn<QByteArray>("line");
    QTest::addColumn<QByteArray>("error");
    const auto row = [](const char* line, const char* error) {
      QTest::newRow(line) << QByteArray(line) << QByteArray(error);
    };
    row("fail_on = 'note'", "2:1: error: no setting named 'fail_on'; did you mean fail-on?");
    row("fail-on = 'notes'", "2:11: error: no severity named 'notes'; did you mean note?");
    row("ignore = ['error', 'lost_write']",
        "2:20: error: no code named 'lost_write'; did you mean lost-write?");
    row("features = ['LIST']", "2:13: error: no feature named 'LIST'; did you mean LISTS?");
    row("select = 'error'", "2:10: error: 'select' must be a list of strings");
    row("exclude = [1]", "2:12: error: 'exclude' must be a list of strings");
    row("python-version = 3.10", "2:18: error: 'python-version' must be a string, in quotes");
    row("tensorflow-version = '2.9'", "2:22: error: '2.9' is not a version of TensorFlow");
    row("all = 'yes'", "2:7: error: 'all' must be true or false");
    row("all = ?", "2:7: error: this is not valid TOML");
  }
  void locatesAMistake() {
    QFETCH(QByteArray, line);
    QFETCH(QByteArray, error);
    const ScratchFolder folder;
    folder.write("pyproject.toml", "[tool.aglens]\r\n" + line + "\r\n");
    folder.write("a.py", "");
    const ProcessResult result = checkIn(folder.path(), {"a.py"});
    QCOMPARE(result.status, 2);
    QVERIFY2(result.err.startsWith("pyproject.toml:" + error), result.err);
  }
};

QTEST_GUILESS_MAIN(SettingsTest)
#include "settings_test.moc"
