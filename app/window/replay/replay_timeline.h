#pragma once

#include <QAbstractSlider>
#include <QPixmap>

#include "app/window/replay/replay_cursor.h"

namespace aglens::window {

/// Every step of the replay in a row. Those that made ops are coloured, and a failure and the first
/// difference are marked. Dragging along it moves the replay.
class ReplayTimeline : public QAbstractSlider {
  Q_OBJECT

 public:
  explicit ReplayTimeline(ReplayCursor& cursor);

  [[nodiscard]] QRectF stepRect(size_t position) const;

 private:
  void follow();
  void drawSteps();

  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void sliderChange(SliderChange change) override;

  ReplayCursor& cursor_;
  /// Null when they have to be drawn again.
  QPixmap steps_;
  bool isFollowing_ = false;
};

}  // namespace aglens::window
