#pragma once

#include <set>

#include <QAbstractSlider>

#include "trace/timeline_scale.h"

namespace aglens::views {

class Document;

/// Every step in a row, coloured by stage and with room by its importance. Dragging along it moves
/// the document, and a double click opens or closes a run of routine steps.
class Timeline : public QAbstractSlider {
  Q_OBJECT

 public:
  static constexpr int kHeight = 21;

  explicit Timeline(Document& document);

  /// The part of the bar from after step `from` to after step `to`.
  [[nodiscard]] QRectF stepsRect(int from, int to) const;

 private:
  void findBreakpoints();
  void follow();
  [[nodiscard]] trace::Stop stopAt(double x) const;
  [[nodiscard]] QString describe(trace::Stop stop) const;
  void paintStops(QPainter& painter, const QRect& exposed) const;
  void paintBar(QPainter& painter, trace::Stop steps) const;
  void paintClosedRun(QPainter& painter, trace::Stop run) const;
  [[nodiscard]] QColor colorOf(trace::Stop steps) const;

  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void sliderChange(SliderChange change) override;
  void wheelEvent(QWheelEvent* event) override;

  Document& document_;
  trace::TimelineScale scale_;
  trace::Stop shownStop_;
  std::set<int> breakingSteps_;
  /// What the wheel has turned short of a notch.
  int turned_ = 0;
};

}  // namespace aglens::views
