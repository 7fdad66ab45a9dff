#pragma once

#include <memory>

#include <QSettings>

#include "app/window/vocabulary.h"

namespace aglens::window {

/// What all settings share, whatever their type.
class StoredValue : public QObject {
  Q_OBJECT

 public:
  StoredValue(QSettings& store, QString key) : store_(store), key_(std::move(key)) {}

  void reset();

 signals:
  void changed();

 protected:
  [[nodiscard]] QVariant read(const QVariant& fallback) const {
    return store_.value(key_, fallback);
  }
  void write(const QVariant& value);
  void readFileAgain() { store_.sync(); }

 private:
  QSettings& store_;
  QString key_;
};

template <class Value>
class Setting : public StoredValue {
 public:
  Setting(QSettings& store, QString key, Value fallback = {})
      : StoredValue(store, std::move(key)), fallback_(std::move(fallback)) {}

  [[nodiscard]] Value get() const { return qvariant_cast<Value>(read(fallback_)); }
  void set(const Value& value) { write(value); }
  /// Edits the value as it is in the file now, since another window may have added to it.
  template <class Edit>
  void update(const Edit& edit) {
    readFileAgain();
    Value value = get();
    edit(value);
    set(value);
  }

 private:
  Value fallback_;
};

/// All that settings.ini holds. A file of a newer version is left as it is: defaults that do not
/// last stand in for it, and `problem` says so.
struct Settings {
  explicit Settings(const QString& folder);

  /// Removes the layout and the preferences. What the user has built up stays.
  void resetPreferences();
  /// The interpreter that is chosen, or else the one that the environment names.
  [[nodiscard]] std::string interpreter() const;

  QString problem;
  std::unique_ptr<QSettings> store;

  Setting<QByteArray> geometry{*store, "layout/geometry"};
  Setting<QString> theme{*store, "view/theme", "desktop"};
  Setting<int> zoom{*store, "view/zoom"};
  Setting<bool> hideBoilerplate{*store, "view/hideBoilerplate"};
  Setting<bool> hideBoilerplateInAllStages{*store, "view/hideBoilerplateInAllStages", true};
  Setting<bool> wrapLines{*store, "view/wrapLines", true};
  Setting<QString> diff{*store, "view/diff", "automatic"};
  Setting<bool> groupRoutine{*store, "view/groupRoutine", true};
  Setting<bool> welcomeAtStart{*store, "lessons/welcome", true};
  Setting<bool> readableModules{*store, "export/readable"};
  Setting<bool> mapsBesideModules{*store, "export/sourceMaps"};
  /// In seconds.
  Setting<double> timeLimit;

  Setting<QStringList> recentFiles{*store, "files/recent"};
  /// The command that opens a file in the user's editor; empty for the default.
  Setting<QString> editorCommand{*store, "files/editor"};
  Setting<QStringList> finishedLessons{*store, "lessons/finished"};
  Setting<QString> python{*store, "run/python"};
  Setting<bool> withoutTensorFlow{*store, "run/withoutTensorFlow"};
  /// By the path of the file.
  Setting<QVariantMap> calls{*store, "run/calls"};
  Setting<QVariantMap> arguments{*store, "run/arguments"};
  /// The limits of `recording::Detail` for Run, in their order; or empty for the defaults.
  Setting<QVariantList> runDetail{*store, "run/detail"};
  Setting<QVariantMap> recordCommands{*store, "record/commands"};
};

}  // namespace aglens::window
