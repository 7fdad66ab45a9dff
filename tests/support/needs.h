#pragma once

#include <QStandardPaths>
#include <QTest>

/// Skips the current test, or fails it where $AGLENS_NO_SKIPS is set, as it is in CI.
/// In initTestCase() it does so for the whole class.
#define AGLENS_SKIP(reason)                                             \
  do {                                                                  \
    if (!qEnvironmentVariableIsEmpty("AGLENS_NO_SKIPS")) QFAIL(reason); \
    QSKIP(reason);                                                      \
  } while (false)

/// Skips the current test unless a program, such as "chromium", is on the PATH.
#define AGLENS_NEED_PROGRAM(name)                                                \
  do {                                                                           \
    if (QStandardPaths::findExecutable(name).isEmpty()) {                        \
      AGLENS_SKIP(qPrintable(QStringLiteral("needs %1 on the PATH").arg(name))); \
    }                                                                            \
  } while (false)
