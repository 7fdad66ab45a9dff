#include <QDir>
#include <QRegularExpression>

#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tensorflow.h"

using namespace aglens::test;

namespace {

QString script(const QString& name) {
  return sourcePath("tests/python/" + name);
}

ProcessResult runPython(const QString& python, const QStringList& arguments,
                        const ScratchFolder& folder) {
  return runProgram(python, arguments,
                    {.workingFolder = folder.path(),
                     .environment = {{"PYTHONPATH", sourcePath("resources/python")},
                                     {"PYTHONDONTWRITEBYTECODE", "1"},
                                     {"TF_CPP_MIN_LOG_LEVEL", "3"},
                                     {"AGLENS_CLI", programPath("aglens-cli")}},
                     .timeoutSeconds = 300});
}

}  // namespace

#define AGLENS_VERIFY_SUCCESS(...)                                                      \
  do {                                                                                  \
    const ProcessResult outcome = __VA_ARGS__;                                          \
    QVERIFY2(outcome.status == 0, (outcome.out + outcome.err).right(3500).constData()); \
  } while (false)

class PythonPackageTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { AGLENS_NEED_PROGRAM("python3"); }

  void moduleRecordsProgram() {
    const ScratchFolder folder;
    folder.write("train.py", "import sys\nprint(sys.argv)\nsys.exit(7)\n");
    for (const char* name : {"html.py", "json.py", "typing.py", "subprocess.py"})
      folder.write(name, "raise SystemExit('a file of the user was imported')\n");
    const ProcessResult result =
        runPython("python3", {"-m", "aglens", "train.py", "--help", "-o", "a b"}, folder);
    QCOMPARE(result.out, "['train.py', '--help', '-o', 'a b']\n");
    QCOMPARE(result.status, 7);
    QVERIFY(runCli({"report", folder.path("train.aglens")}).out.contains("exited with status 7"));
  }

  void moduleHelpHasEachFlagOfRecord() {
    const ScratchFolder folder;
    const ProcessResult help = runPython("python3", {"-m", "aglens", "--help"}, folder);
    QCOMPARE(help.status, 0);
    QVERIFY(help.out.startsWith("Usage: python -m aglens "));
    static const QRegularExpression kFlag("--[a-z-]+");
    QStringList missing;
    for (const auto& flag : kFlag.globalMatch(QString(runCli({"record", "--help"}).out))) {
      if (!QString(help.out).contains(flag.captured())) missing << flag.captured();
    }
    QCOMPARE(missing, QStringList({"--python", "--block"}));
    const ProcessResult bare = runPython("python3", {"-m", "aglens"}, folder);
    QCOMPARE(bare.status, 2);
    QCOMPARE(bare.err, help.out);
  }

  void worksWithoutTensorFlow() {
    AGLENS_VERIFY_SUCCESS(runPython("python3", {script("without_tensorflow.py")}, ScratchFolder()));
  }

  void worksWithTensorFlow_data() {
    QTest::addColumn<QString>("python");
    QTest::newRow("2.19") << tensorFlowPython();
    QTest::newRow("2.10") << oldestTensorFlowPython();
  }

  void worksWithTensorFlow() {
    QFETCH(const QString, python);
    if (python.isEmpty()) AGLENS_SKIP("needs $AGLENS_TEST_PYTHON and $AGLENS_TEST_OLDEST_PYTHON");
    AGLENS_VERIFY_SUCCESS(runPython(python, {script("with_tensorflow.py")}, ScratchFolder()));
  }

  void notebookShowsPagesThatStep() {
    AGLENS_NEED_TENSORFLOW();
    AGLENS_NEED_PROGRAM("node");
    AGLENS_NEED_PROGRAM("chromium");
    const QString jupyter = qEnvironmentVariable("AGLENS_TEST_JUPYTER_PYTHON");
    if (jupyter.isEmpty())
      AGLENS_SKIP(
          "needs $AGLENS_TEST_JUPYTER_PYTHON to name CPython 3.12 with ipykernel and nbclient");
    const ScratchFolder folder;
    AGLENS_VERIFY_SUCCESS(
        runPython(jupyter, {script("run_notebook.py"), tensorFlowPython()}, folder));
    AGLENS_VERIFY_SUCCESS(runProgram("node", {script("step_notebook.js"), folder.path()}));
  }

  void notebookFileHasOnlyMagicCellsThatRun() {
    const auto functionsUnder = [](const QByteArray& magic) {
      const QByteArray notebook =
          "{\"nbformat\": 4, \"cells\": [{\"cell_type\": \"code\", \"source\": \"" + magic +
          "\\ndef f(): pass\"}]}";
      return runCli({"list", "-"}, {.input = notebook}).out;
    };
    QCOMPARE(functionsUnder("%%aglens f --run"), "-:cell 1:2:1: f: converts\n");
    QCOMPARE(functionsUnder("%%aglens f"), "");
  }
};

QTEST_GUILESS_MAIN(PythonPackageTest)
#include "python_package_test.moc"
