#include "views/graph/op_drawing.h"

#include <algorithm>

#include <QFontInfo>
#include <QMetaEnum>
#include <QPainter>

#include "views/widgets/qt_text.h"

namespace aglens::views {
namespace {

constexpr double kFutureOpacity = 0.3;
constexpr double kOpRadius = 5;

/// In pixels and without hinting, text keeps its width at every zoom and in every picture.
QFont opFont(QFont font) {
  font.setPixelSize(QFontInfo(font).pixelSize());
  font.setHintingPreference(QFont::PreferVerticalHinting);
  return font;
}

Color fillOfBox(const graph::Box& box, bool isOpen, const BoxEmphasis& emphasis) {
  const std::optional<Color> state = emphasis.fill();
  if (state && !isOpen) return *state;
  if (state == Color::Highlight) return Color::SoftHighlight;
  if (state == Color::Selection) return Color::Moved;
  if (box.kind == graph::Box::Kind::Variable) return Color::BadgeNote;
  if (box.isTerminal()) return Color::BadgeRead;
  if (box.kind == graph::Box::Kind::Control) return isOpen ? Color::Window : Color::BadgeFlow;
  if (!box.isGroup() || (isOpen && box.kind == graph::Box::Kind::Body)) return Color::Paper;
  return isOpen ? Color::Header : Color::Label;
}

void paintOpHandle(QPainter& painter, const QRectF& handle, bool isOpen, const QColor& color) {
  const double half = handle.width() * 0.17;
  QPolygonF triangle({{-half * 0.7, -half}, {half, 0}, {-half * 0.7, half}});
  triangle = QTransform().rotate(isOpen ? 90 : 0).map(triangle);
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawPolygon(triangle.translated(handle.center()));
}

void paintOpWords(QPainter& painter, const OpDrawing& drawing, const OpDrawing::Block& block,
                  const QString& sign) {
  const graph::Box& box = (*drawing.boxes)[block.box];
  const OpStyle& style = drawing.style;
  const QFontMetricsF large(style.title);
  const QFontMetricsF small(style.subtitle);
  const QString title = sign + toQt(box.title);
  const QString subtitle = toQt(box.subtitle);
  QRectF room = block.heading;
  if (box.isGroup()) room.setLeft(room.left() + drawing.unit * 0.75);
  const double gap = subtitle.isEmpty() ? 0 : drawing.unit / 2;
  QPointF first(room.center().x() - large.horizontalAdvance(title) / 2,
                room.center().y() + large.ascent() - large.height() / 2);
  QPointF second(room.center().x() - small.horizontalAdvance(subtitle) / 2, first.y());
  if (block.isOpen || hasOneLine(box)) {
    first.rx() -= (gap + small.horizontalAdvance(subtitle)) / 2;
    if (block.isOpen) first.rx() = drawing.handleOf(block).right();
    second.rx() = first.x() + large.horizontalAdvance(title) + gap;
  } else if (!subtitle.isEmpty()) {
    first.ry() -= small.height() / 2;
    second.ry() = first.y() + large.descent() + small.ascent();
  }
  painter.setFont(style.title);
  painter.setPen(style.color(Color::Text));
  painter.drawText(first, title);
  painter.setFont(style.subtitle);
  painter.setPen(style.color(Color::Muted));
  painter.drawText(second, subtitle);
}

void paintOpBlock(QPainter& painter, const OpDrawing& drawing, const OpDrawing::Block& block,
                  const BoxEmphasis& emphasis) {
  const graph::Box& box = (*drawing.boxes)[block.box];
  Color outline = block.isOpen ? Color::Idle : Color::Faint;
  if (emphasis.isHighlighted) outline = Color::Warning;
  if (emphasis.isFound) outline = Color::Link;
  const double radius = box.isTerminal() ? block.area.height() / 2 : kOpRadius;
  painter.setOpacity(emphasis.isFuture ? kFutureOpacity : 1);
  painter.setPen(QPen(drawing.style.color(outline), emphasis.isSelected ? 2 : 1));
  painter.setBrush(drawing.style.color(fillOfBox(box, block.isOpen, emphasis)));
  painter.drawRoundedRect(block.area.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
  if (box.isGroup())
    paintOpHandle(painter, drawing.handleOf(block), block.isOpen,
                  drawing.style.color(Color::Muted));
  paintOpWords(painter, drawing, block, emphasis.sign());
}

void paintOpEdge(QPainter& painter, const OpStyle& style, const OpDrawing::Edge& edge,
                 Color color) {
  painter.strokePath(edge.shape.curve,
                     QPen(style.color(color), 1, edge.isOrder ? Qt::DashLine : Qt::SolidLine));
  painter.setPen(Qt::NoPen);
  painter.setBrush(style.color(color));
  painter.drawPolygon(edge.shape.arrow);
  const QFontMetricsF metrics(style.subtitle);
  painter.setFont(style.subtitle);
  painter.setPen(style.color(Color::Muted));
  painter.drawText(edge.shape.label + QPointF(-metrics.horizontalAdvance(edge.label) / 2,
                                              metrics.ascent() - metrics.height() / 2),
                   edge.label);
}

}  // namespace

OpStyle OpStyle::ofTheme(bool hasSigns) {
  OpStyle style{opFont(theme().textFont()), opFont(theme().smallFont())};
  style.hasSigns = hasSigns;
  for (int color = 0; color < QMetaEnum::fromType<Color>().keyCount(); ++color)
    style.colors.push_back(theme().color(static_cast<Color>(color)));
  return style;
}

int OpDrawing::blockOf(size_t box) const {
  const auto after = std::ranges::upper_bound(blocks, box, {}, &Block::box);
  return static_cast<int>(after - blocks.begin()) - 1;
}

int OpDrawing::blockAt(QPointF point) const {
  int block = static_cast<int>(blocks.size()) - 1;
  while (block >= 0 && !blocks[block].area.contains(point)) --block;
  return block;
}

QRectF OpDrawing::handleOf(const Block& block) const {
  if (!(*boxes)[block.box].isGroup()) return {};
  return {block.heading.topLeft(), QSizeF(unit * 1.2, block.heading.height())};
}

void OpDrawing::paint(QPainter& painter, const QRectF& exposed, const OpEmphasis& emphasis) const {
  for (const Block& block : blocks) {
    if (block.area.marginsAdded(QMarginsF() + 2).intersects(exposed))
      paintOpBlock(painter, *this, block, emphasisOf(block, emphasis));
  }
  for (const Edge& edge : edges) {
    // Its label lies beside it.
    if (!edge.shape.curve.controlPointRect()
             .marginsAdded(QMarginsF() + 12 * unit)
             .intersects(exposed))
      continue;
    const BoxEmphasis from = emphasisOf(blocks[edge.from], emphasis);
    const BoxEmphasis to = emphasisOf(blocks[edge.to], emphasis);
    painter.setOpacity(from.isFuture || to.isFuture ? kFutureOpacity : 1);
    paintOpEdge(painter, style, edge,
                from.isSelected || to.isSelected ? Color::Text : Color::Faint);
  }
  painter.setOpacity(1);
}

}  // namespace aglens::views
