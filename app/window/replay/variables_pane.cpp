#include "app/window/replay/variables_pane.h"

#include <span>

#include <QBoxLayout>
#include <QHeaderView>
#include <QScopedValueRollback>

#include "app/window/replay/tensor_dialog.h"
#include "replay/narration.h"
#include "replay/value_text.h"
#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

using replay::VariableTable;

enum VariablesColumn : uint8_t { kNameColumn, kTracedColumn, kEagerColumn };
constexpr int kVariablesIndentation = 12;
constexpr int kNamePercent = 24;
constexpr int kTracedPercent = 39;

bool opensAsTable(const recording::Contents* contents) {
  return contents != nullptr && contents->numbers.size() > 1;
}

void showValue(QTreeWidgetItem& item, int column, const recording::Contents* contents) {
  if (contents == nullptr) return;
  const QString text = visibleLine(toQt(replay::valueText(*contents, column == kTracedColumn)));
  QStringList tip{text, toQt(replay::rangeText(*contents))};
  if (opensAsTable(contents)) {
    tip << "Click, or press Enter, to see its numbers.";
    item.setForeground(column, theme().color(Color::Link));
  }
  if (contents->nans != 0) item.setForeground(column, theme().color(Color::Error));
  tip.removeAll("");
  item.setText(column, text);
  item.setToolTip(column, literalTooltip(tip.join('\n')));
}

void showRemark(QTreeWidgetItem& item, const QString& text, const QString& tip = {}) {
  item.setText(kEagerColumn, text);
  item.setToolTip(kEagerColumn, literalTooltip(tip));
  item.setFont(kEagerColumn, theme().textFont());
  item.setForeground(kEagerColumn, theme().color(Color::Muted));
}

void markDifference(QTreeWidgetItem& item, bool isFirst) {
  item.setText(kEagerColumn, "≠ " + item.text(kEagerColumn));
  item.setForeground(kEagerColumn, theme().color(Color::Warning));
  if (isFirst) item.setBackground(kEagerColumn, theme().color(Color::Highlight));
  item.setToolTip(kEagerColumn,
                  item.toolTip(kEagerColumn) +
                      (isFirst ? "<p>This is the first variable that is known to differ.</p>"
                               : "<p>This differs from what tracing saw.</p>"));
}

}  // namespace

class VariablesPane::Item : public QTreeWidgetItem {
 public:
  using QTreeWidgetItem::QTreeWidgetItem;

  VariableTable::Row row;
  /// The eager column that it shows. It is unset while they differ, and each has a row below it.
  std::optional<size_t> column;
  QString path;

  [[nodiscard]] const recording::Contents* eager() const {
    return column && *column < row.eager.size() ? row.eager[*column].contents : nullptr;
  }
};

VariablesPane::VariablesPane(ReplayCursor& cursor)
    : cursor_(cursor), tree_(new QTreeWidget), notice_(new ProseLabel) {
  tree_->setAccessibleName("Variables");
  tree_->setObjectName("values");
  tree_->setHeaderLabels({"Name", "While tracing", "Run eagerly"});
  tree_->setFrameShape(QFrame::NoFrame);
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(kVariablesIndentation);
  tree_->header()->setSectionsMovable(false);
  notice_->setObjectName("recorded");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(tree_, 1);
  column->addWidget(notice_);
  setFocusProxy(tree_);
  const auto remember = [this](QTreeWidgetItem* item) {
    if (!isFilling_) opened_[dynamic_cast<Item&>(*item).path] = item->isExpanded();
  };
  connect(tree_, &QTreeWidget::itemExpanded, this, remember);
  connect(tree_, &QTreeWidget::itemCollapsed, this, remember);
  connect(tree_, &QTreeWidget::itemExpanded, this, &VariablesPane::fill);
  connect(tree_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int clicked) {
    if (clicked != kNameColumn) openTensor(item, clicked);
  });
  connect(tree_, &QTreeWidget::itemActivated, this,
          [this](QTreeWidgetItem* item) { openTensor(item, kNameColumn); });
  connect(&cursor, &ReplayCursor::moved, this, &VariablesPane::refresh);
  connect(&theme(), &Theme::changed, this, &VariablesPane::refresh);
}

void VariablesPane::refresh() {
  // Its rows point into a replay that may be gone.
  tree_->clear();
  if (!isVisible()) return;
  const replay::Replay* replay = cursor_.replay();
  RichText notice = "This trace has no recorded steps.";
  VariableTable table;
  if (replay != nullptr) {
    table = replay::variablesAt(*replay, cursor_.viewed());
    notice = replay::explainMissingEagerRun(*replay, cursor_.viewed());
    if (replay->callAt(cursor_.viewed()) == nullptr)
      notice = "None of your code runs in this step.";
  }
  columns_ = std::move(table.columns);
  if (tree_->isColumnHidden(kEagerColumn) != columns_.empty()) {
    tree_->setColumnHidden(kEagerColumn, columns_.empty());
    fitColumns();
  }
  notice_->setProse(toHtml(notice));
  notice_->setVisible(!notice.empty());
  // The pane is short, and what the step changed matters most.
  for (const bool isTouched : {true, false}) {
    for (const VariableTable::Row& row : table.rows) {
      if (row.isTouched == isTouched)
        addRow(*tree_->invisibleRootItem(), row, std::nullopt,
               toQt(replay::variableTitle(row.name)));
    }
  }
}

void VariablesPane::addRow(QTreeWidgetItem& parent, VariableTable::Row row,
                           std::optional<size_t> column, const QString& title) {
  const QScopedValueRollback filling(isFilling_, true);
  const auto* above = dynamic_cast<const Item*>(&parent);
  const bool isOfIteration = above != nullptr && !above->column;
  auto* item = new Item(&parent);
  item->column = column ? column : replay::sharedColumnOf(row);
  item->path = (above != nullptr ? above->path : QString()) + '\n' + title;
  item->row = std::move(row);
  item->setText(kNameColumn, visibleLine(title));
  item->setToolTip(kNameColumn, literalTooltip(title));
  QFont font = theme().inlineCodeFont();
  for (const int each : {kTracedColumn, kEagerColumn}) item->setFont(each, font);
  if (item->row.isTouched && above == nullptr) font.setWeight(QFont::Bold);
  item->setFont(kNameColumn, font);
  if (isOfIteration) {
    item->setFont(kNameColumn, theme().textFont());
    item->setForeground(kNameColumn, theme().color(Color::Muted));
  } else {
    showValue(*item, kTracedColumn, item->row.traced);
  }

  const std::vector<VariableTable::Cell>& cells = item->row.eager;
  if (!item->column) {
    showRemark(*item, QString("%1 values").arg(cells.size()), "Open the row to see each.");
  } else if (!cells.empty() && !columns_[*item->column].partner) {
    showRemark(*item, "not seen",
               "The eager run did not come here, or its steps here were left out.");
  } else if (!cells.empty()) {
    showValue(*item, kEagerColumn, item->eager());
  }
  const auto shown =
      column && !cells.empty() ? std::span(cells).subspan(*column, 1) : std::span(cells);
  const bool isFirst = std::ranges::any_of(shown, &VariableTable::Cell::isFirstDifference);
  if (std::ranges::any_of(shown, &VariableTable::Cell::differs)) markDifference(*item, isFirst);

  const auto hasItems = [](const recording::Contents* each) {
    return each && !each->items.empty();
  };
  if (item->column && !hasItems(item->row.traced) && !hasItems(item->eager())) return;
  item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
  const auto choice = opened_.find(item->path);
  const bool opensUnasked = !item->column && above == nullptr &&
                            (isFirst || parent.childCount() == 1) && item->row.isTouched;
  item->setExpanded(choice != opened_.end() ? choice->second : opensUnasked);
}

void VariablesPane::fill(QTreeWidgetItem* item) {
  const auto& own = dynamic_cast<Item&>(*item);
  if (item->childCount() != 0) return;
  if (!own.column) {
    for (size_t column = 0; column < columns_.size(); ++column)
      addRow(*item, own.row, column, toQt(replay::titleOf(columns_[column], columns_)));
    return;
  }
  for (VariableTable::Row& row : replay::itemsOf(own.row)) {
    const bool isHere =
        row.traced != nullptr || (!row.eager.empty() && row.eager[*own.column].contents != nullptr);
    const QString title = toQt(row.name);
    if (isHere) addRow(*item, std::move(row), own.column, title);
  }
}

void VariablesPane::openTensor(QTreeWidgetItem* item, int column) {
  const auto& own = dynamic_cast<Item&>(*item);
  const bool isEager =
      column == kEagerColumn || (column == kNameColumn && opensAsTable(own.eager()));
  const recording::Contents* contents = isEager ? own.eager() : own.row.traced;
  if (!opensAsTable(contents)) return;
  const QString title = own.path.trimmed().replace("\n[", "[").replace('\n', ", ") +
                        (isEager ? ", run eagerly" : ", while tracing");
  // A double click comes as a click and an activation.
  for (TensorDialog* open : findChildren<TensorDialog*>(Qt::FindDirectChildrenOnly)) open->close();
  (new TensorDialog(title, *contents, this))->show();
}

void VariablesPane::fitColumns() {
  const int room = tree_->viewport()->width();
  tree_->setColumnWidth(kNameColumn, room * kNamePercent / 100);
  tree_->setColumnWidth(kTracedColumn, room * kTracedPercent / 100);
  tree_->setColumnWidth(kEagerColumn, 1);
}

void VariablesPane::resizeEvent(QResizeEvent* /*event*/) {
  fitColumns();
}

void VariablesPane::showEvent(QShowEvent* /*event*/) {
  fitColumns();
  refresh();
}

}  // namespace aglens::window
