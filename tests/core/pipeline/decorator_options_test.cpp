#include "pipeline/decorator_options.h"

#include <QTest>

#include "aglens/aglens.h"
#include "semantic/features.h"
#include "support/files.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/tensorflow.h"

using namespace aglens;
using namespace aglens::test;

namespace {

constexpr const char* kDecorated = "tests/core/pipeline/golden/decorators.py";
constexpr const char* kImports =
    "import tensorflow as tf\nFeature = tf.autograph.experimental.Feature\n";
constexpr const char* kWithLists =
    "@tf.function(experimental_autograph_options=Feature.LISTS)\n"
    "def f(xs):\n    xs.append(1)\n";

QString describe(const semantic::DecoratorOptions& options) {
  if (!options.autograph) return "off";
  QStringList names;
  for (const Feature feature : options.features)
    names << std::string(semantic::nameOf(feature)).c_str();
  return names.empty() ? "nothing" : names.join(' ');
}

/// Each function of the sample that has a `#>` comment, with what that says.
std::vector<std::pair<const syntax::FunctionEntry*, QString>> markedFunctions(
    const syntax::ParsedModule& module) {
  std::vector<std::pair<const syntax::FunctionEntry*, QString>> marked;
  const QStringList lines = QString(readBytes(sourcePath(kDecorated))).split('\n');
  for (const syntax::FunctionEntry& function : module.functions()) {
    const QString mark = lines[function.line - 1].section("#> ", 1);
    if (!mark.isEmpty()) marked.emplace_back(&function, mark);
  }
  return marked;
}

ProcessResult runOn(const QByteArray& code, const QStringList& arguments) {
  return runCli(arguments + QStringList("-"), {.input = kImports + code});
}

}  // namespace

class DecoratorOptionsTest : public QObject {
  Q_OBJECT

  syntax::ModulePointer sample_ =
      syntax::ParsedModule::parse(support::readSource(sourcePath(kDecorated).toStdString()));

 private slots:
  void readsWhatIsMarked() {
    for (const auto& [function, mark] : markedFunctions(*sample_)) {
      const QString name = function->name.c_str();
      QCOMPARE(name + ' ' + describe(semantic::decoratorOptions(*sample_, *function)),
               name + ' ' + mark);
    }
  }

  void marksAreWhatTensorFlowDoes() {
    AGLENS_NEED_TENSORFLOW();
    const ProcessResult result = runProgram(
        tensorFlowPython(), {"-B", sourcePath("tests/core/pipeline/features_in_tensorflow.py"),
                             sourcePath(kDecorated)});
    QVERIFY2(result.status == 0, result.err);
    QStringList expected;
    for (const auto& [function, mark] : markedFunctions(*sample_)) {
      if (mark != "off") expected << QString(function->name.c_str()).section('.', -1) + ' ' + mark;
    }
    QStringList converted = QString(result.out).split('\n', Qt::SkipEmptyParts);
    converted.removeDuplicates();
    converted.sort();
    expected.sort();
    QCOMPARE(converted, expected);
  }

  void saysWhenTheFileDoesNotShow_data() {
    QTest::addColumn<QByteArray>("code");
    const QByteArray use = "@tf.function(experimental_autograph_options=X)\ndef f(): pass\n";
    QTest::newRow("imported") << "from config import X\n" + use;
    QTest::newRow("computed") << "X = choose()\n" + use;
    QTest::newRow("conditional") << "X = None\nif fast:\n  X = Feature.LISTS\n" + use;
    QTest::newRow("appended to") << "X = []\nX.append(Feature.LISTS)\n" + use;
    QTest::newRow("added to") << "X = ()\nX += (Feature.LISTS,)\n" + use;
    QTest::newRow("global") << "X = None\ndef g():\n  global X\n  X = 1\n" + use;
    QTest::newRow("a cycle") << "X = Y\nY = [*X]\n" + use;
    QTest::newRow("a parameter") << QByteArray(
        "X = False\ndef g(X):\n  @tf.function(autograph=X)\n  def f(): pass\n");
    QTest::newRow("unpacked") << QByteArray("@tf.function(**settings())\ndef f(): pass\n");
  }
  void saysWhenTheFileDoesNotShow() {
    QFETCH(QByteArray, code);
    for (const char* command : {"list", "convert", "dump"}) {
      const ProcessResult result = runOn(code, {command});
      QVERIFY2(result.err.contains("f: aglens cannot tell from the file what value"), result.err);
      QVERIFY(!result.out.contains("ag__.Feature.LISTS"));
      QCOMPARE(result.status, 0);
    }
    QCOMPARE(runOn(code, {"check"}).out.count("[unknown-options]"), 0);
    QCOMPARE(runOn(code, {"check", "--all"}).out.count("[unknown-options]"), 1);
  }

  void featuresCountInEveryCommand() {
    const QByteArray code = kWithLists + QByteArray("def g(xs):\n    xs.append(1)\n");
    QCOMPARE(runOn(code, {"convert"}).out.count("ag__.list_append"), 1);
    QCOMPARE(runOn(code, {"convert", "--stage", "lists"}).out.count("xs.append(1)"), 1);
    QCOMPARE(runOn(code, {"convert", "--stage", "lists", "--function", "g"}).status, 2);
    QCOMPARE(runOn(code, {"dump"}).out.count(R"("features":["LISTS"])"), 1);
    QVERIFY(runOn(code, {"trace", "--function", "f"}).out.contains("\nlists\n"));
    for (const char* format : {"module", "trace", "source-map"}) {
      const ProcessResult result =
          runOn(code, {"export", "--format", format, "--stage", "lists", "-o", "-"});
      QVERIFY2(result.out.contains("xs = ag__.list_append(xs, 1)"), result.err);
    }
  }

  void followsAStarImport() {
    const QByteArray code =
        "from tensorflow import *\nX = autograph.experimental.Feature.LISTS\n"
        "@function(experimental_autograph_options=X)\ndef f(xs):\n    xs.append(1)\n";
    QVERIFY(runOn(code, {"convert"}).out.contains("ag__.list_append"));
  }

  void flagsAddToTheDecorator() {
    QVERIFY(runOn(kWithLists, {"convert", "--feature", "NAME_SCOPES"})
                .out.contains("(ag__.Feature.LISTS, ag__.Feature.NAME_SCOPES)"));
  }

  void turningAutoGraphOffCountsInEveryCommand() {
    const QByteArray code = "@tf.function(autograph=False)\ndef f(x):\n    yield x\n";
    QCOMPARE(runOn(code, {"list"}).out, "-:4:1: f: not converted (autograph=False)\n");
    QVERIFY(runOn(code, {"convert"}).err.contains("does not convert this function"));
    QVERIFY(runOn(code, {"dump"}).out.contains(R"("autograph":false)"));
    QCOMPARE(runOn(code, {"check", "--all"}).status, 0);
    QVERIFY(runOn(code, {"export", "--format", "module", "-o", "-"})
                .out.contains("turns AutoGraph off"));
  }

  void calleesGetTheFeaturesOfTheirCaller_data() {
    QTest::addColumn<QByteArray>("use");
    QTest::addColumn<bool>("inherits");
    const QByteArray lists = "experimental_autograph_options=Feature.LISTS";
    const QByteArray caller = "@tf.function(" + lists + ")\ndef g(xs):\n    ";
    QTest::newRow("called") << caller + "f(xs, 1)" << true;
    QTest::newRow("wrapped") << "g = tf.function(f, " + lists + ")" << true;
    QTest::newRow("under its own") << "h = tf.function(f)\n" + caller + "h(xs, 1)" << false;
    QTest::newRow("mapped") << caller + "xs.map(f)" << false;
  }
  void calleesGetTheFeaturesOfTheirCaller() {
    QFETCH(QByteArray, use);
    QFETCH(bool, inherits);
    const QByteArray code = "def f(xs, take):\n    return xs.pop() if take else None\n" + use;
    for (const QStringList& flags : {QStringList(), QStringList("--all")}) {
      const QByteArray found = runOn(code, QStringList{"check", "--json"} + flags).out;
      QCOMPARE(found.contains("early-pop"), inherits);
      QCOMPARE(found.contains(R"("inherited_features":["LISTS"])"), inherits);
    }
  }

  void theLibraryFollowsTheDecorator() {
    const Module module = Module::open(sourcePath(kDecorated).toStdString());
    QVERIFY(Conversion(module, "one.nested").options().uses(Feature::Lists));
    QVERIFY(Conversion(module, "one").caveats().empty());
    QVERIFY(Conversion(module, "Model.method").caveats().at(0).message.find("ignores") !=
            std::string::npos);
  }
};

QTEST_GUILESS_MAIN(DecoratorOptionsTest)
#include "decorator_options_test.moc"
