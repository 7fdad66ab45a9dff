#include "views/widgets/rich_table.h"

#include <numeric>

#include <QAbstractTextDocumentLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTextBlock>
#include <QTextDocument>
#include <QUrl>

#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"
#include "views/widgets/text_fitting.h"

namespace aglens::views {
namespace {

constexpr QPoint kCellMargin{10, 4};
/// Stands for the height of a row until that has been in view.
constexpr int kGuessedRowHeight = 44;
constexpr int kScrollAttempts = 3;

/// With less room than this for the last column, a row's cells stand one above the other.
constexpr int kLeastLastColumn = 260;

/// A negative width leaves the text unwrapped.
std::unique_ptr<QTextDocument> layOutCell(const QString& html, int width) {
  auto text = std::make_unique<QTextDocument>();
  text->setDocumentMargin(0);
  text->setDefaultFont(theme().textFont());
  text->setDefaultStyleSheet(theme().proseStyle());
  QTextOption wrapping;
  wrapping.setWrapMode(QTextOption::WordWrap);
  text->setDefaultTextOption(wrapping);
  text->setTextWidth(width < 0 ? -1 : std::max(1, width - 2 * kCellMargin.x()));
  for (const int longest : kUnbrokenLengths) {
    text->setHtml(withBreaks(visibleText(html), longest));
    if (width < 0 || text->size().width() <= text->textWidth() + 1) break;
  }
  return text;
}

QSize sizeOfCell(const QTextDocument& text) {
  return {qCeil(text.size().width()) + 2 * kCellMargin.x(),
          qCeil(text.size().height()) + 2 * kCellMargin.y()};
}

/// Each selects one link.
std::vector<QTextCursor> linksInCell(QTextDocument& text) {
  std::vector<QTextCursor> links;
  for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
    QString previous;
    for (auto piece = block.begin(); !piece.atEnd(); ++piece) {
      const QTextFragment fragment = piece.fragment();
      const QString target = fragment.charFormat().anchorHref();
      const bool continues = std::exchange(previous, target) == target;
      if (target.isEmpty()) continue;
      if (!continues) links.emplace_back(&text).setPosition(fragment.position());
      links.back().setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
    }
  }
  return links;
}

}  // namespace

class RichTable::CellPainter : public QStyledItemDelegate {
 public:
  explicit CellPainter(RichTable& table) : QStyledItemDelegate(&table), table_(table) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const std::unique_ptr<QTextDocument> text = table_.textOf(index);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, theme().color(Color::Text));
    if (option.state.testFlag(QStyle::State_Selected))
      painter->fillRect(option.rect, theme().color(Color::SoftHighlight));
    if (table_.hasFocus() && index.row() == table_.currentIndex().row()) {
      painter->fillRect(0, option.rect.top(), 3, option.rect.height(), theme().color(Color::Link));
      const std::vector<QTextCursor> links = linksInCell(*text);
      if (index.column() == table_.lastColumn() && table_.link_ >= 0 &&
          table_.link_ < std::ssize(links)) {
        QTextCharFormat format;
        format.setBackground(theme().color(Color::Accent));
        format.setForeground(theme().color(Color::OnAccent));
        context.selections.push_back({links[table_.link_], format});
      }
    }
    painter->save();
    painter->setClipRect(option.rect, Qt::IntersectClip);
    painter->translate(option.rect.topLeft() + kCellMargin);
    text->documentLayout()->draw(painter, context);
    painter->restore();
  }

 private:
  RichTable& table_;
};

RichTable::RichTable(QAbstractItemModel* model) {
  setModel(model);
  setItemDelegate(new CellPainter(*this));
  setFrameShape(QFrame::NoFrame);
  setShowGrid(false);
  setTabKeyNavigation(false);
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollMode(ScrollPerPixel);
  horizontalHeader()->hide();
  horizontalHeader()->setDefaultSectionSize(1);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(kGuessedRowHeight);
  connect(model, &QAbstractItemModel::modelReset, this, [this] {
    widths_.clear();
    focusLink(-1);
  });
  connect(&theme(), &Theme::changed, this, [this] {
    widths_.clear();
    doItemsLayout();
  });
}

std::unique_ptr<QTextDocument> RichTable::textOf(const QModelIndex& index) const {
  QString html = index.data(kHtmlRole).toString();
  if (index.column() < lastColumn()) return layOutCell(html, -1);
  for (int column = lastColumn() - 1; stacked_ && column >= 0; --column) {
    html.prepend(index.siblingAtColumn(column).data(kHtmlRole).toString().replace("<br>", " ") +
                 "<br>");
  }
  return layOutCell(html, spareWidth_);
}

void RichTable::fitVisibleRows() {
  if (fitting_ || !isVisible()) return;
  const QScopedValueRollback guard(fitting_, true);
  const int last = lastColumn();
  const auto eachVisibleRow = [this](const auto& fit) {
    for (int row = rowAt(0);
         row >= 0 && row < model()->rowCount() && rowViewportPosition(row) < viewport()->height();
         ++row)
      fit(row);
  };
  const auto sizeAt = [this](int row, int column) {
    return sizeOfCell(*textOf(model()->index(row, column)));
  };
  // A column only grows, so that scrolling does not make it jump about.
  widths_.resize(last);
  eachVisibleRow([&](int row) {
    for (int column = 0; column < last; ++column)
      widths_[column] = std::max(widths_[column], sizeAt(row, column).width());
  });
  const int taken = std::reduce(widths_.begin(), widths_.end());
  stacked_ = width() - taken < theme().scaled(kLeastLastColumn);
  spareWidth_ = viewport()->width() - (stacked_ ? 0 : taken);
  for (int column = 0; column < last; ++column) {
    setColumnHidden(column, stacked_);
    if (!stacked_) setColumnWidth(column, widths_[column]);
  }
  // A name that is wider than the pane is reached by scrolling sideways.
  int widest = spareWidth_;
  eachVisibleRow([&](int row) {
    const QSize size = sizeAt(row, last);
    if (size.width() > spareWidth_ + kCellMargin.x()) widest = std::max(widest, size.width());
    setRowHeight(row, std::max(stacked_ ? 0 : sizeAt(row, 0).height(), size.height()));
  });
  setColumnWidth(last, widest);
}

void RichTable::updateGeometries() {
  fitVisibleRows();
  QTableView::updateGeometries();
  verticalScrollBar()->setSingleStep(fontMetrics().height());
}

void RichTable::scrollContentsBy(int dx, int dy) {
  QTableView::scrollContentsBy(dx, dy);
  fitVisibleRows();
}

void RichTable::goToRow(int row) {
  setCurrentIndex(model()->index(row, lastColumn()));
  // Rows get their real heights as they come into view, which may push this one out of it again.
  for (int attempt = 0; attempt < kScrollAttempts; ++attempt) {
    updateGeometries();
    scrollTo(currentIndex());
  }
  horizontalScrollBar()->setValue(0);
}

void RichTable::showEvent(QShowEvent* event) {
  QTableView::showEvent(event);
  if (!event->spontaneous() && selectionModel()->hasSelection()) goToRow(currentIndex().row());
}

void RichTable::resizeEvent(QResizeEvent* event) {
  // Rows change their heights with the width, which must not take the chosen one out of view.
  const QRect chosen = selectionModel()->hasSelection() ? visualRect(currentIndex()) : QRect();
  const bool wasInView =
      chosen.isValid() && chosen.bottom() > 0 && chosen.top() < event->oldSize().height();
  QTableView::resizeEvent(event);
  if (wasInView && !fitting_) goToRow(currentIndex().row());
}

void RichTable::copy() const {
  if (!currentIndex().isValid()) return;
  QStringList cells;
  for (int column = 0; column < model()->columnCount(); ++column)
    cells << currentIndex().siblingAtColumn(column).data().toString();
  QGuiApplication::clipboard()->setText(cells.join(": "));
}

bool RichTable::focusLink(int link) {
  QString words;
  if (link >= 0) {
    if (!currentIndex().isValid()) return false;
    const QModelIndex cell = currentIndex().siblingAtColumn(lastColumn());
    const std::unique_ptr<QTextDocument> text = textOf(cell);
    const std::vector<QTextCursor> links = linksInCell(*text);
    if (link >= std::ssize(links)) return false;
    target_ = links[link].charFormat().anchorHref();
    words = "Link: " + withoutBreaks(links[link].selectedText()).replace(QChar::Nbsp, ' ');
    const QTextBlock block = links[link].block();
    const QRectF line =
        block.layout()->lineForTextPosition(links[link].selectionStart() - block.position()).rect();
    reveal(line.translated(block.layout()->position() + visualRect(cell).topLeft() + kCellMargin)
               .toAlignedRect());
  }
  link_ = link;
  setAccessibleDescription(words);
  viewport()->update();
  return true;
}

void RichTable::reveal(const QRect& area) {
  const int below = std::max(0, area.bottom() + kCellMargin.y() - viewport()->height());
  verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(area.top(), below));
}

bool RichTable::focusNextPrevChild(bool next) {
  if (hasFocus() && (next || link_ >= 0) && focusLink(link_ + (next ? 1 : -1))) return true;
  focusLink(-1);
  return QTableView::focusNextPrevChild(next);
}

void RichTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  if (current.row() != previous.row()) focusLink(-1);
}

void RichTable::keyPressEvent(QKeyEvent* event) {
  const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (isReturn && currentIndex().isValid()) {
    emit rowChosen(currentIndex().row(), link_ < 0 ? QUrl() : QUrl(target_));
  } else if (event->key() == Qt::Key_Right) {
    focusLink(link_ + 1);
  } else if (event->key() == Qt::Key_Left) {
    focusLink(std::max(-1, link_ - 1));
  } else {
    QTableView::keyPressEvent(event);
  }
}

void RichTable::mouseReleaseEvent(QMouseEvent* event) {
  QTableView::mouseReleaseEvent(event);
  const QModelIndex index = indexAt(event->pos());
  if (!index.isValid() || event->button() != Qt::LeftButton) return;
  const QRect cell = visualRect(index);
  const QPoint inText = event->pos() - cell.topLeft() - kCellMargin;
  emit rowChosen(index.row(), textOf(index)->documentLayout()->anchorAt(inText));
}

}  // namespace aglens::views
