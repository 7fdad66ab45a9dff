#pragma once

#include <optional>

#include <QGraphicsView>

namespace aglens::views {

/// What the drawings of graphs share: panning and zooming, a message in place of a drawing, and
/// blocks that a screen reader and a tooltip can describe.
class GraphCanvas : public QGraphicsView {
  Q_OBJECT

 public:
  struct BlockWords {
    QString name;
    QString description;
    QString tooltip;
    bool isSelected = false;
    /// Set for a group.
    std::optional<bool> isOpen;
  };

  GraphCanvas();

  [[nodiscard]] const QString& message() const { return message_; }
  [[nodiscard]] virtual int blockCount() const = 0;
  /// The block that the keys start from, or -1.
  [[nodiscard]] virtual int currentBlock() const = 0;
  /// In the viewport.
  [[nodiscard]] QRect blockRect(int block) const;
  [[nodiscard]] virtual BlockWords wordsOf(int block) const = 0;
  /// Makes a block the current one, as the user does.
  virtual void choose(int block) = 0;
  /// What Return does.
  virtual void activate(int block) = 0;

  void fitWhole();

 signals:
  void zoomed();

 protected:
  [[nodiscard]] virtual QRectF blockArea(int block) const = 0;
  [[nodiscard]] virtual int blockAt(QPoint point) const = 0;

  /// For a new drawing, whose keys `help` describes.
  void announceDrawing(const QRectF& bounds, const QString& help);
  void announceCurrent();
  void setMessage(const QString& message);

  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void zoomTo(double zoom);

  QString message_;
};

}  // namespace aglens::views
