#include "app/window/recording/detail_fields.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace aglens::window {

QVariantList storedDetail(const recording::Detail& detail) {
  return {detail.traces, detail.iterations, detail.steps};
}

recording::Detail restoredDetail(const QVariantList& stored) {
  if (stored.size() != storedDetail({}).size()) return {};
  return {std::max(0, stored[0].toInt()), std::max(1, stored[1].toInt()),
          std::max(1, stored[2].toInt())};
}

DetailFields::DetailFields(const recording::Detail& detail) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  traces_ = addField("&Traces", "Steps and ops are kept for this many traces of each function.", 0,
                     detail.traces);
  iterations_ =
      addField("Iteratio&ns", "A loop keeps this many of its first iterations, and of its last.", 1,
               detail.iterations);
  steps_ = addField("St&eps", "A trace keeps this many of its first steps, and its last ones.", 1,
                    detail.steps);
  row->addStretch();
}

QSpinBox* DetailFields::addField(const QString& label, const QString& tip, int least, int value) {
  constexpr int kMostDetail = 9'999'999;
  auto* field = new QSpinBox;
  field->setRange(least, std::max(kMostDetail, value));
  field->setValue(value);
  field->setToolTip(tip);
  field->setAccessibleName(QString(label).remove('&'));
  connect(field, &QSpinBox::valueChanged, this, &DetailFields::changed);
  auto* name = new QLabel(label);
  name->setBuddy(field);
  name->setToolTip(tip);
  layout()->addWidget(name);
  layout()->addWidget(field);
  return field;
}

recording::Detail DetailFields::detail() const {
  return {traces_->value(), iterations_->value(), steps_->value()};
}

}  // namespace aglens::window
