#include "views/stages/stage_button.h"

#include <QKeyEvent>
#include <QPainter>

#include "views/theme/theme.h"

namespace aglens::views {
namespace {

constexpr int kChipHeight = 24;
constexpr int kChipLead = 21;
constexpr int kChipTail = 9;
constexpr int kRemarkGap = 5;

/// In presentation mode the buttons keep their size and lose their counts, so that they keep to
/// one row.
int chipLength(int pixels) {
  return qRound(theme().scaled(pixels) / theme().look().textScale);
}

QString remarkOnChip(const StageButton::Face& face) {
  const bool isCount = face.kind == StageButton::Kind::Working;
  return isCount && theme().look().textScale > 1 ? QString() : face.remark;
}

QFont chipFont(bool current) {
  QFont font = theme().smallFont();
  font.setPointSizeF(font.pointSizeF() / theme().look().textScale);
  if (current) font.setWeight(QFont::DemiBold);
  return font;
}

}  // namespace

StageButton::StageButton(QWidget* parent) : QAbstractButton(parent) {
  setCheckable(true);
  setAttribute(Qt::WA_Hover);
  // A screen reader toggles the button in place of a click, and only the document may check it.
  connect(this, &QAbstractButton::toggled, this, [this](bool checked) {
    if (checked == current_) return;
    setChecked(current_);
    click();
  });
}

void StageButton::setCurrent(bool current) {
  current_ = current;
  setChecked(current);
}

void StageButton::setFace(const Face& face) {
  if (std::exchange(face_, face) == face) return;
  setText(face.name);
  update();
}

QSize StageButton::sizeOf(const Face& face) {
  int width =
      chipLength(kChipLead + kChipTail) + QFontMetrics(chipFont(true)).horizontalAdvance(face.name);
  if (const QString remark = remarkOnChip(face); !remark.isEmpty()) {
    width += kRemarkGap + QFontMetrics(chipFont(false)).horizontalAdvance(remark);
  }
  return {width, chipLength(kChipHeight)};
}

QColor StageButton::color() const {
  if (face_.kind == Kind::Refused) return theme().color(Color::Error);
  if (face_.kind == Kind::Idle) return theme().color(isChecked() ? Color::Muted : Color::Idle);
  return theme().stageColor(face_.name.toStdString());
}

void StageButton::paintDot(QPainter& painter) const {
  const double radius = chipLength(4);
  const QPointF dot(chipLength(12), height() / 2.0);
  painter.setPen(Qt::NoPen);
  painter.setBrush(color());
  painter.drawEllipse(dot, radius, radius);
  if (!face_.breaks) return;
  painter.setPen(QPen(theme().color(Color::Error), 1.6));
  painter.setBrush(Qt::NoBrush);
  painter.drawEllipse(dot, radius + 2, radius + 2);
}

void StageButton::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (isChecked() || underMouse()) {
    painter.setPen(isChecked() ? QPen(color(), 1.4) : Qt::NoPen);
    painter.setBrush(theme().color(isChecked() ? Color::Paper : Color::Hover));
    const QRectF pill = QRectF(rect()).adjusted(1.3, 1.3, -1.3, -1.3);
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
  }
  paintDot(painter);

  Color ink = face_.kind == Kind::Idle && !isChecked() ? Color::Muted : Color::Text;
  if (face_.kind == Kind::Refused) ink = Color::Error;
  painter.setFont(chipFont(isChecked()));
  painter.setPen(theme().color(ink));
  const QRect room = rect().adjusted(chipLength(kChipLead), 0, 0, 0);
  QRect used;
  painter.drawText(room, Qt::AlignVCenter, face_.name, &used);
  painter.setFont(chipFont(false));
  painter.setPen(theme().color(Color::Muted));
  painter.drawText(room.adjusted(used.width() + kRemarkGap, 0, 0, 0), Qt::AlignVCenter,
                   remarkOnChip(face_));
}

void StageButton::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    click();
  } else if (event->key() == Qt::Key_Space) {
    QAbstractButton::keyPressEvent(event);
  } else {
    // The strip has its own use for the arrows.
    event->ignore();
  }
}

}  // namespace aglens::views
