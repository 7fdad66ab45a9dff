#include "overview/sheet_search.h"

#include <algorithm>
#include <tuple>

namespace aglens::overview {
namespace {

std::tuple<int, int, uint32_t> orderOfMatch(const Match& match) {
  return {match.row, match.column, match.range.begin};
}

std::string comparedText(std::string_view text, bool matchesCase) {
  std::string compared(text);
  for (char& byte : compared) {
    if (!matchesCase && byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
  }
  return compared;
}

std::vector<Match> allMatches(const Sheet& sheet, const Search& search) {
  const std::string wanted = comparedText(search.text, search.matchesCase);
  std::vector<Match> matches;
  for (int index = 0; index < std::ssize(sheet.table().columns); ++index) {
    const Column& column = sheet.table().columns[index];
    if (!sheet.isOpen(index) || column.kind == Column::Kind::Tree || column.text->cells.empty())
      continue;
    const std::string text = comparedText(column.text->frame->text(), search.matchesCase);
    for (size_t at = 0; (at = text.find(wanted, at)) != std::string::npos; at += wanted.size()) {
      const Span range{static_cast<uint32_t>(at), static_cast<uint32_t>(at + wanted.size())};
      matches.push_back({column.rowOfCell[column.text->cellAt(range.end - 1)], index, range});
    }
  }
  std::ranges::sort(matches, {}, orderOfMatch);
  return matches;
}

}  // namespace

std::optional<Match> findInSheet(const Sheet& sheet, const Search& search) {
  if (search.text.empty()) return std::nullopt;
  const std::vector<Match> matches = allMatches(sheet, search);
  if (matches.empty()) return std::nullopt;
  const auto [first, after] =
      std::ranges::equal_range(matches, orderOfMatch(search.from), {}, orderOfMatch);
  const auto next = search.forward == search.skipsStart ? after : first;
  if (search.forward) return next == matches.end() ? matches.front() : *next;
  return next == matches.begin() ? matches.back() : next[-1];
}

}  // namespace aglens::overview
