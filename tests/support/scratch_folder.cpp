#include "tests/support/scratch_folder.h"

#include <stdexcept>

#include <QDir>
#include <QFile>
#include <QFileInfo>

#include "tests/support/paths.h"

namespace aglens::test {

ScratchFolder::ScratchFolder() {
  if (!folder_.isValid()) throw std::runtime_error(folder_.errorString().toStdString());
}

QString ScratchFolder::write(const QString& name, const QByteArray& bytes) const {
  QFile file(path(name));
  QFileInfo(file).dir().mkpath(".");
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush()) {
    throw std::runtime_error((file.fileName() + ": " + file.errorString()).toStdString());
  }
  return file.fileName();
}

QByteArray ScratchFolder::read(const QString& name) const {
  return readBytes(path(name));
}

}  // namespace aglens::test
