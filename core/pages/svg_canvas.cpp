#include "pages/svg_canvas.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pages/embedded.h"
#include "text/escaping.h"
#include "text/vocabulary.h"
#include "text/words.h"
#include "trace/wrapping.h"

namespace aglens::pages {
namespace {

/// Those of the usual monospaced fonts at 15 pixels.
constexpr double kColumnWidth = 9.03;
constexpr double kLineHeight = 22;
constexpr double kBaseline = 16;
constexpr double kCanvasMargin = 18;

std::string themeColor(std::string_view name) {
  static const Json kColors = [] {
    Json colors = Json::parse(pageLightColors());
    colors.update(Json::parse(pageStageColors()));
    return colors;
  }();
  return kColors.value(std::string(name), kColors.value("faint", ""));
}

double xOfColumn(double column) {
  return kCanvasMargin + column * kColumnWidth;
}

double yOfLine(double line) {
  return kCanvasMargin + line * kLineHeight;
}

std::string svgRectangle(SvgCanvas::Area area, std::string_view color, double radius) {
  return fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" rx=\"{}\" "
      "fill=\"{}\"/>\n",
      xOfColumn(area.column), yOfLine(area.line), area.columns * kColumnWidth,
      area.lines * kLineHeight, radius, themeColor(color));
}

/// XML has no way to write control characters, nor the last two of the basic plane.
std::string writable(std::string_view text) {
  return text::replaceAll(text::replaceAll(text::escapeControlsInLine(text), "\uFFFE", "\\ufffe"),
                          "\uFFFF", "\\uffff");
}

}  // namespace

void SvgCanvas::fill(Area area, std::string_view color) {
  shapes_ += svgRectangle(area, color, 0);
}

void SvgCanvas::fillRounded(Area area, std::string_view color) {
  constexpr double kInset = 0.07;
  shapes_ += svgRectangle({area.column, area.line + kInset, area.columns, area.lines - 2 * kInset},
                          color, 5);
}

void SvgCanvas::write(double column, double line, std::string_view text, std::string_view color,
                      bool isBold) {
  const std::string shown = writable(text);
  for (const std::string_view word : text::split(shown, ' ')) {
    if (!word.empty()) {
      words_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" fill=\"{}\"{}>{}</text>\n",
                            xOfColumn(column), yOfLine(line) + kBaseline, themeColor(color),
                            isBold ? R"( font-weight="bold")" : "", trace::escapeHtml(word));
    }
    column += trace::columnsOf(word) + 1;
  }
}

void SvgCanvas::writeCode(double column, double line, std::string_view code,
                          std::span<const trace::Ink> inks) {
  for (size_t begin = 0, end = 0; begin < code.size(); begin = end) {
    while (end < code.size() && inks[end] == inks[begin]) ++end;
    const std::string_view run = code.substr(begin, end - begin);
    const double width = widthOf(run);
    if (inks[begin] == trace::Ink::Label) fillRounded({column, line, width}, "label");
    write(column, line, run, colorOf(inks[begin]));
    column += width;
  }
}

int SvgCanvas::writeProse(Area area, const RichText& prose) {
  int line = 0;
  int column = 0;
  for (const RichText::Run& run : prose.runs()) {
    bool isFirst = true;
    for (const std::string_view word : text::split(run.text, ' ')) {
      const bool mayBreak = !std::exchange(isFirst, false) && !word.empty();
      if (mayBreak || (word.empty() && word.data() != run.text.data())) ++column;
      // Some room is kept for what sticks to its end in the next run.
      if ((mayBreak || run.code) && column > 0 && column + widthOf(word) + 2 > area.columns) {
        ++line;
        column = 0;
      }
      write(area.column + column, area.line + line, word, run.code ? "operator" : "text",
            run.strong);
      column += widthOf(word);
    }
  }
  return line + 1;
}

void SvgCanvas::writeSideways(double column, double line, std::string_view text,
                              std::string_view color) {
  words_ +=
      fmt::format("<text transform=\"translate({:.1f} {:.1f}) rotate(90)\" fill=\"{}\">{}</text>\n",
                  xOfColumn(column) + kLineHeight - kBaseline, yOfLine(line), themeColor(color),
                  trace::escapeHtml(writable(text)));
}

void SvgCanvas::drawRule(double column, double firstLine, double endLine) {
  fill({column, firstLine, 2 / kColumnWidth, endLine - firstLine}, "border");
}

std::string SvgCanvas::finish(double columns, double lines) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}"
 style="font-variant-ligatures:none">
<rect width="{0:.0f}" height="{1:.0f}" fill="#ffffff"/>
<g shape-rendering="crispEdges">
{2}</g>
<g font-family="monospace" font-size="15">
{3}</g>
</svg>
)",
      xOfColumn(columns) + kCanvasMargin, yOfLine(lines) + kCanvasMargin, shapes_, words_);
}

int SvgCanvas::widthOf(std::string_view text) {
  return trace::columnsOf(writable(text));
}

std::string_view SvgCanvas::colorOf(trace::Ink ink) {
  constexpr std::array kNames{"text",    "keyword",  "string", "number",
                              "comment", "operator", "muted"};
  return kNames.at(static_cast<size_t>(ink));
}

double SvgCanvas::columnsOfLine() {
  return kLineHeight / kColumnWidth;
}

}  // namespace aglens::pages
