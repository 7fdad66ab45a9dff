#include "text/line_table.h"

#include <algorithm>
#include <functional>

#include "text/character_count.h"

namespace aglens::text {

LineTable::LineTable(std::string_view text) : text_(text), starts_{0} {
  for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    starts_.push_back(static_cast<uint32_t>(at + 1));
  }
}

int LineTable::lineOf(uint32_t offset) const {
  return static_cast<int>(std::upper_bound(starts_.begin(), starts_.end(), offset) -
                          starts_.begin());
}

Span LineTable::line(int number) const {
  number = std::clamp(number, 1, lineCount());
  const auto end = number < lineCount() ? starts_[number] - 1 : static_cast<uint32_t>(text_.size());
  return {starts_[number - 1], end};
}

Location LineTable::locate(uint32_t offset) const {
  const int number = lineOf(offset);
  const std::string_view before = Span{starts_[number - 1], offset}.of(text_);
  return {number, 1 + countCharacters(before)};
}

}  // namespace aglens::text
