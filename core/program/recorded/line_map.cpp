#include "program/recorded/line_map.h"

#include <algorithm>
#include <utility>

#include "text/words.h"
#include "trace/line_diff.h"

namespace aglens::program {
namespace {

int partnerIn(const std::vector<int>& partners, int line) {
  return line > 0 && std::cmp_less(line, partners.size()) ? partners[line] : 0;
}

/// Python ends the last line as it reads a file.
std::string_view withoutLastLineEnds(std::string_view text) {
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

}  // namespace

bool haveSameText(const SourceFile& recorded, const SourceFile& current) {
  return withoutLastLineEnds(recorded.text()) == withoutLastLineEnds(current.text());
}

LineMap::LineMap(SourcePointer recorded, SourcePointer current)
    : recorded_(std::move(recorded)),
      current_(std::move(current)),
      toCurrent_(recorded_->lines().lineCount() + 1),
      toRecorded_(current_->lines().lineCount() + 1),
      isSameText_(haveSameText(*recorded_, *current_)) {
  for (const auto [before, after] :
       trace::commonLines(text::split(withoutLastLineEnds(recorded_->text()), '\n'),
                          text::split(withoutLastLineEnds(current_->text()), '\n'))) {
    toCurrent_[before] = after;
    toRecorded_[after] = before;
  }
}

int LineMap::toCurrent(int line) const {
  return partnerIn(toCurrent_, line);
}

int LineMap::placeOf(int line) const {
  if (toCurrent(line) != 0) return toCurrent(line);
  while (line > 0 && toCurrent(line) == 0) --line;
  return std::min(toCurrent(line) + 1, current_->lines().lineCount());
}

int LineMap::toRecorded(int line) const {
  return partnerIn(toRecorded_, line);
}

std::optional<Span> LineMap::toCurrent(Span range) const {
  const text::LineTable& before = recorded_->lines();
  const text::LineTable& after = current_->lines();
  if (range.end > recorded_->text().size() || range.begin > range.end) return std::nullopt;
  const int first = before.lineOf(range.begin);
  const int last = before.lineOf(range.end);
  if (toCurrent(first) == 0) return std::nullopt;
  const Span line = after.line(toCurrent(first));
  const uint32_t begin = line.begin + range.begin - before.line(first).begin;
  if (toCurrent(last) == 0) return Span{begin, line.end};
  return Span{begin, after.line(toCurrent(last)).begin + range.end - before.line(last).begin};
}

bool LineMap::isUnchanged(Span current) const {
  const int first = current_->lines().lineOf(current.begin);
  for (int line = first; line <= current_->lines().lineOf(current.end); ++line) {
    if (toRecorded(line) == 0 || toRecorded(line) - toRecorded(first) != line - first) return false;
  }
  return true;
}

}  // namespace aglens::program
