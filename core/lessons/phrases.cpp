#include "lessons/phrases.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "text/diagnostic.h"
#include "text/near_names.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

struct QuestionForm {
  std::string_view word;
  Question::Kind kind;
  /// Capitals stand for what the lesson fills in.
  std::string_view pattern;
  bool choosesLines = false;
};

constexpr auto kQuestionForms = std::to_array<QuestionForm>({
    {"state", Question::Kind::State, "state at LINE"},
    {"live", Question::Kind::Live, "live before LINE"},
    {"lines", Question::Kind::Lines, "lines of NAME", true},
    {"inside", Question::Kind::Inside, "inside NAME at LINE", true},
    {"passes", Question::Kind::Passes, "passes at LINE"},
    {"parameters", Question::Kind::Parameters, "parameters"},
});

std::optional<Anchor> matchAnchor(const std::vector<std::string_view>& words,
                                  std::string_view pattern) {
  const std::vector<std::string_view> parts = wordsOf(pattern);
  if (parts.size() != words.size()) return std::nullopt;
  Anchor anchor;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] == "NAME") {
      anchor.name = words[i];
    } else if (const auto line = text::numberIn(words[i], 1); line && parts[i] == "LINE") {
      anchor.line = *line;
    } else if (parts[i] == "LINE" || parts[i] != words[i]) {
      return std::nullopt;
    }
  }
  return anchor;
}

/// The first `wanted` from `start` on that is not in backticks.
size_t findOutsideCode(std::string_view text, char wanted, size_t start = 0) {
  bool inCode = false;
  for (size_t at = start; at < text.size(); ++at) {
    if (text[at] == '`') inCode = !inCode;
    if (text[at] == wanted && !inCode) return at;
  }
  return kNowhere;
}

/// Takes the link that `text` starts with.
Phrase takeLink(std::string_view& text) {
  const size_t close = findOutsideCode(text, ']');
  const std::string_view label = text.substr(1, close - 1);
  if (close != kNowhere) {
    text.remove_prefix(close + 1);
    if (const size_t end = text.find(')'); text.starts_with('(') && end != kNowhere) {
      Phrase link{RichText::format(label), readAnchor(text.substr(1, end - 1))};
      text.remove_prefix(end + 1);
      if (!link.text.empty()) return link;
    } else if (auto line = matchAnchor(wordsOf(label), "line LINE")) {
      return {{}, std::move(line)};
    }
  }
  throw InputError(
      {"write a link as [TEXT](LOCATION) or [line N], and other brackets in backticks"});
}

}  // namespace

std::vector<std::string_view> wordsOf(std::string_view text) {
  constexpr std::string_view kGaps = " \t,";
  std::vector<std::string_view> words;
  for (size_t at = text.find_first_not_of(kGaps); at != kNowhere;) {
    const size_t end = text.find_first_of(kGaps, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(kGaps, end);
  }
  return words;
}

Anchor readAnchor(std::string_view text) {
  for (const char* pattern : {"line LINE", "NAME at LINE", "NAME"}) {
    if (auto anchor = matchAnchor(wordsOf(text), pattern)) return std::move(*anchor);
  }
  throw InputError({fmt::format(
      "'{}' is not a location; write a stage or a rule, with or without 'at LINE', or 'line LINE'",
      text)});
}

std::string spell(const Anchor& anchor) {
  if (anchor.name.empty()) return fmt::format("line {}", anchor.line);
  return anchor.line == 0 ? anchor.name : fmt::format("{} at {}", anchor.name, anchor.line);
}

Question readQuestion(std::string_view text) {
  const std::vector<std::string_view> words = wordsOf(text);
  const QuestionForm form = text::itemNamed("question", words.empty() ? "" : words.front(),
                                            kQuestionForms, &QuestionForm::word);
  const auto misread = [&] {
    return InputError({fmt::format("write this question as '{}{}'", form.pattern,
                                   form.choosesLines ? " [among LINE, LINE...]" : "")});
  };
  const auto among = form.choosesLines ? std::ranges::find(words, "among") : words.end();
  const std::optional<Anchor> anchor = matchAnchor({words.begin(), among}, form.pattern);
  if (!anchor) throw misread();
  Question question{form.kind, *anchor};
  if (among == words.end()) return question;
  for (auto word = among + 1; word != words.end(); ++word) {
    const std::optional<int> line = text::numberIn(*word, 1);
    if (!line) throw misread();
    question.among.push_back(*line);
  }
  return question;
}

Paragraph readParagraph(std::string_view text) {
  if (std::ranges::count(text, '`') % 2 != 0) {
    throw InputError({"a backtick in this paragraph is not closed"});
  }
  Paragraph paragraph;
  while (!text.empty()) {
    const std::string_view plain = text.substr(0, findOutsideCode(text, '['));
    text.remove_prefix(plain.size());
    paragraph.phrases.push_back(plain.empty() ? takeLink(text) : Phrase{RichText::format(plain)});
  }
  return paragraph;
}

}  // namespace aglens::lessons
