#include "trace/line_diff.h"

#include <algorithm>
#include <unordered_set>

#include <dtl/dtl.hpp>

#include "text/unicode.h"

namespace aglens::trace {
namespace {

struct SharedLines {
  std::vector<std::string_view> texts;
  std::vector<int> numbers;
};

/// A diff's cost grows with the differences, so lines that cannot match are left out beforehand.
SharedLines linesAlsoIn(const std::vector<std::string_view>& lines,
                        const std::vector<std::string_view>& other) {
  const std::unordered_set<std::string_view> known(other.begin(), other.end());
  SharedLines shared;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (!known.contains(lines[index])) continue;
    shared.texts.push_back(lines[index]);
    shared.numbers.push_back(static_cast<int>(index) + 1);
  }
  return shared;
}

bool isInsideCharacter(std::string_view text, size_t offset) {
  return offset < text.size() && text::continuesCharacter(text[offset]);
}

/// Comparing so many bytes at once is several times faster than one by one.
constexpr size_t kComparedAtOnce = 256;

size_t commonHead(std::string_view left, std::string_view right) {
  size_t head = 0;
  for (const size_t stride : {kComparedAtOnce, size_t{1}}) {
    while (head + stride <= left.size() &&
           right.substr(head).starts_with(left.substr(head, stride)))
      head += stride;
  }
  return head;
}

size_t commonTail(std::string_view left, std::string_view right) {
  const size_t size = left.size();
  for (const size_t stride : {kComparedAtOnce, size_t{1}}) {
    while (stride <= left.size() && right.ends_with(left.substr(left.size() - stride))) {
      left.remove_suffix(stride);
      right.remove_suffix(stride);
    }
  }
  return size - left.size();
}

}  // namespace

std::vector<LinePair> commonLines(const std::vector<std::string_view>& left,
                                  const std::vector<std::string_view>& right) {
  const SharedLines first = linesAlsoIn(left, right);
  const SharedLines second = linesAlsoIn(right, left);
  dtl::Diff<std::string_view> diff(first.texts, second.texts);
  diff.compose();
  std::vector<LinePair> pairs;
  size_t inFirst = 0;
  size_t inSecond = 0;
  for (const auto& element : diff.getSes().getSequence()) {
    const dtl::edit_t edit = element.second.type;
    if (edit == dtl::SES_COMMON)
      pairs.push_back({first.numbers[inFirst], second.numbers[inSecond]});
    if (edit != dtl::SES_ADD) ++inFirst;
    if (edit != dtl::SES_DELETE) ++inSecond;
  }
  return pairs;
}

std::pair<size_t, size_t> commonEnds(std::string_view left, std::string_view right) {
  size_t head = commonHead(left, right);
  while (head > 0 && isInsideCharacter(left, head)) --head;
  left.remove_prefix(head);
  right.remove_prefix(head);
  size_t tail = commonTail(left, right);
  while (tail > 0 && isInsideCharacter(left, left.size() - tail)) --tail;
  return {head, tail};
}

}  // namespace aglens::trace
