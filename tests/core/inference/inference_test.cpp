#include <QTest>

#include "check/fix/fixing.h"
#include "check/fix/saving.h"
#include "check/report/finding_formats.h"
#include "tests/core/recording/batch.h"
#include "tests/support/snapshot.h"

namespace aglens::test {
namespace {

/// A program, and the same with its fault repaired.
struct Pair {
  QString title;
  QString code;
  QString repaired;

  [[nodiscard]] bool hasFault() const { return code.contains("#> "); }
};

QList<Pair> pairsIn(const QStringList& sections) {
  QList<Pair> pairs;
  for (const QString& section : sections) {
    pairs << Pair{titleOf(section), section.section('\n', 1).section("# -- fixed", 0, 0),
                  section.section("# -- fixed", 1)};
  }
  return pairs;
}

QList<Pair> ownPairs() {
  return pairsIn(sectionsOf("tests/core/inference/golden/programs.txt", "# == "));
}

QList<Pair> workingPrograms() {
  return pairsIn(sectionsOf("tests/core/inference/golden/working.txt", "# == "));
}

syntax::ModulePointer parsed(const QString& code) {
  return syntax::ParsedModule::parse(
      SourceFile::fromText("a.py", (kImports + code.trimmed() + '\n').toStdString()));
}

/// Each as "LINE CODE".
QStringList findingsOf(const QString& code, const check::CheckOptions& options = {}) {
  QStringList found;
  for (const check::Finding& finding : check::checkModule(parsed(code), options).findings)
    found << QString("%1 %2").arg(finding.location.line).arg(std::string(finding.code).c_str());
  return found;
}

QStringList marksOf(const QString& code) {
  QStringList marks;
  const QStringList lines = (kImports + code.trimmed()).split('\n');
  for (qsizetype line = 0; line < lines.size(); ++line) {
    if (lines[line].contains("#> "))
      marks << QString("%1 %2").arg(line + 1).arg(lines[line].section("#> ", 1));
  }
  return marks;
}

check::FixedFile fixed(const syntax::ModulePointer& module) {
  return check::fixModule(module, {}, {[](const check::Finding&) { return true; }, true});
}

void addRows(const QList<Pair>& pairs) {
  QTest::addColumn<Pair>("pair");
  for (const Pair& pair : pairs) QTest::newRow(qPrintable(pair.title)) << pair;
}

}  // namespace

class InferenceTest : public QObject {
  Q_OBJECT

 private slots:
  void findsWhatIsMarked_data() { addRows(ownPairs()); }
  void findsWhatIsMarked() {
    QFETCH(Pair, pair);
    QCOMPARE(findingsOf(pair.code).join(", "), marksOf(pair.code).join(", "));
    QCOMPARE(findingsOf(pair.repaired).join(", "), "");
  }

  void leavesWorkingCodeAlone_data() { addRows(workingPrograms()); }
  void leavesWorkingCodeAlone() {
    QFETCH(Pair, pair);
    QCOMPARE(findingsOf(pair.code).join(", "), "");
  }

  void keepsGuessesForAll_data() {
    addRows(pairsIn(sectionsOf("tests/core/inference/golden/guesses.txt", "# == ")));
  }
  void keepsGuessesForAll() {
    QFETCH(Pair, pair);
    const QString guess = pair.code.section("# -- certain", 0, 0);
    const QString twin = pair.code.section("# -- certain", 1);
    QCOMPARE(findingsOf(guess).join(", "), "");
    const QStringList notes = findingsOf(guess, {.all = true});
    for (const QString& mark : marksOf(guess)) QVERIFY2(notes.contains(mark), qPrintable(mark));
    for (const check::Finding& note : check::checkModule(parsed(guess), {.all = true}).findings)
      QCOMPARE(note.severity, check::Severity::Note);
    QVERIFY(!marksOf(twin).empty());
    QCOMPARE(findingsOf(twin).join(", "), marksOf(twin).join(", "));
  }

  void tensorFlowRunsTheWorkingCode() {
    AGLENS_NEED_TENSORFLOW();
    Batch batch;
    for (const Pair& pair : workingPrograms()) batch.add(pair.title, pair.code);
    const ProcessResult result = batch.run();
    QVERIFY2(result.status == 0, result.err);
    QVERIFY2(!result.out.contains("raised:"), result.out);
  }

  void takesKerasForWhatTheProgramAsks() {
    const QString layer =
        "class A(tf.keras.layers.Layer):\n  def call(self, x): return x if x > 0 else -x\n"
        "tf.function(A())(tf.ones([]))\n";
    QCOMPARE(findingsOf(layer).join(", "), "3 keras-unconverted");
    QCOMPARE(findingsOf("ADVICE = 'Set TF_USE_LEGACY_KERAS=1.'\n" + layer).join(", "), "");
    QCOMPARE(findingsOf("import tensorflow_addons as tfa\n" + layer).join(", "), "");
    QCOMPARE(findingsOf("from tensorflow.keras.layers import experimental\n" + layer).join(", "),
             "");
    QCOMPARE(findingsOf("try: import keras.engine\nexcept ImportError: pass\n" + layer).join(", "),
             "5 keras-unconverted");
    const QString old = "tf.keras.layers.experimental.SyncBatchNormalization()\n";
    const auto assumesKeras2 = [&](const QString& code) {
      return findingsOf(code + layer).empty();
    };
    QVERIFY(assumesKeras2("def norm(): return " + old + "if __name__ == '__main__': norm()\n"));
    QVERIFY(assumesKeras2("class Net:\n  def __init__(self): " + old + "Net()\n"));
    QVERIFY(!assumesKeras2("def old(m): return tf.estimator.Estimator(m)\n"));
    QVERIFY(!assumesKeras2("def norm(): return " + old + "def unused(): norm()\n"));
    QVERIFY(
        !assumesKeras2("def adam():\n  if hasattr(tf.keras, 'ops'): return None\n"
                       "  return tf.keras.optimizers.legacy.Adam()\nadam()\n"));
    QCOMPARE(findingsOf("if tf.__version__ < '2.16': " + old + layer).join(", "),
             "4 keras-unconverted");
    QCOMPARE(findingsOf("tf.data.experimental.AUTOTUNE\n" + layer).join(", "),
             "4 keras-unconverted");
  }

  void keepsAnAddedMethodToItsClass() {
    const auto found = [](const QString& patch, const QString& method) {
      return findingsOf(patch + "\ntf.function(lambda x: x." + method + "())(tf.ones([2]))")
          .join(", ");
    };
    QCOMPARE(found("tf.Tensor.mean = tf.reduce_mean", "mean"), "");
    QCOMPARE(found("tf.Variable.mean = tf.reduce_mean", "mean"), "3 symbolic-value");
    QCOMPARE(found("setattr(tf.Tensor, input(), None)", "mean"), "");
    QCOMPARE(found("setattr(tf.Tensor, input(), None)", "numpy"), "3 symbolic-value");
    QCOMPARE(found("setattr(tf.Variable, input(), None)", "mean"), "3 symbolic-value");
  }

  void takesAGraphThatLeavesItsFunctionToRunAgain() {
    const QString maker =
        "def make():\n  @tf.function\n  def f(): return tf.ones([]) * random.random()\n  f()\n";
    QCOMPARE(findingsOf(maker).join(", "), "");
    QCOMPARE(findingsOf(maker + "  return f").join(", "), "4 frozen-value");
  }

  void namesTheMethodThatKerasWouldTrace() {
    const syntax::ModulePointer module = parsed(
        "class A(tf.keras.layers.Layer):\n  def build(self, shape): pass\n"
        "  def call(self, x): return np.cos(2 * x)\n");
    const check::Finding finding = check::checkModule(module, {}).findings.at(0);
    QVERIFY(finding.evidence.back().text.toPlainText().starts_with("Keras runs `A.call`"));
  }

  void endsOnModelsThatHoldThemselves() {
    const QString twice = "m = tf.keras.Sequential([m, m])\n";
    const QString call = "tf.function(lambda x: m(x))(tf.ones([1, 2]))";
    QCOMPARE(findingsOf("m = tf.keras.layers.Dense(2)\n" + twice.repeated(60) + call).join(", "),
             "");
    QCOMPARE(findingsOf("m = tf.keras.Sequential()\nm.add(m)\nm.add(m)\n" + call).join(", "), "");
  }

  void findsWhatARecordingFinds_data() { addRows(pairsIn(writtenPrograms())); }
  void findsWhatARecordingFinds() {
    QFETCH(Pair, pair);
    QEXPECT_FAIL("a loaded model that is not kept", "Only a run shows what is collected.",
                 Continue);
    QCOMPARE(!findingsOf(pair.code).empty(), pair.hasFault());
    QCOMPARE(findingsOf(pair.repaired).join(", "), "");
  }

  void findsEachDocumentedExample() {
    for (const QString& section : sectionsOf("docs/tracing.md", "### ")) {
      const QStringList found = findingsOf(section.section("```python", 1).section("```", 0, 0));
      QCOMPARE(found.join(", ").section(' ', 1), titleOf(section));
    }
  }

  void wordsAndFixesEachFindingAsInTheSnapshot() {
    std::string text;
    for (const Pair& pair : ownPairs() + pairsIn(writtenPrograms())) {
      const syntax::ModulePointer module = parsed(pair.code);
      const check::FileFindings file{check::checkModule(module, {}), "a.py",
                                     module->sourcePointer()};
      if (file.findings.empty()) continue;
      const check::FixedFile result = fixed(module);
      const std::string diff = diffOfFixes(result);
      text += "== " + pair.title.toStdString() + '\n' + check::findingsAsText(file, {}, false) +
              diff.substr(std::min(diff.find("@@"), diff.size())) + '\n';
      QVERIFY2(!fixed(syntax::ParsedModule::parse(result.after)).isChanged(),
               qPrintable(pair.title));
    }
    AGLENS_COMPARE_SNAPSHOT("tests/core/inference/golden/findings.snapshot",
                            QByteArray::fromStdString(text));
  }

  /// A recording judges from what real TensorFlow did.
  void tensorFlowShowsEachFaultAndNoOther() {
    AGLENS_NEED_TENSORFLOW();
    Batch batch;
    QStringList faulty;
    for (const Pair& pair : ownPairs()) {
      batch.add(pair.title, pair.code);
      // A recording takes a few traces for normal.
      if (pair.hasFault() && !pair.title.startsWith("a note")) faulty << batch.files.back();
      if (pair.hasFault()) batch.add(pair.title + " repaired", pair.repaired);
    }
    batch.add("the end", "");
    const ProcessResult result = batch.run();
    QStringList shown;
    for (const QString& finding : findingsIn(reportOn(batch.folder.path("run.aglens"))))
      shown << finding.section(':', 0, 0);
    for (const QByteArray& line : result.out.split('\n')) {
      if (line.startsWith("raised: ")) shown << line.mid(line.indexOf(' ') + 1);
    }
    shown.removeDuplicates();
    faulty.removeIf([&](const QString& file) { return shown.removeOne(file); });
    QVERIFY2(faulty.empty(), qPrintable(faulty.join(", ")));
    QCOMPARE(shown.join(", "), "");
  }

  void fixedProgramsRunWithNoFinding() {
    AGLENS_NEED_TENSORFLOW();
    Batch batch;
    for (const Pair& pair : ownPairs() + pairsIn(writtenPrograms())) {
      const check::FixedFile result = fixed(parsed(pair.code));
      const QString code = QString::fromStdString(result.after ? result.after->text() : "");
      if (result.isChanged() && findingsOf(code).empty()) batch.add(pair.title, code);
    }
    QVERIFY(batch.files.size() >= 10);
    const ProcessResult result = batch.run();
    QVERIFY2(result.status == 0, result.err);
    QVERIFY2(!result.out.contains("raised:"), result.out);
    QCOMPARE(findingsIn(reportOn(batch.folder.path("run.aglens"))).join(", "), "");
  }

  void anExceptionIsAnErrorOnlyWhereTheProgramReachesIt() {
    const auto severityOf = [](const QString& code) {
      return check::checkModule(parsed(code), {.all = true}).findings.at(0).severity;
    };
    const QString step =
        "@tf.function\ndef f(x, training):\n  if %1:\n    np.cos(2 * x)\n"
        "import config\nf(tf.ones([]), config.read())";
    QCOMPARE(severityOf(step.arg("x > 0")), check::Severity::Error);
    QCOMPARE(severityOf(step.arg("training")), check::Severity::Warning);
    QCOMPARE(severityOf(step.arg("config.debug")), check::Severity::Warning);
    QCOMPARE(severityOf(step.arg("config.debugs()")), check::Severity::Note);
    const QString layer =
        "class A(tf.keras.layers.Layer):\n  def call(self, x): return np.cos(2 * x)\n";
    QCOMPARE(severityOf(layer), check::Severity::Warning);
    QCOMPARE(severityOf(layer + "tf.function(A())(tf.ones([1]))"), check::Severity::Error);
  }

  void warnsOfAFailureBehindASetting_data() {
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("condition");
    QTest::newRow("both branches") << "if os.environ.get('A'): x.numpy()\n  else: x.numpy()"
                                   << "os.environ.get('A')";
    QTest::newRow("some steps") << "for step in range(10):\n    if step % 5 == 0: print(x.numpy())"
                                << "step % 5 == 0";
    QTest::newRow("an argument") << "if log: print(x.numpy())"
                                 << "log";
    QTest::newRow("an early return") << "if os.environ.get('SKIP'): return x\n  x.numpy()"
                                     << "os.environ.get('SKIP')";
    QTest::newRow("an option") << "if args.norm: x.numpy()"
                               << "args.norm";
    QTest::newRow("two parts") << "if log and args.norm > 0: x.numpy()"
                               << "log and args.norm > 0";
  }
  void warnsOfAFailureBehindASetting() {
    QFETCH(QString, body);
    QFETCH(QString, condition);
    const syntax::ModulePointer module = parsed(
        "import argparse, os\nparser = argparse.ArgumentParser()\n"
        "parser.add_argument('--norm', default=True)\nargs = parser.parse_args()\n"
        "@tf.function\ndef f(x, log):\n  " +
        body + "\nfor step in range(1000): f(tf.ones([2]), step % 100 == 0)");
    const check::Finding finding = check::checkModule(module, {}).findings.at(0);
    QCOMPARE(finding.code, "symbolic-value");
    QCOMPARE(finding.severity, check::Severity::Warning);
    QVERIFY(std::ranges::any_of(finding.evidence, [&](const check::Evidence& fact) {
      return fact.text.toPlainText().starts_with('`' + condition.toStdString() + "` decides");
    }));
  }

  void takesTheItemsOfAnInputForTensorsInArithmetic() {
    const QString layer =
        "class A(tf.keras.layers.Layer):\n  def call(self, x): return [%1 for r in x]\n";
    QCOMPARE(findingsOf(layer.arg("np.mean(r)")).join(", "), "3 symbolic-value");
    // They may be the keys of a dict.
    QCOMPARE(findingsOf(layer.arg("(np.array(r), r.split('/'))")).join(", "), "");
  }

  void countsWhatAGuardHoldsBack() {
    const auto summaryOf = [](const QString& comment, bool all) {
      const syntax::ModulePointer module =
          parsed("import backend\n@tf.function\ndef f(x):\n  if backend.allows(): x.numpy()" +
                 comment + "\nf(tf.ones([])), f(tf.ones([2]))");
      check::Totals totals;
      totals.add({check::checkModule(module, {.all = all})});
      return QString::fromStdString(totals.describe()).section(": ", 1);
    };
    QCOMPARE(summaryOf("", false),
             "no findings. --all adds 1 note on code that a condition may guard.");
    QCOMPARE(summaryOf("", true), "1 note.");
    QCOMPARE(summaryOf("  # aglens: ignore[symbolic-value]", false), "no findings.");
  }

  void givesConditionalNotesOnlyWhenAsked() {
    const syntax::ModulePointer module =
        parsed("@tf.function\ndef f(x):\n  if x > 0:\n    y = 1\n  return y");
    QVERIFY(check::checkModule(module, {}).findings.empty());
    const check::Finding note = check::checkModule(module, {.all = true}).findings.at(0);
    QCOMPARE(note.severity, check::Severity::Note);
    QVERIFY(note.message.toPlainText().starts_with("If `x > 0` is a tensor"));
    const syntax::ModulePointer untraced =
        parsed("kept = []\ndef f():\n  kept.append(tf.ones([]))");
    QVERIFY(check::checkModule(untraced, {}).findings.empty());
    QCOMPARE(check::checkModule(untraced, {.all = true}).findings.at(0).code, "leaked-tensor");
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::InferenceTest)
#include "inference_test.moc"
