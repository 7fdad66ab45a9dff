#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

#include "pipeline/converter.h"
#include "pipeline/runnable_code.h"
#include "syntax/print/printer.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tensorflow.h"

using namespace aglens;
using namespace aglens::test;

namespace {

QString golden(const QString& name) {
  return sourcePath("tests/core/export/golden/" + name);
}

ProcessResult exportAs(const QString& format, const QString& input, const QStringList& flags = {},
                       const QString& output = "-") {
  return runCli(QStringList{"export", input, "--format", format, "-o", output} + flags);
}

QByteArray convertedGreeting(const QStringList& flags = {}) {
  return runCli(QStringList{"convert", golden("markup.py"), "--function", "greet"} + flags).out;
}

ProcessResult judge(const QString& python, const QStringList& arguments) {
  const ScratchFolder folder;
  return runProgram(
      python,
      QStringList{"-B", sourcePath("tests/core/export/judge.py"), programPath("aglens-cli")} +
          arguments,
      {.workingFolder = folder.path(), .timeoutSeconds = 500});
}

}  // namespace

class ExportTest : public QObject {
  Q_OBJECT

 private slots:
  void everyStageRunsWithoutTensorFlow_data() {
    QTest::addColumn<QStringList>("arguments");
    QTest::newRow("hard kinds") << QStringList{golden("hard_kinds.py")};
    QTest::newRow("old style") << QStringList{golden("old_style.py")};
    QTest::newRow("features") << QStringList{golden("features.py"), "--feature", "ALL",
                                             "--guard-side-effects"};
  }

  void everyStageRunsWithoutTensorFlow() {
    QFETCH(const QStringList, arguments);
    const ProcessResult result = judge("python3", QStringList{"python"} + arguments);
    QVERIFY2(result.status == 0 && result.out.startsWith("compared "), result.out + result.err);
  }

  void modulesGiveTensorFlowsResults() {
    AGLENS_NEED_TENSORFLOW();
    const ProcessResult result = judge(tensorFlowPython(), {"tensorflow"});
    QVERIFY2(result.status == 0 && result.out.startsWith("compared "), result.out + result.err);
  }

  void theRuntimeUsesNoneOfTheUsersGlobals() {
    const QByteArray module = exportAs("module", golden("markup.py")).out;
    const char* const script = R"(
import symtable, sys
def globals_in(table):
    own = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    own -= {"__class__", "__debug__"}
    return own.union(*map(globals_in, table.get_children()))
tables = symtable.symtable(sys.stdin.read(), "module", "exec").get_children()
print([globals_in(table) for table in tables if table.get_name() == "ag__in_python"])
)";
    QCOMPARE(runProgram("python3", {"-c", script}, {.input = module}).out, "[set()]\n");
  }

  void aModuleKeepsEveryComment() {
    const QByteArray module = exportAs("module", golden("hard_kinds.py")).out;
    QVERIFY(module.startsWith("#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n\"\"\"Code"));
    for (const QByteArray& line : readBytes(golden("hard_kinds.py")).split('\n')) {
      if (line.contains("# A ")) QCOMPARE(module.count(line.mid(line.indexOf("# A "))), 1);
    }
  }

  void aRefusedFunctionStaysWithAWarning() {
    const ProcessResult all = exportAs("module", golden("hard_kinds.py"));
    QCOMPARE(all.status, 0);
    QVERIFY2(all.err.contains(": warning: 'generator' stays as written."), all.err);
    QVERIFY(all.out.contains("unconverted.\ndef generator(n):\n    for i in range(n):\n"));
    QCOMPARE(exportAs("module", golden("hard_kinds.py"), {"--function", "generator"}).status, 1);
  }

  void functionsCanBePicked() {
    const QByteArray module = exportAs("module", golden("hard_kinds.py"),
                                       {"--function", "counter.advance", "--function", "halve",
                                        "--runtime", "tensorflow"})
                                  .out;
    QVERIFY(
        module.contains("count = start\n\n    @ag__.autograph_artifact\n    def advance(by=1):"));
    QVERIFY(module.contains("halve = ag__.autograph_artifact(lambda x, by=2: (ag__.with_function"));
    QCOMPARE(module.count("ag__.FunctionScope("), 1);
    QVERIFY(!module.contains("in_python"));
  }

  void anExportedModuleIsNotConvertedAgain() {
    const ScratchFolder folder;
    exportAs("module", golden("markup.py"), {}, folder.path("once.py"));
    const ProcessResult again = exportAs("module", folder.path("once.py"));
    QCOMPARE(again.status, 2);
    QVERIFY2(again.err.contains("an exported module already"), again.err);
  }

  void aNotebookBecomesAModule() {
    const ScratchFolder folder;
    const QString notebook = folder.write("a.ipynb", R"json({"nbformat": 4, "cells": [
        {"cell_type": "code", "source": ["%matplotlib inline\n", "!ls"]},
        {"cell_type": "code", "source": ["def f(x):\n", "  return x or 7\n", "print(f(0))"]}]})json");
    const QByteArray module = exportAs("module", notebook, {"--runtime", "python"}).out;
    QCOMPARE(runProgram("python3", {"-"}, {.input = module}).out, "7\n");
  }

  void hiddenLoopTestsAreWrittenOut() {
    const auto module = syntax::ParsedModule::parse(
        SourceFile::fromText("a.py", "@wrap\ndef f(xs):\n  for x in xs:\n    break\n"));
    pipeline::Converter converter(module, module->functions()[0], {});
    while (converter.advance()->id != pipeline::StageId::BreakStatements) {
    }
    syntax::Tree tree;
    const std::string code = syntax::unparse(pipeline::runnableTree(converter.root(), tree));
    QVERIFY2(code.ends_with("break_ = True\n"
                            "            if break_:\n                break\n"
                            "            continue\n"
                            "            if break_:\n                break"),
             code.c_str());
  }

  void eachDiffLeadsToTheNextStage() {
    AGLENS_NEED_PROGRAM("patch");
    const ScratchFolder folder;
    QCOMPARE(exportAs("stages", golden("markup.py"), {"--feature", "ALL"}, folder.path()).status,
             0);
    QCOMPARE(exportAs("stages", golden("markup.py"), {}, folder.path()).status, 0);
    const QStringList stages = QDir(folder.path()).entryList({"*.py"});
    QCOMPARE(stages.size(), 13);
    QCOMPARE(folder.read("12_output.py"), convertedGreeting());
    const QString patched = folder.write("patched", folder.read("00_parse.py"));
    for (const QString& stage : stages.mid(1)) {
      const QByteArray diff = folder.read(stage.chopped(2) + "diff");
      QVERIFY(!runProgram("patch", {"--fuzz=0", patched}, {.input = diff}).out.contains("Hunk"));
      QCOMPARE(folder.read("patched"), folder.read(stage));
    }
  }

  void anotherLibraryReadsTheSourceMap() {
    AGLENS_NEED_PROGRAM("node");
    const ScratchFolder folder;
    QCOMPARE(exportAs("source-map", golden("markup.py"), {}, folder.path("a.py.map")).status, 0);
    const ProcessResult read = runProgram(
        "node", {sourcePath("tests/core/export/read_source_map.js"), folder.path("a.py.map")},
        {.input = convertedGreeting(), .environment = {{"NODE_PATH", "/usr/share/nodejs"}}});
    if (read.err.contains("Cannot find module")) AGLENS_SKIP("needs node-source-map");
    QVERIFY2(read.status == 0, read.err);
    QVERIFY(!read.out.contains("UNMAPPED"));
    QVERIFY(read.out.contains("\nbreak_ = True <- break\n"));
    // Both columns come after a character that JavaScript counts as two.
    QVERIFY(read.out.contains("\nname)) <- name)\n"));
    QVERIFY(read.out.contains("\n(name)) <- name)\n"));
  }

  void theKeptTraceOpensWhereItWasSaved() {
    const QJsonObject trace =
        QJsonDocument::fromJson(exportAs("trace", golden("version_1.trace.json")).out).object();
    QCOMPARE(trace["function"].toString(), "sign:1");
    QCOMPARE(trace["options"]["features"], QJsonArray{"EQUALITY_OPERATORS"});
    QCOMPARE(trace["position"]["stage"].toString(), "logical_expressions");
    const QJsonValue step = trace["steps"][trace["position"]["step"].toInt() - 1];
    QCOMPARE(step["rule"].toString(), "equality_to_call");
  }

  void theTraceOfAPipedNotebookReopens() {
    const QByteArray notebook = R"json({"nbformat": 4, "cells": [
        {"cell_type": "code", "source": ["!ls\n", "def f(x): return x"]}]})json";
    const QByteArray trace =
        runCli({"export", "-", "--format", "trace", "-o", "-"}, {.input = notebook}).out;
    QCOMPARE(runCli({"export", "-", "--format", "trace", "-o", "-"}, {.input = trace}).out, trace);
  }

  void aBadTraceGetsAClearError_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QByteArray>("message");
    const QByteArray good = readBytes(golden("version_1.trace.json"));
    const auto row = [&](const char* from, const char* to, const char* message) {
      QTest::newRow(message) << QByteArray(good).replace(from, to) << QByteArray(message);
    };
    row("\"version\": 1", "\"version\": 2", "has version 2");
    row("\"version\": 1", "\"version\": -1", "'version' is not a whole number");
    row("\"version\": 1", "\"version\": 1e999", "out of range");
    row("\"version\": 1", "\"version\" 1", ":3:12: error: this trace file is damaged");
    row("aglens-trace", "other", "not a trace file that aglens exported");
    row("\"position\"", "\"place\"", "it lacks 'position/stage'");
    row("\"recursive\": true", "\"recursive\": 1", "'options/recursive' is not true or false");
    row("\"EQUALITY_OPERATORS\"", "\"EQUALS\"", "no feature named 'EQUALS'");
    row("sign:1", "sign:2", "no function named 'sign:2'");
    QTest::newRow("cut short") << good.left(200) << QByteArray("it ends too early");
    QTest::newRow("empty") << QByteArray() << QByteArray("it ends too early");
    QTest::newRow("deep") << QByteArray(100'000, '[') << QByteArray("nested too deeply");
  }

  void aBadTraceGetsAClearError() {
    QFETCH(const QByteArray, bytes);
    QFETCH(const QByteArray, message);
    const ScratchFolder folder;
    const ProcessResult result = exportAs("html", folder.write("a.json", bytes));
    QCOMPARE(result.status, 2);
    QVERIFY2(result.err.contains(message), result.err);
  }

  void theTreeIsAPictureOfText() {
    QXmlStreamReader svg(exportAs("tree", golden("markup.py"), {"--expressions"}).out);
    QStringList texts;
    while (!svg.atEnd()) {
      if (svg.readNext() == QXmlStreamReader::Characters) texts << svg.text().toString();
    }
    QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
    QVERIFY(texts.contains("Break"));
    QVERIFY(!texts.filter("<img src").empty());
  }

  void anExportNeverReplacesItsInput() {
    const ScratchFolder folder;
    const QByteArray source = readBytes(golden("markup.py"));
    const QString input = folder.write("00_parse.py", source);
    QVERIFY(QFile::link(input, folder.path("link")));
    for (const ProcessResult& result :
         {exportAs("module", input, {}, input), exportAs("html", input, {}, folder.path("link")),
          exportAs("stages", input, {}, folder.path())}) {
      QCOMPARE(result.status, 2);
      QVERIFY2(result.err.contains("cannot replace its own input"), result.err);
    }
    QCOMPARE(folder.read("00_parse.py"), source);
  }

  void aFailedWriteLeavesTheOldFiles_data() {
    QTest::addColumn<QString>("format");
    QTest::addColumn<QString>("output");
    QTest::newRow("file") << "module"
                          << "00_parse.py";
    QTest::newRow("folder") << "stages"
                            << ".";
  }

  void aFailedWriteLeavesTheOldFiles() {
    QFETCH(const QString, format);
    QFETCH(const QString, output);
    const ScratchFolder folder;
    folder.write("00_parse.py", "old");
    // A limit on the size of files stands for a full disk. The first stages fit in it.
    const ProcessResult result =
        runProgram("sh", {"-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh",
                          programPath("aglens-cli"), "export", golden("markup.py"), "--format",
                          format, "--force", "-o", folder.path(output)});
    QCOMPARE(result.status, 2);
    QVERIFY2(result.err.contains("error: cannot write: "), result.err);
    QCOMPARE(folder.read("00_parse.py"), "old");
    QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
             QStringList{"00_parse.py"});
  }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
