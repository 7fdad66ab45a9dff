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
    {"one", Question::Kind::OneOf, "one"},
    {"any", Question::Kind::AnyOf, "any"},
});

Wording wordingOf(const RichText& text) {
  return {text.toHtml(), text.toPlainText()};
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
Link takeLink(std::string_view& text, int line) {
  const size_t close = findOutsideCode(text, ']');
  const std::string_view label = text.substr(1, close - 1);
  if (close != kNowhere) {
    text.remove_prefix(close + 1);
    if (const size_t end = text.find(')'); text.starts_with('(') && end != kNowhere) {
      Link link{readAnchor(text.substr(1, end - 1)), wordingOf(RichText::format(label)), false,
                line};
      text.remove_prefix(end + 1);
      if (!link.label.plain.empty()) return link;
    } else if (Anchor anchor; matchAnchor(wordsOf(label), "line LINE", anchor)) {
      return {anchor, wordingOf("line "), true, line};
    }
  }
  throw InputError(
      {"write a link as [TEXT](LOCATION) or [line N], and other brackets in backticks"});
}

}  // namespace

Question readQuestion(std::string_view text, int version) {
  const std::vector<std::string_view> words = wordsOf(text);
  const QuestionForm form = text::itemNamed("question", words.empty() ? "" : words.front(),
                                            kQuestionForms, &QuestionForm::word);
  const auto misread = [&] {
    return InputError({fmt::format("write this question as '{}{}'", form.pattern,
                                   form.choosesLines ? " [among LINE, LINE...]" : "")});
  };
  const auto among = form.choosesLines ? std::ranges::find(words, "among") : words.end();
  Question question{form.kind};
  if (!matchAnchor({words.begin(), among}, form.pattern, question.anchor)) throw misread();
  if (question.hasOwnChoices() && version < 2)
    throw InputError({"your own choices need the first line 'aglens lesson 2'"});
  if (among == words.end()) return question;
  for (auto word = among + 1; word != words.end(); ++word) {
    const std::optional<int> line = text::numberIn(*word, 1);
    if (!line) throw misread();
    question.among.push_back(*line);
  }
  return question;
}

Prose readParagraph(std::string_view text, int line) {
  if (std::ranges::count(text, '`') % 2 != 0) {
    throw InputError({"a backtick in this paragraph is not closed"});
  }
  Prose paragraph;
  paragraph.add("<p>", "");
  while (!text.empty()) {
    const std::string_view plain = text.substr(0, findOutsideCode(text, '['));
    text.remove_prefix(plain.size());
    const Wording words = wordingOf(RichText::format(plain));
    paragraph.add(words.html, words.plain);
    if (plain.empty()) paragraph.pieces.emplace_back(takeLink(text, line));
  }
  paragraph.add("</p>", "");
  return paragraph;
}

}  // namespace aglens::lessons
