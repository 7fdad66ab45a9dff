#include "pages/replay_data.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pages/prose.h"
#include "recording/trace_search.h"
#include "replay/labels.h"
#include "replay/narration.h"
#include "replay/value_text.h"
#include "replay/variable_table.h"

namespace aglens::pages {
namespace {

/// Each is [name, whether the step changed it, its traced value, its eager values]. An eager
/// value is [which run it is of, its text, whether it differs].
Json variablesOfStep(const replay::VariableTable& table) {
  Json rows = Json::array();
  for (const replay::VariableTable::Row& row : table.rows) {
    const std::optional<size_t> shared = replay::sharedColumnOf(row);
    Json eager = Json::array();
    for (size_t column = 0; column < table.columns.size(); ++column) {
      const replay::VariableTable::Cell& cell = row.eager[column];
      if (cell.contents == nullptr || (shared && column != *shared)) continue;
      eager.push_back({shared ? "" : replay::titleOf(table.columns[column], table.columns),
                       replay::valueText(*cell.contents, false), cell.differs});
    }
    rows.push_back({replay::variableTitle(row.name), row.isTouched,
                    row.traced != nullptr ? replay::valueText(*row.traced, true) : "",
                    std::move(eager)});
  }
  return rows;
}

Json replayStepAsJson(const replay::Replay& replay, size_t position, HeldCode& held) {
  Json labels = Json::array();
  for (const replay::Label& label : replay::labelsAt(replay, position))
    labels.push_back(Json::array({label.text, label.kind}));
  Json why = Json::array();
  for (const RichText& paragraph : replay::narrate(replay, position))
    why.push_back(proseAsJson(paragraph));
  Json stack = Json::array();
  for (const replay::StackEntry& entry : replay.stackAt(position)) {
    if (entry.scope != nullptr) stack.push_back(replay::titleOf(entry));
  }
  return {{"site", held.quote(replay.stepAt(position).site)},
          {"number", replay.stepNumberAt(position)},
          {"raised", !replay.stepAt(position).raised.empty()},
          {"over", replay.stepOver(position, trace::Direction::Forward)},
          {"labels", std::move(labels)},
          {"why", std::move(why)},
          {"stack", std::move(stack)},
          {"variables", variablesOfStep(replay::variablesAt(replay, position))}};
}

}  // namespace

Json replayData(const replay::Replay& replay, HeldCode& held,
                const std::function<size_t(size_t trace)>& graphOf) {
  const recording::Recording& run = replay.run();
  Json steps = Json::array();
  for (size_t position = 0; position < replay.size(); ++position) {
    Json& step = steps.emplace_back(replayStepAsJson(replay, position, held));
    if (run.traces[replay.traceAt(position)].graph)
      step["graph"] = graphOf(replay.traceAt(position));
  }
  const size_t outermost = replay.traceAt(0);
  const std::optional<replay::Difference>& difference = replay.firstDifference();
  return {{"title", fmt::format("{}, trace {}", run.functions[run.traces[outermost].function].name,
                                recording::numberOfTrace(run, outermost))},
          {"difference", difference ? Json(difference->position) : Json()},
          {"steps", std::move(steps)}};
}

}  // namespace aglens::pages
