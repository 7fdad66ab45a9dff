// What an export may replace or remove.

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonValue>
#include <QTest>
#include <QUrl>

#include "export/checksum.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

using namespace aglens;
using namespace aglens::test;

namespace {

const QByteArray kUsersWork = "def mine():\n    return 'hours of work'\n";

/// A folder with `model.py`, in which commands are run.
class Project : public ScratchFolder {
 public:
  Project() { changeModel("x"); }

  void changeModel(const QByteArray& result) const {
    write("model.py", "def f(x):\n    if x:\n        return " + result + "\n");
  }
  ProcessResult exportTo(const QString& format, const QString& output,
                         const QStringList& flags = {}) const {
    return runCli(QStringList{"export", "model.py", "--format", format, "-o", output} + flags,
                  {.workingFolder = path()});
  }
  [[nodiscard]] bool has(const QString& name) const { return QFile::exists(path(name)); }
  [[nodiscard]] QStringList names() const {
    return QDir(path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
  }
};

void addFormatsOfFirstRelease() {
  QTest::addColumn<QString>("format");
  for (const char* format : {"module", "html", "trace", "source-map", "tree", "flow-graph"}) {
    QTest::newRow(format) << format;
  }
}

void addFileFormats() {
  addFormatsOfFirstRelease();
  for (const char* format : {"before-after", "all-stages"}) QTest::newRow(format) << format;
}

}  // namespace

class ReplacingTest : public QObject {
  Q_OBJECT

 private slots:
  void aUsersFileNeedsForce_data() { addFileFormats(); }
  void aUsersFileNeedsForce() {
    QFETCH(QString, format);
    const Project project;
    project.write("other.py", kUsersWork);
    QVERIFY(QFile::link("other.py", project.path("link")));
    for (const char* output : {"other.py", "link"}) {
      const ProcessResult result = project.exportTo(format, output);
      QCOMPARE(result.status, 2);
      QVERIFY2(result.err.contains("--force"), result.err);
      QCOMPARE(project.read("other.py"), kUsersWork);
    }
    QCOMPARE(project.exportTo(format, "other.py", {"--force"}).status, 0);
    QVERIFY(project.read("other.py") != kUsersWork);
    QCOMPARE(project.exportTo(format, "model.py", {"--force"}).status, 2);
  }

  void anExportIsReplacedUntilItIsEdited_data() { addFileFormats(); }
  void anExportIsReplacedUntilItIsEdited() {
    QFETCH(QString, format);
    const Project project;
    project.write("out", "");
    QCOMPARE(project.exportTo(format, "out").status, 0);
    const QByteArray first = project.read("out");
    project.changeModel("x + y");
    QCOMPARE(project.exportTo(format, "out").err, "");
    QVERIFY(project.read("out") != first);
    QCOMPARE(project.names(), QStringList({"model.py", "out"}));

    for (const QByteArray& edited :
         {QByteArray(first).insert(40, ' '), QByteArray(first + "more\n")}) {
      project.write("out", edited);
      const ProcessResult result = project.exportTo(format, "out");
      QVERIFY2(result.err.contains("has been changed since it was exported"), result.err);
      QCOMPARE(project.read("out"), edited);
    }
  }

  void anExportWithoutAChecksumIsReplacedAndKept_data() { addFormatsOfFirstRelease(); }
  void anExportWithoutAChecksumIsReplacedAndKept() {
    QFETCH(QString, format);
    const Project project;
    project.exportTo(format, "out");
    const QByteArray old = exporting::withoutChecksum(project.read("out").toStdString()).c_str();
    QVERIFY(!old.contains("checksum"));
    project.write("out", old);
    QCOMPARE(project.exportTo(format, "out").err, "");
    QVERIFY(!project.has("out.bak"));

    project.write("out", old);
    project.write("out.bak", kUsersWork);
    project.changeModel("x + y");
    const ProcessResult result = project.exportTo(format, "out");
    QCOMPARE(result.status, 0);
    QVERIFY2(result.err.contains("kept as out.bak2"), result.err);
    QCOMPARE(project.read("out.bak2"), old);
    QCOMPARE(project.read("out.bak"), kUsersWork);
  }

  void stagesLeaveTheUsersFiles() {
    const Project project;
    project.write("03_lists.py", kUsersWork);
    project.write("04_asserts.diff", "");
    for (int times = 0; times < 2; ++times) QCOMPARE(project.exportTo("stages", ".").status, 0);
    QCOMPARE(project.exportTo("stages", ".", {"--force"}).status, 0);
    QCOMPARE(project.read("03_lists.py"), kUsersWork);
    QVERIFY(project.has("04_asserts.diff"));
  }

  void stagesWriteNothingIfOneFileIsInTheWay_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"12_output.py", "01_functions.diff", ".aglens-stages"}) {
      QTest::newRow(name) << name;
    }
  }
  void stagesWriteNothingIfOneFileIsInTheWay() {
    QFETCH(QString, name);
    const Project project;
    project.write(name, kUsersWork);
    const ProcessResult result = project.exportTo("stages", ".");
    QVERIFY2(result.status == 2 && result.err.contains(name.toUtf8()), result.err);
    QCOMPARE(project.names(), QStringList({name, "model.py"}));
    QCOMPARE(project.read(name), kUsersWork);
  }

  void stagesReplaceAndRemoveOnlyUnchangedOnes_data() {
    QTest::addColumn<bool>("listed");
    QTest::newRow("with a list") << true;
    QTest::newRow("from the first release") << false;
  }
  void stagesReplaceAndRemoveOnlyUnchangedOnes() {
    QFETCH(bool, listed);
    const Project project;
    QCOMPARE(project.exportTo("stages", "out", {"--feature", "LISTS"}).status, 0);
    if (!listed) QVERIFY(QFile::remove(project.path("out/.aglens-stages")));
    project.write("out/08_slices.py", kUsersWork);
    project.changeModel("x + y");
    QCOMPARE(project.exportTo("stages", "out").status, 0);
    QVERIFY(project.read("out/12_output.py").contains("ag__.ld(y)"));
    QVERIFY(!project.has("out/07_lists.py") && !project.has("out/14_output.diff"));
    QCOMPARE(project.read("out/08_slices.py"), kUsersWork);

    if (!listed) QVERIFY(QFile::remove(project.path("out/.aglens-stages")));
    project.write("out/12_output.py", kUsersWork);
    QCOMPARE(project.exportTo("stages", "out").status, 2);
    QCOMPARE(project.read("out/12_output.py"), kUsersWork);
  }

  void theKeptListIsRead() {
    const Project project;
    project.write(".aglens-stages",
                  readBytes(sourcePath("tests/core/export/golden/version_1.stages")));
    project.write("00_parse.py", "def f():\n    yield\n");
    QCOMPARE(project.exportTo("stages", ".").err, "");
    QVERIFY(project.read("00_parse.py").contains("return x"));
  }

  void aSourceMapLeadsToItsSource() {
    const ScratchFolder folder;
    const QString source = folder.write("src/a: b#1%é?.py", "def f(): pass\n");
    QVERIFY(QDir(folder.path()).mkpath("out/maps"));
    for (const QString map : {"f.map", "src/f.map", "out/maps/f.map"}) {
      runCli({"export", source, "--format", "source-map", "-o", map},
             {.workingFolder = folder.path()});
      const QUrl url(QJsonDocument::fromJson(folder.read(map))["sources"][0].toString(),
                     QUrl::StrictMode);
      QVERIFY(url.isRelative() && !url.path().startsWith('/'));
      QCOMPARE(QUrl::fromLocalFile(folder.path(map)).resolved(url).toLocalFile(), source);
    }
  }
};

QTEST_GUILESS_MAIN(ReplacingTest)
#include "replacing_test.moc"
