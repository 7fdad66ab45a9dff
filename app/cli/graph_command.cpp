#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "graph/formats.h"
#include "graph/grouping.h"
#include "graph/traces.h"
#include "recording/reader.h"
#include "recording/trace_search.h"
#include "text/escaping.h"
#include "text/json_line.h"

namespace aglens::cli {
namespace {

size_t traceWithGraph(const recording::Recording& run, std::string_view function, int number) {
  const size_t trace = recording::findTrace(run, function, number).trace;
  if (!run.traces[trace].graph) throw InputError({graph::whyNoGraph(run, trace)});
  return trace;
}

}  // namespace

Status runGraph(const Arguments& arguments) {
  const recording::Recording run = recording::readRecording(arguments.operands.front());
  const std::string function = arguments.value("--function").value_or("");
  const size_t trace = traceWithGraph(run, function, arguments.number("--trace", 1).value_or(1));
  std::optional<graph::Difference> compared;
  if (const std::optional<int> other = arguments.number("--compare", 1))
    compared = graph::compareTraces(run, trace, traceWithGraph(run, function, *other));
  const graph::Difference* difference = compared ? &*compared : nullptr;
  if (arguments.has("--json")) {
    printOutput(
        text::escapeControlsInJson(text::jsonLine(graph::graphAsJson(run, trace, difference))),
        Output::Coloured);
    return Status::Success;
  }
  const graph::Boxes boxes = graph::groupOps(
      run, trace, arguments.has("--unfold") ? graph::Noise::Shown : graph::Noise::Folded);
  graph::Opening opening(boxes);
  if (arguments.has("--open")) opening.setAllOpen(boxes, 0, true);
  printOutput(graph::graphAsDot(boxes, opening, difference));
  return Status::Success;
}

}  // namespace aglens::cli
