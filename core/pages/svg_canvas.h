#pragma once

#include <span>
#include <string>
#include <string_view>

#include "trace/highlight.h"
#include "trace/rich_text.h"

namespace aglens::pages {

/// An SVG picture on a grid of characters and lines, in the light theme. Colours have the theme's
/// names. Each word has its own place, since the viewer chooses the font.
class SvgCanvas {
 public:
  struct Area {
    double column = 0;
    double line = 0;
    double columns = 0;
    double lines = 1;
  };

  void fill(Area area, std::string_view color);
  void fillRounded(Area area, std::string_view color);
  void write(double column, double line, std::string_view text, std::string_view color,
             bool isBold = false);
  /// `inks` has one for each byte.
  void writeCode(double column, double line, std::string_view code,
                 std::span<const trace::Ink> inks);
  /// Wraps it, and gives the number of its lines.
  int writeProse(Area area, const RichText& prose);
  /// From the top down, in a column one line wide.
  void writeSideways(double column, double line, std::string_view text, std::string_view color);
  void drawRule(double column, double firstLine, double endLine);

  [[nodiscard]] std::string finish(double columns, double lines) const;

  /// The width of a text as it is written, with escapes for control characters.
  static int widthOf(std::string_view text);
  static std::string_view colorOf(trace::Ink ink);
  /// The width of a line's height, in columns.
  static double columnsOfLine();

 private:
  std::string shapes_;
  std::string words_;
};

}  // namespace aglens::pages
