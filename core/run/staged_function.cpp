#include "run/staged_function.h"

#include <algorithm>

#include "explain/conversion_trace.h"
#include "explain/why_not.h"
#include "pipeline/runnable_code.h"
#include "syntax/print/printer.h"

namespace aglens::run {
namespace {

Span withoutIndentation(Span line, std::string_view text) {
  while (!line.empty() && (text[line.begin] == ' ' || text[line.begin] == '\t')) ++line.begin;
  return line;
}

StagedCode printStaged(const Node* root, const syntax::Tree& tree) {
  std::vector<text::Mark> marks;
  StagedCode code{syntax::unparse(root, &marks, tree.versions())};
  const text::LineTable table(code.text);
  for (int number = 1; number <= table.lineCount(); ++number) {
    code.lines.push_back(
        {std::string(withoutIndentation(table.line(number), code.text).of(code.text))});
  }
  // Parents come first, so the innermost statement has the last word.
  for (const text::Mark& mark : marks) {
    const Node* node = tree.node(mark.node);
    const int first = table.lineOf(mark.range.begin);
    if (node->isStatement() || node->holdsBlock() || node == root) {
      for (int number = table.lineOf(mark.range.end - 1); number >= first; --number) {
        StagedCode::Line& line = code.lines[number - 1];
        line.kind = node->kind;
        line.step = static_cast<int>(node->step);
        line.origin = node->origin;
        if (node->is(Kind::FunctionDef) && number > first) line.function = node->text;
      }
    } else if (node->info().category == syntax::Category::Expression) {
      StagedCode::Line& line = code.lines[first - 1];
      if (node->step != 0) line.expressionSteps.push_back(static_cast<int>(node->step));
      if (node->step == 0 && line.written.empty()) line.written = node->origin;
    }
  }
  return code;
}

Options withFeatures(Options options, const std::optional<std::set<Feature>>& features) {
  if (features) options.features = *features;
  return options;
}

}  // namespace

StagedFunction::StagedFunction(syntax::ModulePointer module, syntax::FunctionEntry entry,
                               const Options& options,
                               const std::optional<std::set<Feature>>& liveFeatures)
    : module_(std::move(module)),
      entry_(std::move(entry)),
      recording_(module_, entry_, withFeatures(options, liveFeatures)),
      otherFeatures_(recording_.converter().options() !=
                     pipeline::Converter(module_, entry_, options).options()) {}

const trace::Trace& StagedFunction::trace() {
  if (!trace_) trace_ = explain::traceFunction(module_, entry_, recording_.converter().options());
  return *trace_;
}

StagedCode StagedFunction::codeAt(int step) {
  syntax::Tree tree(recording_.converter().options().versions);
  return printStaged(pipeline::runnableTree(recording_.treeAtStep(step), tree), tree);
}

const StagedCode& StagedFunction::output() {
  if (!output_) {
    output_ = printStaged(recording_.treeAtStep(stepCount()), recording_.converter().tree());
  }
  return *output_;
}

std::vector<trace::Explanation> StagedFunction::whyLeftAlone(const Node* node) {
  return explain::whyLeftAlone(recording_, node);
}

pipeline::StageId StagedFunction::stageOf(int step) const {
  return step == 0 ? pipeline::StageId::Parse
                   : recording_.stages()[recording_.stageOfStep(step)].spec->id;
}

Site StagedFunction::site(int step, Span origin) const {
  return {entry_.name,   entry_.line, stageOf(step), step, origin, module_->sourcePointer(),
          otherFeatures_};
}

StackFrame StagedFunction::frameAt(int outputLine) {
  const std::vector<StagedCode::Line>& lines = output().lines;
  const StagedCode::Line& line =
      lines[std::clamp(outputLine, 1, static_cast<int>(lines.size())) - 1];
  const SourceFile& source = module_->source();
  const Span written = codeOnLine(source, source.lines().lineOf(line.origin.begin));
  return {.site = site(line.step, line.origin),
          .name = entry_.name,
          .code = std::string(written.of(source.text())),
          .generated = line.text,
          .isStatementCall =
              line.kind == Kind::Expr && stageOf(line.step) == pipeline::StageId::ControlFlow,
          .hasConditional = std::ranges::any_of(line.expressionSteps, [&](int step) {
            return stageOf(step) == pipeline::StageId::ConditionalExpressions;
          })};
}

Span codeOnLine(const SourceFile& source, int line) {
  return withoutIndentation(source.lines().line(line), source.text());
}

}  // namespace aglens::run
