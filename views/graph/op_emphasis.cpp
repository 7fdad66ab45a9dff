#include "views/graph/op_emphasis.h"

#include <algorithm>

namespace aglens::views {

BoxEmphasis::BoxEmphasis(const OpEmphasis& all, const graph::Boxes& boxes, size_t box, bool isOpen,
                         const graph::BoxSteps& steps) {
  const size_t end = isOpen ? box + 1 : boxes[box].end;
  const auto isAmong = [&](const std::vector<size_t>& some) {
    const auto next = std::ranges::lower_bound(some, box);
    return next != some.end() && *next < end;
  };
  isSelected = box <= all.selected && all.selected < end;
  isFound = isAmong(all.found);
  if (!all.marks.empty()) mark = all.marks[box];
  if (all.replayStep) {
    const graph::BoxSteps::Age age = steps.at(*all.replayStep);
    isHighlighted = age == graph::BoxSteps::Age::New;
    // A comparison is of the whole graph, and its marks must be legible.
    isFuture = age == graph::BoxSteps::Age::Future && all.marks.empty();
  } else {
    isHighlighted = isSelected || isAmong(all.highlighted);
  }
}

QString BoxEmphasis::sign() const {
  if (mark == graph::Difference::Mark::Same) return {};
  return mark == graph::Difference::Mark::Added ? "+ " : "≠ ";
}

QString BoxEmphasis::words() const {
  QString words;
  if (isHighlighted && !isSelected) words += ", highlighted";
  if (isFound) words += ", found";
  if (isFuture) words += ", not made yet";
  if (mark == graph::Difference::Mark::Added) words += ", added";
  if (mark == graph::Difference::Mark::Changed) words += ", changed";
  return words;
}

std::optional<Color> BoxEmphasis::fill() const {
  if (isFound) return Color::Selection;
  if (isHighlighted) return Color::Highlight;
  if (mark == graph::Difference::Mark::Same) return std::nullopt;
  return mark == graph::Difference::Mark::Added ? Color::AddedPart : Color::BadgeWrite;
}

}  // namespace aglens::views
