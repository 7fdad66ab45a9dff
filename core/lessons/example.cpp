#include "lessons/example.h"

#include <cstdlib>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "explain/conversion_trace.h"
#include "opgen/op_file.h"
#include "text/near_names.h"
#include "text/words.h"
#include "trace/line_diff.h"

namespace aglens::lessons {
namespace {

using TextLines = std::vector<std::string_view>;

/// Among the new lines strictly between two kept ones, the one most like `line`; 0 if none.
int rewrittenLine(std::string_view line, int likeliest, const TextLines& now, int after,
                  int before) {
  const auto likeness = [&](int candidate) {
    const auto [head, tail] =
        trace::commonEnds(text::trimmed(line), text::trimmed(now[candidate - 1]));
    return std::pair(head + tail, -std::abs(candidate - likeliest));
  };
  int best = 0;
  for (int candidate = after + 1; candidate < before; ++candidate) {
    if (text::trimmed(now[candidate - 1]).empty()) continue;
    if (best == 0 || likeness(candidate) > likeness(best)) best = candidate;
  }
  return best;
}

std::vector<int> followLines(const TextLines& old, const TextLines& now) {
  std::vector<trace::LinePair> kept = trace::commonLines(old, now);
  kept.push_back({static_cast<int>(old.size()) + 1, static_cast<int>(now.size()) + 1});
  std::vector<int> present;
  trace::LinePair last;
  for (const trace::LinePair& next : kept) {
    for (int line = last.left + 1; line < next.left; ++line) {
      present.push_back(
          rewrittenLine(old[line - 1], last.right + line - last.left, now, last.right, next.right));
    }
    present.push_back(next.right);
    last = next;
  }
  present.pop_back();
  return present;
}

std::shared_ptr<const trace::Trace> traceLessonOp(const Lesson& lesson, const SourceFile& source) {
  const opgen::OpFilePointer file = opgen::OpFile::fromBytes(source.path(), source.text());
  const opgen::Survey survey = file->survey({});
  if (!survey.problems.errors.empty()) throw InputError(survey.problems.errors.front());
  std::vector<std::string> names;
  for (const opgen::OpSummary& op : survey.ops) {
    if (lesson.subject.empty() || op.name == lesson.subject) return file->trace(names.size(), {});
    names.push_back(op.name);
  }
  throw InputError(
      {names.empty() ? "it has no op" : text::unknownName("op", lesson.subject, names)});
}

std::shared_ptr<const trace::Trace> traceLessonFunction(const Lesson& lesson,
                                                        SourcePointer source) {
  const syntax::ModulePointer module = syntax::ParsedModule::parse(std::move(source));
  if (module->functions().empty()) throw InputError({"it has no function"});
  return explain::traceFunction(
      module, lesson.subject.empty() ? module->functions()[0] : module->function(lesson.subject),
      lesson.options);
}

/// Says what there is where `anchor` finds nothing.
std::string explainMissingStep(const Example& example, const Anchor& anchor) {
  std::set<std::string> names;
  std::set<int> lines;
  for (const trace::StageInfo& stage : example.trace().stages()) names.insert(stage.name);
  for (const trace::StepInfo& step : example.trace().steps()) names.emplace(step.rule);
  for (const int step : example.stepsOf(anchor.name)) {
    lines.insert(example.lineOf(example.trace().steps()[step - 1].origin));
  }
  if (!names.contains(anchor.name)) {
    return "this example has " +
           text::unknownName("stage or rule", anchor.name, {names.begin(), names.end()});
  }
  if (lines.empty()) return fmt::format("'{}' changes nothing in this example", anchor.name);
  return fmt::format("'{}' does nothing on line {}, only on {}", anchor.name,
                     example.presentLine(anchor.line), fmt::join(lines, ", "));
}

}  // namespace

Example::Example(const Lesson& lesson, SourcePointer source,
                 std::shared_ptr<const trace::Trace> trace)
    : source_(std::move(source)),
      trace_(std::move(trace)),
      recording_(lesson.recording),
      subject_(lesson.subject),
      presentLines_(followLines(text::linesOf(lesson.example), text::linesOf(source_->text()))) {}

Example Example::traced(const Lesson& lesson, std::string text) {
  const SourcePointer source = SourceFile::fromText(lesson.exampleName(), std::move(text));
  return {lesson, source,
          lesson.isOps ? traceLessonOp(lesson, *source) : traceLessonFunction(lesson, source)};
}

int Example::presentLine(int lessonLine) const {
  if (lessonLine < 1 || static_cast<size_t>(lessonLine) > presentLines_.size()) {
    throw InputError({fmt::format("the example has no line {}; its last is {}", lessonLine,
                                  presentLines_.size())});
  }
  const int line = presentLines_[lessonLine - 1];
  if (line == 0)
    throw InputError({fmt::format("line {} of the original example has been removed", lessonLine)});
  return line;
}

int Example::lineOf(Span span) const {
  return source_->lines().lineOf(span.begin);
}

std::string_view Example::codeOn(int line) const {
  return text::trimmed(source_->lines().line(line).of(source_->text()));
}

std::vector<int> Example::stepsOf(std::string_view name) const {
  std::vector<int> steps;
  int number = 0;
  for (const trace::StepInfo& step : trace_->steps()) {
    ++number;
    if (step.rule == name || trace_->stages()[step.stage].name == name) steps.push_back(number);
  }
  return steps;
}

int Example::stepAt(const Anchor& anchor) const {
  const int line = anchor.line == 0 ? 0 : presentLine(anchor.line);
  for (const int step : stepsOf(anchor.name)) {
    if (line == 0 || lineOf(trace_->steps()[step - 1].origin) == line) return step;
  }
  throw InputError({explainMissingStep(*this, anchor)});
}

Target Example::locate(const Anchor& anchor) const {
  if (anchor.part != Anchor::Part::Conversion) return findScene(recording_.get(), subject_, anchor);
  if (anchor.name.empty()) {
    const int line = presentLine(anchor.line);
    const Span whole = source_->lines().line(line);
    const std::string_view code = codeOn(line);
    const auto begin = whole.begin + static_cast<uint32_t>(whole.of(source_->text()).find(code));
    return Span{begin, begin + static_cast<uint32_t>(code.size())};
  }
  if (anchor.line == 0) {
    if (anchor.name == "start") return trace::Stop{};
    if (anchor.name == "end")
      return trace_->stages().empty() ? trace::Stop{} : trace::lastStop(*trace_);
    if (const auto stage = trace::stageNamed(*trace_, anchor.name))
      return trace::stopAtStage(*trace_, *stage);
  }
  return trace::stopAtStep(*trace_, stepAt(anchor));
}

Wording Example::labelOf(const Link& link) const {
  return link.labelWith(link.isNumbered ? presentLine(link.anchor.line) : 0);
}

}  // namespace aglens::lessons
