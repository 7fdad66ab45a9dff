#include "text/cell_headings.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "text/words.h"

namespace aglens::text {
namespace {

constexpr std::string_view kHeadingStart = "# %% cell ";

/// The cell that `line` is the heading of, or 0.
int headingNumber(std::string_view line) {
  return consumePrefix(line, kHeadingStart) ? numberIn(line, 1).value_or(0) : 0;
}

/// Whether `line` ends in a space that only tells it from a heading.
bool isEscapedHeading(std::string_view line) {
  return line.ends_with(' ') && headingNumber(line.substr(0, line.find_last_not_of(' ') + 1)) != 0;
}

std::vector<Cell> findHeadings(std::string_view text) {
  std::vector<Cell> cells;
  for (const std::string_view line : split(text, '\n')) {
    const auto begin = static_cast<uint32_t>(line.data() - text.data());
    if (const int number = headingNumber(line))
      cells.push_back({number, {begin, begin + static_cast<uint32_t>(line.size())}});
  }
  return cells;
}

/// A cell's code is followed by its line end, and by an empty line before the next heading.
std::vector<Cell> withCode(std::vector<Cell> cells, std::string_view text) {
  for (size_t i = 0; i < cells.size(); ++i) {
    const bool last = i + 1 == cells.size();
    Span& code = cells[i].code;
    code.end = last ? static_cast<uint32_t>(text.size()) : cells[i + 1].heading.begin;
    code.begin = std::min(cells[i].heading.end + 1, code.end);
    for (int gap = last ? 1 : 2; gap > 0 && code.of(text).ends_with('\n'); --gap) --code.end;
  }
  return cells;
}

}  // namespace

std::string headingOf(int number) {
  return fmt::format("{}{}", kHeadingStart, number);
}

void appendCell(std::string& text, int number, std::string_view code) {
  text.append(text.empty() ? "" : "\n").append(headingOf(number)).append("\n");
  for (const std::string_view line : split(code, '\n'))
    text.append(line).append(headingNumber(line) != 0 || isEscapedHeading(line) ? " \n" : "\n");
}

std::string storedCode(std::string_view code) {
  std::string stored;
  for (const std::string_view line : split(code, '\n'))
    stored.append(line, 0, line.size() - (isEscapedHeading(line) ? 1 : 0)).append("\n");
  stored.pop_back();
  return stored;
}

std::vector<Cell> findCells(std::string_view text) {
  return withCode(findHeadings(text), text);
}

std::vector<Cell> findCells(std::string_view text, const std::vector<int>& numbers) {
  std::map<std::pair<int, uint32_t>, Cell> headings;
  for (const Cell& cell : findHeadings(text)) headings[{cell.number, cell.heading.begin}] = cell;
  std::vector<Cell> cells;
  for (const int number : numbers) {
    const auto next = headings.lower_bound({number, cells.empty() ? 0 : cells.back().heading.end});
    if (next != headings.end() && next->second.number == number) cells.push_back(next->second);
  }
  return withCode(std::move(cells), text);
}

bool repeatsItsHeading(std::string_view text, const Cell& cell) {
  return std::ranges::count(findHeadings(cell.code.of(text)), cell.number, &Cell::number) != 0;
}

}  // namespace aglens::text
