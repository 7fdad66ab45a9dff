#include "views/all_stages/column_header.h"

#include <QFileInfo>
#include <QHelpEvent>
#include <QPainter>

#include "overview/column_plan.h"
#include "views/document/document.h"
#include "views/theme/theme.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {

ColumnHeader::ColumnHeader(const Document& document, const SheetModel& model)
    : QHeaderView(Qt::Horizontal), document_(document), model_(model) {
  setSectionsClickable(true);
  setMinimumSectionSize(1);
}

QSize ColumnHeader::sizeHint() const {
  return {0, QFontMetrics(theme().textFont()).height() + 12};
}

int ColumnHeader::pinnedWidth() const {
  const overview::Sheet* sheet = model_.sheet();
  const bool hasSource = sheet != nullptr && count() > 0 &&
                         sheet->table().columns.front().kind == overview::Column::Kind::Source;
  return hasSource && 2 * sectionSize(0) <= viewport()->width() ? sectionSize(0) : 0;
}

QString ColumnHeader::subtitleOf(int column) const {
  const overview::StageTable& table = model_.sheet()->table();
  const overview::Column& shown = table.columns[column];
  if (shown.kind == overview::Column::Kind::Tree) return "as parsed";
  if (shown.kind == overview::Column::Kind::Source) {
    if (document_.error()) return "as it was before the error";
    const int cell = table.source->locate(shown.text->sourceOffset).cell;
    return visibleLine(QFileInfo(toQt(table.source->path())).fileName()) +
           (cell > 0 ? QString(", cell %1").arg(cell) : QString());
  }
  const Stop stop = document_.stop();
  const StageInfo& stage = table.trace->stages()[shown.stage];
  if (stop.stage != shown.stage || trace::isWholeStage(*table.trace, stop))
    return toQt(overview::stepsOf(table, column));
  return QString("at %1 of %2").arg(stop.step - stage.begin).arg(stage.end - stage.begin);
}

void ColumnHeader::paintSection(QPainter* painter, const QRect& rect, int column) const {
  const overview::StageTable& table = model_.sheet()->table();
  const overview::Column& shown = table.columns[column];
  const bool isOpen = model_.sheet()->isOpen(column);
  const Color plain = isOpen ? Color::Header : Color::Window;
  painter->fillRect(
      rect, theme().color(shown.stage == document_.stop().stage ? Color::Selection : plain));
  painter->fillRect(rect.right(), rect.top(), 1, rect.height(), theme().color(Color::Border));
  painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme().color(Color::Border));
  const std::string name = overview::nameOf(table, column);
  if (std::ranges::count(shown.changed, true) > 0)
    painter->fillRect(rect.left(), rect.bottom() - 1, rect.width() - 1, 2,
                      theme().stageColor(name));

  QFont font = theme().textFont();
  painter->setFont(font);
  painter->setPen(theme().color(Color::Muted));
  if (!isOpen) {
    painter->drawText(rect, Qt::AlignCenter, "▸");
    return;
  }
  font.setWeight(QFont::DemiBold);
  const QRect room = rect.adjusted(10, 0, -6, -1);
  const QString title = QFontMetrics(font).elidedText(toQt(name), Qt::ElideRight, room.width());
  const QRect rest = room.adjusted(QFontMetrics(font).horizontalAdvance(title) + 10, 0, 0, 0);
  const QString subtitle = subtitleOf(column);
  if (painter->fontMetrics().horizontalAdvance(subtitle) <= rest.width())
    painter->drawText(rest, Qt::AlignVCenter, subtitle);
  painter->setFont(font);
  painter->setPen(theme().color(Color::Text));
  painter->drawText(room, Qt::AlignVCenter, title);
}

void ColumnHeader::paintEvent(QPaintEvent* event) {
  QHeaderView::paintEvent(event);
  if (offset() == 0 || pinnedWidth() == 0) return;
  QPainter painter(viewport());
  paintSection(&painter, {0, 0, pinnedWidth(), height()}, 0);
}

// Qt takes the pinned heading to have scrolled with the others, so its events are moved there.
bool ColumnHeader::viewportEvent(QEvent* event) {
  const QPoint shift(offset(), 0);
  if (const auto* help = dynamic_cast<QHelpEvent*>(event);
      help != nullptr && help->x() < pinnedWidth()) {
    QHelpEvent moved(help->type(), help->pos() - shift, help->globalPos());
    return QHeaderView::viewportEvent(&moved);
  }
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  if (mouse == nullptr) return QHeaderView::viewportEvent(event);
  const bool goesOn = mouse->type() == QEvent::MouseButtonRelease ||
                      (mouse->type() == QEvent::MouseMove && mouse->buttons() != Qt::NoButton);
  const int grip = style()->pixelMetric(QStyle::PM_HeaderGripMargin, nullptr, this);
  if (!goesOn) isOnPinned_ = pinnedWidth() > 0 && mouse->position().x() < pinnedWidth() + grip;
  if (!isOnPinned_ || offset() == 0) return QHeaderView::viewportEvent(event);
  QMouseEvent moved(mouse->type(), mouse->position() - shift, mouse->globalPosition(),
                    mouse->button(), mouse->buttons(), mouse->modifiers());
  return QHeaderView::viewportEvent(&moved);
}

void ColumnHeader::mousePressEvent(QMouseEvent* event) {
  lengthAtPress_ = length();
  QHeaderView::mousePressEvent(event);
}

void ColumnHeader::mouseReleaseEvent(QMouseEvent* event) {
  const bool hasDragged = length() != lengthAtPress_;
  QHeaderView::mouseReleaseEvent(event);
  if (hasDragged) emit edgeDropped();
}

}  // namespace aglens::views
