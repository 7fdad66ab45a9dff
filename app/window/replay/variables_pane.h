#pragma once

#include <QTreeWidget>

#include "app/window/replay/replay_cursor.h"
#include "replay/variable_table.h"
#include "views/widgets/prose_label.h"

namespace aglens::window {

/// The variables at the end of the step, while tracing and in the eager run. A variable opens into
/// its iterations and its items, and a tensor into a table.
class VariablesPane : public QWidget {
  Q_OBJECT

 public:
  explicit VariablesPane(ReplayCursor& cursor);

 private:
  class Item;

  void refresh();
  void addRow(QTreeWidgetItem& parent, replay::VariableTable::Row row, std::optional<size_t> column,
              const QString& title);
  void fill(QTreeWidgetItem* item);
  void openTensor(QTreeWidgetItem* item, int column);
  void fitColumns();

  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;

  ReplayCursor& cursor_;
  QTreeWidget* tree_;
  ProseLabel* notice_;
  std::vector<replay::VariableTable::Column> columns_;
  /// The rows that the user has opened or closed, by their paths.
  std::map<QString, bool> opened_;
  bool isFilling_ = false;
};

}  // namespace aglens::window
