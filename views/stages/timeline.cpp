#include "views/stages/timeline.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "trace/routine.h"
#include "views/document/document.h"
#include "views/document/observer.h"
#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"

namespace aglens::views {
namespace {

constexpr double kTimelineMargin = 13;
constexpr int kBarTop = 5;
constexpr int kBarHeight = 8;
constexpr double kRoutineBarHeight = 3;
/// Narrower steps are painted as one bar with their like.
constexpr double kNarrowestStep = 5;
/// How far the ring around the current stop reaches beyond it.
constexpr int kRingReach = 5;

}  // namespace

Timeline::Timeline(Document& document) : document_(document) {
  setAccessibleName("Timeline of steps");
  setOrientation(Qt::Horizontal);
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::PointingHandCursor);
  connect(this, &QAbstractSlider::valueChanged, &document, &Document::goToStep);
  // A scale is of one trace, even under the mouse.
  document.follow(this, Change::Result, [this] { setSliderDown(false); });
  observe(this, document, Change::Result | Change::BreakpointsSet, [this] {
    setFixedHeight(theme().scaled(kHeight));
    findBreakpoints();
  });
  observe(this, document, Change::Moved | Change::Arranged, [this] { follow(); });
}

void Timeline::findBreakpoints() {
  breakingSteps_.clear();
  if (const TracePointer& trace = document_.trace()) {
    breakingSteps_ = document_.breakpoints().stepsHit(*trace, document_.tracedSource()->lines());
  }
  update();
}

void Timeline::follow() {
  const Stop stop = document_.stop();
  const TracePointer& trace = document_.trace();
  const QSignalBlocker blocker(this);
  setRange(0, trace ? trace::stepCount(*trace) : 0);
  setValue(stop.step);
  const Stop old = std::exchange(shownStop_, stop);
  const QRect passed =
      stepsRect(std::min(old.from, stop.from), std::max(old.step, stop.step)).toAlignedRect();
  update(passed.left() - kRingReach, 0, passed.width() + 2 * kRingReach, height());
  // The steps hold still under the mouse.
  if (isSliderDown() && trace) return;
  trace::TimelineScale scale;
  if (trace) scale = {*trace, document_.arrangement().groupRoutine, stop};
  if (scale == scale_) return;
  scale_ = std::move(scale);
  update();
}

// `follow` paints again only what a move changes.
void Timeline::sliderChange(SliderChange /*change*/) {}

QRectF Timeline::stepsRect(int from, int to) const {
  const double length = width() - 2 * kTimelineMargin;
  return QRectF(kTimelineMargin + scale_.endOf(from) * length, theme().scaled(kBarTop),
                (scale_.endOf(to) - scale_.endOf(from)) * length, theme().scaled(kBarHeight));
}

Stop Timeline::stopAt(double x) const {
  return scale_.stopAt((x - kTimelineMargin) / (width() - 2 * kTimelineMargin));
}

QColor Timeline::colorOf(Stop steps) const {
  QColor color = theme().stageColor(document_.trace()->stages()[steps.stage].name);
  if (steps.step > document_.stop().step) color.setAlphaF(0.55F);
  return color;
}

void Timeline::paintBar(QPainter& painter, Stop steps) const {
  QRectF bar = stepsRect(steps.from, steps.step);
  const double gap = std::min(1.0, bar.width() / 4);
  const bool isRoutine = document_.trace()->steps()[steps.from].routine;
  const double inset = isRoutine ? (bar.height() - kRoutineBarHeight) / 2 : 0;
  bar.adjust(gap, inset, -gap, -inset);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colorOf(steps));
  painter.drawRoundedRect(bar, bar.height() / 2, bar.height() / 2);
}

/// A thin bar, with the number of its steps where that fits.
void Timeline::paintClosedRun(QPainter& painter, Stop run) const {
  paintBar(painter, run);
  const QRectF bar = stepsRect(run.from, run.step);
  const QString count = QString::number(run.step - run.from);
  for (const QString& label :
       QStringList{count + " routine steps", count + " routine", count + " steps", "×" + count}) {
    QRectF area(0, 0, painter.fontMetrics().horizontalAdvance(label) + 8, height());
    if (area.width() + 12 > bar.width()) continue;
    area.moveCenter(bar.center());
    painter.fillRect(QRectF(area.left(), bar.top(), area.width(), bar.height()),
                     theme().color(Color::Window));
    painter.setPen(theme().color(Color::Muted));
    painter.drawText(area, Qt::AlignCenter, label);
    return;
  }
}

void Timeline::paintStops(QPainter& painter, const QRect& exposed) const {
  const std::vector<Stop>& stops = scale_.stops();
  const std::vector<StepInfo>& steps = document_.trace()->steps();
  const auto isNarrow = [this](Stop stop) {
    return stepsRect(stop.from, stop.step).width() < kNarrowestStep;
  };
  for (auto stop = stops.begin(); stop != stops.end();) {
    Stop bar = *stop++;
    const bool joins = isNarrow(bar);
    while (joins && stop != stops.end() && stop->stage == bar.stage && isNarrow(*stop) &&
           steps[stop->from].routine == steps[bar.from].routine &&
           bar.step != document_.stop().step) {
      bar.step = (stop++)->step;
    }
    const QRectF area = stepsRect(bar.from, bar.step);
    if (area.right() < exposed.left() || area.left() > exposed.right() + 1) continue;
    if (joins || bar.isOneStep()) {
      paintBar(painter, bar);
    } else {
      paintClosedRun(painter, bar);
    }
  }
}

void Timeline::paintEvent(QPaintEvent* event) {
  if (!document_.hasFrames()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(theme().smallFont());
  paintStops(painter, event->rect());
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().color(Color::Error));
  for (const int step : breakingSteps_) {
    painter.drawEllipse(QPointF(stepsRect(step - 1, step).center().x(), height() - 2.5), 2.2, 2.2);
  }
  const Stop stop = document_.stop();
  painter.setPen(hasFocus() ? QPen(theme().color(Color::Accent), 2.6)
                            : QPen(theme().color(Color::Text), 1.4));
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(stepsRect(stop.from, stop.step).adjusted(-1.5, -3.5, 1.5, 3.5), 5, 5);
}

QString Timeline::describe(Stop stop) const {
  if (stop.step == 0) return {};
  const Trace& trace = *document_.trace();
  const std::string& stage = trace.stages()[stop.stage].name;
  const std::string last = std::to_string(stop.step);
  if (stop.isOneStep()) {
    return toHtml(
        RichText::format("Step {}, `{}`: {}", {last, stage, trace.reason(stop.step).title}));
  }
  return toHtml(RichText::format("Steps {} to {}, `{}`, are routine. A double click opens them.",
                                 {std::to_string(stop.from + 1), last, stage}));
}

bool Timeline::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QAbstractSlider::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString html = describe(stopAt(help->x()));
  QToolTip::showText(help->globalPos(), html.isEmpty() ? html : styledTooltip(html), this);
  return true;
}

void Timeline::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key == Qt::Key_Right || key == Qt::Key_Up) {
    document_.step(Direction::Forward);
  } else if (key == Qt::Key_Left || key == Qt::Key_Down) {
    document_.step(Direction::Backward);
  } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
    document_.toggleRoutineRun();
  } else {
    QAbstractSlider::keyPressEvent(event);
  }
}

void Timeline::wheelEvent(QWheelEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier)) return event->ignore();
  constexpr int kNotch = QWheelEvent::DefaultDeltasPerStep;
  turned_ += event->angleDelta().y() - event->angleDelta().x();
  for (; turned_ >= kNotch; turned_ -= kNotch) document_.step(Direction::Forward);
  for (; turned_ <= -kNotch; turned_ += kNotch) document_.step(Direction::Backward);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  setSliderDown(true);
  document_.goTo(stopAt(event->position().x()));
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  const Stop stop = stopAt(event->position().x());
  if (isSliderDown() && stop != document_.stop()) document_.goTo(stop);
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  setSliderDown(false);
  follow();
}

// It acts on what the first click chose, which may have moved since.
void Timeline::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && document_.arrangement().groupRoutine) {
    document_.toggleRoutineRun();
  }
}

}  // namespace aglens::views
