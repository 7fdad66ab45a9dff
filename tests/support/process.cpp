#include "tests/support/process.h"

#include <QProcess>

#include "tests/support/paths.h"

namespace aglens::test {

ProcessResult runProgram(const QString& program, const QStringList& arguments,
                         const ProcessOptions& options) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const auto& [name, value] : options.environment.asKeyValueRange()) {
    environment.insert(name, value);
  }

  QProcess process;
  process.setProcessEnvironment(environment);
  process.setWorkingDirectory(options.workingFolder);
  process.start(program, arguments);
  if (process.waitForStarted()) {
    process.write(options.input);
    process.closeWriteChannel();
  }
  const bool exited = process.waitForFinished(options.timeoutSeconds * 1000) &&
                      process.exitStatus() == QProcess::NormalExit;

  ProcessResult result{.out = process.readAllStandardOutput(),
                       .err = process.readAllStandardError()};
  if (exited) {
    result.status = process.exitCode();
  } else {
    result.err += (program + ": " + process.errorString() + '\n').toUtf8();
    process.kill();
    process.waitForFinished();
  }
  return result;
}

ProcessResult runCli(const QStringList& arguments, const ProcessOptions& options) {
  return runProgram(programPath("aglens-cli"), arguments, options);
}

}  // namespace aglens::test
