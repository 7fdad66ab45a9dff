#include "views/stages/outline_model.h"

#include <numeric>

#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

size_t childSlotOf(const QModelIndex& parent) {
  return parent.isValid() ? parent.internalId() + 1 : 0;
}

}  // namespace

void OutlineModel::setRows(std::vector<OutlineRow> rows) {
  beginResetModel();
  rows_ = std::move(rows);
  starts_.assign(rows_.size() + 2, 0);
  places_.clear();
  for (const OutlineRow& row : rows_) places_.push_back(starts_[row.parent + 2]++);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  children_.resize(rows_.size());
  for (size_t row = 0; row < rows_.size(); ++row) {
    children_[starts_[rows_[row].parent + 1] + places_[row]] = static_cast<int>(row);
  }
  endResetModel();
}

QModelIndex OutlineModel::indexOf(int row) const {
  return row < 0 ? QModelIndex() : createIndex(places_[row], 0, static_cast<quintptr>(row));
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
  if (column != 0 || row < 0 || row >= rowCount(parent)) return {};
  return indexOf(children_[starts_[childSlotOf(parent)] + row]);
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
  return child.isValid() ? indexOf(rowOf(child).parent) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
  const size_t slot = childSlotOf(parent);
  return starts_[slot + 1] - starts_[slot];
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) return {};
  const OutlineRow& row = rowOf(index);
  QString text = toQt(row.kind);
  if (!row.field.empty()) text.prepend(toQt(row.field) + ": ");
  if (!row.detail.empty()) text += ' ' + toQt(row.detail);
  for (const trace::Badge& badge : row.badges) text += "; " + toQt(badge.text);
  return role == Qt::DisplayRole ? visibleLine(text) : literalTooltip(text);
}

}  // namespace aglens::views
