#pragma once

#include <QString>

namespace aglens::test {

/// A path in the checkout, as in sourcePath("tests/golden").
QString sourcePath(const QString& relative = {});

/// A built program, as in programPath("aglens-cli").
QString programPath(const QString& name);

/// The bytes of a file. Throws if it cannot be read, which fails the test.
QByteArray readBytes(const QString& path);

}  // namespace aglens::test
