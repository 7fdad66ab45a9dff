#pragma once

#include <QVariant>
#include <QWidget>

#include "recording/recording.h"

class QSpinBox;

namespace aglens::window {

/// As the settings keep it. Any other list gives the defaults.
QVariantList storedDetail(const recording::Detail& detail);
recording::Detail restoredDetail(const QVariantList& stored);

/// The limits on what a recording keeps for the replay, in a row.
class DetailFields : public QWidget {
  Q_OBJECT

 public:
  explicit DetailFields(const recording::Detail& detail);

  [[nodiscard]] recording::Detail detail() const;

 signals:
  void changed();

 private:
  QSpinBox* addField(const QString& label, const QString& tip, int least, int value);

  QSpinBox* traces_ = nullptr;
  QSpinBox* iterations_ = nullptr;
  QSpinBox* steps_ = nullptr;
};

}  // namespace aglens::window
