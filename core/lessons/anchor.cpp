#include "lessons/anchor.h"

#include <span>

#include <fmt/core.h>

#include "text/diagnostic.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

/// Reads `replay [N] [of NAME] [at LINE [visit N]]` or `graph [N] [of NAME] [against N]`.
Anchor readTraceAnchor(std::span<const std::string_view> words, std::string_view text) {
  const bool isReplay = words.front() == "replay";
  Anchor anchor{.part = isReplay ? Anchor::Part::Replay : Anchor::Part::Graph};
  words = words.subspan(1);
  const auto takeNumber = [&](std::string_view word, int& number) {
    const size_t size = word.empty() ? 1 : 2;
    if (words.size() < size || (!word.empty() && words.front() != word)) return false;
    const std::optional<int> found = text::numberIn(words[size - 1], 1);
    if (!found) return false;
    number = *found;
    words = words.subspan(size);
    return true;
  };
  takeNumber("", anchor.trace);
  if (words.size() > 1 && words.front() == "of") {
    anchor.name = words[1];
    words = words.subspan(2);
  }
  if (!isReplay) takeNumber("against", anchor.against);
  if (isReplay && takeNumber("at", anchor.line)) takeNumber("visit", anchor.visit);
  if (words.empty()) return anchor;
  throw InputError({fmt::format(
      "'{}' is not a location; write '{}'", text,
      isReplay ? "replay [N] [of NAME] [at LINE [visit N]]" : "graph [N] [of NAME] [against N]")});
}

}  // namespace

std::vector<std::string_view> wordsOf(std::string_view text) {
  constexpr std::string_view kGaps = " \t,";
  std::vector<std::string_view> words;
  for (size_t at = text.find_first_not_of(kGaps); at != std::string_view::npos;) {
    const size_t end = text.find_first_of(kGaps, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(kGaps, end);
  }
  return words;
}

bool matchAnchor(const std::vector<std::string_view>& words, std::string_view pattern,
                 Anchor& anchor) {
  const std::vector<std::string_view> parts = wordsOf(pattern);
  if (parts.size() != words.size()) return false;
  Anchor filled = anchor;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] == "NAME") {
      filled.name = words[i];
    } else if (const auto line = text::numberIn(words[i], 1); line && parts[i] == "LINE") {
      filled.line = *line;
    } else if (parts[i] == "LINE" || parts[i] != words[i]) {
      return false;
    }
  }
  anchor = std::move(filled);
  return true;
}

Anchor readAnchor(std::string_view text) {
  const std::vector<std::string_view> words = wordsOf(text);
  if (!words.empty() && (words.front() == "replay" || words.front() == "graph"))
    return readTraceAnchor(words, text);
  if (Anchor finding{.part = Anchor::Part::Finding}; matchAnchor(words, "finding NAME", finding))
    return finding;
  for (const char* pattern : {"line LINE", "NAME at LINE", "NAME"}) {
    if (Anchor anchor; matchAnchor(words, pattern, anchor)) return anchor;
  }
  throw InputError({fmt::format(
      "'{}' is not a location; write a stage or a rule, with or without 'at LINE', or 'line LINE'",
      text)});
}

std::string spell(const Anchor& anchor) {
  if (anchor.part == Anchor::Part::Finding) return "finding " + anchor.name;
  if (anchor.part == Anchor::Part::Conversion) {
    if (anchor.name.empty()) return fmt::format("line {}", anchor.line);
    return anchor.line == 0 ? anchor.name : fmt::format("{} at {}", anchor.name, anchor.line);
  }
  std::string words = anchor.part == Anchor::Part::Replay ? "replay" : "graph";
  if (anchor.trace != 1) words += fmt::format(" {}", anchor.trace);
  if (!anchor.name.empty()) words += " of " + anchor.name;
  if (anchor.against != 0) words += fmt::format(" against {}", anchor.against);
  if (anchor.line != 0) words += fmt::format(" at {}", anchor.line);
  if (anchor.visit != 1) words += fmt::format(" visit {}", anchor.visit);
  return words;
}

}  // namespace aglens::lessons
