#include "app/window/shell/settings.h"

#include <QTemporaryFile>

#include "app/window/shell/stored_layout.h"
#include "run/comparison.h"
#include "run/interpreter.h"

namespace aglens::window {
namespace {

constexpr int kSettingsVersion = 2;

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
  if (version < 2) migrateSplitterSizes(*settings);
  settings->setValue("version", kSettingsVersion);
  return settings;
}

}  // namespace

void StoredValue::reset() {
  store_.remove(key_);
  emit changed();
}

void StoredValue::write(const QVariant& value) {
  store_.setValue(key_, value);
  emit changed();
}

Settings::Settings(const QString& folder)
    : store(openSettings(folder, problem)),
      timeLimit(*store, "run/timeLimit", run::kDefaultTimeLimit.count()) {}

std::string Settings::interpreter() const {
  return run::findPython(python.get().toStdString());
}

// What goes is listed, and not what stays, so that a new setting is never erased by oversight.
void Settings::resetPreferences() {
  store->remove("layout");
  for (StoredValue* each : std::initializer_list<StoredValue*>{
           &theme, &zoom, &hideBoilerplate, &hideBoilerplateInAllStages, &wrapLines, &diff,
           &groupRoutine, &welcomeAtStart, &timeLimit, &readableModules, &mapsBesideModules}) {
    each->reset();
  }
}

}  // namespace aglens::window
