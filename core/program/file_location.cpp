#include "program/file_location.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <filesystem>

#include <fmt/core.h>

#include "text/unicode.h"
#include "text/words.h"

namespace aglens::program {
namespace {

std::optional<int> wholeNumberIn(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  int number = INT_MAX;  // One that is too large leaves this as it is.
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

/// What follows the colon after a path.
std::optional<text::Location> locationIn(std::string_view words) {
  const bool hasCell = text::consumePrefix(words, "cell ");
  std::vector<int> numbers;
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(':'));
    const std::optional<int> number = wholeNumberIn(word);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  if (numbers.empty() || numbers.size() > (hasCell ? 3U : 2U)) return std::nullopt;
  if (hasCell && numbers.front() == 0) return std::nullopt;
  if (!hasCell) numbers.insert(numbers.begin(), 0);
  return text::Location{numbers.size() > 1 ? numbers[1] : 1, numbers.size() > 2 ? numbers[2] : 0,
                        numbers[0]};
}

[[noreturn]] void refuseLocation(const SourceFile& source, std::string cause) {
  throw InputError({std::move(cause), source.path()});
}

/// The first and the last line of some code. A line end at its end begins no further line.
std::pair<int, int> linesOfCode(const SourceFile& source, Span code) {
  const bool isEnded = code.of(source.text()).ends_with('\n');
  return {source.lines().lineOf(code.begin), source.lines().lineOf(code.end - (isEnded ? 1 : 0))};
}

int lineWithin(const SourceFile& source, Span code, text::Location location) {
  const auto [first, last] = linesOfCode(source, code);
  if (location.line >= 1 && location.line <= last - first + 1) return first + location.line - 1;
  refuseLocation(
      source, fmt::format("there is no line {}, since {} has {}", location.line,
                          location.cell == 0 ? "the file" : fmt::format("cell {}", location.cell),
                          text::counted(last - first + 1, "line")));
}

int lineStoredAt(const SourceFile& source, int stored) {
  for (const text::Cell& cell : source.cells()) {
    const auto [first, last] = linesOfCode(source, cell.code);
    for (int line = first; line <= last; ++line) {
      if (source.storedLine({line - first + 1, 0, cell.number}) == stored) return line;
    }
  }
  refuseLocation(source, fmt::format("line {} of the notebook's JSON holds no code. To name a line "
                                     "of a cell, write 'FILE:cell N:LINE'",
                                     stored));
}

int lineOfLocation(const SourceFile& source, text::Location location) {
  if (location.cell == 0) {
    if (source.isNotebook()) return lineStoredAt(source, location.line);
    return lineWithin(source, {0, static_cast<uint32_t>(source.text().size())}, location);
  }
  if (!source.isNotebook()) refuseLocation(source, "only a notebook has cells");
  const auto cell = std::ranges::find(source.cells(), location.cell, &text::Cell::number);
  if (cell == source.cells().end())
    refuseLocation(source, fmt::format("the notebook has no code cell {}", location.cell));
  return lineWithin(source, cell->code, location);
}

/// Without a column, it is where the line's code begins.
uint32_t offsetOfColumn(std::string_view text, Span line, int column) {
  if (column == 0) return std::min<size_t>(text.find_first_not_of(" \t", line.begin), line.end);
  uint32_t offset = line.begin;
  for (; offset < line.end; ++offset) {
    if (!text::continuesCharacter(text[offset]) && --column == 0) break;
  }
  return offset;
}

}  // namespace

FileLocation readFileLocation(const std::string& written) {
  const auto exists = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
  };
  // If nothing exists, the shortest path is the one to complain of.
  FileLocation read{written};
  for (size_t colon = written.size(); colon > 1 && !exists(read.path);) {
    if (written[--colon] != ':') continue;
    if (const auto location = locationIn(std::string_view(written).substr(colon + 1)))
      read = {written.substr(0, colon), location};
  }
  return read;
}

Target targetAt(const SourceFile& source, text::Location location) {
  const int line = lineOfLocation(source, location);
  const bool isOfJson = source.isNotebook() && location.cell == 0;
  const Span whole = source.lines().line(line);
  const uint32_t caret = offsetOfColumn(source.text(), whole, isOfJson ? 0 : location.column);
  Target target{.line = line, .caret = Span{caret, caret}};
  // A comment or a blank line would select all that is around it.
  const std::string_view rest = text::trimmed(Span{caret, whole.end}.of(source.text()));
  const std::string_view code = text::trimmed(rest.substr(0, rest.find('#')));
  if (!code.empty()) target.spot = Span{caret, caret + static_cast<uint32_t>(code.size())};
  return target;
}

}  // namespace aglens::program
