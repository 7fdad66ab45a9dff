#include "app/window/settings.h"

#include <QSettings>
#include <QTemporaryFile>

namespace aglens {
namespace {

constexpr int kSettingsVersion = 1;

}  // namespace

std::unique_ptr<QSettings> openSettings(const QString& folder, QString& problem) {
  auto settings = std::make_unique<QSettings>(folder + "/settings.ini", QSettings::IniFormat);
  const int version = settings->value("version", kSettingsVersion).toInt();
  if (version > kSettingsVersion) {
    problem =
        QString(
            "%1 has version %2, and this aglens reads version %3. The file is left as it is, "
            "and settings will not be kept. Update aglens, or remove the file.")
            .arg(settings->fileName(), QString::number(version), QString::number(kSettingsVersion));
    auto* scratch = new QTemporaryFile;
    scratch->open();
    settings = std::make_unique<QSettings>(scratch->fileName(), QSettings::IniFormat);
    scratch->setParent(settings.get());
  }
  settings->setValue("version", kSettingsVersion);
  return settings;
}

void clearSettings(QSettings& settings) {
  // What goes is listed, and not what stays, so that a new key is never erased by oversight.
  for (const char* key : {"layout", "view", "lessons/welcome", "run/timeLimit"})
    settings.remove(key);
}

}  // namespace aglens
