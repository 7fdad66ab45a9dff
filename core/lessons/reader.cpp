#include "lessons/reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "lessons/phrases.h"
#include "semantic/features.h"
#include "text/diagnostic.h"
#include "text/encoding.h"
#include "text/line_table.h"
#include "text/near_names.h"
#include "text/unicode.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

constexpr std::string_view kSignature = "aglens lesson ";
constexpr std::string_view kFence = "```";
constexpr std::string_view kHeading = "## ";

const std::vector<std::string> kHeaderKeys = {"title",   "summary",  "teaches",
                                              "subject", "features", "guard-side-effects"};
const std::vector<std::string> kPageKeys = {"show", "ask", "edit", "run", "python", "graph"};

/// A line of the form "key: value", with the key in lower case.
struct KeyedLine {
  std::string_view key;
  std::string_view value;
};

std::optional<KeyedLine> splitKeyedLine(std::string_view line) {
  const size_t colon = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz-");
  if (colon == 0 || colon == std::string_view::npos || line[colon] != ':') return std::nullopt;
  return KeyedLine{line.substr(0, colon), text::trimmed(line.substr(colon + 1))};
}

bool endsParagraph(std::string_view line) {
  const std::optional<KeyedLine> keyed = splitKeyedLine(line);
  return text::trimmed(line).empty() || line.starts_with(kFence) || line.starts_with(kHeading) ||
         (keyed && std::ranges::count(kPageKeys, keyed->key) > 0);
}

[[noreturn]] void rejectLesson(std::string message) {
  throw InputError({std::move(message)});
}

void requireKnownKey(const KeyedLine& line, const std::vector<std::string>& keys) {
  if (std::ranges::count(keys, line.key) == 0)
    rejectLesson(text::unknownName("key", line.key, keys));
  if (line.value.empty()) rejectLesson(fmt::format("'{}:' needs a value", line.key));
}

class LessonReader {
 public:
  LessonReader(std::string path, std::string_view text) : lines_(text::linesOf(text)) {
    lesson_.path = std::move(path);
  }

  Lesson read() && {
    try {
      readSignature();
      while (startBlock() && !peek().starts_with(kHeading)) readHeaderBlock();
      if (lesson_.title.empty()) rejectLesson("the lesson needs a 'title:' before its pages");
      if (lesson_.example.empty()) rejectLesson("the lesson needs an example before its pages");
      if (!startBlock()) rejectLesson("the lesson needs a page, which starts with '## TITLE'");
      while (startBlock()) readPageBlock();
    } catch (const InputError& error) {
      throw InputError({error.diagnostic().message, lesson_.path, {blockLine_, 1}});
    }
    return std::move(lesson_);
  }

 private:
  [[nodiscard]] bool atEnd() const { return next_ == lines_.size(); }
  [[nodiscard]] std::string_view peek() const { return atEnd() ? "" : lines_[next_]; }
  std::string_view take() { return lines_[next_++]; }

  /// Skips empty lines. False at the end of the file.
  bool startBlock() {
    while (!atEnd() && text::trimmed(peek()).empty()) ++next_;
    if (!atEnd()) blockLine_ = static_cast<int>(next_) + 1;
    return !atEnd();
  }

  void readSignature() {
    const std::optional<int> version =
        peek().starts_with(kSignature)
            ? text::numberIn(text::trimmed(take().substr(kSignature.size())), 1)
            : std::nullopt;
    if (!version) {
      rejectLesson(fmt::format("a lesson starts with the line '{}{}'", kSignature, kLessonVersion));
    }
    if (*version > kLessonVersion) {
      rejectLesson(
          fmt::format("the lesson has version {}, and this aglens reads version {}; update aglens",
                      *version, kLessonVersion));
    }
  }

  std::string takeFencedCode() {
    take();
    std::string code;
    while (!atEnd() && text::trimmed(peek()) != kFence) code.append(take()).append("\n");
    if (atEnd()) rejectLesson("this code is not closed by a line of ```");
    take();
    return code;
  }

  void readHeaderBlock() {
    if (peek().starts_with(kFence)) {
      readExample();
    } else if (const std::optional<KeyedLine> line = splitKeyedLine(take())) {
      readSetting(*line);
    } else {
      rejectLesson("prose belongs on a page, which starts with '## TITLE'");
    }
  }

  void readExample() {
    if (lesson_.exampleLine != 0) rejectLesson("a lesson has only one example");
    const std::string_view language = text::trimmed(peek().substr(kFence.size()));
    if (language != "python" && language != "pbtxt") {
      rejectLesson("the example starts with ```python or ```pbtxt");
    }
    lesson_.isOps = language == "pbtxt";
    lesson_.exampleLine = blockLine_;
    lesson_.example = takeFencedCode();
  }

  void readSetting(const KeyedLine& line) {
    requireKnownKey(line, kHeaderKeys);
    if (line.key == "title") {
      lesson_.title = line.value;
    } else if (line.key == "summary") {
      lesson_.summary = line.value;
    } else if (line.key == "subject") {
      lesson_.subject = line.value;
    } else if (line.key == "teaches") {
      for (const std::string_view pass : wordsOf(line.value)) lesson_.teaches.emplace_back(pass);
    } else if (line.key == "features") {
      for (const std::string_view name : wordsOf(line.value)) {
        lesson_.options.features.insert(semantic::featureNamed(name));
      }
    } else if (line.value == "yes" || line.value == "no") {
      lesson_.options.guardSideEffects = line.value == "yes";
    } else {
      rejectLesson(fmt::format("'{}:' is 'yes' or 'no'", line.key));
    }
  }

  Page& page() { return lesson_.pages.back(); }

  template <class Content>
  void add(Content content) {
    page().blocks.push_back({std::move(content), blockLine_});
  }

  void readPageBlock() {
    if (peek().starts_with(kHeading)) {
      lesson_.pages.push_back({.title = std::string(text::trimmed(take().substr(kHeading.size()))),
                               .showLine = blockLine_});
    } else if (peek().starts_with(kFence)) {
      add(Snippet{takeFencedCode()});
    } else if (const std::optional<KeyedLine> line = splitKeyedLine(peek())) {
      take();
      readInstruction(*line);
    } else {
      std::string text(text::trimmed(take()));
      while (!endsParagraph(peek())) text.append(" ").append(text::trimmed(take()));
      add(readParagraph(text));
    }
  }

  void readInstruction(const KeyedLine& line) {
    requireKnownKey(line, kPageKeys);
    if (line.key == "show") {
      page().show = readAnchor(line.value);
      page().showLine = blockLine_;
    } else if (line.key == "ask") {
      if (page().find<Question>() != nullptr) rejectLesson("a page has at most one question");
      add(readQuestion(line.value));
    } else if (line.key == "edit") {
      readEdit(line.value);
    } else if (line.key == "run") {
      add(Call{std::string(line.value)});
    } else {
      auto* call =
          page().blocks.empty() ? nullptr : std::get_if<Call>(&page().blocks.back().content);
      if (call == nullptr) rejectLesson(fmt::format("'{}:' must follow a 'run:'", line.key));
      (line.key == "python" ? call->python : call->graph) = line.value;
    }
  }

  /// The next lines that start with `sign`, without it and the space after it.
  std::string takeSignedLines(char sign) {
    std::string lines;
    while (peek().starts_with(sign)) {
      const std::string_view line = take().substr(1);
      lines.append(line.substr(line.starts_with(' ') ? 1 : 0)).append("\n");
    }
    return lines;
  }

  void readEdit(std::string_view label) {
    if (page().find<Edit>() != nullptr || page().find<Question>() != nullptr) {
      rejectLesson("a page has at most one edit, which comes before its question");
    }
    Edit edit{std::string(label), takeSignedLines('-'), takeSignedLines('+')};
    if (edit.before.empty() || edit.after.empty()) {
      rejectLesson("'edit:' is followed by the old lines after '- ', then the new ones after '+ '");
    }
    add(std::move(edit));
  }

  std::vector<std::string_view> lines_;
  size_t next_ = 0;
  int blockLine_ = 1;
  Lesson lesson_;
};

}  // namespace

Lesson readLesson(std::string path, std::string bytes) {
  if (bytes.starts_with(text::kByteOrderMark)) bytes.erase(0, text::kByteOrderMark.size());
  text::unifyLineEnds(bytes);
  if (const size_t bad = text::findInvalidUtf8(bytes); bad != std::string::npos) {
    const int line = text::LineTable(bytes).lineOf(static_cast<uint32_t>(bad));
    throw InputError({"a lesson must be UTF-8 text", path, {line, 1}});
  }
  return LessonReader(std::move(path), bytes).read();
}

}  // namespace aglens::lessons
