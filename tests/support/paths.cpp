#include "tests/support/paths.h"

#include <stdexcept>

#include <QDir>
#include <QFile>

namespace aglens::test {
namespace {

QDir folderNamedBy(const char* variable) {
  const QString folder = qEnvironmentVariable(variable);
  if (folder.isEmpty()) {
    throw std::runtime_error(std::string(variable) + " is not set: run this test through ctest");
  }
  return {folder};
}

}  // namespace

QString sourcePath(const QString& relative) {
  return folderNamedBy("AGLENS_SOURCE_DIR").filePath(relative);
}

QString programPath(const QString& name) {
  return folderNamedBy("AGLENS_BIN_DIR").filePath(name);
}

QByteArray readBytes(const QString& path) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly)) {
    throw std::runtime_error((path + ": " + file.errorString()).toStdString());
  }
  return file.readAll();
}

}  // namespace aglens::test
