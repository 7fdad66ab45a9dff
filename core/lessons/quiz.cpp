#include "lessons/quiz.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include "opgen/member_roles.h"
#include "pipeline/stages.h"
#include "syntax/ast.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

/// The passes that say why they leave a node alone, and the kind of that node.
constexpr auto kDecliningPasses = std::to_array<std::pair<pipeline::StageId, Kind>>(
    {{pipeline::StageId::CallTrees, Kind::Call},
     {pipeline::StageId::LogicalExpressions, Kind::Compare},
     {pipeline::StageId::Slices, Kind::Subscript}});

std::string_view labelOfKind(Kind kind) {
  return syntax::kKinds[static_cast<size_t>(kind)].label;
}

Quiz poseState(const Question& question, const Example& example) {
  const int step = example.stepAt(
      {std::string(pipeline::nameOf(pipeline::StageId::ControlFlow)), question.anchor.line});
  Quiz quiz{.proof = trace::stopAtStep(example.trace(), step)};
  const trace::Explanation reason = example.trace().reason(step);
  for (const trace::VariableDecision& variable : reason.variables) {
    quiz.options.push_back({variable.name,
                            variable.kind != trace::VariableDecision::Kind::NotCarried,
                            variable.reason});
  }
  std::ranges::sort(quiz.options, {}, &Option::label);
  return quiz;
}

/// Finds why a variable is live before a statement, or dead.
class LivenessWitness {
 public:
  LivenessWitness(const Example& example, const trace::FlowGraph& graph, int start)
      : example_(example), graph_(graph), start_(start) {
    // A block is a statement, or the heading of one. Its names are the rows below its own.
    const std::vector<trace::OutlineRow> rows = example.trace().outline({});
    for (const trace::OutlineRow& row : rows) {
      if (row.kind != labelOfKind(Kind::Name)) continue;
      for (const trace::OutlineRow* above = &row;; above = &rows[above->parent]) {
        mentions_.emplace(above->node, row.detail);
        if (above->statement || above->parent < 0) break;
      }
    }
  }

  [[nodiscard]] RichText reasonFor(const std::string& name) const {
    if (isLiveAt(start_, name)) {
      const std::optional<int> reader =
          nearest([&](int block) { return isLiveAt(block, name); },
                  [&](int block) {
                    return mentions_.contains({graph_.blocks[block].node, name});
                  });
      if (!reader) return "a function that may still be called reads it";
      return RichText::format("{} can read it before anything writes it", {lineLinkOf(*reader)});
    }
    const std::optional<int> writer = nearest([](int /*block*/) { return true; },
                                              [&](int block) { return revives(block, name); });
    if (!writer) return "nothing reads it from here on";
    return RichText::format("it is written, as on {}, before anything reads it",
                            {lineLinkOf(*writer)});
  }

 private:
  [[nodiscard]] bool isLiveAt(int block, const std::string& name) const {
    return std::ranges::count(graph_.blocks[block].live, name) > 0;
  }

  [[nodiscard]] bool revives(int block, const std::string& name) const {
    return std::ranges::any_of(graph_.edges, [&](const trace::FlowGraph::Edge& edge) {
      return edge.from == block && isLiveAt(edge.to, name);
    });
  }

  [[nodiscard]] std::optional<int> nearest(const std::function<bool(int)>& mayEnter,
                                           const std::function<bool(int)>& isWanted) const {
    std::vector<int> reached{start_};
    for (size_t next = 0; next < reached.size(); ++next) {
      const int block = reached[next];
      if (isWanted(block)) return block;
      for (const trace::FlowGraph::Edge& edge : graph_.edges) {
        if (edge.from == block && mayEnter(edge.to) && std::ranges::count(reached, edge.to) == 0)
          reached.push_back(edge.to);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] RichText lineLinkOf(int block) const {
    const Span origin = example_.trace().lineage(graph_.blocks[block].node).origin;
    return RichText::sourceLink(fmt::format("line {}", example_.lineOf(origin)), origin);
  }

  const Example& example_;
  const trace::FlowGraph& graph_;
  int start_;
  std::set<std::pair<NodeId, std::string>> mentions_;
};

Quiz poseLiveness(const Question& question, const Example& example) {
  const int line = example.presentLine(question.anchor.line);
  const trace::FlowGraph graph = example.trace().flowGraph({});
  const auto here =
      std::ranges::find(graph.blocks, line, [&](const trace::FlowGraph::Block& block) {
        return example.lineOf(example.trace().lineage(block.node).origin);
      });
  if (here == graph.blocks.end()) {
    throw InputError({fmt::format("no statement of the function starts on line {}", line)});
  }
  std::set<std::string> variables;
  for (const trace::FlowGraph::Block& block : graph.blocks) {
    if (block.function == here->function) variables.insert(block.live.begin(), block.live.end());
  }
  const LivenessWitness witness(example, graph, static_cast<int>(here - graph.blocks.begin()));
  Quiz quiz{.proof = trace::Stop()};
  for (const std::string& name : variables)
    quiz.options.push_back(
        {name, std::ranges::count(here->live, name) > 0, witness.reasonFor(name)});
  return quiz;
}

/// The lines that the statements in `range` come from, but for those that `step` itself wrote.
std::set<int> statementLinesIn(const Example& example, const trace::Frame& frame, Span range,
                               int step) {
  std::set<int> lines;
  for (const text::Mark& mark : frame.marks) {
    const trace::Lineage lineage = example.trace().lineage(mark.node);
    if (mark.statement && lineage.step != step && range.contains(mark.range)) {
      lines.insert(example.lineOf(lineage.origin));
    }
  }
  return lines;
}

/// An option for each line that may be chosen. Those in `answer` hold.
std::vector<Option> lineOptions(const Question& question, const Example& example,
                                const std::set<int>& answer,
                                const std::function<RichText(int line)>& reasonFor) {
  std::set<int> lines;
  for (const int line : question.among) lines.insert(example.presentLine(line));
  if (lines.empty()) {
    lines = statementLinesIn(example, example.trace().frame(0), {0, UINT32_MAX}, 1);
  }
  std::vector<Option> options;
  options.reserve(lines.size());
  for (const int line : lines) {
    options.push_back({fmt::format("{:2}  {}", line, example.codeOn(line)), answer.contains(line),
                       reasonFor(line)});
  }
  return options;
}

/// " It wraps calls…". The summary of a pass starts with a verb; those of other stages do not.
RichText jobOf(const trace::StageInfo& stage, std::string_view subject) {
  using pipeline::StageId;
  if (stage.name == nameOf(StageId::Parse) || stage.name == nameOf(StageId::Output) ||
      std::ranges::count(
          pipeline::stageNames({.features = {Feature::All}, .guardSideEffects = true}),
          stage.name) == 0) {
    return {};
  }
  const std::string summary = stage.summary.toPlainText();
  return RichText::format(
      fmt::format(" {} {}{}", subject, text::lowered(summary.substr(0, 1)), summary.substr(1)));
}

/// Why a stage, or a rule of it, has no step on a line.
RichText whyUnchanged(const Example& example, int line, int stage, const std::string& name) {
  const trace::Trace& trace = example.trace();
  const trace::StageInfo& pass = trace.stages()[stage];
  for (const auto& [id, kind] : kDecliningPasses) {
    if (pipeline::nameOf(id) != pass.name) continue;
    for (const trace::OutlineRow& row : trace.outline({})) {
      if (row.kind != labelOfKind(kind) || example.lineOf(trace.lineage(row.node).origin) != line)
        continue;
      if (const auto reasons = trace.whyNot(row.node); !reasons.empty())
        return reasons.front().body;
    }
  }
  return RichText::format("`{}` has nothing to do on this line.{}",
                          {name, jobOf(pass, name == pass.name ? "It" : "Its pass")});
}

Quiz poseLines(const Question& question, const Example& example) {
  const trace::Trace& trace = example.trace();
  const trace::Stop proof = std::get<trace::Stop>(example.locate(question.anchor));
  std::map<int, int> firstSteps;
  std::set<int> lines;
  for (const int step : example.stepsOf(question.anchor.name)) {
    const int line = example.lineOf(trace.steps()[step - 1].origin);
    lines.insert(line);
    firstSteps.emplace(line, step);
  }
  const auto reasonFor = [&](int line) {
    return lines.contains(line) ? trace.reason(firstSteps[line]).title
                                : whyUnchanged(example, line, proof.stage, question.anchor.name);
  };
  return {lineOptions(question, example, lines, reasonFor), trace::stopAtStage(trace, proof.stage)};
}

/// Where a node is in a frame; empty if the frame does not have it.
Span rangeIn(const trace::Frame& frame, NodeId node) {
  const auto mark = std::ranges::find(frame.marks, node, &text::Mark::node);
  return mark == frame.marks.end() ? Span() : mark->range;
}

Quiz poseInside(const Question& question, const Example& example) {
  const trace::Trace& trace = example.trace();
  const int step = example.stepAt(question.anchor);
  const trace::Frame frame = trace.frame(step);
  const trace::Frame before = trace.frame(step - 1);
  const NodeId result = trace.steps()[step - 1].result;
  const Span range = rangeIn(frame, result);
  const std::set<int> already = statementLinesIn(example, before, rangeIn(before, result), step);
  const std::set<int> inside = statementLinesIn(example, frame, range, step);
  const std::set<int> above = statementLinesIn(example, frame, {0, range.begin}, step);
  const auto reasonFor = [&](int line) -> RichText {
    if (inside.contains(line))
      return already.contains(line) ? "It was there before this step." : trace.reason(step).title;
    if (above.contains(line) || (!inside.empty() && line < *inside.begin()))
      return "It starts before that block, so it stays where it is.";
    return "It comes after the end of that block, so it stays where it is.";
  };
  return {lineOptions(question, example, inside, reasonFor), trace::stopAtStep(trace, step)};
}

Quiz posePasses(const Question& question, const Example& example) {
  const trace::Trace& trace = example.trace();
  const int line = example.presentLine(question.anchor.line);
  Quiz quiz;
  for (const trace::StageInfo& stage : trace.stages()) {
    if (stage.begin == stage.end || stage.name == pipeline::nameOf(pipeline::StageId::Output))
      continue;
    Option& option = quiz.options.emplace_back(
        Option{stage.name, false,
               RichText::format("It has nothing to do on this line.{}", {jobOf(stage, "It")})});
    for (int step = stage.begin + 1; step <= stage.end && !option.holds; ++step) {
      if (example.lineOf(trace.steps()[step - 1].origin) != line) continue;
      option = {stage.name, true, trace.reason(step).title};
      if (!quiz.proof) quiz.proof = trace::stopAtStep(trace, step);
    }
  }
  return quiz;
}

Quiz poseParameters(const Example& example) {
  const trace::Trace& trace = example.trace();
  Quiz quiz{.proof = trace::stopAtStep(trace, example.stepAt({"define_function"}))};
  for (const opgen::MemberRole& member : opgen::memberRolesIn(trace)) {
    quiz.options.push_back({member.name, member.isParameter, member.description});
  }
  return quiz;
}

Quiz poseByKind(const Question& question, const Example& example) {
  switch (question.kind) {
    case Question::Kind::State: return poseState(question, example);
    case Question::Kind::Live: return poseLiveness(question, example);
    case Question::Kind::Lines: return poseLines(question, example);
    case Question::Kind::Inside: return poseInside(question, example);
    case Question::Kind::Passes: return posePasses(question, example);
    case Question::Kind::Parameters: return poseParameters(example);
    case Question::Kind::OneOf:
    case Question::Kind::AnyOf: break;
  }
  return {};
}

}  // namespace

Quiz poseOwn(const Question& question) {
  return {.options = question.choices, .picksOne = question.kind == Question::Kind::OneOf};
}

Quiz pose(const Question& question, const Example& example) {
  if (question.hasOwnChoices()) return poseOwn(question);
  if (example.trace().stages().empty()) throw InputError({"AutoGraph refuses the example"});
  Quiz quiz = poseByKind(question, example);
  if (quiz.options.empty()) throw InputError({"there is nothing to choose from"});
  return quiz;
}

RichText withoutLinks(const RichText& reason) {
  RichText words;
  for (const RichText::Run& run : reason.runs()) {
    const RichText text = run.link == RichText::Link::Source && run.text.starts_with("line ")
                              ? "source " + run.text
                              : run.text;
    const RichText styled = run.code ? RichText::format("`{}`", {text}) : text;
    words += run.strong ? RichText::format("**{}**", {styled}) : styled;
  }
  return words;
}

Grade Grade::of(const Quiz& quiz, const std::vector<bool>& ticked) {
  Grade grade;
  for (size_t i = 0; i < quiz.options.size(); ++i) {
    if (ticked[i] != quiz.options[i].holds) ++(ticked[i] ? grade.wrong : grade.missed);
  }
  return grade;
}

std::string describe(Grade grade, const Quiz& quiz) {
  if (grade.isRight()) return "Right.";
  if (quiz.picksOne) return "Not right.";
  const auto holding = std::ranges::count(quiz.options, true, &Option::holds);
  std::vector<std::string> faults;
  if (grade.missed > 0) faults.push_back(fmt::format("missed {} of {}", grade.missed, holding));
  if (grade.wrong > 0) faults.push_back(fmt::format("ticked {} too many", grade.wrong));
  return fmt::format("Not right: you {}.", text::joined(faults, ", and "));
}

}  // namespace aglens::lessons
