#include "lessons/reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "lessons/markdown.h"
#include "lessons/phrases.h"
#include "recording/reader.h"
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
/// What version 2 adds to each.
const std::string kRecordingKey = "recording";
const std::string kThenKey = "then";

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

[[noreturn]] void rejectLesson(std::string message) {
  throw InputError({std::move(message)});
}

void requireKnownKey(const KeyedLine& line, const std::vector<std::string>& keys) {
  if (std::ranges::count(keys, line.key) == 0)
    rejectLesson(text::unknownName("key", line.key, keys));
  if (line.value.empty()) rejectLesson(fmt::format("'{}:' needs a value", line.key));
}

/// A choice starts as an item of a task list does. Gives whether it is ticked.
std::optional<bool> takeChoiceBox(std::string_view& line) {
  if (line.find_first_of("-*+") != 0) return std::nullopt;
  line.remove_prefix(1);
  if (text::consumePrefix(line, " [ ]")) return false;
  if (text::consumePrefix(line, " [x]") || text::consumePrefix(line, " [X]")) return true;
  return std::nullopt;
}

class LessonReader {
 public:
  LessonReader(std::string path, std::string_view text, const AttachmentReader& attachments,
               Mistakes& mistakes)
      : lines_(text::linesOf(text)), attachments_(attachments), mistakes_(mistakes) {
    lesson_.path = std::move(path);
  }

  Lesson read() && {
    if (!mistakes_.attempt(1, [this] { readSignature(); })) return std::move(lesson_);
    while (startBlock() && !peek().starts_with(kHeading))
      mistakes_.attempt(blockLine_, [this] { readHeaderBlock(); });
    if (lesson_.title.empty())
      mistakes_.add(blockLine_, "the lesson needs a 'title:' before its pages");
    if (lesson_.example.empty())
      mistakes_.add(blockLine_, "the lesson needs an example before its pages");
    if (!startBlock())
      mistakes_.add(blockLine_, "the lesson needs a page, which starts with '## TITLE'");
    while (startBlock()) mistakes_.attempt(blockLine_, [this] { readPageBlock(); });
    return std::move(lesson_);
  }

 private:
  [[nodiscard]] bool atEnd() const { return next_ == lines_.size(); }
  [[nodiscard]] std::string_view peek() const { return atEnd() ? "" : lines_[next_]; }
  std::string_view take() { return lines_[next_++]; }

  void skipEmptyLines() {
    while (!atEnd() && text::trimmed(peek()).empty()) ++next_;
  }

  /// False at the end of the file.
  bool startBlock() {
    skipEmptyLines();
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
    version_ = *version;
    if (version_ < 2) return;
    headerKeys_.push_back(kRecordingKey);
    pageKeys_.push_back(kThenKey);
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
      while (!startsAnotherBlock(peek()) && !text::trimmed(peek()).empty()) take();
      rejectLesson("prose belongs on a page, which starts with '## TITLE'");
    }
  }

  void readExample() {
    const std::string_view language = text::trimmed(peek().substr(kFence.size()));
    std::string code = takeFencedCode();
    if (lesson_.exampleLine != 0) rejectLesson("a lesson has only one example");
    lesson_.isOps = language == "pbtxt";
    lesson_.exampleLine = blockLine_;
    lesson_.example = std::move(code);
    if (language != "python" && language != "pbtxt")
      rejectLesson("the example starts with ```python or ```pbtxt");
  }

  void readSetting(const KeyedLine& line) {
    requireKnownKey(line, headerKeys_);
    if (line.key == "title") {
      lesson_.title = line.value;
    } else if (line.key == "summary") {
      lesson_.summary = line.value;
    } else if (line.key == "subject") {
      lesson_.subject = line.value;
    } else if (line.key == kRecordingKey) {
      lesson_.recordingName = line.value;
      lesson_.recordingLine = blockLine_;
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

  /// The content of the page's last block, if it is of that kind.
  template <class Content>
  Content* last() {
    return page().blocks.empty() ? nullptr : std::get_if<Content>(&page().blocks.back().content);
  }

  [[nodiscard]] bool startsAnotherBlock(std::string_view line) const {
    const std::optional<KeyedLine> keyed = splitKeyedLine(line);
    return line.starts_with(kFence) || line.starts_with(kHeading) ||
           (keyed && std::ranges::count(pageKeys_, keyed->key) > 0);
  }

  /// At the start of a paragraph, any key counts, so that a misspelt one is a mistake.
  [[nodiscard]] std::optional<KeyedLine> instructionAtStart() const {
    const std::optional<KeyedLine> line = splitKeyedLine(peek());
    return version_ >= 2 && isWebAddress(peek()) ? std::nullopt : line;
  }

  void readPageBlock() {
    if (peek().starts_with(kHeading)) {
      lesson_.pages.push_back({.title = std::string(text::trimmed(take().substr(kHeading.size()))),
                               .showLine = blockLine_});
      hasShow_ = false;
    } else if (peek().starts_with(kFence)) {
      add(Snippet{takeFencedCode()});
    } else if (const std::optional<KeyedLine> line = instructionAtStart()) {
      take();
      readInstruction(*line);
    } else if (version_ >= 2) {
      add(readMarkdown(takeMarkdown(), blockLine_, attachments_, mistakes_));
    } else {
      std::string text(text::trimmed(take()));
      while (!text::trimmed(peek()).empty() && !startsAnotherBlock(peek()))
        text.append(" ").append(text::trimmed(take()));
      add(readParagraph(text, blockLine_));
    }
  }

  std::string takeMarkdown() {
    std::string markdown;
    for (bool isAtStart = false; markdown.empty() || !(atEnd() || startsAnotherBlock(peek()) ||
                                                       (isAtStart && instructionAtStart()));) {
      isAtStart = text::trimmed(peek()).empty();
      markdown.append(take()).append("\n");
    }
    return markdown;
  }

  /// In version 1, the last of them counts.
  void requireFirst(const KeyedLine& line, bool isRepeated, std::string_view owner) const {
    if (isRepeated && version_ >= 2)
      rejectLesson(fmt::format("this {} already has a '{}:'", owner, line.key));
  }

  void readInstruction(const KeyedLine& line) {
    if (line.key == "edit") return readEdit(line);
    if (line.key == "ask") return readAsk(line);
    requireKnownKey(line, pageKeys_);
    if (line.key == "show") {
      requireFirst(line, std::exchange(hasShow_, true), "page");
      page().show = readAnchor(line.value);
      page().showLine = blockLine_;
    } else if (line.key == kThenKey) {
      const Anchor anchor = readAnchor(line.value);
      if (last<Question>() == nullptr) rejectLesson("'then:' must follow a question");
      requireFirst(line, last<Question>()->then.has_value(), "question");
      last<Question>()->then = anchor;
    } else if (line.key == "run") {
      add(Call{std::string(line.value)});
    } else {
      if (last<Call>() == nullptr)
        rejectLesson(fmt::format("'{}:' must follow a 'run:'", line.key));
      std::string& result = line.key == "python" ? last<Call>()->python : last<Call>()->graph;
      requireFirst(line, !result.empty(), "call");
      result = line.value;
    }
  }

  void readAsk(const KeyedLine& line) {
    std::vector<Option> choices = takeChoices();
    requireKnownKey(line, pageKeys_);
    if (page().find<Question>() != nullptr) rejectLesson("a page has at most one question");
    Question question = readQuestion(line.value, version_);
    const auto right = std::ranges::count(choices, true, &Option::holds);
    const bool hasChoices = !choices.empty();
    const bool hasFew = choices.size() < 2;
    question.choices = std::move(choices);
    add(question);
    if (!question.hasOwnChoices() && hasChoices)
      rejectLesson(
          "aglens makes the choices of this question; your own follow 'ask: one' or 'ask: any'");
    if (question.hasOwnChoices() && hasFew)
      rejectLesson("this question needs two or more choices, each after '- [ ]' or '- [x]'");
    if (question.kind == Question::Kind::OneOf && right != 1)
      rejectLesson(fmt::format("'ask: one' needs one choice with '[x]', and has {}", right));
  }

  /// Each is a line, with its reason on the indented lines below it.
  std::vector<Option> takeChoices() {
    std::vector<Option> choices;
    while (version_ >= 2) {
      // As in any Markdown list, empty lines may part the items.
      skipEmptyLines();
      std::string_view label = peek();
      const std::optional<bool> holds = takeChoiceBox(label);
      if (!holds) break;
      take();
      const int line = static_cast<int>(next_);
      std::vector<std::string> reason;
      while (peek().starts_with(' ') && !text::trimmed(peek()).empty())
        reason.emplace_back(text::trimmed(take()));
      choices.push_back({text::replaceAll(text::trimmed(label), "`", ""), *holds,
                         RichText::format(text::joined(reason, " "))});
      if (choices.back().label.empty()) mistakes_.add(line, "this choice has no words");
      if (reason.empty()) mistakes_.add(line, "this choice needs its reason, indented below it");
    }
    return choices;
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

  void readEdit(const KeyedLine& line) {
    Edit edit{std::string(line.value), takeSignedLines('-'), takeSignedLines('+')};
    requireKnownKey(line, pageKeys_);
    if (page().hasTask())
      rejectLesson("a page has at most one edit, which comes before its question");
    if (edit.before.empty() || edit.after.empty()) {
      rejectLesson("'edit:' is followed by the old lines after '- ', then the new ones after '+ '");
    }
    add(std::move(edit));
  }

  std::vector<std::string_view> lines_;
  const AttachmentReader& attachments_;
  Mistakes& mistakes_;
  int version_ = 1;
  std::vector<std::string> headerKeys_ = kHeaderKeys;
  std::vector<std::string> pageKeys_ = kPageKeys;
  size_t next_ = 0;
  int blockLine_ = 1;
  bool hasShow_ = false;
  Lesson lesson_;
};

void attachRecording(Lesson& lesson, const AttachmentReader& attachments) {
  constexpr std::string_view kRemedy = "record it with 'aglens-cli lesson --record'";
  if (lesson.isOps) rejectLesson("op definitions cannot have a recording");
  recording::Recording run;
  try {
    run = recording::parseRecording(lesson.recordingName, attachments(lesson.recordingName));
  } catch (const InputError& error) {
    rejectLesson(fmt::format("{}; {}", error.diagnostic().message, kRemedy));
  }
  if (run.files.empty() || run.files.front()->text() != lesson.example) {
    rejectLesson(fmt::format("'{}' is not a run of the example as it is now; {}",
                             lesson.recordingName, kRemedy));
  }
  lesson.recording = std::make_shared<recording::Recording>(std::move(run));
}

}  // namespace

Lesson readLesson(std::string path, std::string bytes, const AttachmentReader& attachments,
                  Mistakes& mistakes) {
  if (bytes.starts_with(text::kByteOrderMark)) bytes.erase(0, text::kByteOrderMark.size());
  text::unifyLineEnds(bytes);
  if (const size_t bad = text::findInvalidUtf8(bytes); bad != std::string::npos) {
    mistakes.add(text::LineTable(bytes).lineOf(static_cast<uint32_t>(bad)),
                 "a lesson must be UTF-8 text");
    return {};
  }
  Lesson lesson = LessonReader(std::move(path), bytes, attachments, mistakes).read();
  if (!lesson.recordingName.empty())
    mistakes.attempt(lesson.recordingLine, [&] { attachRecording(lesson, attachments); });
  return lesson;
}

Lesson readLesson(const std::string& path, std::string bytes) {
  Mistakes mistakes(path);
  Lesson lesson = readLesson(path, std::move(bytes), attachmentsBeside(path), mistakes);
  mistakes.throwIfAny();
  return lesson;
}

}  // namespace aglens::lessons
