#include "views/all_stages/sheet_model.h"

#include "overview/column_plan.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {

void SheetModel::setSheet(std::unique_ptr<overview::Sheet> sheet) {
  beginResetModel();
  sheet_ = std::move(sheet);
  endResetModel();
}

int SheetModel::rowCount(const QModelIndex& parent) const {
  return sheet_ && !parent.isValid() ? sheet_->table().rowCount : 0;
}

int SheetModel::columnCount(const QModelIndex& parent) const {
  return sheet_ && !parent.isValid() ? static_cast<int>(sheet_->table().columns.size()) : 0;
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
  if (role != Qt::DisplayRole) return {};
  const overview::Column& column = sheet_->table().columns[index.column()];
  const int cell = column.cellOfRow[index.row()];
  if (cell < 0) return {};
  if (column.kind != overview::Column::Kind::Tree)
    return visibleText(toQt(column.text->codeOf(cell)));
  QStringList words;
  for (const overview::Piece& piece : sheet_->pieces(index.row(), index.column())) {
    if (piece.fold == NodeId::None) words << toQt(piece.text);
  }
  return visibleLine(words.join(' '));
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) return {};
  const overview::StageTable& table = sheet_->table();
  const std::string steps = overview::stepsOf(table, section);
  const std::string title = overview::nameOf(table, section) + (steps.empty() ? "" : " · ") + steps;
  if (role == Qt::DisplayRole) return toQt(title);
  const bool isOpen = sheet_->isOpen(section);
  if (role == Qt::AccessibleTextRole) return toQt(title) + (isOpen ? "" : ", closed");
  if (role != Qt::ToolTipRole) return {};
  const int stage = table.columns[section].stage;
  const RichText summary =
      stage < 0 ? RichText("The function as you wrote it.") : table.trace->stages()[stage].summary;
  return styledTooltip(
      toHtml(trace::Explanation{title, summary}) +
      htmlHint(isOpen ? "Click to close this column." : "Click to open this column."));
}

}  // namespace aglens::views
