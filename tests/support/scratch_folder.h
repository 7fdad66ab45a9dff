#pragma once

#include <QTemporaryDir>

namespace aglens::test {

/// An empty folder that is removed with its contents at the end of the scope.
/// Its functions throw when they fail, which fails the test.
class ScratchFolder {
 public:
  ScratchFolder();

  QString path() const { return folder_.path(); }
  QString path(const QString& name) const { return folder_.filePath(name); }

  /// Writes a file, with the folders above it, and returns its path.
  QString write(const QString& name, const QByteArray& bytes) const;
  QByteArray read(const QString& name) const;

 private:
  QTemporaryDir folder_;
};

}  // namespace aglens::test
