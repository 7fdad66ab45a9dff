#include <QDirIterator>
#include <QTest>

#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

using namespace aglens::test;

namespace {

constexpr const char* kFunction = "def f(x):\n    return x or 7\n";

ProcessResult exportFolder(const QString& input, const QString& output,
                           const QStringList& flags = {}) {
  return runCli(QStringList{"export", input, "--format", "module", "-o", output} + flags);
}

QStringList filesBelow(const QString& folder) {
  QStringList names;
  QDirIterator each(folder, QDir::Files | QDir::Hidden | QDir::System,
                    QDirIterator::Subdirectories);
  while (each.hasNext()) names << QDir(folder).relativeFilePath(each.next());
  names.sort();
  return names;
}

}  // namespace

class PackageExportTest : public QObject {
  Q_OBJECT

 private slots:
  void aPackageSharesOneRuntime() {
    const ScratchFolder folder;
    const QString output = folder.path("out");
    const ProcessResult result = exportFolder(
        sourcePath("tests/core/export/golden/programs/package"), output, {"--source-map"});
    QVERIFY2(result.status == 0, result.err);
    QCOMPARE(filesBelow(output),
             (QStringList{".aglens-package", "main.py", "main.py.map", "signals/__init__.py",
                          "signals/_aglens_runtime.py", "signals/limit.txt", "signals/limits.py",
                          "signals/limits.py.map", "signals/steps/__init__.py",
                          "signals/steps/walk.py", "signals/steps/walk.py.map"}));
    QVERIFY(!folder.read("out/signals/limits.py").contains("in_python"));
    for (const QStringList& way :
         {QStringList{"signals/steps/walk.py"}, {"-m", "signals.steps.walk"}})
      QCOMPARE(runProgram("python3", way, {.workingFolder = output}).out, "3\n");
  }

  void otherFilesAreCopied() {
    const ScratchFolder folder;
    const auto runnable = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    QVERIFY(QFile::setPermissions(folder.write("in/a.py", kFunction), runnable));
    folder.write("in/old.py", "print 'two'\n");
    folder.write("in/.hidden/b.py", kFunction);
    folder.write("in/odd\nname", QByteArray("\0\xff", 2));
    for (const char* skipped : {".git/HEAD", "__pycache__/a.pyc", "env/pyvenv.cfg"})
      folder.write(QString("in/") + skipped, "");
    folder.write("outside", "far");
    QVERIFY(QFile::link("../outside", folder.path("in/far")));
    QVERIFY(QFile::link(folder.path("in/a.py"), folder.path("in/near")));
    QVERIFY(QFile::link("loop", folder.path("in/loop")));

    for (int round = 0; round < 2; ++round) {
      const ProcessResult result = exportFolder(folder.path("in"), folder.path("in/deep/out"));
      QVERIFY2(result.status == 0 && result.err.contains("old.py:1:"), result.err);
    }
    QCOMPARE(filesBelow(folder.path("in/deep/out")),
             (QStringList{".aglens-package", ".hidden/b.py", "_aglens_runtime.py", "a.py", "far",
                          "loop", "near", "odd\nname", "old.py"}));
    QCOMPARE(folder.read("in/deep/out/.hidden/b.py"), kFunction);
    QCOMPARE(folder.read("in/deep/out/odd\nname"), QByteArray("\0\xff", 2));
    QCOMPARE(folder.read("in/deep/out/far"), "far");
    QVERIFY(folder.read("in/deep/out/near").contains("ag__.or_"));
    QVERIFY(QFileInfo(folder.path("in/deep/out/a.py")).isExecutable());
  }

  void theUsersWorkIsNotReplaced() {
    const ScratchFolder folder;
    for (const char* name : {"in/a.py", "in/gone.py", "in/edited.py", "in/sub/data"})
      folder.write(name, kFunction);
    const auto again = [&](const QStringList& flags = {}) {
      return exportFolder(folder.path("in"), folder.path("out"), flags);
    };
    QCOMPARE(again().status, 0);
    const QByteArray first = folder.read("out/a.py");
    for (const char* name : {"out/sub/data", "out/edited.py", "out/mine"})
      folder.write(name, "mine");
    QVERIFY(QFile::remove(folder.path("in/gone.py")) && QFile::remove(folder.path("in/edited.py")));

    const ProcessResult refused = again({"--style", "readable"});
    QCOMPARE(refused.status, 2);
    QVERIFY2(refused.err.contains("data: error: this file has been changed"), refused.err);
    QCOMPARE(folder.read("out/a.py"), first);

    const ProcessResult forced = again({"--style", "readable", "--force"});
    QVERIFY2(forced.err.contains("edited.py: warning: this file is from an earlier"), forced.err);
    QVERIFY(folder.read("out/a.py") != first);
    QCOMPARE(folder.read("out/sub/data"), kFunction);
    QCOMPARE(folder.read("out/edited.py") + folder.read("out/mine"), "minemine");
    QVERIFY(!QFile::exists(folder.path("out/gone.py")));
  }

  void foldersFollowTheInput() {
    const ScratchFolder folder;
    for (const char* name : {"in/a.py", "in/private/key", "in/gone/deep/b.py", "in/emptied/data"})
      folder.write(name, kFunction);
    for (const char* name : {"in", "in/private"}) {
      QVERIFY(QFile::setPermissions(folder.path(name),
                                    QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner));
    }
    QCOMPARE(exportFolder(folder.path("in"), folder.path("out")).status, 0);
    QCOMPARE(QFile::permissions(folder.path("out")), QFile::permissions(folder.path("in")));
    QCOMPARE(QFile::permissions(folder.path("out/private")),
             QFile::permissions(folder.path("in/private")));

    QVERIFY(QDir(folder.path("in/gone")).removeRecursively() &&
            QFile::remove(folder.path("in/emptied/data")) && QDir().mkdir(folder.path("out/mine")));
    QCOMPARE(exportFolder(folder.path("in"), folder.path("out")).status, 0);
    QCOMPARE(QDir(folder.path("out")).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
             (QStringList{"emptied", "mine", "private"}));
  }

  void theKeptListIsRead() {
    const ScratchFolder folder;
    folder.write("in/a.py", kFunction);
    folder.write("out/.aglens-package",
                 readBytes(sourcePath("tests/core/export/golden/version_1.package")));
    folder.write("out/a.py", "a");
    folder.write("out/sub/old name", "a");
    QCOMPARE(exportFolder(folder.path("in"), folder.path("out")).status, 0);
    QVERIFY(!QFile::exists(folder.path("out/sub/old name")));
  }

  void theInputIsNeverWritten() {
    const ScratchFolder folder;
    folder.write("in/sub/a.py", kFunction);
    folder.write("out/other", "");
    QVERIFY(QFile::link("in", folder.path("link")));
    QVERIFY(QFile::link("../in/sub", folder.path("out/sub")));
    for (const char* output : {"in", "in/", "link", ".", "out", "in/sub", "in/sub/a.py"}) {
      QVERIFY2(exportFolder(folder.path("in"), folder.path(output), {"--force"}).status == 2,
               output);
    }
    QCOMPARE(filesBelow(folder.path("in")), QStringList{"sub/a.py"});
    QCOMPARE(folder.read("in/sub/a.py"), kFunction);
  }

  void aFailedWriteChangesNothing() {
    const ScratchFolder folder;
    folder.write("in/a.py", kFunction);
    folder.write("in/z/large", QByteArray(100'000, 'x'));
    folder.write("out/a.py", "old");
    for (const char* output : {"out", "new"}) {
      // A limit on the size of files stands for a full disk.
      const ProcessResult result =
          runProgram("sh", {"-c", "trap '' XFSZ; ulimit -f 64; exec \"$@\"", "sh",
                            programPath("aglens-cli"), "export", folder.path("in"), "--format",
                            "module", "--force", "-o", folder.path(output)});
      QVERIFY2(result.err.contains("large: error: cannot write: "), result.err);
    }
    QCOMPARE(filesBelow(folder.path("out")), QStringList{"a.py"});
    QCOMPARE(folder.read("out/a.py"), "old");
    QVERIFY(!QFile::exists(folder.path("new")));
  }

  void whatCannotBeExportedGetsAnError() {
    const ScratchFolder folder;
    folder.write("in/a.py", kFunction);
    folder.write("empty/notes.txt", "");
    const auto errorOf = [&](const char* input, const QString& output,
                             const QStringList& flags = {}) {
      const ProcessResult result = exportFolder(folder.path(input), output, flags);
      return result.status == 2 ? result.err : "";
    };
    const QString output = folder.path("out");
    QVERIFY(errorOf("in", "-").contains("into a folder"));
    QVERIFY(errorOf("in", output, {"--function", "f"}).contains("this is a folder"));
    QVERIFY(errorOf("in", output, {"--stage", "nothing"}).contains("nothing"));
    QVERIFY(errorOf("empty", output).contains("no Python file"));
    QCOMPARE(exportFolder(folder.path("in"), output).status, 0);
    QVERIFY(errorOf("out", folder.path("twice")).contains("an exported folder already"));
  }
};

QTEST_GUILESS_MAIN(PackageExportTest)
#include "package_export_test.moc"
