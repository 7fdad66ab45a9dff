#pragma once

#include <QFile>
#include <QTest>

#include "tests/support/paths.h"

namespace aglens::test {

/// The lines of a file of the checkout. With $AGLENS_RENEW_SNAPSHOTS set, `actual` is written there
/// first.
inline QList<QByteArray> snapshotLines(const QString& name, const QByteArray& actual) {
  if (qEnvironmentVariableIsSet("AGLENS_RENEW_SNAPSHOTS")) {
    QFile file(sourcePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(actual) != actual.size()) return {};
  }
  return readBytes(sourcePath(name)).split('\n');
}

}  // namespace aglens::test

/// Compares a whole text with its committed copy.
#define AGLENS_COMPARE_SNAPSHOT(name, actual) \
  QCOMPARE((actual).split('\n'), aglens::test::snapshotLines((name), (actual)))
