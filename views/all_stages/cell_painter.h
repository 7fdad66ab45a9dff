#pragma once

#include <array>

#include <QFontMetricsF>
#include <QPainter>

#include "overview/column_plan.h"
#include "overview/highlights.h"
#include "overview/sheet_search.h"

namespace aglens::views {

/// The sizes of a sheet in the fonts that the theme had when this was made.
class SheetMetrics {
 public:
  SheetMetrics();

  [[nodiscard]] double measure(std::string_view text, overview::Face face) const;
  [[nodiscard]] double character() const { return character_; }
  [[nodiscard]] int lineHeight() const { return lineHeight_; }
  [[nodiscard]] int stripWidth() const;
  /// Where a column's text starts, which in the source is after the line numbers.
  [[nodiscard]] int textLeft(const overview::StageTable& table, int column) const;
  [[nodiscard]] double textWidth(const overview::StageTable& table, int column, int width) const;
  [[nodiscard]] overview::Padding padding(const overview::StageTable& table) const;
  /// `origin` is where the cell's text starts.
  [[nodiscard]] QRectF boxOf(const overview::Piece& piece, QPoint origin) const;
  [[nodiscard]] double baseline(overview::Face face) const;

 private:
  /// By face.
  std::array<QFontMetricsF, 3> fonts_;
  double character_;
  int lineHeight_;
};

/// What sets some cells apart, besides their text.
struct SheetMarks {
  /// By column.
  std::vector<overview::Highlight> highlights;
  /// The column of the stop, and the cells that its steps wrote.
  int currentColumn = -1;
  std::vector<int> written;
  /// The lines of the user's file that have a breakpoint.
  std::set<int> breakpoints;
  /// What Find has come to.
  std::optional<overview::Match> found;
  /// The text has an error, so this is the last good result, which is drawn without colours.
  bool isOutOfDate = false;
};

class CellPainter {
 public:
  CellPainter(QPainter& painter, const overview::Sheet& sheet, const SheetMetrics& metrics,
              const SheetMarks& marks)
      : painter_(painter), sheet_(sheet), metrics_(metrics), marks_(marks) {}

  /// `isChosen` says that the cell is among those that Copy would take.
  void paintCell(int row, int column, const QRect& area, bool isChosen);
  /// A closed column has a tick for each row that it changes or that is selected.
  void paintTick(int row, int column, const QRect& area);

 private:
  [[nodiscard]] QColor backgroundOf(int column, int cell) const;
  [[nodiscard]] bool holdsSelectedPart(int column, int cell) const;
  void paintBoxes(const std::vector<overview::Piece>& pieces, const std::vector<Span>& parts,
                  QPoint origin, const QColor& color);
  void paintMatch(const std::vector<overview::Piece>& pieces, Span match, QPoint origin);
  void paintText(const std::vector<overview::Piece>& pieces, QPoint origin);
  void paintLabel(const overview::Piece& piece, QPoint origin, bool isSelected);
  void paintLineNumbers(const std::vector<overview::Piece>& pieces, QPoint origin);

  QPainter& painter_;
  const overview::Sheet& sheet_;
  const SheetMetrics& metrics_;
  const SheetMarks& marks_;
};

/// The name of a closed column, written downwards.
QPixmap stripLabel(const QString& text, int width, double pixelRatio);

}  // namespace aglens::views
