#pragma once

#include <QDialog>

#include "app/window/vocabulary.h"
#include "run/recorder.h"

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace aglens::window {

class DetailFields;

/// Asks what to record, and shows the command that it comes to. It runs nothing.
class RecordDialog : public QDialog {
  Q_OBJECT

 public:
  RecordDialog(const run::RecordRequest& offered, QWidget* parent);

  /// Its output is never empty.
  [[nodiscard]] run::RecordRequest request() const;

 private:
  void layOut();
  void addField(QFormLayout& form, const QString& label, QLineEdit* field,
                const std::function<QString()>& browse);
  void refresh();
  /// Why it cannot be recorded as it stands, if it cannot.
  [[nodiscard]] QString problem(const run::RecordRequest& request) const;
  [[nodiscard]] QString inFolder(const QString& path) const;

  /// The arguments as they were given, which need not survive being written and read again.
  std::vector<std::string> offeredArguments_;
  QLineEdit* program_;
  QLineEdit* arguments_;
  QLineEdit* folder_;
  QLineEdit* python_;
  QLineEdit* output_;
  QCheckBox* compare_;
  DetailFields* detail_;
  QPlainTextEdit* command_;
  QLabel* notice_;
  QPushButton* start_;
};

}  // namespace aglens::window
