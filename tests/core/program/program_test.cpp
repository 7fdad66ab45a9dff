// How entries are found: by a target, and again after an edit.

#include <QTest>

#include "program/following.h"
#include "program/python_program.h"

using namespace aglens;
using namespace aglens::program;

namespace {

const std::string kNested =
    "def outer(x):\n    def inner():\n        return x\n    return inner\n\n";
const std::string kTwice = "def f():\n    return 1\n\ndef f():\n    return 2\n";

ProgramPointer parse(const std::string& text) {
  return pythonKind().parse(SourceFile::fromText("a.py", text), {});
}

}  // namespace

class ProgramTest : public QObject {
  Q_OBJECT

 private slots:
  void aLineMeansTheInnermostEntryUnlessOneIsNamed() {
    const ProgramPointer program = parse(kNested + "y = 1\n");
    QCOMPARE(entryOf({.line = 3}, *program, -1), 1);
    QCOMPARE(entryOf({.name = "outer", .line = 3}, *program, -1), 0);
    QCOMPARE(entryOf({.line = 6}, *program, 0), -1);
    QVERIFY_THROWS_EXCEPTION(InputError, entryOf({.name = "other"}, *program, 0));
  }

  void aRangeStaysInTheEntryOnShowIfThatHoldsIt() {
    const ProgramPointer program = parse(kNested + kTwice);
    const Span inInner = program->entries()[1].span;
    QCOMPARE(entryOf({.spot = inInner}, *program, 1), 1);
    QCOMPARE(entryOf({.spot = inInner}, *program, 2), 0);
  }

  void entriesOfOneNameAreToldApart() {
    const EntryRef second{parse(kTwice), 1};
    QCOMPARE(follow(second, *parse(kNested + kTwice), {}).entry, 3);
    QCOMPARE(sameEntryIn(*parse(kNested + kTwice), second), 3);
    QCOMPARE(sameEntryIn(*parse("def f(): pass\n"), second), -1);
  }

  void aRenamedEntryIsFoundByItsLocation() {
    const EntryRef old{parse(kNested + "def a(): pass\n"), 2};
    QCOMPARE(follow(old, *parse(kNested + "def ab(): pass\n"), {}).entry, 2);
  }
};

QTEST_GUILESS_MAIN(ProgramTest)
#include "program_test.moc"
