#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "aglens/options.h"

namespace aglens::passes {
struct PassContext;
}  // namespace aglens::passes

namespace aglens::pipeline {

/// In the order in which they run.
enum class StageId : uint8_t {
  Parse,
  Functions,
  Directives,
  BreakStatements,
  Asserts,
  ContinueStatements,
  ConditionalReturns,
  ReturnStatements,
  Lists,
  Slices,
  CallTrees,
  SideEffectGuards,
  ControlFlow,
  ConditionalExpressions,
  LogicalExpressions,
  Variables,
  Output,
};

/// The annotations that a pass reads, beyond those that travel with the nodes.
enum class Reads : uint8_t { Nothing, Activity, Definitions, Flow };

struct StageCondition {
  bool (*holds)(const Options&);
  std::string_view flag;
};

struct StageSpec {
  StageId id;
  std::string_view name;
  /// Null for `parse`.
  void (*run)(passes::PassContext&) = nullptr;
  Reads reads = Reads::Nothing;
  /// See RichText::format for the markup.
  std::string_view summary;
  /// Null if it always runs.
  const StageCondition* condition = nullptr;
};

/// The name that users, flags and stored files know a stage by.
std::string_view nameOf(StageId stage);
/// The stages that run with these options, in order, from `parse` to `output`.
std::vector<const StageSpec*> stagesFor(const Options& options);
std::vector<std::string> stageNames(const Options& options);
/// The index of a stage among those. Throws InputError, which names the near names or the option.
size_t stageIndex(std::string_view name, const Options& options);
/// The same, but for a stage that does not run it is that of the one before, whose code stands.
size_t stageIndexOrPrevious(std::string_view name, const Options& options);

}  // namespace aglens::pipeline
