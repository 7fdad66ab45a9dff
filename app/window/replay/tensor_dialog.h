#pragma once

#include <QDialog>

#include "app/window/vocabulary.h"
#include "recording/steps.h"

namespace aglens::window {

/// A tensor's recorded numbers as a table, under its dtype, shape and range. It keeps no reference
/// to them, and deletes itself when it is closed.
class TensorDialog : public QDialog {
  Q_OBJECT

 public:
  TensorDialog(const QString& title, const recording::Contents& tensor, QWidget* parent);
};

}  // namespace aglens::window
