#include <numeric>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "recording/reader.h"
#include "recording/trace_search.h"
#include "replay/listing.h"
#include "replay/narration.h"
#include "text/escaping.h"
#include "text/json_line.h"

namespace aglens::cli {
namespace {

/// Those that the flags choose, or none for all.
std::vector<size_t> chosenSteps(const Arguments& arguments, const replay::Replay& replay,
                                recording::Site definition) {
  const std::optional<int> step = arguments.number("--step", 1);
  const std::optional<int> line = arguments.number("--line", 1);
  if (step && line) throw InputError({"give --step or --line, not both"});
  if (step && static_cast<size_t>(*step) > replay.size())
    throw InputError({fmt::format("--step {} is past the last step, {}", *step, replay.size())});
  if (step) return {static_cast<size_t>(*step) - 1};
  if (!line) return {};
  if (!definition) throw InputError({"--line needs a function of yours, and not a library's"});
  const recording::Site site =
      replay.statementAt(replay::siteNear(replay.run(), definition, *line));
  if (!site) throw InputError({fmt::format("no recorded step is on line {}", *line)});
  return replay.byLine().at(site);
}

}  // namespace

Status runReplay(const Arguments& arguments) {
  const std::string& path = arguments.operands.front();
  const recording::Recording run = recording::readRecording(path);
  const recording::FoundTrace found = recording::findTrace(
      run, arguments.value("--function").value_or(""), arguments.number("--trace", 1).value_or(1));
  const replay::Replay replay(run, found.trace);
  if (replay.size() == 0)
    throw InputError({replay::explainMissingSteps(run, found.trace).toPlainText(), path});
  std::vector<size_t> steps = chosenSteps(arguments, replay, run.functions[found.function].site);
  if (!arguments.has("--json")) {
    printOutput(steps.empty() ? stepsAsText(replay) : stepsInFull(replay, steps));
    return Status::Success;
  }
  if (steps.empty()) {
    steps.resize(replay.size());
    std::iota(steps.begin(), steps.end(), 0);
  }
  printOutput(text::escapeControlsInJson(text::jsonLine(stepsAsJson(replay, steps))),
              Output::Coloured);
  return Status::Success;
}

}  // namespace aglens::cli
