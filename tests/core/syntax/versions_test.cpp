// What is printed here is what the `ast.unparse` of Python 3.14 prints.

#include <QTest>

#include "syntax/print/printer.h"
#include "tests/core/syntax/parsing.h"

namespace aglens::test {
namespace {

QString readAs(int minor, const QString& code) {
  try {
    const Versions versions{.python = {3, minor}};
    const auto module =
        syntax::ParsedModule::parse(SourceFile::fromText("t.py", code.toStdString()), versions);
    return QString::fromStdString(syntax::unparse(module->root(), nullptr, versions));
  } catch (const InputError& error) {
    return QString::fromStdString(placed(error));
  }
}

}  // namespace

class VersionsTest : public QObject {
  Q_OBJECT

 private slots:
  void readsSyntaxFromItsFirstVersionOn_data() {
    QTest::addColumn<int>("minor");
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("printed");
    const auto row = [](int minor, const char* code, const char* printed = nullptr) {
      QTest::newRow(code) << minor << code << (printed != nullptr ? printed : code);
    };
    row(10, "match x:\n    case 1:\n        pass");
    row(11, "try:\n    pass\nexcept* A:\n    pass");
    row(11, "a[*b, 1]");
    row(12, "def f[T](x):\n    pass");
    row(12, "type A = int");
    row(12, "f'{a['k']}'", R"(f"{a['k']}")");
    row(12, R"(f"{'\n'.join(a)}")");
    row(13, "def f[T: int = bool, *Ts = *tuple[int], **P = [a(b=1)]](x=1):\n    y = 2");
    row(13, "class A[S, T = int](B, c=1):\n    pass");
    row(12, "def f[T: lambda a=1: a]():\n    pass");
    row(14, R"(t"{x['#']}")");
    row(13, "type A[T = int] = list[T]");
    row(14, "t'a { x+1 !r:>{w}} {y = }' T'b'", "t'a { x+1!r:>{w}} y = {y!r}b'");
    row(14, R"(rt'\d{f"{x}"}')", R"(t'\\d{f"{x}"}')");
    row(14, "try: pass\nexcept A, b.B, C[1, 2]: pass",
        "try:\n    pass\nexcept (A, b.B, C[1, 2]):\n    pass");
    row(14, "try: pass\nexcept* A,: pass", "try:\n    pass\nexcept* (A,):\n    pass");
  }

  void readsSyntaxFromItsFirstVersionOn() {
    QFETCH(const int, minor);
    QFETCH(const QString, code);
    QFETCH(const QString, printed);
    QCOMPARE(readAs(minor, code), printed);
    QCOMPARE(readAs(14, code), printed);
    const QString error = readAs(minor - 1, code);
    QVERIFY2(error.endsWith(QString("needs Python 3.%1, and this is read as Python 3.%2; choose "
                                    "the version with --python-version 3.%1")
                                .arg(minor)
                                .arg(minor - 1)),
             qPrintable(error));
  }

  void refusesWhatTheNewestPythonRefuses() {
    QCOMPARE(readAs(14, "t'a' 'b'"),
             "1:6: cannot mix t-string literals with string or bytes literals");
    QCOMPARE(readAs(14, "try: pass\nexcept A, B as e: pass"),
             "2:13: multiple exception types must be parenthesized when using 'as'");
    QCOMPARE(readAs(14, "def f[S = int, T](): pass"),
             "1:16: non-default type parameter 'T' follows default type parameter");
  }

  void treatsAnUnknownVersionAsTheNearestAndSaysSo() {
    const Versions newer = syntax::versionsFrom("2.20.0-dev20250101", "3.12.1");
    QCOMPARE(syntax::describeVersions(newer), "TensorFlow 2.19");
    QCOMPARE(
        syntax::notesOnVersions(newer),
        std::vector<std::string>{"aglens does not know TensorFlow 2.20, and treats it as 2.19."});
    QVERIFY(syntax::notesOnVersions(syntax::versionsFrom("2.10.1", "3.9.15")).empty());
    for (const char* text : {"2.9", "2", "2.x", "2.15rc", "-2.15", "2.99999999999", ""})
      QVERIFY_THROWS_EXCEPTION(InputError, syntax::versionNamed(syntax::kTensorFlow, text));
  }
};

}  // namespace aglens::test

QTEST_APPLESS_MAIN(aglens::test::VersionsTest)
#include "versions_test.moc"
