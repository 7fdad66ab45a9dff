#pragma once

#include <QMap>
#include <QStringList>

namespace aglens::test {

struct ProcessOptions {
  QByteArray input;
  QString workingFolder;
  /// Added to the test's own environment.
  QMap<QString, QString> environment;
  int timeoutSeconds = 120;
};

struct ProcessResult {
  /// The status of a program that did not start, crashed or ran out of time; `err` says which.
  static constexpr int kNoStatus = -1;

  int status = kNoStatus;
  QByteArray out;
  QByteArray err;
};

/// Runs a program to its end, with no shell between.
ProcessResult runProgram(const QString& program, const QStringList& arguments,
                         const ProcessOptions& options = {});

/// Runs the built aglens-cli.
ProcessResult runCli(const QStringList& arguments, const ProcessOptions& options = {});

}  // namespace aglens::test
