#include "pipeline/stages.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "passes/passes.h"
#include "text/diagnostic.h"
#include "text/near_names.h"

namespace aglens::pipeline {
namespace {

constexpr StageCondition kWithAsserts{
    [](const Options& options) { return options.uses(Feature::AssertStatements); },
    "--feature ASSERT_STATEMENTS"};
constexpr StageCondition kWithLists{
    [](const Options& options) { return options.uses(Feature::Lists); }, "--feature LISTS"};
constexpr StageCondition kWithGuards{
    [](const Options& options) { return options.guardSideEffects; }, "--guard-side-effects"};

constexpr auto kStages = std::to_array<StageSpec>({
    {StageId::Parse, "parse", nullptr, Reads::Flow,
     "The function as AutoGraph reads it: it is dedented, lines that end in a backslash are "
     "joined, and default values are replaced by `None`."},
    {StageId::Functions, "functions", passes::functions, Reads::Activity,
     "Gives each function a scope that carries the conversion options."},
    {StageId::Directives, "directives", passes::directives, Reads::Definitions,
     "Turns calls to `set_loop_options` and `set_element_type` into annotations."},
    {StageId::BreakStatements, "break_statements", passes::breakStatements, Reads::Activity,
     "Replaces `break` by a flag that the loop tests."},
    {StageId::Asserts, "asserts", passes::asserts, Reads::Nothing,
     "Turns `assert` into a call that also works on tensors.", &kWithAsserts},
    {StageId::ContinueStatements, "continue_statements", passes::continueStatements,
     Reads::Activity, "Replaces `continue` by a flag that guards the rest of the iteration."},
    {StageId::ConditionalReturns, "conditional_returns", passes::conditionalReturns, Reads::Nothing,
     "Moves what follows an early `return` into the other branch of its `if`."},
    {StageId::ReturnStatements, "return_statements", passes::returnStatements, Reads::Activity,
     "Replaces each `return` by assignments, leaving one at the end."},
    {StageId::Lists, "lists", passes::lists, Reads::Definitions,
     "Turns list literals, `append`, `pop` and `stack` into calls that also work in a graph.",
     &kWithLists},
    {StageId::Slices, "slices", passes::slices, Reads::Definitions,
     "Turns reading and writing an item into calls that also work in a graph.", &kWithLists},
    {StageId::CallTrees, "call_trees", passes::callTrees, Reads::Nothing,
     "Wraps calls, so that a function of yours is converted when it is called."},
    {StageId::SideEffectGuards, "side_effect_guards", passes::sideEffectGuards, Reads::Activity,
     "Makes the code after a standalone call wait for it, as TensorFlow 1 needed.", &kWithGuards},
    {StageId::ControlFlow, "control_flow", passes::controlFlow, Reads::Flow,
     "Turns `if`, `while` and `for` into calls, and chooses the loop variables and the outputs of "
     "each branch. AutoGraph calls both state."},
    {StageId::ConditionalExpressions, "conditional_expressions", passes::conditionalExpressions,
     Reads::Nothing, "Turns `a if c else b` into a call."},
    {StageId::LogicalExpressions, "logical_expressions", passes::logicalExpressions, Reads::Nothing,
     "Turns `and`, `or`, `not` and chained comparisons into calls."},
    {StageId::Variables, "variables", passes::variables, Reads::Definitions,
     "Wraps reads of variables, so that reading one that has no value yet raises."},
    {StageId::Output, "output", passes::output, Reads::Nothing,
     "The function as TensorFlow loads it."},
});

}  // namespace

std::string_view nameOf(StageId stage) {
  return std::ranges::find(kStages, stage, &StageSpec::id)->name;
}

std::vector<const StageSpec*> stagesFor(const Options& options) {
  std::vector<const StageSpec*> stages;
  stages.reserve(kStages.size());
  for (const StageSpec& stage : kStages) {
    if (stage.condition == nullptr || stage.condition->holds(options)) stages.push_back(&stage);
  }
  return stages;
}

std::vector<std::string> stageNames(const Options& options) {
  std::vector<std::string> names;
  for (const StageSpec* stage : stagesFor(options)) names.emplace_back(stage->name);
  return names;
}

size_t stageIndex(std::string_view name, const Options& options) {
  const std::vector<std::string> names = stageNames(options);
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  const auto* const optional = std::ranges::find(kStages, name, &StageSpec::name);
  if (optional == kStages.end()) throw InputError({text::unknownName("stage", name, names)});
  throw InputError(
      {fmt::format("the stage '{}' runs only with {}", name, optional->condition->flag)});
}

size_t stageIndexOrPrevious(std::string_view name, const Options& options) {
  const auto* const wanted = std::ranges::find(kStages, name, &StageSpec::name);
  if (wanted == kStages.end()) return stageIndex(name, options);
  const auto isDoneByThen = [wanted](const StageSpec* stage) { return stage <= wanted; };
  return std::ranges::count_if(stagesFor(options), isDoneByThen) - 1;
}

}  // namespace aglens::pipeline
