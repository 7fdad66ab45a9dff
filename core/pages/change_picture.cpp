#include "pages/change_picture.h"

#include <algorithm>

#include <fmt/core.h>

#include "pages/svg_canvas.h"
#include "text/words.h"
#include "trace/listing.h"
#include "trace/routine_folds.h"

namespace aglens::pages {
namespace {

using trace::LineChange;
using trace::Listing;

constexpr int kMostCodeColumns = 66;
constexpr int kLeastCodeColumns = 40;
constexpr int kNumberColumns = 6;
/// What fits on a slide, and what is kept around each change of code that does not.
constexpr size_t kMostRowsInFull = 30;
constexpr size_t kContextRows = 3;

struct PictureSide {
  Listing listing;
  Listing::Age age;
  std::string title;
};

std::vector<bool> rowsToKeep(const Listing& left, const Listing& right) {
  const size_t count = left.rows().size();
  std::vector<bool> kept(count, count <= kMostRowsInFull);
  for (size_t row = 0; row < count; ++row) {
    if (left.rows()[row].change != LineChange::Changed &&
        right.rows()[row].change != LineChange::Changed)
      continue;
    for (size_t near = row - std::min(row, kContextRows); near <= row + kContextRows; ++near)
      kept[std::min(near, count - 1)] = true;
  }
  if (std::ranges::count(kept, true) == 0) kept.flip();
  const auto continues = [&](size_t row) {
    return left.rows()[row].continuation || right.rows()[row].continuation;
  };
  for (size_t row = count; row-- > 1;)
    kept[row - 1] = kept[row - 1] || (kept[row] && continues(row));
  for (size_t row = 1; row < count; ++row)
    kept[row] = kept[row] || (kept[row - 1] && continues(row));
  // One line is not worth the mark of a gap.
  for (size_t row = 0, end = 1; row < count; row = end++) {
    while (end < count && continues(end)) ++end;
    if ((row == 0 || kept[row - 1]) && (end == count || kept[end]))
      std::fill_n(kept.begin() + static_cast<std::ptrdiff_t>(row), end - row, true);
  }
  return kept;
}

void drawListingRow(SvgCanvas& canvas, const PictureSide& side, size_t index,
                    SvgCanvas::Area area) {
  const Listing& listing = side.listing;
  const Listing::Row& row = listing.rows()[index];
  if (row.line == 0) return canvas.fill(area, "header");
  const bool isOlder = side.age == Listing::Age::Older;
  if (row.change == LineChange::Changed) canvas.fill(area, isOlder ? "removed" : "added");
  if (row.change == LineChange::Moved) canvas.fill(area, "moved");
  const std::string_view rest = std::string_view(listing.text()).substr(row.begin);
  const std::string_view code = rest.substr(0, rest.find('\n'));
  const double left = area.column + kNumberColumns;
  for (const Span part : listing.changedParts(side.age)) {
    if (part.begin < row.begin || part.end > row.begin + code.size()) continue;
    canvas.fill({left + SvgCanvas::widthOf(code.substr(0, part.begin - row.begin)), area.line,
                 static_cast<double>(SvgCanvas::widthOf(part.of(listing.text())))},
                isOlder ? "removedPart" : "addedPart");
  }
  if (!row.continuation)
    canvas.write(area.column, area.line, fmt::format("{:4}", row.line), "muted");
  canvas.writeCode(left, area.line, code, std::span(listing.inks()).subspan(row.begin));
}

/// Gives the line after its last.
double drawSide(SvgCanvas& canvas, const PictureSide& side, const std::vector<bool>& kept,
                SvgCanvas::Area area) {
  const bool isOlder = side.age == Listing::Age::Older;
  canvas.fill({area.column, area.line, area.columns, 1.4}, "window");
  canvas.write(area.column + 1, area.line + 0.2, isOlder ? "Before" : "After", "text", true);
  canvas.write(area.column + (isOlder ? 9 : 8), area.line + 0.2, side.title, "muted");
  area.line += 1.6;
  for (size_t row = 0; row < kept.size(); ++row) {
    if (kept[row]) {
      drawListingRow(canvas, side, row, area);
    } else if (row == 0 || kept[row - 1]) {
      // They may have moved, or have edits that are folded.
      canvas.write(area.column + kNumberColumns, area.line, "… lines left out …", "faint");
    } else {
      continue;
    }
    ++area.line;
  }
  return area.line;
}

RichText captionOfChange(const trace::Trace& trace, trace::Stop stop) {
  const trace::StageInfo& stage = trace.stages()[stop.stage];
  if (stop.from < stage.begin) {
    return RichText::format("**The whole conversion**, in {}.",
                            {text::counted(trace.steps().size(), "step")});
  }
  if (!stop.isOneStep())
    return RichText::format("**The stage `{}`.** {}", {stage.name, stage.summary});
  const trace::Explanation reason = trace.reason(stop.step);
  return RichText::format("**{}** {}", {reason.title, reason.body});
}

std::string titleOfSide(const trace::Trace& trace, trace::Stop stop, int step) {
  const trace::StageInfo& stage = trace.stages()[stop.stage];
  if (stop.from < stage.begin) return step == 0 ? trace.stages().front().name : stage.name;
  if (stage.begin == stage.end) return stage.name;
  return fmt::format("{}, {} of {} done", stage.name, step - stage.begin, stage.end - stage.begin);
}

std::pair<Listing, Listing> listingsOf(const trace::Trace& trace, trace::Stop stop,
                                       bool hidesBoilerplate) {
  const trace::FrameIndex before(trace.frame(stop.from));
  const trace::FrameIndex after(trace.frame(stop.step));
  const bool isWhole = stop.from < trace.stages()[stop.stage].begin;
  const bool showsRoutine =
      !isWhole && std::any_of(trace.steps().begin() + stop.from, trace.steps().begin() + stop.step,
                              [](const trace::StepInfo& step) { return step.routine; });
  std::vector<trace::Fold> olderFolds;
  std::vector<trace::Fold> newerFolds;
  if (hidesBoilerplate && (stop.isOneStep() || !showsRoutine)) {
    olderFolds = trace::routineFolds(trace, stop.from, before.frame());
    newerFolds = trace::routineFolds(trace, stop.step, after.frame(), isWhole ? 0 : stop.step);
  }
  return Listing::sideBySide(before, after, trace::alignByIdentity(before, after),
                             {.columns = kMostCodeColumns,
                              .wrapAllLines = true,
                              .hideBoilerplate = hidesBoilerplate,
                              .showChangedBoilerplate = showsRoutine || stop.isOneStep(),
                              .foldsOfOlder = olderFolds,
                              .foldsOfNewer = newerFolds,
                              .ignoreFoldedEdits = isWhole});
}

}  // namespace

std::string changePicture(const trace::Trace& trace, trace::Stop stop, bool hidesBoilerplate) {
  if (stop == trace::Stop()) stop = {trace::lastStop(trace).stage, 0, trace::stepCount(trace)};
  auto [older, newer] = listingsOf(trace, stop, hidesBoilerplate);
  const std::vector<bool> kept = rowsToKeep(older, newer);
  const auto widthOf = [](const Listing& listing) {
    int columns = kLeastCodeColumns;
    for (const std::string_view row : text::linesOf(listing.text()))
      columns = std::max(columns, SvgCanvas::widthOf(row));
    return static_cast<double>(kNumberColumns + columns + 2);
  };
  const double left = widthOf(older);
  const double right = widthOf(newer);
  SvgCanvas canvas;
  const double top = canvas.writeProse({0, 0, left + right}, captionOfChange(trace, stop)) + 0.6;
  drawSide(canvas, {std::move(older), Listing::Age::Older, titleOfSide(trace, stop, stop.from)},
           kept, {0, top, left});
  const double bottom =
      drawSide(canvas, {std::move(newer), Listing::Age::Newer, titleOfSide(trace, stop, stop.step)},
               kept, {left, top, right});
  canvas.drawRule(left, top, bottom);
  return canvas.finish(left + right, bottom);
}

}  // namespace aglens::pages
