#include "app/window/replay/replay_timeline.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include "views/stages/timeline.h"
#include "views/theme/theme.h"

namespace aglens::window {
namespace {

constexpr double kReplayBarMargin = 12;
constexpr double kReplayBarHeight = 6;
constexpr double kReplayMarkWidth = 3;
constexpr double kWidthForGaps = 4;

}  // namespace

ReplayTimeline::ReplayTimeline(ReplayCursor& cursor) : cursor_(cursor) {
  setAccessibleName("Steps of tracing");
  setOrientation(Qt::Horizontal);
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::PointingHandCursor);
  const auto forget = [this] {
    steps_ = {};
    setFixedHeight(theme().scaled(Timeline::kHeight));
    update();
  };
  forget();
  connect(&cursor, &ReplayCursor::replaced, this, forget);
  connect(&theme(), &Theme::changed, this, forget);
  connect(&cursor, &ReplayCursor::moved, this, &ReplayTimeline::follow);
}

void ReplayTimeline::follow() {
  const QScopedValueRollback following(isFollowing_, true);
  setRange(1, cursor_.replay() != nullptr ? static_cast<int>(cursor_.replay()->size()) : 1);
  setValue(static_cast<int>(cursor_.position()) + 1);
}

QRectF ReplayTimeline::stepRect(size_t position) const {
  const double each = (width() - 2 * kReplayBarMargin) / maximum();
  return {kReplayBarMargin + each * static_cast<double>(position),
          (height() - kReplayBarHeight) / 2, each, kReplayBarHeight};
}

void ReplayTimeline::drawSteps() {
  steps_ = QPixmap(size() * devicePixelRatio());
  steps_.setDevicePixelRatio(devicePixelRatio());
  steps_.fill(Qt::transparent);
  const replay::Replay& replay = *cursor_.replay();
  QPainter painter(&steps_);
  for (const bool withOps : {false, true}) {
    for (size_t position = 0; position < replay.size(); ++position) {
      if ((replay.stepAt(position).ops != 0) != withOps) continue;
      QRectF area = stepRect(position);
      area.setWidth(area.width() < kWidthForGaps ? area.width() + 1 : area.width() - 1);
      painter.fillRect(area, withOps ? theme().stageColor("tracing") : theme().color(Color::Idle));
    }
  }
  const auto mark = [&](size_t position, Color color) {
    QRectF area = stepRect(position).adjusted(0, -2, -1, 2);
    area.setWidth(std::max(area.width(), kReplayMarkWidth));
    painter.fillRect(area, theme().color(color));
  };
  if (const auto& first = replay.firstDifference()) mark(first->position, Color::Warning);
  if (const auto failure = replay.failureOf(replay.traceAt(0))) mark(*failure, Color::Error);
}

void ReplayTimeline::paintEvent(QPaintEvent* /*event*/) {
  if (cursor_.replay() == nullptr) return;
  if (steps_.deviceIndependentSize().toSize() != size()) drawSteps();
  QPainter painter(this);
  painter.drawPixmap(0, 0, steps_);
  const double middle = stepRect(cursor_.position()).center().x();
  painter.fillRect(QRectF(middle - kReplayMarkWidth / 2, 1, kReplayMarkWidth, height() - 2),
                   theme().color(hasFocus() ? Color::Accent : Color::Text));
}

void ReplayTimeline::mousePressEvent(QMouseEvent* event) {
  mouseMoveEvent(event);
}

void ReplayTimeline::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons().testFlag(Qt::LeftButton))
    setValue(qFloor((event->position().x() - kReplayBarMargin) / stepRect(0).width()) + 1);
}

void ReplayTimeline::sliderChange(SliderChange change) {
  QAbstractSlider::sliderChange(change);
  if (change == SliderValueChange && !isFollowing_)
    cursor_.stepTo(static_cast<size_t>(value() - 1));
}

}  // namespace aglens::window
