#pragma once

#include <memory>

#include "lessons/scene.h"
#include "text/source_file.h"
#include "trace/navigation.h"

namespace aglens::lessons {

/// Where an anchor leads: to a stop, to a line of the source, or into the recording.
using Target = std::variant<trace::Stop, Span, Scene>;

/// A lesson's example as it now stands, perhaps edited, with its trace. It turns the lesson's
/// lines and anchors into present ones, and throws InputError for one that is no longer there.
class Example {
 public:
  Example(const Lesson& lesson, SourcePointer source, std::shared_ptr<const trace::Trace> trace);
  /// Traces `text` with the lesson's options. Throws InputError if it is not valid.
  static Example traced(const Lesson& lesson, std::string text);

  [[nodiscard]] const trace::Trace& trace() const { return *trace_; }
  [[nodiscard]] int presentLine(int lessonLine) const;
  [[nodiscard]] int lineOf(Span span) const;
  /// The code on a present line, without its indentation.
  [[nodiscard]] std::string_view codeOn(int line) const;

  /// The steps of a stage or a rule, in order. There may be none.
  [[nodiscard]] std::vector<int> stepsOf(std::string_view name) const;
  /// The first step of the anchor's stage or rule, on its line if it has one.
  [[nodiscard]] int stepAt(const Anchor& anchor) const;
  [[nodiscard]] Target locate(const Anchor& anchor) const;
  /// What a link reads as now.
  [[nodiscard]] Wording labelOf(const Link& link) const;

 private:
  SourcePointer source_;
  std::shared_ptr<const trace::Trace> trace_;
  std::shared_ptr<const recording::Recording> recording_;
  std::string subject_;
  /// For each of the lesson's lines, the present one, or 0.
  std::vector<int> presentLines_;
};

}  // namespace aglens::lessons
