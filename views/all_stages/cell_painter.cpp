#include "views/all_stages/cell_painter.h"

#include <QPixmapCache>

#include "overview/column_plan.h"
#include "views/theme/badge_color.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

using overview::Face;
using overview::Piece;

constexpr int kCellPadding = 8;
constexpr int kLabelPadding = 6;

const QFont& fontOfFace(Face face) {
  if (face == Face::Code) return theme().codeFont();
  return face == Face::Words ? theme().textFont() : theme().smallFont();
}

QColor colorOfInk(trace::Ink ink) {
  constexpr std::array kColors = {Color::Text,    Color::Keyword,  Color::String, Color::Number,
                                  Color::Comment, Color::Operator, Color::Detail};
  return theme().color(kColors.at(static_cast<size_t>(ink)));
}

bool isPlainAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

QString shownText(std::string_view text) {
  return isPlainAscii(text) ? toQt(text) : visibleLine(toQt(text));
}

/// The first of some ordered spans that overlaps `range`, or null.
const Span* partIn(const std::vector<Span>& parts, Span range) {
  const auto part = std::ranges::upper_bound(parts, range.begin, {}, &Span::end);
  return part != parts.end() && part->begin < range.end ? &*part : nullptr;
}

}  // namespace

SheetMetrics::SheetMetrics()
    : fonts_{QFontMetricsF(fontOfFace(Face::Code)), QFontMetricsF(fontOfFace(Face::Words)),
             QFontMetricsF(fontOfFace(Face::Label))},
      character_(fonts_[0].horizontalAdvance('m')),
      lineHeight_(qCeil(std::max(fonts_[0].height() + 1, fonts_[2].height() + 4))) {}

double SheetMetrics::measure(std::string_view text, Face face) const {
  if (face == Face::Code && isPlainAscii(text))
    return character_ * static_cast<double>(text.size());
  return fonts_.at(static_cast<size_t>(face)).horizontalAdvance(shownText(text)) +
         (face == Face::Label ? 2 * kLabelPadding : 0);
}

int SheetMetrics::stripWidth() const {
  return qCeil(fonts_[2].height()) + 7;
}

int SheetMetrics::textLeft(const overview::StageTable& table, int column) const {
  const overview::Column& shown = table.columns[column];
  if (shown.kind != overview::Column::Kind::Source) return kCellPadding;
  const auto end =
      static_cast<uint32_t>(shown.text->sourceOffset + shown.text->frame->text().size());
  const auto digits = static_cast<double>(QString::number(table.source->locate(end).line).size());
  return qCeil(digits * character_) + 2 * kCellPadding + 2;
}

double SheetMetrics::textWidth(const overview::StageTable& table, int column, int width) const {
  return std::max<double>(character_, width - textLeft(table, column) - kCellPadding / 2.0);
}

overview::Padding SheetMetrics::padding(const overview::StageTable& table) const {
  // One more pixel, since widths are rounded down.
  const auto around = [&](int left) { return (left + kCellPadding / 2.0 + 1) / character_; };
  return {around(textLeft(table, 0)), around(kCellPadding)};
}

QRectF SheetMetrics::boxOf(const Piece& piece, QPoint origin) const {
  return {origin.x() + piece.x, static_cast<double>(origin.y() + piece.line * lineHeight_),
          piece.width, static_cast<double>(lineHeight_)};
}

double SheetMetrics::baseline(Face face) const {
  const QFontMetricsF& font = fonts_.at(static_cast<size_t>(face));
  return std::round((lineHeight_ - font.height()) / 2 + font.ascent());
}

bool CellPainter::holdsSelectedPart(int column, int cell) const {
  return partIn(marks_.highlights[column].parts,
                sheet_.table().columns[column].text->cells[cell].code) != nullptr;
}

QColor CellPainter::backgroundOf(int column, int cell) const {
  if (std::ranges::binary_search(marks_.highlights[column].cells, cell))
    return theme().color(Color::Highlight);
  if (holdsSelectedPart(column, cell)) return theme().color(Color::SoftHighlight);
  return theme().color(sheet_.table().columns[column].changed[cell] ? Color::Added : Color::Paper);
}

void CellPainter::paintCell(int row, int column, const QRect& area, bool isChosen) {
  const std::vector<Piece> pieces = sheet_.pieces(row, column);
  if (pieces.empty()) {
    painter_.fillRect(area, theme().color(isChosen ? Color::Selection : Color::Header));
    return;
  }
  const overview::Column& shown = sheet_.table().columns[column];
  const int cell = shown.cellOfRow[row];
  const QColor background = isChosen ? theme().color(Color::Selection) : backgroundOf(column, cell);
  painter_.fillRect(area, background);
  if (column == marks_.currentColumn && std::ranges::binary_search(marks_.written, cell))
    painter_.fillRect(area.left(), area.top(), 3, area.height(), theme().color(Color::Accent));

  const QPoint origin(area.left() + metrics_.textLeft(sheet_.table(), column), area.top());
  const std::vector<Span>& selected = marks_.highlights[column].parts;
  if (background == theme().color(Color::Added))
    paintBoxes(pieces, shown.changedParts, origin, theme().color(Color::AddedPart));
  paintBoxes(pieces, selected, origin, theme().color(Color::Highlight));
  paintText(pieces, origin);
  for (const Piece& piece : pieces) {
    if (piece.face == Face::Label)
      paintLabel(piece, origin, !piece.tone && partIn(selected, piece.range) != nullptr);
  }
  if (shown.kind == overview::Column::Kind::Source) paintLineNumbers(pieces, origin);
  if (marks_.found && marks_.found->column == column)
    paintMatch(pieces, marks_.found->range, origin);
}

void CellPainter::paintMatch(const std::vector<Piece>& pieces, Span match, QPoint origin) {
  std::map<int, QRectF> boxOfLine;
  for (const Piece& piece : pieces) {
    if (piece.range.begin < match.end && match.begin < piece.range.end)
      boxOfLine[piece.line] |= metrics_.boxOf(piece, origin);
  }
  painter_.setPen(QPen(theme().color(Color::Link), 2));
  painter_.setBrush(Qt::NoBrush);
  for (const auto& [line, box] : boxOfLine) painter_.drawRect(box.adjusted(-1, 1, 1, -1));
}

void CellPainter::paintTick(int row, int column, const QRect& area) {
  const overview::Column& shown = sheet_.table().columns[column];
  const int cell = shown.cellOfRow[row];
  if (cell < 0) return;
  if (std::ranges::binary_search(marks_.highlights[column].cells, cell) ||
      holdsSelectedPart(column, cell))
    painter_.fillRect(area, theme().color(Color::Highlight));
  if (shown.changed[cell]) {
    painter_.fillRect(area.left(), area.top() + 1, 2, area.height() - 2,
                      theme().stageColor(overview::nameOf(sheet_.table(), column)));
  }
}

void CellPainter::paintBoxes(const std::vector<Piece>& pieces, const std::vector<Span>& parts,
                             QPoint origin, const QColor& color) {
  const Span* before = nullptr;
  QRectF box;
  for (const Piece& piece : pieces) {
    const Span* part = partIn(parts, piece.range);
    if (part != nullptr && !part->contains(piece.range)) part = nullptr;
    if (part != nullptr) {
      const QRectF own = metrics_.boxOf(piece, origin);
      box = part == before && own.top() == box.top() ? box.united(own) : own;
      painter_.fillRect(box, color);
    }
    before = part;
  }
}

// Drawing costs by the call, so neighbours of one look are drawn as one text.
void CellPainter::paintText(const std::vector<Piece>& pieces, QPoint origin) {
  std::string run;
  for (auto first = pieces.begin(), end = first; first != pieces.end(); first = end) {
    run = first->text;
    for (++end; end != pieces.end() && first->face == Face::Code && end->face == Face::Code &&
                end->ink == first->ink && end->line == first->line;
         ++end) {
      run.append(end->gap == Piece::Gap::Space ? " " : "").append(end->text);
    }
    if (first->face == Face::Label) continue;
    if (painter_.font() != fontOfFace(first->face)) painter_.setFont(fontOfFace(first->face));
    painter_.setPen(colorOfInk(marks_.isOutOfDate ? trace::Ink::Comment : first->ink));
    painter_.drawText(
        metrics_.boxOf(*first, origin).topLeft() + QPointF(0, metrics_.baseline(first->face)),
        shownText(run));
  }
}

void CellPainter::paintLabel(const Piece& piece, QPoint origin, bool isSelected) {
  const QRectF box = metrics_.boxOf(piece, origin);
  const QRectF pill = box.adjusted(0, 1.5, 0, -1.5);
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(piece.tone ? badgeColor(*piece.tone)
                               : theme().color(isSelected ? Color::Highlight : Color::Label));
  painter_.setRenderHint(QPainter::Antialiasing);
  painter_.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
  painter_.setRenderHint(QPainter::Antialiasing, false);
  painter_.setFont(fontOfFace(Face::Label));
  painter_.setPen(colorOfInk(piece.tone ? trace::Ink::Plain : trace::Ink::Label));
  painter_.drawText(box.topLeft() + QPointF(kLabelPadding, metrics_.baseline(Face::Label)),
                    shownText(piece.text));
}

void CellPainter::paintLineNumbers(const std::vector<Piece>& pieces, QPoint origin) {
  const SourceFile& source = *sheet_.table().source;
  painter_.setFont(theme().codeFont());
  for (const auto& [line, offset] : sheet_.sourceLines(pieces)) {
    const int top = origin.y() + line * metrics_.lineHeight();
    const QString number = QString::number(source.locate(offset).line);
    const double right = origin.x() - kCellPadding;
    painter_.setPen(theme().color(Color::Muted));
    painter_.drawText(QPointF(right - metrics_.character() * static_cast<double>(number.size()),
                              top + metrics_.baseline(Face::Code)),
                      number);
    if (!marks_.breakpoints.contains(source.lines().lineOf(offset))) continue;
    painter_.save();
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(theme().color(Color::Error));
    painter_.drawEllipse(QPointF(origin.x() - metrics_.textLeft(sheet_.table(), 0) + 5,
                                 top + metrics_.lineHeight() / 2.0),
                         3.5, 3.5);
    painter_.restore();
  }
}

QPixmap stripLabel(const QString& text, int width, double pixelRatio) {
  const QColor ink = theme().color(Color::Muted);
  const QString key =
      QStringList{"strip", text, ink.name(), theme().smallFont().key(), QString::number(pixelRatio)}
          .join('/');
  QPixmap label;
  if (QPixmapCache::find(key, &label)) return label;
  const int length = QFontMetrics(theme().smallFont()).horizontalAdvance(text) + 2 * kLabelPadding;
  label = QPixmap(QSize(width, length) * pixelRatio);
  label.setDevicePixelRatio(pixelRatio);
  label.fill(Qt::transparent);
  QPainter painter(&label);
  painter.setFont(theme().smallFont());
  painter.setPen(ink);
  painter.rotate(90);
  painter.drawText(QRect(0, -width, length, width), Qt::AlignCenter, text);
  painter.end();
  QPixmapCache::insert(key, label);
  return label;
}

}  // namespace aglens::views
