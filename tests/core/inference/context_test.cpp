#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include "check/checker.h"
#include "check/project/module_cache.h"
#include "check/project/requirements.h"
#include "support/files.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

namespace aglens::test {
namespace {

constexpr const char* kHelper = "import numpy as np\ndef norm(x):\n  return np.sqrt(x)\n";

QByteArray caller(const QByteArray& import, const QByteArray& callee) {
  return "import tensorflow as tf\n" + import + "\ntf.function(lambda x: " + callee +
         "(x))(tf.ones([]))\n";
}

QJsonObject onlyFinding(const ScratchFolder& folder, const QString& file) {
  const ProcessResult result = runCli({"check", "--json", file}, {.workingFolder = folder.path()});
  return QJsonDocument::fromJson(result.out).object();
}

}  // namespace

class ContextTest : public QObject {
  Q_OBJECT

 private slots:
  void findsTheCallerOfAHelper_data() {
    QTest::addColumn<QString>("helper");
    QTest::addColumn<QString>("path");
    QTest::addColumn<QByteArray>("code");
    QTest::newRow("beside it") << "maths.py"
                               << "train.py" << caller("import maths", "maths.norm");
    QTest::newRow("above it") << "lib/maths.py"
                              << "train.py" << caller("from lib.maths import norm", "norm");
    QTest::newRow("in another folder")
        << "src/lib/maths.py"
        << "jobs/daily/train.py" << caller("from lib import (\n  maths,\n)", "maths.norm");
    const QJsonObject cell{{"cell_type", "code"},
                           {"source", QString(caller("import maths", "maths.norm"))}};
    QTest::newRow("a notebook")
        << "maths.py"
        << "train.ipynb"
        << QJsonDocument(QJsonObject{{"cells", QJsonArray{cell}}}).toJson(QJsonDocument::Compact);
  }
  void findsTheCallerOfAHelper() {
    QFETCH(QString, helper);
    QFETCH(QString, path);
    QFETCH(QByteArray, code);
    const ScratchFolder folder;
    folder.write("setup.py", "");
    folder.write("broken.py", "import maths\ndef (");
    folder.write(helper, kHelper);
    QVERIFY(onlyFinding(folder, helper).isEmpty());
    folder.write(path, code);
    const QJsonObject finding = onlyFinding(folder, helper);
    QCOMPARE(finding["code"], "symbolic-value");
    QCOMPARE(finding["evidence"].toArray().last()["file"], path);
    // The finding is in a file that was not named.
    QVERIFY(onlyFinding(folder, path).isEmpty());
  }

  void followsImportersOfImporters() {
    const ScratchFolder folder;
    folder.write("pkg/__init__.py", "from .steps import step\n");
    folder.write("pkg/steps.py", "from . import maths\ndef step(x): return maths.norm(x)\n");
    folder.write("pkg/maths.py", kHelper);
    folder.write("main.py", caller("import pkg", "pkg.step"));
    QCOMPARE(onlyFinding(folder, "pkg/maths.py")["line"], 3);
  }

  void prefersTheRepositorysOwnFolder() {
    const ScratchFolder folder;
    folder.write("lib/__init__.py", "");
    folder.write("project/.git", "");
    folder.write("project/lib/maths.py", kHelper);
    folder.write("project/train.py", caller("from lib.maths import norm", "norm"));
    QCOMPARE(onlyFinding(folder, "project/lib/maths.py")["code"], "symbolic-value");
  }

  void readsTheKerasThatIsRequired() {
    const std::vector<std::pair<const char*, int>> cases{
        {"tensorflow==2.15.1", 2},
        {"tensorflow-gpu == 2.3.0rc0 ; python_version < '3.9'", 2},
        {"tensorflow[and-cuda]>=2.10, <2.16", 2},
        {"tensorflow<2.16.0", 2},
        {"tensorflow~=2.14.0", 2},
        {"install_requires=['numpy>=3', 'keras<3'],", 2},
        {"  - conda-forge::tensorflow=2.10", 2},
        {"tensorflow = \"2.12.*\"", 2},
        {"tensorflow = { version = \"~2.12\", optional = true }", 2},
        {"tensorflow==2.16.1", 3},
        {"tensorflow==2.12.0\ntensorflow>=2.18", 3},
        {"keras>=3", 3},
        {"tensorflow>=2.9; os_name == 'posix'\ntensorflow<2.11; os_name == 'nt'", 0},
        {"tensorflow==2.12.0; os_name == 'posix'\ntensorflow<2.11; os_name == 'nt'\nkeras", 2},
        {"tensorflow\ntensorflow-macos==2.12.0", 0},
        {"install_requires=['tensorflow', 'tensorflow-intel<2.14'],", 0},
        {"keywords=[\n'tensorflow',\n],\ninstall_requires=['tensorflow-macos==2.12.0'],", 2},
        {"tensorflow = \"*\"\ntensorflow-cpu = { version = \"2.10.1\", platform = \"win32\" }", 0},
        {"tensorflow\ntensorflow<2.16", 2},
        {"  - python==3.7\n  - tensorflow>=2.0.0", 2},
        {"- python=3.8.5=h7579374_1\r", 2},
        {"requires-python = \">=3.7, <3.9\"", 2},
        {"    python_requires='<=3.8',", 2},
        {"python = \"~3.8\"", 2},
        {"- python=3.8\nkeras>=3", 3},
        {"- python=3.9\n- python=3.10\n- python=3\n- python-dateutil=2.8", 0},
        {"requires-python = \">=3.7\"\npython = \"^3.8\"\npython = \"~3.8 || ~3.11\"", 0},
        {"mock; python_version == '3.7'\nsix = { version = \"*\", python = \"<3.8\" }", 0},
        {"[mypy]\npython_version = 3.7", 0},
        {"tensorflow", 0},
        {"tensorflow>=2.4,<3", 0},
        {"tensorflow<=2.16", 0},
        {"tensorflow~=2.14", 0},
        {"tensorflow = \"^2.12.0\"", 0},
        {"tensorflow!=2.6.0", 0},
        {"tensorflow==2.*", 0},
        {"# tensorflow==2.1.0", 0},
        {"tf-keras==2.19.0\ntensorflow-hub==0.15.0\nkeras-tuner==1.4.6", 0},
        {"tensorflow==99999999999999999999", 3}};
    for (const auto& [text, keras] : cases)
      QVERIFY2(check::requiredBy(text).keras.value_or(0) == keras, text);
  }

  void takesKerasFromTheNearestRequirements() {
    const ScratchFolder folder;
    folder.write("project/setup.py", "");
    folder.write("project/app/net.py",
                 "from keras.layers import Layer\nimport tensorflow as tf\nclass A(Layer):\n"
                 "  def call(self, x): return x if tf.reduce_sum(x) > 0 else -x\n");
    const auto code = [&] { return onlyFinding(folder, "project/app/net.py")["code"].toString(); };
    folder.write("requirements.txt", "tensorflow==2.12.0\n");
    QCOMPARE(code(), "keras-unconverted");
    folder.write("project/requirements-gpu.txt", "tensorflow==2.12.0\n");
    QCOMPARE(code(), "");
    folder.write("project/app/requirements.txt", "tensorflow==2.19.1\n");
    QCOMPARE(code(), "keras-unconverted");
    const auto statusOn = [&](const char* version) {
      return runCli({"check", "--tensorflow-version", version, "--fail-on", "note",
                     folder.path("project/app/net.py")})
          .status;
    };
    QCOMPARE(statusOn("2.16"), 1);
    QCOMPARE(statusOn("2.15"), 0);
  }

  void allowsVariablesInADatasetBeforeTensorFlow213() {
    const ScratchFolder folder;
    folder.write("setup.py", "");
    folder.write("a.py",
                 "import tensorflow as tf\n"
                 "tf.data.Dataset.range(2).map(lambda x: tf.Variable(1.0) + 1)\n");
    const auto statusOn = [&](const char* version) {
      return runCli({"check", "--tensorflow-version", version, folder.path("a.py")}).status;
    };
    QCOMPARE(statusOn("2.12"), 0);
    QCOMPARE(statusOn("2.13"), 1);
    folder.write("requirements/base.txt", "tensorflow>=2.9,<2.14\n");
    QCOMPARE(onlyFinding(folder, "a.py")["code"], "variable-creation");
    folder.write("requirements/base.txt", "tensorflow>=2.9,<2.13\n");
    QVERIFY(onlyFinding(folder, "a.py").isEmpty());
    for (const QByteArray function :
         {"lambda x: tf.Variable(x) + 1", "tf.function(lambda x: tf.Variable(1.0) + 1)"}) {
      folder.write("b.py",
                   "import tensorflow as tf\ntf.data.Dataset.range(2).map(" + function + ")\n");
      QCOMPARE(onlyFinding(folder, "b.py")["code"], "variable-creation");
    }
    folder.write("b.py",
                 "import tensorflow as tf\ndata = tf.data.Dataset.range(2)\n"
                 "data.flat_map(lambda i: data.map(lambda x: tf.Variable(1.0) + 1))\n");
    QVERIFY(onlyFinding(folder, "b.py").isEmpty());
    folder.write("requirements/base.txt", "tensorflow\n");
    folder.write("requirements/min.txt", "tensorflow==2.10.0\n");
    QCOMPARE(onlyFinding(folder, "a.py")["code"], "variable-creation");
  }

  void takesTheBackendThatImportsTensorFlow() {
    const ScratchFolder folder;
    folder.write("setup.py", "");
    const auto codeWith = [&](const QByteArray& other) {
      folder.write(other + ".py", kHelper);
      folder.write("main.py", "import os\nif os.getenv('BACKEND'):\n  from " + other +
                                  " import norm\nelse:\n  from tensorflow import norm\n" +
                                  caller("", "norm"));
      return onlyFinding(folder, other + ".py")["code"].toString();
    };
    QCOMPARE(codeWith("maths"), "symbolic-value");
    QCOMPARE(codeWith("torch_backend"), "");
  }

  void knowsThePackagesThatAutoGraphLeavesAlone() {
    const ScratchFolder folder;
    folder.write("setup.py", "");
    const auto codeIn = [&](const QByteArray& package) {
      folder.write(package + "/__init__.py", "def clip(x): return x if x > 0 else -x\n");
      folder.write("main.py", caller("from " + package + " import clip", "clip"));
      return onlyFinding(folder, package + "/__init__.py")["code"].toString();
    };
    QCOMPARE(codeIn("probability"), "");
    QCOMPARE(codeIn("tensorflow_probability"), "unconverted-callee");
  }

  void saysWhenTheProjectRequiresAnOlderTensorFlow() {
    const ScratchFolder folder;
    folder.write("setup.py", "");
    folder.write("quiet.py", "import tensorflow as tf\n");
    folder.write("train.py", caller("import numpy as np", "np.sqrt"));
    const auto warnsOf = [&](const char* requirements, const char* file) {
      folder.write("requirements.txt", requirements);
      const ProcessResult result = runCli({"check", file}, {.workingFolder = folder.path()});
      return (result.out + result.err).contains("the project requires an older one");
    };
    QVERIFY(warnsOf("tensorflow==2.0.0\nkeras==2.3.1\n", "train.py"));
    QVERIFY(warnsOf("tensorflow-gpu<2.10\n", "train.py"));
    QVERIFY(!warnsOf("tensorflow==2.0.0\n", "quiet.py"));
    QVERIFY(!warnsOf("tensorflow==2.10.0\n", "train.py"));
    QVERIFY(!warnsOf("tensorflow>=2.0,<2.16\n", "train.py"));
  }

  void knowsTensorFlowByItsUse_data() {
    QTest::addColumn<QByteArray>("binding");
    QTest::addColumn<QString>("code");
    const auto row = [](const char* binding, const char* code) {
      QTest::newRow(binding) << QByteArray(binding) << code;
    };
    row("from framework import tf", "symbolic-value");
    row("from .backend import tensorflow as tf", "symbolic-value");
    row("import framework\nold, tf, version = framework.try_import_tf()", "symbolic-value");
    row("import importlib\ntf = importlib.import_module('tensorflow')", "symbolic-value");
    row("import pytest\ntf = pytest.importorskip('tensorflow')", "symbolic-value");
    row("import theano as tf", "");
  }
  void knowsTensorFlowByItsUse() {
    QFETCH(QByteArray, binding);
    QFETCH(QString, code);
    const ScratchFolder folder;
    folder.write("a.py", binding + "\n@tf.function\ndef f(x): return x.numpy()\nf(tf.ones([]))\n");
    QCOMPARE(onlyFinding(folder, "a.py")["code"].toString(), code);
  }

  void letsATestTraceAndCountAsItLikes_data() {
    QTest::addColumn<QByteArray>("body");
    QTest::addColumn<QString>("code");
    QTest::newRow("cases") << QByteArray(
                                  "  f = tf.function(lambda n: n)\n  for n in range(9): f(n)\n")
                           << "retracing";
    QTest::newRow("a counter")
        << QByteArray("  calls = [0]\n  @tf.function\n  def f(): calls[0] += 1\n  f(), f()\n")
        << "side-effect";
    QTest::newRow("a list")
        << QByteArray("  seen = []\n  f = tf.function(lambda: seen.append(1))\n  f(), f()\n")
        << "side-effect";
    QTest::newRow("output") << QByteArray("  f = tf.function(lambda: print(1))\n  f(), f()\n")
                            << "trace-time";
    QTest::newRow("a long loop")
        << QByteArray(
               "  @tf.function\n  def f(x):\n    for _ in range(500): x = x * 2 + 1\n"
               "    return x\n  f(tf.ones([]))\n")
        << "unrolled-loop";
  }
  void letsATestTraceAndCountAsItLikes() {
    QFETCH(QByteArray, body);
    QFETCH(QString, code);
    const ScratchFolder folder;
    for (const char* file : {"net.py", "net_test.py"})
      folder.write(file, "import tensorflow as tf\ndef test_net():\n" + body);
    QCOMPARE(onlyFinding(folder, "net.py")["code"], code);
    QVERIFY(onlyFinding(folder, "net_test.py").isEmpty());
  }

  void reportsATestsCounterThatTheGraphDependsOn() {
    const ScratchFolder folder;
    const auto codeWith = [&](const QByteArray& use) {
      folder.write("net_test.py",
                   "import tensorflow as tf\ndef test_net():\n  calls = [0]\n  @tf.function\n"
                   "  def f(x):\n    calls[0] += 1\n    " +
                       use + "\n  f(tf.ones([])), f(tf.ones([]))\n  assert calls[0] == 2\n");
      return onlyFinding(folder, "net_test.py")["code"].toString();
    };
    QCOMPARE(codeWith("return x / calls[0]"), "side-effect");
    QCOMPARE(codeWith("assert calls[0] < 3"), "");
  }

  void theCacheNoticesAChangedFile() {
    const ScratchFolder folder;
    folder.write("maths.py", kHelper);
    folder.write("train.py", caller("import maths", "maths.norm"));
    const check::CheckOptions options{.cache = std::make_shared<check::ModuleCache>()};
    const syntax::ModulePointer module =
        syntax::ParsedModule::parse(support::readSource(folder.path("maths.py").toStdString()));
    QCOMPARE(check::checkModule(module, options).findings.size(), 1);
    folder.write("train.py", caller("import maths", "abs"));
    QCOMPARE(check::checkModule(module, options).findings.size(), 0);
  }
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::ContextTest)
#include "context_test.moc"
