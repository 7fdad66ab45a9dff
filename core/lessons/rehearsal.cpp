#include "lessons/rehearsal.h"

#include <algorithm>

#include <fmt/core.h>

#include "lessons/quiz.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

using text::withLinePrefix;

Example traceAsWritten(const Lesson& lesson) {
  try {
    return Example::traced(lesson, lesson.example);
  } catch (const InputError& error) {
    const Diagnostic& cause = error.diagnostic();
    throw InputError(
        {"in the example: " + cause.message,
         lesson.path,
         {lesson.exampleLine + cause.location.line, std::max(cause.location.column, 1)}});
  }
}

/// Words the blocks of one page, in order, since an edit changes the example for those after it.
class PageRehearsal {
 public:
  PageRehearsal(const Lesson& lesson, Example example)
      : lesson_(lesson), example_(std::move(example)) {}

  std::string run(const Page& page) {
    std::string text = fmt::format("\n## {}\n", page.title);
    int line = page.showLine;
    try {
      static_cast<void>(example_.locate(page.show));
      for (const Block& block : page.blocks) {
        line = block.line;
        text += '\n' + std::visit([&](const auto& each) { return word(each); }, block.content);
      }
    } catch (const InputError& error) {
      throw InputError({error.diagnostic().message, lesson_.path, {line, 1}});
    }
    return text;
  }

 private:
  [[nodiscard]] std::string word(const Paragraph& paragraph) const {
    RichText text;
    for (const Phrase& phrase : paragraph.phrases) {
      if (phrase.link) static_cast<void>(example_.locate(*phrase.link));
      text += example_.textOf(phrase);
    }
    return text.toPlainText() + '\n';
  }

  [[nodiscard]] std::string word(const Question& question) const {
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
};

}  // namespace

std::string rehearse(const Lesson& lesson) {
  const Example example = traceAsWritten(lesson);
  std::string text = fmt::format("# {}\n\n", lesson.title);
  int number = 0;
  for (const std::string_view line : text::linesOf(lesson.example)) {
    text += fmt::format("{:4}{}{}\n", ++number, line.empty() ? "" : "  ", line);
  }
  for (const Page& page : lesson.pages) text += PageRehearsal(lesson, example).run(page);
  return text;
}

}  // namespace aglens::lessons
