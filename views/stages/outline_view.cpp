#include "views/stages/outline_view.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolButton>

#include "trace/linking.h"
#include "views/document/document.h"
#include "views/document/observer.h"
#include "views/theme/badge_color.h"
#include "views/widgets/pane.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

constexpr int kOutlineRowHeight = 22;
constexpr int kOutlineIndent = 13;
constexpr int kLeastOutlineIndent = 3;
/// What the deepest row needs for its field, its kind and a short name.
constexpr int kOutlineTextWidth = 170;
constexpr int kShortestCutWord = 5;
constexpr int kBadgePadding = 12;
constexpr int kBadgeGap = 5;

class OutlineRowSize : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                               const QModelIndex& /*index*/) const override {
    return {0, theme().scaled(kOutlineRowHeight)};
  }
};

void paintExpander(QPainter& painter, QPointF centre, bool open) {
  const double size = theme().scaled(3);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().color(Color::Muted));
  const QPolygonF down{{{-size, -size * 0.7}, {size, -size * 0.7}, {0, size}}};
  const QPolygonF right{{{-size * 0.7, -size}, {-size * 0.7, size}, {size, 0}}};
  painter.drawPolygon((open ? down : right).translated(centre));
}

/// Paints as much of a text as fits at the start of `room`, and takes that part out of it.
void paintWords(QPainter& painter, QRect& room, std::string_view words, const QFont& font,
                Color color) {
  if (words.empty() || room.width() <= 0) return;
  painter.setFont(font);
  painter.setPen(theme().color(color));
  const QString text =
      painter.fontMetrics().elidedText(visibleLine(toQt(words)), Qt::ElideRight, room.width());
  if (text.size() < kShortestCutWord && text != toQt(words)) return room.setWidth(0);
  QRect used;
  painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, text, &used);
  room.setLeft(used.right() + 6);
}

/// As many whole items of a list as fit, and "…" for the rest. Empty if not even the first fits.
QString elideAtComma(const QString& list, const QFontMetrics& metrics, int width) {
  QString text = list;
  for (qsizetype end = list.size(); metrics.horizontalAdvance(text) > width;) {
    end = list.first(end).lastIndexOf(", ");
    if (end <= 0) return {};
    text = list.first(end) + ", …";
  }
  return text;
}

void paintBadges(QPainter& painter, QRect room, const std::vector<trace::Badge>& badges,
                 bool outOfDate) {
  painter.setFont(theme().smallFont());
  const QFontMetrics metrics = painter.fontMetrics();
  for (const ShownBadge& badge : badgesThatFit(badges, metrics, room.width())) {
    const QRect pill(room.left(), room.top() + 3,
                     metrics.horizontalAdvance(badge.text) + kBadgePadding, room.height() - 6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(badge.tone && !outOfDate ? badgeColor(*badge.tone)
                                              : theme().color(Color::Label));
    painter.drawRoundedRect(pill, pill.height() / 2.0, pill.height() / 2.0);
    painter.setPen(theme().color(outOfDate ? Color::Muted : Color::Text));
    painter.drawText(pill, Qt::AlignCenter, badge.text);
    room.setLeft(pill.right() + 1 + kBadgeGap);
  }
}

QString annotationsHtml(const Document& document, const OutlineRow* row) {
  if (row == nullptr) return htmlHint("Select a node to see what the current pass knows about it.");
  // Not a table: in this narrow pane, a column of names would leave a few letters for the values.
  QString html;
  for (const trace::Annotation& annotation :
       document.trace()->annotations(document.treePosition(), row->node)) {
    html += "<p class=hanging><span class=muted>" + toQt(annotation.name).toHtmlEscaped() +
            ":</span> " + toHtml(annotation.value) + "</p>";
  }
  return html.isEmpty() ? htmlHint("This node has no annotations here.") : html;
}

QString treeSubtitle(const Document& document) {
  if (!document.hasFrames() || !document.language().rewritesSource) return {};
  const Stop stop = document.stop();
  if (stop.stage == 0) return "as parsed";
  const QString side = document.arrangement().treeSide == Side::Before ? "before" : "after";
  if (stop.isOneStep()) return side + " this step";
  return side + (trace::isWholeStage(*document.trace(), stop) ? " this stage" : " these steps");
}

}  // namespace

std::vector<ShownBadge> badgesThatFit(const std::vector<trace::Badge>& badges,
                                      const QFontMetrics& metrics, int width) {
  const auto widthOf = [&](const QString& text) {
    return metrics.horizontalAdvance(text) + kBadgePadding;
  };
  std::vector<ShownBadge> shown;
  for (const trace::Badge& badge : badges) {
    const QString text =
        elideAtComma(visibleLine(toQt(badge.text)), metrics, width - kBadgePadding);
    if (text.isEmpty()) continue;
    shown.push_back({text, badge.tone});
    width -= widthOf(text) + kBadgeGap;
  }
  const QString count = '+' + QString::number(badges.size() - shown.size());
  if (!shown.empty() && shown.size() < badges.size() && widthOf(count) <= width)
    shown.push_back({count, std::nullopt});
  return shown;
}

OutlineView::OutlineView(Document& document) : document_(document), model_(new OutlineModel(this)) {
  setModel(model_);
  setItemDelegate(new OutlineRowSize(this));
  setFrameShape(QFrame::NoFrame);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setAutoScroll(false);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  const auto remember = [this](const QModelIndex& index) {
    if (!refreshing_) opened_[model_->rowOf(index).node] = isExpanded(index);
  };
  connect(this, &QTreeView::expanded, this, remember);
  connect(this, &QTreeView::expanded, this, &OutlineView::fitIndentation);
  connect(this, &QTreeView::collapsed, this, remember);
  connect(this, &QTreeView::clicked, this,
          [this](const QModelIndex& index) { document_.select(model_->rowOf(index).node); });
  connect(&theme(), &Theme::changed, this, [this] {
    pictures_.clear();
    doItemsLayout();
  });
  observe(this, document, Change::Result, [this] { viewport()->update(); });
  observe(this, document, Change::Moved | Change::Selected, [this] { refresh(); });
}

const OutlineRow* OutlineView::selectedRow() const {
  const QModelIndexList selected = selectedIndexes();
  return selected.empty() ? nullptr : &model_->rowOf(selected.front());
}

void OutlineView::refresh() {
  const QScopedValueRollback guard(refreshing_, true);
  fitIndentation({});
  if (trace_ != document_.trace() || position_ != document_.treePosition()) refreshRows();
  showSelection();
  pictures_.updateSurface();
  emit refreshed();
}

void OutlineView::refreshRows() {
  if (trace_ != document_.trace()) {
    opened_.clear();
    levels_ = 1;
  }
  trace_ = document_.trace();
  position_ = document_.treePosition();
  const int scrolled = verticalScrollBar()->value();
  model_->setRows(document_.hasFrames() ? trace_->outline(position_) : std::vector<OutlineRow>());
  expandRows();
  executeDelayedItemsLayout();
  verticalScrollBar()->setValue(scrolled);
}

/// The user's blocks start open, and generated ones closed, below the top two levels.
void OutlineView::expandRows() {
  const auto& rows = model_->rows();
  std::vector<bool> holdsStatements(rows.size());
  for (const OutlineRow& row : rows) {
    if (row.statement && row.parent >= 0) holdsStatements[row.parent] = true;
  }
  for (size_t index = 0; index < rows.size(); ++index) {
    const OutlineRow& row = rows[index];
    const auto chosen = opened_.find(row.node);
    const bool open =
        chosen != opened_.end()
            ? chosen->second
            : row.parent < 0 || (holdsStatements[index] &&
                                 (row.parent == 0 || trace_->lineage(row.node).step == 0));
    if (open) expand(model_->indexOf(static_cast<int>(index)));
  }
}

void OutlineView::showSelection() {
  std::vector<NodeId> nodes;
  for (const OutlineRow& row : model_->rows()) nodes.push_back(row.node);
  const int row = trace_ ? trace::closestNode(*trace_, nodes, document_.selection().node) : -1;
  const QModelIndex index = model_->indexOf(row);
  selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
  if (!index.isValid()) return;
  fitIndentation(index.parent());
  scrollTo(index);
  if (visualRect(index).bottom() + 2 * visualRect(index).height() > viewport()->height() &&
      !hasFocus()) {
    scrollTo(index, PositionAtCenter);
  }
}

void OutlineView::fitIndentation(const QModelIndex& opened) {
  int levels = 1;
  for (QModelIndex row = opened; row.isValid(); row = row.parent()) ++levels;
  levels_ = std::max(levels_, levels);
  setIndentation(std::clamp((viewport()->width() - theme().scaled(kOutlineTextWidth)) / levels_,
                            kLeastOutlineIndent, theme().scaled(kOutlineIndent)));
  viewport()->update();
}

int OutlineView::startOfRow(const QModelIndex& index) const {
  return visualRect(index).left() - indentation() + theme().scaled(kOutlineIndent);
}

/// An expander keeps its size when the indentation shrinks.
void OutlineView::mousePressEvent(QMouseEvent* event) {
  const QModelIndex index = indexAt(event->pos());
  const int x = event->pos().x();
  if (event->button() == Qt::LeftButton && index.isValid() && model_->rowCount(index) > 0 &&
      x >= visualRect(index).left() && x < startOfRow(index)) {
    return setExpanded(index, !isExpanded(index));
  }
  QTreeView::mousePressEvent(event);
}

void OutlineView::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  fitIndentation({});
}

void OutlineView::selectionChanged(const QItemSelection& selected,
                                   const QItemSelection& deselected) {
  QTreeView::selectionChanged(selected, deselected);
  if (!refreshing_ && !selected.empty()) document_.select(selectedRow()->node);
}

void OutlineView::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
  const OutlineRow& row = model_->rowOf(index);
  const QRect area(0, option.rect.top(), viewport()->width(), option.rect.height());
  painter->save();
  const bool outOfDate = document_.error().has_value();
  if (selectionModel()->isSelected(index)) painter->fillRect(area, theme().color(Color::Highlight));
  if (hasFocus() && index == currentIndex()) {
    painter->fillRect(0, area.top(), 2, area.height(), theme().color(Color::Accent));
  }
  painter->setRenderHint(QPainter::Antialiasing);
  QRect room = area.adjusted(startOfRow(index) + 2, 0, -4, 0);
  if (model_->rowCount(index) > 0) {
    paintExpander(*painter,
                  {room.left() - theme().scaled(kOutlineIndent) / 2.0, QRectF(area).center().y()},
                  isExpanded(index));
  }
  if (!row.field.empty()) {
    paintWords(*painter, room, std::string(row.field) + ':', theme().textFont(), Color::Muted);
  }
  paintWords(*painter, room, row.kind, theme().textFont(), outOfDate ? Color::Muted : Color::Text);
  paintWords(*painter, room, row.detail, theme().inlineCodeFont(),
             outOfDate ? Color::Muted : Color::Detail);
  paintBadges(*painter, room, row.badges, outOfDate);
  painter->restore();
}

/// All that `drawRow` reads.
std::string OutlineView::lookOf(const QModelIndex& index) const {
  const OutlineRow& row = model_->rowOf(index);
  std::string look;
  addToLook(look, startOfRow(index), model_->rowCount(index) > 0, isExpanded(index),
            selectionModel()->isSelected(index), hasFocus() && index == currentIndex(),
            document_.error().has_value(), row.field.size(), row.kind.size(), row.detail.size());
  look.append(row.field).append(row.kind).append(row.detail);
  for (const trace::Badge& badge : row.badges) {
    addToLook(look, badge.tone, badge.text.size());
    look += badge.text;
  }
  return look;
}

std::vector<RowPictures::Row> OutlineView::rowsInSight() const {
  std::vector<RowPictures::Row> rows;
  for (QModelIndex index = indexAt({0, 0}); index.isValid(); index = indexBelow(index)) {
    const QRect area = visualRect(index);
    if (area.top() >= viewport()->height()) break;
    // A row that is cut at the top would pass for one that is cut at the bottom.
    if (area.top() >= 0)
      rows.push_back({{0, area.top(), viewport()->width(), area.height()}, lookOf(index)});
  }
  return rows;
}

void OutlineView::paintEvent(QPaintEvent* event) {
  pictures_.paint(event, [this](QPaintEvent* rest) {
    for (const QRect& part : rest->region()) QPainter(viewport()).fillRect(part, palette().base());
    QTreeView::paintEvent(rest);
  });
  if (model_->rows().empty())
    paintPlaceholder(viewport(), "The tree appears with the first stage.");
}

std::pair<Pane*, Pane*> makeOutlinePanes(Document& document) {
  auto* tree = new OutlineView(document);
  auto* treePane = new Pane("Syntax tree", tree);
  QToolButton* flip = treePane->addButton("⇄", "Show the tree before or after the change");
  QObject::connect(flip, &QToolButton::clicked, tree, [&document] {
    document.arrange([](Arrangement& arrangement) {
      arrangement.treeSide = arrangement.treeSide == Side::Before ? Side::After : Side::Before;
    });
  });
  auto* annotations = new ProseView(document);
  auto* annotationsPane = new Pane("Annotations", annotations);
  QObject::connect(tree, &OutlineView::refreshed, annotationsPane, [=, &document] {
    treePane->setTitle(toQt(document.language().treeTitle));
    treePane->setSubtitle(treeSubtitle(document));
    flip->setVisible(document.language().rewritesSource);
    if (!annotations->isVisible()) return;
    const OutlineRow* row = tree->selectedRow();
    annotationsPane->setSubtitle(row == nullptr ? QString() : toQt(row->kind));
    annotations->setProse(annotationsHtml(document, row));
  });
  observe(annotations, document, Change::Moved | Change::Selected, [tree] { tree->refresh(); });
  return {treePane, annotationsPane};
}

}  // namespace aglens::views
