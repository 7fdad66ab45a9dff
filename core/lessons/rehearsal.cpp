#include "lessons/rehearsal.h"

#include <algorithm>

#include <fmt/core.h>

#include "lessons/quiz.h"
#include "lessons/reader.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

using text::withLinePrefix;

std::optional<Example> traceAsWritten(const Lesson& lesson, Mistakes& mistakes) {
  try {
    return Example::traced(lesson, lesson.example);
  } catch (const InputError& error) {
    const Diagnostic& cause = error.diagnostic();
    mistakes.add(lesson.exampleLine + cause.location.line, "in the example: " + cause.message,
                 std::max(cause.location.column, 1));
    return std::nullopt;
  }
}

/// Words the blocks of one page, in order, since an edit changes the example for those after it.
class PageRehearsal {
 public:
  PageRehearsal(const Lesson& lesson, Example example, Mistakes& mistakes)
      : lesson_(lesson), example_(std::move(example)), mistakes_(mistakes) {}

  std::string run(const Page& page) {
    std::string text = fmt::format("\n## {}\n", page.title);
    mistakes_.attempt(page.showLine, [&] { follow(page.show); });
    for (const Block& block : page.blocks) {
      const bool isSound = mistakes_.attempt(block.line, [&] {
        text += '\n' + std::visit([&](const auto& each) { return word(each); }, block.content);
      });
      // The rest is about an example that cannot be had.
      if (!isSound && std::holds_alternative<Edit>(block.content)) break;
    }
    return text;
  }

 private:
  void follow(const Anchor& anchor) const {
    // A recording that cannot be used is one mistake, and not one for each link into it.
    const bool isLost = !lesson_.recordingName.empty() && !lesson_.recording;
    if (anchor.part == Anchor::Part::Conversion || !isLost)
      static_cast<void>(example_.locate(anchor));
  }

  [[nodiscard]] std::string word(const Prose& prose) const {
    const auto wordLink = [this](const Link& link) {
      std::string label;
      mistakes_.attempt(link.line, [&] {
        follow(link.anchor);
        label = example_.labelOf(link).plain;
      });
      return label;
    };
    return proseAsText(prose, wordLink) + '\n';
  }

  [[nodiscard]] std::string word(const Question& question) const {
    if (question.then) follow(*question.then);
    std::string text;
    for (const Option& option : pose(question, example_).options) {
      text += fmt::format("  [{}] {}{}{}\n", option.holds ? 'x' : ' ', option.label,
                          option.why.empty() ? "" : ": ", option.why.toPlainText());
    }
    return text;
  }

  std::string word(const Edit& edit) {
    const std::optional<std::string> edited = edit.toggledIn(lesson_.example);
    if (!edited || edit.isMadeIn(lesson_.example)) {
      throw InputError(
          {"the lines after '- ' must appear exactly once in the example, with the same "
           "indentation"});
    }
    if (edit.toggledIn(*edited) != lesson_.example) {
      throw InputError({"the lines after '+ ' must appear exactly once in the edited example"});
    }
    try {
      example_ = Example::traced(lesson_, *edited);
    } catch (const InputError& error) {
      throw InputError({"after this edit: " + error.diagnostic().message});
    }
    return fmt::format("  {}:\n{}{}", edit.label, withLinePrefix("  - ", edit.before),
                       withLinePrefix("  + ", edit.after));
  }

  static std::string word(const Snippet& snippet) { return withLinePrefix("    ", snippet.code); }

  static std::string word(const Call& call) {
    return fmt::format("  >>> {}\n{}{}", call.code, withLinePrefix("  eager: ", call.python),
                       withLinePrefix("  tf.function: ", call.graph));
  }

  const Lesson& lesson_;
  Example example_;
  Mistakes& mistakes_;
};

std::string rehearseAll(const Lesson& lesson, Mistakes& mistakes) {
  const std::optional<Example> example = traceAsWritten(lesson, mistakes);
  if (!example) return {};
  std::string text = fmt::format("# {}\n\n", lesson.title);
  int number = 0;
  for (const std::string_view line : text::linesOf(lesson.example)) {
    text += fmt::format("{:4}{}{}\n", ++number, line.empty() ? "" : "  ", line);
  }
  for (const Page& page : lesson.pages) text += PageRehearsal(lesson, *example, mistakes).run(page);
  return text;
}

}  // namespace

std::string rehearse(const Lesson& lesson) {
  Mistakes mistakes(lesson.path);
  std::string text = rehearseAll(lesson, mistakes);
  mistakes.throwIfAny();
  return text;
}

Lesson checkedLesson(const std::string& path, std::string bytes,
                     const AttachmentReader& attachments) {
  Mistakes mistakes(path);
  Lesson lesson = readLesson(path, std::move(bytes),
                             attachments ? attachments : attachmentsBeside(path), mistakes);
  if (!lesson.example.empty()) rehearseAll(lesson, mistakes);
  mistakes.throwIfAny();
  return lesson;
}

}  // namespace aglens::lessons
