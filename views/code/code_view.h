#pragma once

#include <Qsci/qsciscintilla.h>

#include "text/span.h"
#include "views/theme/theme.h"

namespace aglens::views {

/// What the source and the generated code share: fonts, colours, a gutter and tooltips.
/// Rows count from 0, and offsets are bytes.
class CodeView : public QsciScintilla {
  Q_OBJECT

 public:
  CodeView();

  /// Turns the code grey, to show that it is out of date.
  void setDimmed(bool dimmed);
  /// The size of this view's type, relative to that of all code.
  void setTypeScale(double scale);
  [[nodiscard]] QFont codeFont() const;
  /// What to say while there is no text.
  void setPlaceholder(const QString& text);
  /// Where the character at an offset is painted, in the viewport.
  [[nodiscard]] QRect characterRect(uint32_t offset) const;
  /// The first row in view. Scintilla's "visible lines" also count the notes between rows.
  [[nodiscard]] int topRow() const { return rowAtHeight(0); }
  void setTopRow(int row) { setFirstVisibleLine(displayRowOf(row)); }

 protected:
  /// Later shades are painted over earlier ones.
  enum class Shade { Moved, Removed, Added, SoftHighlight, Highlight };
  enum class Overlay { Label = 8, RemovedPart, AddedPart, Highlight, Note, Warning, Error };

  long send(unsigned message, unsigned long first = 0, long second = 0) const {
    return SendScintilla(message, first, second);
  }
  /// Leaves alone what the texts have in common at both ends, so that it is not painted again.
  void replaceText(std::string_view before, std::string_view after);
  [[nodiscard]] Span selectedRange() const;
  [[nodiscard]] int rowAt(uint32_t offset) const;
  [[nodiscard]] int characterWidth() const { return characterWidth_; }
  [[nodiscard]] int gutterWidth() const { return static_cast<int>(send(SCI_GETMARGINWIDTHN)); }
  [[nodiscard]] int startOfText() const { return gutterWidth() + kTextMargin; }
  /// Makes room for numbers up to `largest`, and for `extra` characters before them.
  void fitGutter(int largest, int extra);

  void shade(int row, Shade shade);
  void clearShade(Shade shade);
  void overlay(Span range, Overlay overlay);
  void clearOverlay(Overlay overlay);
  /// Scrolls, if need be, so that the first row and as many as fit up to the last are in view.
  void revealRows(int first, int last);

  /// Subclasses set their styles' colours after this.
  virtual void applyTheme();
  void setStyleColor(int style, Color color);
  /// Paints over a row. `area` spans the viewport, and the gutter is still blank.
  virtual void paintRow(QPainter& painter, int row, const QRect& area) = 0;
  void paintNumber(QPainter& painter, int number, const QRect& area) const;
  /// HTML, or nothing. `offset` is -1 beside the text.
  [[nodiscard]] virtual QString tooltipAt(int row, long offset, bool inGutter) const = 0;

  /// Files that are dropped here go to the window.
  void dragEnterEvent(QDragEnterEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  static constexpr int kTextMargin = 4;

  [[nodiscard]] int displayRowOf(int row) const;
  [[nodiscard]] int rowAtHeight(int y) const;

  bool viewportEvent(QEvent* event) override;

  int characterWidth_ = 1;
  double typeScale_ = 1;
  bool dimmed_ = false;
  QString placeholder_;
};

}  // namespace aglens::views
