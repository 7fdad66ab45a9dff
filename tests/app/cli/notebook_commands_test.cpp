#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

using namespace aglens::test;

class NotebookCommandsTest : public QObject {
  Q_OBJECT

  ScratchFolder folder_;
  QByteArray warning_ =
      "a.ipynb:cell 2:1:5: warning: invalid syntax: '(' was never closed (aglens skips this "
      "cell)\n";

  [[nodiscard]] ProcessResult run(const QStringList& arguments) const {
    return runCli(arguments, {.workingFolder = folder_.path()});
  }

 private slots:
  void initTestCase() {
    folder_.write("a.ipynb", readBytes(sourcePath("tests/app/cli/golden/cells.ipynb")));
    folder_.write("r.ipynb", R"({"cells": [], "metadata": {"language_info": {"name": "R"}}})");
    folder_.write("s.ipynb", R"({"cells": [], "metadata": {"kernelspec": {"name": "swift"}}})");
  }

  void reportsABrokenCellAndGoesOn() {
    const ProcessResult result = run({"list", "a.ipynb"});
    QCOMPARE(result.out, "a.ipynb:cell 3:1:1: f: converts\na.ipynb:cell 4:2:2: f: converts\n");
    QCOMPARE(result.err, warning_);
    QCOMPARE(result.status, 0);
  }

  void saysThatAMissingFunctionMayBeInASkippedCell() {
    QVERIFY(
        run({"convert", "a.ipynb", "--function", "g"})
            .err.endsWith("(aglens skips the code around the syntax error on cell 2, line 1)\n"));
  }

  void skipsOtherLanguagesOnlyInAFolder() {
    const ProcessResult folder = run({"check", "."});
    QCOMPARE(folder.err, warning_);
    QVERIFY(folder.out.contains("in 1 file: no findings. Skipped 1 cell with a syntax error."));
    QCOMPARE(folder.status, 0);
    QCOMPARE(run({"check", "r.ipynb"}).err,
             "r.ipynb: error: the notebook's language is R, not Python\n");
  }

  void namesTheCellInTheCommandThatOpensAFinding() {
    QVERIFY(run({"check", "--all", "a.ipynb"}).out.contains(" --function 'f:cell 4:2' "));
    QVERIFY(run({"convert", "a.ipynb", "--function", "f:cell 4:2"}).out.contains("level"));
  }

  void namesTheCellInSarif() {
    const QJsonValue log =
        QJsonDocument::fromJson(run({"check", "--all", "--sarif", "a.ipynb"}).out)["runs"][0];
    const QJsonValue result = log["results"][0];
    QVERIFY(result["message"]["text"].toString().startsWith("In cell 4, line 6: "));
    const QJsonValue location = result["locations"][0];
    QCOMPARE(location["physicalLocation"]["region"]["startLine"].toInt(), 11);
    QCOMPARE(location["logicalLocations"][1]["name"].toString(), "cell 4");
    const QJsonValue skipped = log["invocations"][0]["toolExecutionNotifications"][0];
    QCOMPARE(skipped["level"].toString(), "warning");
    QCOMPARE(skipped["locations"][0]["properties"]["cell"].toInt(), 2);
  }

  void exportsAModuleThatRuns() {
    const ProcessResult exported =
        run({"export", "a.ipynb", "--format", "module", "--runtime", "python", "-o", "a.py"});
    QCOMPARE(exported.err,
             warning_ +
                 "a.ipynb:cell 4:2:1: warning: converted, 'f' may not do what it did: it has the "
                 "finding lost-write on cell 4, line 6\n");
    QCOMPARE(runProgram("python3", {folder_.path("a.py")}).out, "/ 1\n");
  }
};

QTEST_GUILESS_MAIN(NotebookCommandsTest)
#include "notebook_commands_test.moc"
