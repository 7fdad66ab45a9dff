#include "app/window/replay/tensor_dialog.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>

#include "replay/value_text.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr QSize kLargestTensorDialog{900, 560};
constexpr int kLeastTensorDialogWidth = 380;

QTableWidget* tableOfNumbers(const recording::Contents& tensor, const replay::NumberTable& shape) {
  auto* table =
      new QTableWidget(static_cast<int>(shape.rowTitles.size()), static_cast<int>(shape.columns));
  table->setAccessibleName("Numbers");
  table->setObjectName("values");
  table->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table->setTabKeyNavigation(false);
  table->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
  QStringList titles;
  for (const std::string& title : shape.rowTitles) titles << toQt(title);
  table->setVerticalHeaderLabels(titles);
  table->verticalHeader()->setVisible(tensor.corner.size() > 1);
  titles.clear();
  for (size_t column = 0; column < shape.columns; ++column) titles << QString::number(column);
  table->setHorizontalHeaderLabels(titles);
  for (size_t index = 0; index < tensor.numbers.size(); ++index) {
    const std::string& number = tensor.numbers[index];
    auto* cell = new QTableWidgetItem(visibleLine(toQt(number)));
    cell->setFont(theme().inlineCodeFont());
    cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    if (number == "nan" || number.ends_with("inf"))
      cell->setForeground(theme().color(Color::Error));
    table->setItem(static_cast<int>(index / shape.columns), static_cast<int>(index % shape.columns),
                   cell);
  }
  table->resizeColumnsToContents();
  table->resizeRowsToContents();
  return table;
}

}  // namespace

TensorDialog::TensorDialog(const QString& title, const recording::Contents& tensor, QWidget* parent)
    : QDialog(parent) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(visibleLine(title));
  const replay::NumberTable shape = replay::tableOf(tensor);
  QString summary = toQt(recording::tensorText(tensor.value) + ". " + replay::rangeText(tensor));
  if (shape.isCorner) {
    summary += " The recording keeps only the start of each axis, in the shape " +
               toQt(recording::shapeText({.shape = tensor.corner})) + '.';
  }
  auto* label = new QLabel(visibleText(summary));
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* column = new QVBoxLayout(this);
  column->addWidget(label);
  column->addWidget(tableOfNumbers(tensor, shape), 1);
  column->addWidget(buttons);
  resize(sizeHint().expandedTo({kLeastTensorDialogWidth, 0}).boundedTo(kLargestTensorDialog));
}

}  // namespace aglens::window
