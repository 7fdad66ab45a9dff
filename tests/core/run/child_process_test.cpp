#include "run/child_process.h"

#include <filesystem>
#include <system_error>

#include <QFile>
#include <QTest>

#include "tests/support/scratch_folder.h"

namespace aglens::run {
namespace {

std::string firstLineOf(ChildProcess& child) {
  std::string line;
  child.await(child.channel(), line, Clock::now() + std::chrono::minutes(1), {});
  return line;
}

int errorOfStarting(const QString& program, const ProcessSetup& setup = {}) {
  try {
    const ChildProcess child({program.toStdString()}, setup);
  } catch (const std::system_error& error) {
    return error.code().value();
  }
  return 0;
}

}  // namespace

class ChildProcessTest : public QObject {
  Q_OBJECT

 private slots:
  void startsInItsFolderWithTheChannelOnAnyNumber() {
    const test::ScratchFolder scratch;
    const std::string folder = std::filesystem::canonical(scratch.path().toStdString());
    // Some of these are the numbers of descriptors that starting it uses.
    for (int number = 3; number < 20; ++number) {
      ChildProcess child({"bash", "-c", "pwd -P >&" + std::to_string(number)},
                         {.folder = folder, .channelNumber = number});
      QCOMPARE(firstLineOf(child), folder);
      QCOMPARE(errorOfStarting(scratch.path("missing"), {.channelNumber = number}), ENOENT);
    }
  }

  void hasNoInputAndItsOutputIsCaptured() {
    ChildProcess child({"sh", "-c", "cat && echo out && echo error >&2 && echo done >&3"});
    QCOMPARE(firstLineOf(child), "done");
    const auto [out, errors] = child.takeOutput();
    QCOMPARE(out, "out\n");
    QCOMPARE(errors, "error\n");
  }

  void saysWhyItCannotStart() {
    const test::ScratchFolder scratch;
    QCOMPARE(errorOfStarting("aglens-no-such-program"), ENOENT);
    QCOMPARE(errorOfStarting("sh", {.folder = scratch.path("missing").toStdString()}), ENOENT);
    const QString text = scratch.write("text", "no program\n");
    QCOMPARE(errorOfStarting(text), EACCES);
    QVERIFY(QFile::setPermissions(text, QFile::ReadOwner | QFile::ExeOwner));
    QCOMPARE(errorOfStarting(text), ENOEXEC);
  }
};

}  // namespace aglens::run

QTEST_GUILESS_MAIN(aglens::run::ChildProcessTest)
#include "child_process_test.moc"
