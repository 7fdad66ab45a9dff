#include "pages/stages_picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "overview/sheet.h"
#include "pages/svg_canvas.h"

namespace aglens::pages {
namespace {

using overview::Column;
using overview::Face;
using overview::Piece;

/// In characters.
constexpr double kSheetRoom = 240;
constexpr double kWidestSheetColumn = 64;
constexpr double kWidestColumnOfLongCode = 80;
constexpr double kSheetWideningStep = 8;
/// A slide's height, as a part of its width.
constexpr double kSlideShape = 9.0 / 16;
constexpr overview::Padding kSheetPadding{.ofSource = 7, .ofOthers = 2};
constexpr double kSheetHeaderLines = 2.6;

double measureOnCanvas(std::string_view text, Face face) {
  return SvgCanvas::widthOf(text) + (face == Face::Label ? 1 : 0);
}

std::string_view colorOfBadge(trace::Badge::Tone tone) {
  constexpr std::array kNames{"badgeRead", "badgeWrite", "badgeFlow", "badgeNote"};
  return kNames.at(static_cast<size_t>(tone));
}

class SheetPainter {
 public:
  SheetPainter(overview::StageTable table, const overview::ColumnChoices& choices, int currentStage,
               bool hidesBoilerplate)
      : sheet_(std::move(table), measureOnCanvas),
        widths_(overview::planColumns(sheet_.table(), choices, currentStage, kSheetRoom,
                                      SvgCanvas::columnsOfLine(), kSheetPadding)) {
    sheet_.setHidesBoilerplate(hidesBoilerplate);
    for (int column = 0; column < std::ssize(widths_); ++column) {
      if (widths_[column] == 0) continue;
      const Column& shown = sheet_.table().columns[column];
      widths_[column] = std::max(std::floor(std::min(widths_[column], kWidestSheetColumn)),
                                 overview::narrowestWidth(shown, kSheetPadding));
      sheet_.setWidth(column, widths_[column] - paddingOf(column));
    }
    while (isTallerThanSlide() && widenColumns()) {
    }
  }

  std::string paint() {
    double bottom = linesOfRows();
    for (int column = 0; column < std::ssize(widths_); ++column) {
      const double length = SvgCanvas::widthOf(titleOfStrip(column)) / SvgCanvas::columnsOfLine();
      if (widths_[column] == 0) bottom = std::max(bottom, length + 1);
    }
    double left = 0;
    for (int column = 0; column < std::ssize(widths_); ++column) {
      const double width = widths_[column] > 0 ? widths_[column] : SvgCanvas::columnsOfLine();
      const SvgCanvas::Area area{left, 0, width, bottom};
      widths_[column] > 0 ? paintColumn(column, area) : paintStrip(column, area);
      canvas_.drawRule(left, 0, bottom);
      left += width;
    }
    canvas_.drawRule(left, 0, bottom);
    return canvas_.finish(left, bottom);
  }

 private:
  [[nodiscard]] double linesOfRows() const {
    double lines = kSheetHeaderLines;
    for (int row = 0; row < sheet_.table().rowCount; ++row) lines += sheet_.lineCount(row);
    return lines;
  }

  [[nodiscard]] bool isTallerThanSlide() const {
    return linesOfRows() * SvgCanvas::columnsOfLine() >
           std::accumulate(widths_.begin(), widths_.end(), 0.0) * kSlideShape;
  }

  /// Fewer lines then wrap. False if all are as wide as they may be.
  bool widenColumns() {
    bool hasWidened = false;
    for (int column = 0; column < std::ssize(widths_); ++column) {
      double& width = widths_[column];
      if (width == 0 || width + kSheetWideningStep > kWidestColumnOfLongCode) continue;
      width += kSheetWideningStep;
      sheet_.setWidth(column, width - paddingOf(column));
      hasWidened = true;
    }
    return hasWidened;
  }

  [[nodiscard]] bool isSource(int column) const {
    return sheet_.table().columns[column].kind == Column::Kind::Source;
  }

  [[nodiscard]] double paddingOf(int column) const {
    return isSource(column) ? kSheetPadding.ofSource : kSheetPadding.ofOthers;
  }

  [[nodiscard]] std::string titleOfStrip(int column) const {
    const std::string steps = overview::stepsOf(sheet_.table(), column);
    return overview::nameOf(sheet_.table(), column) + (steps.empty() ? "" : " · ") + steps;
  }

  void paintStrip(int column, SvgCanvas::Area area) {
    canvas_.fill(area, "window");
    canvas_.writeSideways(area.column, 0.4, titleOfStrip(column), "muted");
  }

  void paintColumn(int column, SvgCanvas::Area area) {
    const std::string name = overview::nameOf(sheet_.table(), column);
    canvas_.fill(area, "header");
    canvas_.fill({area.column, 0, area.columns, kSheetHeaderLines - 0.2}, "window");
    canvas_.fill({area.column, kSheetHeaderLines - 0.2, area.columns, 0.14}, "stage." + name);
    canvas_.write(area.column + 1, 0.2, name, "text", true);
    canvas_.write(area.column + 1, 1.2, overview::stepsOf(sheet_.table(), column), "muted");
    area.line = kSheetHeaderLines;
    for (int row = 0; row < sheet_.table().rowCount; ++row, area.line += area.lines) {
      area.lines = sheet_.lineCount(row);
      paintCell(row, column, area);
    }
  }

  void paintCell(int row, int column, SvgCanvas::Area area) {
    const std::vector<Piece> pieces = sheet_.pieces(row, column);
    if (pieces.empty()) return;
    const Column& shown = sheet_.table().columns[column];
    const bool isChanged = shown.changed[shown.cellOfRow[row]];
    canvas_.fill(area, isChanged ? "added" : "paper");
    for (const Piece& piece : pieces) {
      const SvgCanvas::Area box{area.column + paddingOf(column) - 1 + piece.x,
                                area.line + piece.line, piece.width};
      const auto holdsPiece = [&](Span part) { return part.contains(piece.range); };
      if (isChanged && std::ranges::any_of(shown.changedParts, holdsPiece))
        canvas_.fill(box, "addedPart");
      const bool isLabel = piece.face == Face::Label;
      if (isLabel) canvas_.fillRounded(box, piece.tone ? colorOfBadge(*piece.tone) : "label");
      canvas_.write(box.column + (isLabel ? 0.5 : 0), box.line, piece.text,
                    isLabel ? "detail" : SvgCanvas::colorOf(piece.ink));
    }
    if (!isSource(column)) return;
    for (const auto& [line, offset] : sheet_.sourceLines(pieces)) {
      canvas_.write(area.column, area.line + line,
                    fmt::format("{:5}", sheet_.table().source->locate(offset).line), "muted");
    }
  }

  overview::Sheet sheet_;
  /// It is 0 for a closed column.
  std::vector<double> widths_;
  SvgCanvas canvas_;
};

}  // namespace

std::string stagesPicture(overview::StageTable table, const overview::ColumnChoices& choices,
                          int currentStage, bool hidesBoilerplate) {
  return SheetPainter(std::move(table), choices, currentStage, hidesBoilerplate).paint();
}

}  // namespace aglens::pages
