#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include "app/window/shell/command_table.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tensorflow.h"

using namespace aglens::test;

namespace {

QStringList manualPages() {
  QStringList pages{sourcePath("README.md")};
  for (const QFileInfo& page : QDir(sourcePath("docs")).entryInfoList({"*.md"}))
    pages << page.filePath();
  return pages;
}

/// A command of the manual. `output` is what the manual shows of it, with "..." for what it omits.
struct ManualCommand {
  QString line;
  QStringList output;
};

QList<ManualCommand> commandsIn(const QString& page) {
  static const QRegularExpression kBlock("```(sh|console)\n(.*?)\n```",
                                         QRegularExpression::DotMatchesEverythingOption);
  QList<ManualCommand> commands;
  for (const QRegularExpressionMatch& block : kBlock.globalMatch(QString(readBytes(page)))) {
    const bool showsOutput = block.captured(1) == "console";
    for (const QString& line : block.captured(2).remove("\\\n").split('\n')) {
      if (!showsOutput || line.startsWith("$ ")) {
        commands << ManualCommand{line.mid(showsOutput ? 2 : 0)};
      } else {
        commands.last().output << line;
      }
    }
  }
  commands.removeIf(
      [](const ManualCommand& command) { return !command.line.startsWith("aglens-cli "); });
  return commands;
}

bool showsAsDocumented(const QString& output, const QStringList& shown) {
  QString pattern;
  for (const QString& line : shown)
    pattern += line == "..." ? "(?:.*\n)*?" : QRegularExpression::escape(line) + "\n";
  return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(output).hasMatch();
}

/// As GitHub makes them of the headings.
QStringList anchorsIn(const QString& page) {
  static const QRegularExpression kHeading("^#+ (.*)", QRegularExpression::MultilineOption);
  static const QRegularExpression kPunctuation("[^\\w -]");
  QStringList anchors;
  for (const QRegularExpressionMatch& heading : kHeading.globalMatch(QString(readBytes(page))))
    anchors << heading.captured(1).toLower().remove(kPunctuation).replace(' ', '-');
  return anchors;
}

}  // namespace

class ManualTest : public QObject {
  Q_OBJECT

 private slots:
  void commandsWork_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QStringList>("output");
    for (const QString& page : manualPages()) {
      for (const ManualCommand& command : commandsIn(page)) {
        QTest::newRow(qPrintable(command.line)) << command.line << command.output;
      }
    }
  }

  // The manual's commands name the examples, or the files in golden/ as a reader's own.
  void commandsWork() {
    QFETCH(const QString, command);
    QFETCH(const QStringList, output);
    QString path = programPath("") + ":" + qEnvironmentVariable("PATH");
    if (command.startsWith("aglens-cli run") || command.startsWith("aglens-cli record")) {
      AGLENS_NEED_TENSORFLOW();
      path.prepend(QFileInfo(tensorFlowPython()).path() + ":");
    }
    const ScratchFolder folder;
    QVERIFY(QFile::link(sourcePath("resources"), folder.path("resources")));
    for (const QFileInfo& file :
         QDir(sourcePath("tests/app/cli/golden")).entryInfoList(QDir::Files)) {
      folder.write(file.fileName(), readBytes(file.filePath()));
    }
    const ProcessResult result =
        runProgram("sh", {"-c", command},
                   {.workingFolder = folder.path(),
                    .environment = {{"PATH", path}, {"VIRTUAL_ENV", ""}, {"CONDA_PREFIX", ""}}});
    QVERIFY2(result.status == 0 || result.status == 1, result.err.constData());
    QVERIFY2(output.isEmpty() || showsAsDocumented(result.out, output), result.out.constData());
  }

  void linksLeadToFilesAndHeadings() {
    static const QRegularExpression kLink(
        "\\]\\(([\\w./-]*\\.\\w+|\\.\\./\\w+|LICENSE)?(?:#([\\w-]+))?\\)");
    int anchors = 0;
    for (const QString& page : manualPages()) {
      for (const QRegularExpressionMatch& link : kLink.globalMatch(QString(readBytes(page)))) {
        const QString target =
            link.captured(1).isEmpty() ? page : QFileInfo(page).dir().filePath(link.captured(1));
        QVERIFY2(QFile::exists(target), qPrintable(page + ": " + link.captured()));
        if (link.captured(2).isEmpty()) continue;
        QVERIFY2(anchorsIn(target).contains(link.captured(2)),
                 qPrintable(page + ": " + link.captured()));
        ++anchors;
      }
    }
    QVERIFY(anchors > 0);
  }

  void theTableHasTheKeyOfEachCommand() {
    const QString page = readBytes(sourcePath("docs/keys.md"));
    QStringList listed;
    for (const QString& row : page.split('\n'))
      listed << row.section('|', 2, 2).trimmed().replace(" or ", ", ").split(", ");
    for (const aglens::window::CommandInfo& command : aglens::window::kCommandTable) {
      const QString keys = QString::fromStdString(std::string(command.keys));
      for (const QString& key : keys.split("; ", Qt::SkipEmptyParts))
        QVERIFY2(listed.contains(key), qPrintable(key));
    }
  }

  void theTutorialQuotesItsProgram() {
    const QByteArray program = readBytes(sourcePath("resources/tutorial/train.py"));
    QVERIFY(readBytes(sourcePath("docs/tutorial.md")).contains("```python\n" + program + "```"));
  }
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"
