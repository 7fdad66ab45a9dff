#include "trace/wrapping.h"

#include <algorithm>

#include "text/unicode.h"

namespace aglens::trace {
namespace {

constexpr int kContinuationIndent = 4;
constexpr int kTabColumns = 8;
constexpr size_t kLongestCharacter = 4;
/// In UTF-8, the characters from U+3000 on start with this or more. Most of them are wide.
constexpr unsigned char kFirstWideLead = 0xE3;

int columnsOfByte(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  if (value < 0x80U) return byte == '\t' ? kTabColumns : 1;
  if (text::continuesCharacter(byte)) return 0;
  return value >= kFirstWideLead ? 2 : 1;
}

/// How well a row ends at some place. Later ones are better.
enum class RowBreak : uint8_t {
  Never,
  InProseWord,
  BetweenTokens,
  AtDot,
  AfterBracket,
  AfterSpace
};

RowBreak breakInProse(char before, Ink ink) {
  if (before == ' ') return ink == Ink::Label ? RowBreak::BetweenTokens : RowBreak::AfterBracket;
  const bool goesOn =
      isWordByte(before) || std::string_view(".\\'\"").find(before) != std::string_view::npos;
  return goesOn ? RowBreak::InProseWord : RowBreak::BetweenTokens;
}

RowBreak breakBefore(size_t at, std::string_view code, std::span<const Ink> inks) {
  const char before = code[at - 1];
  const char after = code[at];
  const Ink ink = inks[at];
  if (text::continuesCharacter(after)) return RowBreak::Never;
  if (inks[at - 1] == ink && (ink == Ink::String || ink == Ink::Comment || ink == Ink::Label)) {
    return after == ' ' ? RowBreak::InProseWord : breakInProse(before, ink);
  }
  // A label stays with the code that it stands before, if it can.
  if (before == ' ')
    return inks[at - 1] == Ink::Label ? RowBreak::BetweenTokens : RowBreak::AfterSpace;
  if (isWordByte(before) && isWordByte(after) && ink != Ink::Label) return RowBreak::Never;
  if (before == '(' || before == '[' || before == '{') {
    // A bracket around one name stays with it if it can.
    const auto* end = std::find_if_not(code.begin() + at, code.end(), isWordByte);
    const bool closes = end != code.end() && (*end == ')' || *end == ']');
    return closes ? RowBreak::BetweenTokens : RowBreak::AfterBracket;
  }
  if (after == '.') return inks[at - 1] == Ink::Number ? RowBreak::Never : RowBreak::AtDot;
  const bool isBracket =
      after == '(' || after == '[' || after == ')' || after == ']' || after == '}';
  // Neither a sign, as in 1e-07, nor a string's prefix is parted from what follows it.
  if (before == ',' || before == ':' || (before == '=' && after != '=' && after != ' ') ||
      isBracket) {
    return RowBreak::BetweenTokens;
  }
  const bool endsToken = after == ' ' || after == ',' || after == ':';
  return endsToken || ink == Ink::Label ? RowBreak::InProseWord : RowBreak::Never;
}

/// The end of the row that starts at `first`, or `first` if there is none as good as `least`.
size_t endOfRow(std::string_view code, std::span<const Ink> inks, size_t first, int room,
                RowBreak least) {
  size_t at = first;
  int used = 0;
  for (; at < code.size() && used + columnsOfByte(code[at]) <= room; ++at) {
    used += columnsOfByte(code[at]);
  }
  if (at == code.size()) return at;
  size_t end = first;
  // A break that leaves the row half empty is worth less than a lesser one that fills it.
  std::pair best(false, RowBreak::Never);
  for (; at > first && best != std::pair(true, RowBreak::AfterSpace); --at) {
    const bool fills = 2 * used > room;
    if (!fills && best >= std::pair(false, RowBreak::AfterSpace)) break;
    const RowBreak kind = breakBefore(at, code, inks);
    const std::pair worth(kind >= RowBreak::AtDot && fills, kind);
    if (kind >= least && worth > best) {
      best = worth;
      end = at;
    }
    used -= columnsOfByte(code[at - 1]);
  }
  return end;
}

/// For a token that does not fit after the indentation.
WrappedRow crowdedRow(std::string_view code, std::span<const Ink> inks, size_t first, int indent,
                      int columns) {
  const auto nextBreak = [&](RowBreak least, size_t limit) {
    size_t at = first + 1;
    while (at < limit && breakBefore(at, code, inks) < least) ++at;
    return at;
  };
  // This many bytes are too wide for a row, so a huge string is not read again for each of its
  // rows.
  const size_t beyondRow = first + kLongestCharacter * (static_cast<size_t>(columns) + 1);
  size_t end = nextBreak(RowBreak::BetweenTokens, std::min(code.size(), beyondRow));
  if (columnsOf(code.substr(first, end - first)) > columns) {
    end = endOfRow(code, inks, first, columns, RowBreak::InProseWord);
    if (end == first) end = nextBreak(RowBreak::InProseWord, code.size());
  }
  return {std::clamp(columns - columnsOf(code.substr(first, end - first)), 0, indent), end};
}

}  // namespace

int columnsOf(std::string_view text) {
  const auto isNarrow = [](char byte) { return static_cast<signed char>(byte) >= ' '; };
  if (std::ranges::all_of(text, isNarrow)) return static_cast<int>(text.size());
  int columns = 0;
  for (const char byte : text) columns += columnsOfByte(byte);
  return columns;
}

std::vector<WrappedRow> wrapCode(std::string_view code, std::span<const Ink> inks, int indent,
                                 int columns) {
  columns = std::max(columns, 1);
  const int roomy = columns / 3;
  if (indent > roomy) indent = std::min(roomy + (indent - roomy + 1) / 2, columns / 2);
  if (indent + columnsOf(code) <= columns) return {{indent, code.size()}};

  const int hang = indent + std::min(kContinuationIndent, columns / 8);
  std::vector<WrappedRow> rows;
  for (size_t first = 0; first < code.size(); first = rows.back().end) {
    const int lead = rows.empty() ? indent : hang;
    const size_t end = endOfRow(code, inks, first, columns - lead, RowBreak::BetweenTokens);
    rows.push_back(end > first ? WrappedRow{lead, end}
                               : crowdedRow(code, inks, first, lead, columns));
  }
  return rows;
}

}  // namespace aglens::trace
