#include <QTest>

#include "support/files.h"
#include "tests/core/passes/converting.h"
#include "tests/core/passes/random_function.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tensorflow.h"

using namespace aglens;
using namespace aglens::test;

namespace {

/// In the form of tests/core/passes/golden/record.py.
QByteArray stagesOf(const syntax::ModulePointer& module, const Options& options) {
  std::string record;
  for (const syntax::FunctionEntry& function : module->functions()) {
    if (function.enclosing >= 0) continue;
    pipeline::Converter converter(module, function, options);
    std::string stages;
    std::string previous;
    while (const pipeline::StageSpec* stage = converter.advance()) {
      std::string text = converter.text();
      stages.append("## ")
          .append(stage->name)
          .append("\n")
          .append(text != previous ? text + "\n" : "");
      previous = std::move(text);
    }
    const std::optional<trace::Refusal>& refusal = converter.refusal();
    record += "#### " + function.name + (refusal ? " refused at " + refusal->stage : " converts") +
              "\n" + stages;
  }
  return QByteArray::fromStdString(record);
}

}  // namespace

class PassesTest : public QObject {
  Q_OBJECT

 private slots:
  void stagesEqualTensorFlows_data() {
    QTest::addColumn<QString>("recording");
    for (const char* name :
         {"control_flow", "directives", "refusals", "directives.all", "features.all",
          "versions.2.10-3.9", "versions.2.15-3.11", "versions.2.19-3.12"}) {
      QTest::newRow(name) << name;
    }
  }

  void stagesEqualTensorFlows() {
    QFETCH(const QString, recording);
    const QString folder = sourcePath("tests/core/passes/golden/");
    Options options = recording.endsWith(".all") ? Options{{Feature::All}, false} : Options();
    const QString target = recording.section('.', 1);
    options.versions = syntax::versionsFrom(target.section('-', 0, 0).toStdString(),
                                            target.section('-', 1).toStdString());
    const auto module = syntax::ParsedModule::parse(
        support::readSource((folder + recording.section('.', 0, 0) + ".py").toStdString()),
        options.versions);
    const QList<QByteArray> ours = stagesOf(module, options).split('\n');
    const QList<QByteArray> theirs = readBytes(folder + recording + ".txt").split('\n');
    QCOMPARE(ours, theirs);
  }

  void randomFunctionsEqualTensorFlows() {
    AGLENS_NEED_TENSORFLOW();
    constexpr unsigned kFunctions = 100;
    const ScratchFolder folder;
    QStringList programs;
    for (unsigned seed = 0; seed < kFunctions; ++seed) {
      programs << folder.write(QString("random_%1.py").arg(seed),
                               QByteArray::fromStdString(randomFunction(seed)));
    }
    const ProcessResult result =
        runProgram(tensorFlowPython(),
                   QStringList(sourcePath("tests/core/passes/golden/record.py")) + programs,
                   {.timeoutSeconds = 400});
    QVERIFY2(result.status == 0, result.err);
    for (const QString& program : programs) {
      const auto module = syntax::ParsedModule::parse(support::readSource(program.toStdString()));
      QCOMPARE(stagesOf(module, {}).split('\n'), readBytes(program.chopped(2) + "txt").split('\n'));
    }
  }

  void refusesAnFStringThatAnOlderPythonCannotPrint() {
    // The condition's text becomes a string inside the field, which then needs a backslash.
    // NOLINTNEXTLINE(*-raw-string-literal): moc would misread it.
    const std::string code = "def f(x): return f\"\"\"{f'''{1 if x == \"it's\" else 2}'''}\"\"\"";
    QCOMPARE(messageOf(convertF(code)), "converts");
    QVERIFY(messageOf(convertF(code, {.versions = {.python = {3, 11}}})).starts_with("load: "));
  }

  void listsFeaturesInOrder() {
    const std::string code =
        convertF("def f(): pass", {{Feature::NameScopes, Feature::AutoControlDeps}}).code;
    QVERIFY(
        code.find("optional_features=(ag__.Feature.AUTO_CONTROL_DEPS, ag__.Feature.NAME_SCOPES)") !=
        std::string::npos);
  }

  void returnsTheBareValueWithoutTheDefaultOfNone() {
    const std::string code = convertF("def f(x):\n  return x", {.defaultToNullReturn = false}).code;
    QVERIFY(code.ends_with("            raise\n    return retval_"));
    QVERIFY(code.find("UndefinedReturnValue") == std::string::npos);
  }

  void findsDirectivesThroughAGuardedImport() {
    const std::string code =
        convertF(
            "try:\n  import tensorflow as t\nexcept ImportError:\n  t = None\n"
            "def f(x):\n  while x:\n    t.autograph.experimental.set_loop_options(3)")
            .code;
    QVERIFY(code.ends_with("{'parallel_iterations': 3})"));
  }

  void findsDirectivesUnderAnyName() {
    for (const auto& [import, callee] :
         {std::pair("from tensorflow.autograph.experimental import set_loop_options as options",
                    "options"),
          {"from tensorflow.autograph.experimental import *", "set_loop_options"},
          {"from tensorflow import autograph as a", "a.experimental.set_loop_options"}}) {
      const std::string source =
          std::string(import) + "\ndef f(x):\n  while x:\n    " + callee + "(3)";
      QVERIFY2(convertF(source).code.ends_with("{'parallel_iterations': 3})"), import);
    }
  }

  // The generated text of these happens to compile, but TensorFlow finds that it is another tree.
  void aMisplacedAppendIsRefusedAsInTensorFlow() {
    AGLENS_NEED_TENSORFLOW();
    const QString sample = sourcePath("tests/core/passes/golden/misplaced_appends.py");
    const syntax::ModulePointer module =
        syntax::ParsedModule::parse(support::readSource(sample.toStdString()));
    std::string refused;
    for (const syntax::FunctionEntry& function : module->functions()) {
      if (pipeline::convertFunction(module, function, {.features = {Feature::Lists}}).refusal) {
        refused += function.name + '\n';
      }
    }
    const ProcessResult judged =
        runProgram(tensorFlowPython(),
                   {"-B", sourcePath("tests/core/passes/refused_by_tensorflow.py"), sample});
    QVERIFY2(judged.out.startsWith("in_append\n"), judged.err);
    QCOMPARE(judged.out.toStdString(), refused);
  }
};

QTEST_APPLESS_MAIN(PassesTest)
#include "passes_test.moc"
