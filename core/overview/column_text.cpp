#include "overview/column_text.h"

#include <algorithm>
#include <set>
#include <span>

#include "trace/wrapping.h"

namespace aglens::overview {
namespace {

constexpr int kLongestWholeDocstring = 2;

/// Where the logical line that starts at `at` ends: at a line end outside every bracket and string.
size_t endOfLogicalLine(std::string_view text, const std::vector<trace::Ink>& inks, size_t at) {
  for (int brackets = 0; at < text.size(); ++at) {
    if (inks[at] != trace::Ink::Plain) continue;
    const char byte = text[at];
    if (byte == '\n' && brackets <= 0) break;
    if (byte == '\\' && at + 1 < text.size()) ++at;
    if (byte == '(' || byte == '[' || byte == '{') ++brackets;
    if (byte == ')' || byte == ']' || byte == '}') --brackets;
  }
  return at;
}

std::vector<Cell> logicalLines(const trace::FrameIndex& frame,
                               const std::vector<trace::Ink>& inks) {
  // The inks can be wrong, as after a notebook's magic, but no line runs into the next statement.
  const std::string_view text = frame.text();
  std::set<size_t> limits{text.size()};
  for (const text::Mark& mark : frame.frame().marks) {
    if (!mark.statement || mark.range.begin == 0) continue;
    const size_t before = text.find_last_not_of(" \t\f", mark.range.begin - 1);
    if (before != std::string_view::npos && text[before] == '\n') limits.insert(before);
  }

  std::vector<Cell> cells;
  std::vector<size_t> indents;
  for (size_t at = 0; (at = text.find_first_not_of(" \t\f\n", at)) != std::string_view::npos;) {
    const size_t begin = at;
    at = endOfLogicalLine(text.substr(0, *limits.upper_bound(begin)), inks, begin);
    const size_t indent = begin - (text.find_last_of("\n\f", begin) + 1);
    const auto depth = std::ranges::lower_bound(indents, indent) - indents.begin();
    if (inks[begin] != trace::Ink::Comment) {
      indents.resize(depth);
      indents.push_back(indent);
    }
    cells.push_back(
        {{static_cast<uint32_t>(begin), static_cast<uint32_t>(at)}, static_cast<int>(depth)});
  }
  return cells;
}

int longestWordOf(std::string_view text, const std::vector<trace::Ink>& inks) {
  int longest = 0;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && inks[end] != trace::Ink::String &&
           inks[end] != trace::Ink::Comment &&
           (trace::isWordByte(text[end]) || inks[end] == trace::Ink::Number))
      ++end;
    longest = std::max(longest, trace::columnsOf(text.substr(begin, end - begin)));
  }
  return longest;
}

ColumnText splitIntoCells(trace::Frame frame) {
  ColumnText text{std::make_shared<trace::FrameIndex>(std::move(frame))};
  text.inks = trace::highlight(text.frame->text());
  text.cells = logicalLines(*text.frame, text.inks);
  text.longestWord = longestWordOf(text.frame->text(), text.inks);
  return text;
}

}  // namespace

int ColumnText::cellAt(uint32_t offset) const {
  const auto after =
      std::ranges::upper_bound(cells, offset, {}, [](const Cell& cell) { return cell.code.begin; });
  return std::max(0, static_cast<int>(after - cells.begin()) - 1);
}

int ColumnText::cellOf(const text::Mark& statement) const {
  int cell = cellAt(statement.range.begin);
  while (cell + 1 < static_cast<int>(cells.size()) && codeOf(cell).starts_with('@')) ++cell;
  return cell;
}

ColumnText stageText(const trace::Trace& trace, int step) {
  ColumnText text = splitIntoCells(trace.frame(step));
  const std::vector<text::Mark>& marks = text.frame->frame().marks;
  for (Cell& cell : text.cells) {
    cell.owner = text.frame->owner(text.frame->lines().lineOf(cell.code.begin));
    // A lambda is in no statement.
    if (!marks.empty() && !marks.front().statement) cell.owner = marks.front().node;
  }
  text.abridgements = trace.abridgements(step, text.frame->frame());
  abridgeDocstrings(text);
  return text;
}

ColumnText sourceText(const trace::Trace& trace, const trace::FrameIndex& parsed,
                      const SourceFile& source, Span function) {
  trace::Frame frame{.marks = parsed.frame().marks};
  for (text::Mark& mark : frame.marks) {
    mark.range = trace.lineage(mark.node).origin;
    if (mark.range.empty()) continue;
    function = {std::min(function.begin, mark.range.begin), std::max(function.end, mark.range.end)};
  }
  const text::LineTable& lines = source.lines();
  const Span whole{lines.line(lines.lineOf(function.begin)).begin,
                   lines.line(lines.lineOf(function.end - 1)).end};
  frame.text = whole.of(source.text());
  for (text::Mark& mark : frame.marks) {
    mark.range = mark.range.empty()
                     ? Span()
                     : Span{mark.range.begin - whole.begin, mark.range.end - whole.begin};
  }
  ColumnText text = splitIntoCells(std::move(frame));
  text.sourceOffset = whole.begin;
  return text;
}

void abridgeDocstrings(ColumnText& text) {
  const text::LineTable& lines = text.frame->lines();
  for (const Cell& cell : text.cells) {
    int first = lines.lineOf(cell.code.begin);
    const int last = lines.lineOf(cell.code.end);
    if (last - first < kLongestWholeDocstring || cell.owner == NodeId::None) continue;
    // A prefix such as `r` has no ink of a string.
    const auto inks = std::span(text.inks).subspan(cell.code.begin + 1, cell.code.size() - 1);
    if (!std::ranges::all_of(inks, [](trace::Ink ink) { return ink == trace::Ink::String; }))
      continue;

    if (text.frame->code(first).of(text.frame->text()).find_first_not_of("rRuU'\" ") ==
        std::string::npos)
      ++first;
    const Span rest{lines.line(first).end, cell.code.end};
    const int hidden = last - first;
    const auto place = std::ranges::lower_bound(text.abridgements, rest.begin, {},
                                                [](const auto& each) { return each.range.begin; });
    text.abridgements.insert(
        place, {cell.owner, rest,
                "▸ " + std::to_string(hidden) + (hidden == 1 ? " more line" : " more lines")});
  }
}

}  // namespace aglens::overview
