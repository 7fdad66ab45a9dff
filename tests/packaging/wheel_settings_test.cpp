#include <filesystem>

#include <toml++/toml.h>

#include <QFile>
#include <QRegularExpression>
#include <QTest>

#include "tests/support/needs.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scratch_folder.h"

namespace aglens::test {

/// Does what scikit-build-core does with pyproject.toml, but takes the aglens-cli that is built.
class WheelSettingsTest : public QObject {
  Q_OBJECT

 private slots:
  void theVersionIsThatOfTheProgram() {
    const QString text = readBytes(sourcePath(setting("tool.scikit-build.metadata.version.input")));
    const QRegularExpression pattern(setting("tool.scikit-build.metadata.version.regex"));
    const QString version = pattern.match(text).captured("value");
    QCOMPARE(QString(runCli({"--version"}).out).split(" ").value(1), version);
  }

  void theConsoleScriptStartsWhatIsInstalledWithoutQt() {
    AGLENS_NEED_PROGRAM("python3");
    const ScratchFolder folder;
    const QString cmake = qEnvironmentVariable("AGLENS_CMAKE");
    QStringList configure{"-S" + sourcePath(), "-B" + folder.path("build"), "-DSKBUILD=2",
                          "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON",
                          "-DAGLENS_TARBALLS=" + qEnvironmentVariable("AGLENS_TARBALLS")};
    for (const auto& [name, value] :
         *settings_.at_path("tool.scikit-build.cmake.define").as_table())
      configure << QString("-D%1=%2").arg(name.data(), value.value_or(false) ? "ON" : "OFF");
    ProcessResult result = runProgram(cmake, configure);
    QVERIFY2(result.status == 0, result.err);

    const QString target = setting("tool.scikit-build.build.targets[0]");
    QVERIFY(QFile::copy(programPath(target), folder.path("build/bin/" + target)));
    result = runProgram(cmake, {"--install", folder.path("build"), "--prefix", folder.path("site"),
                                "--component", setting("tool.scikit-build.install.components[0]")});
    QVERIFY2(result.status == 0, result.err);
    std::filesystem::copy(sourcePath(setting("tool.scikit-build.wheel.packages[0]")).toStdString(),
                          folder.path("site/aglens").toStdString());

    const QStringList entry = setting("project.scripts.aglens-cli").split(':');
    const QString script = QString("from %1 import %2; %2()").arg(entry.front(), entry.back());
    result =
        runProgram("python3", {"-c", script, "--version"},
                   {.workingFolder = folder.path("site"), .environment = {{"AGLENS_CLI", ""}}});
    QVERIFY2(result.status == 0, result.err);
    QCOMPARE(result.out, runCli({"--version"}).out);
  }

 private:
  QString setting(const char* path) const {
    return QString::fromStdString(settings_.at_path(path).value_or(std::string()));
  }

  const toml::table settings_ = toml::parse_file(sourcePath("pyproject.toml").toStdString());
};

}  // namespace aglens::test

QTEST_GUILESS_MAIN(aglens::test::WheelSettingsTest)
#include "wheel_settings_test.moc"
