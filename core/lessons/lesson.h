#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "aglens/options.h"
#include "lessons/prose.h"
#include "trace/rich_text.h"

namespace aglens::recording {
struct Recording;
}  // namespace aglens::recording

/// A lesson as its file gives it. docs/lessons.md describes the format.
namespace aglens::lessons {

constexpr int kLessonVersion = 2;

struct Snippet {
  std::string code;
};

/// One of the choices of a question.
struct Option {
  /// A name, a line of code after its number, or a teacher's words. It is plain text.
  std::string label;
  /// Whether it is part of the answer.
  bool holds = false;
  /// Why it is, or is not.
  RichText why;

  bool operator==(const Option& other) const {
    return label == other.label && holds == other.holds;
  }
};

/// What to ask. For all but the last two kinds, the choices and the answer come from the trace.
struct Question {
  enum class Kind { State, Live, Lines, Inside, Passes, Parameters, OneOf, AnyOf };

  Kind kind = Kind::State;
  Anchor anchor;
  /// The lines to choose from; all statements if it is empty.
  std::vector<int> among;
  /// The teacher's own.
  std::vector<Option> choices;
  /// Where the debugger goes once it is answered, if the lesson says so.
  std::optional<Anchor> then;

  [[nodiscard]] bool hasOwnChoices() const { return kind == Kind::OneOf || kind == Kind::AnyOf; }
};

/// A change of whole lines that the learner can make with one click.
struct Edit {
  std::string label;
  std::string before;
  std::string after;

  [[nodiscard]] bool isMadeIn(std::string_view text) const;
  /// The text with the change made, or taken back. Nothing if its lines are not there just once.
  [[nodiscard]] std::optional<std::string> toggledIn(std::string_view text) const;
};

/// A call, and what the lesson says that it gives as plain Python and under `tf.function`.
struct Call {
  std::string code;
  std::string python;
  std::string graph;
};

struct Block {
  std::variant<Prose, Snippet, Question, Edit, Call> content;
  /// In the lesson's file.
  int line = 0;
};

struct Page {
  std::string title;
  /// Where the debugger goes as the page opens.
  Anchor show{"start"};
  int showLine = 0;
  /// What follows an edit waits until it is made, and what follows a question until it is answered.
  std::vector<Block> blocks;

  /// A page has at most one edit and one question. Null if it has none.
  template <class Content>
  [[nodiscard]] const Content* find() const {
    for (const Block& block : blocks) {
      if (const auto* content = std::get_if<Content>(&block.content)) return content;
    }
    return nullptr;
  }
  /// Whether a part of it waits for the learner.
  [[nodiscard]] bool hasTask() const {
    return find<Edit>() != nullptr || find<Question>() != nullptr;
  }
};

struct Lesson {
  std::string path;
  bool isBuiltIn = false;
  std::string title;
  std::string summary;
  /// The passes whose entries in the reference lead here.
  std::vector<std::string> teaches;
  Options options;

  std::string example;
  /// The line of the lesson's file that opens the example.
  int exampleLine = 0;
  /// Whether the example is op definitions, and not Python.
  bool isOps = false;
  /// The function or the op; by default the first.
  std::string subject;

  /// The file of its recording, as the lesson names it, and the line that does so.
  std::string recordingName;
  int recordingLine = 0;
  /// A run of the example as a program. Null if the lesson has none.
  std::shared_ptr<const recording::Recording> recording;

  std::vector<Page> pages;

  /// A file name that tells the example's kind.
  [[nodiscard]] std::string exampleName() const { return isOps ? "example.pbtxt" : "example.py"; }
};

}  // namespace aglens::lessons
