#include "lessons/lesson.h"

namespace aglens::lessons {
namespace {

/// Each offset at which `lines` start a line of `text`.
std::vector<size_t> offsetsOfLines(std::string_view text, std::string_view lines) {
  std::vector<size_t> offsets;
  for (size_t at = text.find(lines); at != std::string_view::npos; at = text.find(lines, at + 1)) {
    if (at == 0 || text[at - 1] == '\n') offsets.push_back(at);
  }
  return offsets;
}

bool holdsLines(std::string_view text, std::string_view lines) {
  return !offsetsOfLines(text, lines).empty();
}

}  // namespace

bool Edit::isMadeIn(std::string_view text) const {
  return holdsLines(text, after) && (!holdsLines(text, before) || holdsLines(after, before));
}

std::optional<std::string> Edit::toggledIn(std::string_view text) const {
  const bool made = isMadeIn(text);
  const std::string& old = made ? after : before;
  const std::vector<size_t> offsets = offsetsOfLines(text, old);
  if (offsets.size() != 1) return std::nullopt;
  return std::string(text).replace(offsets.front(), old.size(), made ? before : after);
}

}  // namespace aglens::lessons
