#include <functional>

#include <QTest>

#include "pipeline/facts.h"
#include "tests/core/passes/converting.h"

using namespace aglens;
using namespace aglens::test;

namespace {

std::string repeated(int count, const std::function<std::string(const std::string&)>& piece) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece(std::to_string(i));
  return text;
}

}  // namespace

class ConverterTest : public QObject {
  Q_OBJECT

 private slots:
  void aNameThatPrintsAsAKeywordDoesNotLoad() {
    for (const char* statement : {"ｉｆ = 1", "a.ｉｆ", "g(ｉｆ=1)", "import a.ｉｆ"}) {
      QCOMPARE(QString::fromStdString(messageOf(convertF(std::string("def f():\n  ") + statement))),
               "load: Refused on line 2. Python rejects the converted code: Python normalises this "
               "name to the keyword 'if'. `tf.function` would run `f` unconverted.");
    }
    QCOMPARE(messageOf(convertF("def f():\n  ｍａｔｃｈ = 'if'")), "converts");
  }

  void aPoppedValueNamedLikeAKeywordDoesNotLoad() {
    QVERIFY(messageOf(convertF("def f(in_1):\n  x = in_1.pop()", {{Feature::Lists}}))
                .starts_with("load:"));
  }

  void aLambdaThatAPassPutsInTheTypesOfAClassDoesNotLoad() {
    for (const char* member :
         {"def g[T](x: a and b): pass", "def g[T: a or b](): pass", "class D[T](a or b): pass"}) {
      QCOMPARE(messageOf(convertF(std::string("def f(a, b):\n  class C:\n    ") + member)),
               "load: Refused on line 3. Python rejects the converted code: cannot use lambda in "
               "annotation scope within class scope. `tf.function` would run `f` unconverted.");
    }
    QCOMPARE(messageOf(convertF("def f(a, b):\n  def g[T](x: a and b): pass")), "converts");
  }

  void refusalNamesTheLineAndWhatFollows() {
    QCOMPARE(messageOf(convertF("\ndef f(x):\n  x.__y")),
             "analysis: Refused on line 3. AutoGraph does not support mangled names such as `__y`. "
             "Use one leading underscore. `tf.function` would run `f` unconverted.");
  }

  void refusesPastItsLimits_data() {
    QTest::addColumn<std::string>("body");
    QTest::addColumn<QString>("cause");
    QTest::newRow("early returns")
        << repeated(5000, [](auto& i) { return "  if x == " + i + ": return 1\n"; })
        << "Blocks nest more than 500";
    QTest::newRow("continues") << "  while x:\n" +
                                      repeated(600, [](auto&) { return "    if x: continue\n"; })
                               << "Blocks nest more than 500";
    QTest::newRow("elifs") << "  if x: pass\n" +
                                  repeated(600, [](auto&) { return "  elif x: pass\n"; })
                           << "Blocks nest more than 500";
    QTest::newRow("operands") << "  x" + repeated(5000, [](auto&) { return " or x"; })
                              << "more than 4000 nested operands";
    QTest::newRow("doubling") << "  " + repeated(40, [](auto&) { return "(1 < "; }) + "x" +
                                     repeated(40, [](auto&) { return " < 2)"; })
                              << "grows past aglens's size limit";
  }

  void refusesPastItsLimits() {
    QFETCH(const std::string, body);
    QFETCH(const QString, cause);
    const auto message = QString::fromStdString(messageOf(convertF("def f(x):\n" + body)));
    QVERIFY2(message.contains(cause), qPrintable(message));
  }

  void aFunctionThatIsNotAnalysedHasNoFacts() {
    const syntax::ModulePointer module = syntax::ParsedModule::parse(
        SourceFile::fromText("a.py", "def f(a):\n  while a: pass\n  else: a = 1\n"));
    QVERIFY(!pipeline::factsOf(*module, module->functions().front()));
  }

  // AutoGraph's queue holds a `def` twice after two branches, and it then reaches itself.
  void aFunctionAfterTwoBranchesKeepsItsOwnReadsLive() {
    const auto liveAtLastStatement = [](const std::string& before) {
      const syntax::ModulePointer module =
          parseText("def f(a, y):\n" + before + "  def g():\n    z = y\n    return z");
      return pipeline::factsOf(*module, module->function("f"))
          .value_or(std::vector<pipeline::FactRow>(1))
          .back()
          .sets.at(0)
          .second;
    };
    QCOMPARE(liveAtLastStatement(""), (std::vector<std::string>{"z"}));
    QCOMPARE(liveAtLastStatement("  if a:\n    a = 1\n  else:\n    a = 2\n"),
             (std::vector<std::string>{"y", "z"}));
  }

  void aLoopCarriesOnlyTheDefinitionsThatGetBackToItsHead() {
    const syntax::ModulePointer module = parseText(
        "def f(a):\n  while a:\n    if a:\n      left = 1\n      break\n    kept = gone = 1\n"
        "    del gone\n    continue\n    dead = 1\n");
    const pipeline::FactRow branch = pipeline::factsOf(*module, module->function("f"))
                                         .value_or(std::vector<pipeline::FactRow>(2))
                                         .at(1);
    QCOMPARE(branch.sets.at(0).first, "defined_in");
    QCOMPARE(branch.sets.at(0).second, (std::vector<std::string>{"a", "kept"}));
  }
};

QTEST_APPLESS_MAIN(ConverterTest)
#include "converter_test.moc"
