#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QImage>
#include <QLineEdit>
#include <QMenuBar>

#include "app/window/files/files.h"
#include "tests/app/window/window_driver.h"
#include "tests/support/needs.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

using namespace aglens;
using namespace aglens::window;
using namespace aglens::test;

namespace {

const QByteArray kTwoFunctions = R"(# coding: latin-1
def first(x):
    return x

def second(xs):
    for x in xs:
        if x == 'é':
            break
)";

const QByteArray kTraining = R"(import tensorflow as tf

@tf.function
def step(x):
    if x > 0:
        x = -x
    return x

def main():
    step(tf.constant(1))
)";

/// Runs a command of the Export menu, and types a path into each of its dialogs.
void exportThrough(WindowDriver& driver, const QString& command, QStringList paths,
                   const std::function<void()>& duringDialog = {}) {
  QTimer typist;
  QObject::connect(&typist, &QTimer::timeout, [&] {
    if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
      typist.stop();
      if (duringDialog) duringDialog();
      dialog->setOption(QFileDialog::DontConfirmOverwrite);
      auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
      name->setText(paths.takeFirst());
      QTest::keyClick(name, Qt::Key_Return);
      if (!paths.empty()) typist.start();
    }
  });
  typist.start(10);
  driver.command(command);
}

void exportTo(WindowDriver& driver, const QString& command, const QString& path,
              const std::function<void()>& duringDialog = {}) {
  exportThrough(driver, command, {path}, duringDialog);
}

QString openAtSecondFunction(WindowDriver& driver) {
  QString path = driver.open("two.py", kTwoFunctions);
  driver.document().setOptions({.features = {Feature::EqualityOperators}});
  driver.document().chooseEntry(1);
  driver.settle();
  driver.document().goToStep(2);
  return path;
}

}  // namespace

class WindowExportTest : public QObject {
  Q_OBJECT

 private slots:
  void aTraceReopensWhereItWasSaved() {
    const ScratchFolder folder;
    const QString path = folder.path("saved.trace.json");
    WindowDriver driver;
    openAtSecondFunction(driver);
    const Stop stop = driver.document().stop();
    const std::string text = driver.document().source()->text();
    exportTo(driver, "Export: Trace", path);
    const QByteArray saved = readBytes(path);

    driver.document().setOptions({});
    driver.open("other.py", "def other(): return 1\n");
    QVERIFY(driver.window().files().open(path));
    driver.settle();
    QCOMPARE(driver.document().source()->text(), text);
    QCOMPARE(driver.document().entry(), 1);
    QVERIFY(driver.document().stop() == stop);
    QVERIFY(driver.document().options().uses(Feature::EqualityOperators));
    QVERIFY(driver.window().files().path().isEmpty());

    exportTo(driver, "Export: Web page", path);
    QTRY_VERIFY(driver.messages().join("").contains("cannot replace its own input"));
    QCOMPARE(readBytes(path), saved);
  }

  void aDamagedTraceLeavesTheDocument() {
    WindowDriver driver;
    openAtSecondFunction(driver);
    QVERIFY(!driver.window().files().open(driver.folder().write("a.json", "{\"format\": ")));
    QTRY_VERIFY(driver.messages().join("").contains("this trace file is damaged"));
    QCOMPARE(driver.document().entry(), 1);
  }

  void theClipboardGetsWhatTheCommandLineGives() {
    WindowDriver driver;
    const QString path = openAtSecondFunction(driver);
    driver.command("Copy to the clipboard: Module with this function at this stage");
    const ProcessResult cli =
        runCli({"export", path, "--format", "module", "--function", "second", "--stage",
                "break_statements", "--feature", "EQUALITY_OPERATORS", "-o", "-"});
    QCOMPARE(cli.status, 0);
    QCOMPARE(QApplication::clipboard()->text().toUtf8(), cli.out);
  }

  void theFirstCommandConvertsAsTensorFlowDoes() {
    WindowDriver driver;
    const QString path = driver.open("train.py", kTraining);
    QMenu* menu = nullptr;
    for (QAction* action : driver.window().menuBar()->actions()) {
      if (action->text() == "E&xport") menu = action->menu();
    }
    const QList<QAction*> actions = menu->actions();
    QCOMPARE((*std::ranges::find_if(actions, &QAction::isVisible))->text(),
             "Module, as TensorF&low converts it…");

    driver.command("Export: Write modules in the readable style");
    driver.command("Export: Write a source map beside each module");
    const QString exported = driver.folder().path("out.py");
    exportTo(driver, "Export: Module, as TensorFlow converts it", exported);
    const QByteArray module = readBytes(exported);
    const QByteArray map = readBytes(exported + ".map");
    QVERIFY(module.contains("def if_5_body():"));
    QCOMPARE(runCli({"export", path, "--format", "module", "--as-tensorflow", "--style", "readable",
                     "--source-map", "-o", exported})
                 .status,
             0);
    QCOMPARE(readBytes(exported), module);
    QCOMPARE(readBytes(exported + ".map"), map);
  }

  void aPackageIsExportedWithItsUnsavedEdits() {
    const ScratchFolder out;
    WindowDriver driver;
    driver.folder().write("package/data.txt", "kept");
    const QString package = QFileInfo(driver.open("package/train.py", kTraining)).path();
    driver.typeAtEnd("unsaved = 1");
    driver.settle();
    out.write("data.txt", "mine");
    driver.answerWith("Cancel");
    exportThrough(driver, "Export: Package, as TensorFlow converts it", {package, out.path()});
    QTRY_COMPARE(driver.messages().filter("could lose your work").size(), 1);
    QVERIFY(!QFile::exists(out.path("train.py")));

    driver.answerWith("Replace");
    exportThrough(driver, "Export: Package, as TensorFlow converts it", {package, out.path()});
    QTRY_VERIFY(QFile::exists(out.path("train.py")));
    QCOMPARE(out.read("data.txt"), "kept");
    QVERIFY(out.read("train.py").contains("ag__.if_stmt("));
    QVERIFY(out.read("train.py").contains("unsaved = 1"));
  }

  void stagesGoIntoAFolder() {
    const ScratchFolder folder;
    WindowDriver driver;
    openAtSecondFunction(driver);
    exportTo(driver, "Export: Stages and diffs", folder.path());
    QVERIFY(folder.read("03_break_statements.diff").contains("\n-                break\n"));
  }

  void picturesForSlidesFollowTheWindow() {
    WindowDriver driver;
    const QString input = openAtSecondFunction(driver);
    const QString path = driver.folder().path("a.svg");
    exportTo(driver, "Pictures for slides: Before and After as SVG", path);
    QCOMPARE(readBytes(path),
             runCli({"export", input, "--function", "second", "--step", "2", "--feature",
                     "EQUALITY_OPERATORS", "--format", "before-after", "--boilerplate", "-o", "-"})
                 .out);
    driver.command("First stage");
    exportTo(driver, "Pictures for slides: Before and After as SVG", path);
    QVERIFY(readBytes(path).contains(">whole<") &&
            !readBytes(path).contains(">ConversionOptions<"));
    exportTo(driver, "Pictures for slides: All stages as SVG", path);
    QVERIFY(readBytes(path).contains(">Source<") &&
            readBytes(path).contains(">ConversionOptions<"));
    driver.command("Hide boilerplate");
    exportTo(driver, "Pictures for slides: All stages as SVG", path);
    QVERIFY(!readBytes(path).contains(">ConversionOptions<"));
    for (const char* command : {"Pictures for slides: Before and After as PNG",
                                "Pictures for slides: All stages as PNG"}) {
      exportTo(driver, command, driver.folder().path("a.png"));
      QVERIFY(QImage(driver.folder().path("a.png")).width() > 1500);
    }
    driver.command("Copy Before and After as PNG");
    QVERIFY(!QGuiApplication::clipboard()->image().isNull());
  }

  void recordingsAndLessonsExportAsOnTheCommandLine_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("input");
    QTest::newRow("recording") << "Web page of a recording or lessons: This recording"
                               << sourcePath("tests/core/pages/samples/private.aglens");
    QTest::newRow("lesson") << "Web page of a recording or lessons: This lesson"
                            << sourcePath("tests/core/lessons/samples/version_2.lesson");
    QTest::newRow("course") << "The whole course"
                            << "builtin:course";
  }
  void recordingsAndLessonsExportAsOnTheCommandLine() {
    QFETCH(const QString, command);
    QFETCH(const QString, input);
    WindowDriver driver;
    if (QFileInfo::exists(input)) {
      driver.chooseFile(input);
      driver.press("Ctrl+O");
      driver.settle();
    }
    exportTo(driver, command, driver.folder().path("a.html"));
    QVERIFY(driver.folder().read("a.html") ==
            runCli({"export", input, "--format", "html", "-o", "-"}).out);
  }

  void asksBeforeReplacingTheUsersWork_data() {
    QTest::addColumn<QString>("command");
    for (const char* command : {"Module", "Web page", "Trace", "Source map", "Tree as SVG",
                                "Tree as PNG", "Stages and diffs"}) {
      QTest::newRow(command) << "Export: " + QString(command);
    }
  }
  void asksBeforeReplacingTheUsersWork() {
    QFETCH(QString, command);
    const ScratchFolder folder;
    const QString file = folder.write("00_parse.py", "mine = 1\n");
    folder.write("03_lists.py", "mine = 2\n");
    const QString path = command.contains("Stages") ? folder.path() : file;
    WindowDriver driver;
    openAtSecondFunction(driver);
    driver.answerWith("Cancel");
    exportTo(driver, command, path);
    QCOMPARE(driver.messages().filter("could lose your work").size(), 1);
    QCOMPARE(readBytes(file), "mine = 1\n");

    driver.answerWith("Replace");
    exportTo(driver, command, path);
    QVERIFY(readBytes(file) != "mine = 1\n");
    QCOMPARE(folder.read("03_lists.py"), "mine = 2\n");

    driver.document().chooseEntry(0);
    driver.settle();
    exportTo(driver, command, path);
    QCOMPARE(driver.messages().size(), 2);
  }

  void aSourceMapLeadsToTheFile() {
    WindowDriver driver;
    openAtSecondFunction(driver);
    exportTo(driver, "Export: Source map", driver.folder().write("maps/a.map", ""));
    QVERIFY(driver.folder().read("maps/a.map").contains(R"("sources":["../two.py"])"));
  }

  void picturesAreDrawn() {
    AGLENS_NEED_PROGRAM("dot");
    WindowDriver driver;
    openAtSecondFunction(driver);
    for (const QString picture : {"Tree", "Control-flow graph"}) {
      driver.command("Copy to the clipboard: " + picture + " as SVG");
      QVERIFY(QApplication::clipboard()->text().contains(">second<"));
      exportTo(driver, "Export: " + picture + " as PNG", driver.folder().path(picture + ".png"));
      const QImage image(driver.folder().path(picture + ".png"));
      QVERIFY(image.width() > 200 && !image.allGray());
    }
  }

  void anOpListHasItsOwnExports() {
    WindowDriver driver;
    driver.openExample("ops.pbtxt");
    exportTo(driver, "Export: Export the wrappers", driver.folder().path("ops.py"));
    QVERIFY(driver.folder().read("ops.py").contains("\ndef "));
    exportTo(driver, "Export: Web page", driver.folder().path("op.html"));
    QVERIFY(driver.folder().read("op.html").contains(R"("name":"signature")"));
  }

  void anExportKeepsToItsTab() {
    WindowDriver driver;
    const auto changeTab = [&] { driver.open("other.py", "def other(): return 1\n"); };
    openAtSecondFunction(driver);
    exportTo(driver, "Export: Module", driver.folder().path("out.py"), changeTab);
    QVERIFY(driver.folder().read("out.py").contains("second"));
    driver.openExample("ops.pbtxt");
    exportTo(driver, "Export: Export the wrappers", driver.folder().path("ops.py"), changeTab);
    QVERIFY(driver.folder().read("ops.py").contains("\ndef "));
  }

  void anExportThatLosesItsTabSaysSo() {
    WindowDriver driver;
    const QString other = driver.open("other.py", "def other(): return 1\n");
    const QString own = openAtSecondFunction(driver);
    const auto copyThenOpen = [&](const QString& path) {
      QApplication::clipboard()->setText("as it was");
      driver.document().edit(driver.document().source()->text() + "# more\n");
      driver.window().commands().action("export.copy.module")->trigger();
      driver.window().files().open(path);
      driver.settle();
    };
    copyThenOpen(own);
    QTRY_VERIFY(QApplication::clipboard()->text().contains("second"));
    copyThenOpen(other);
    QTRY_VERIFY(driver.messages().join("").contains("before two.py had been converted"));
    QCOMPARE(QApplication::clipboard()->text(), "as it was");
  }

  void nothingStaleIsExported() {
    WindowDriver driver;
    openAtSecondFunction(driver);
    QApplication::clipboard()->setText("as it was");
    driver.document().edit("def broken(:\n");
    driver.command("Copy to the clipboard: Web page");
    QTRY_VERIFY(driver.messages().join("").contains("Nothing was exported"));
    QCOMPARE(QApplication::clipboard()->text(), "as it was");
  }
};

QTEST_MAIN(WindowExportTest)
#include "window_export_test.moc"
