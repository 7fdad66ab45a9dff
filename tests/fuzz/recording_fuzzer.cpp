// Reads bytes as a recording, and makes every report of it.
#include <cstdint>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "check/report/recording_report.h"
#include "graph/formats.h"
#include "graph/grouping.h"
#include "graph/op_details.h"
#include "recording/comparison.h"
#include "recording/reader.h"
#include "recording/wording.h"
#include "replay/labels.h"
#include "replay/listing.h"
#include "replay/narration.h"
#include "replay/value_text.h"
#include "support/deep_stack.h"
#include "text/json_line.h"

namespace {

using namespace aglens;

void require(bool holds) {
  if (!holds) std::abort();
}

void exerciseGraphs(const recording::Recording& run) {
  std::optional<size_t> previous;
  for (size_t trace = 0; trace < run.traces.size(); ++trace) {
    if (!run.traces[trace].graph) continue;
    const graph::Boxes boxes = graph::groupOps(run, trace);
    const graph::Difference difference = graph::compareTraces(run, trace, previous.value_or(trace));
    require(boxes[0].opCount == boxes.graph->ops.size());
    require(!graph::graphAsDot(boxes, graph::Opening(boxes), &difference).empty());
    require(Json::accept(text::jsonLine(graph::graphAsJson(run, trace, &difference))));
    for (size_t box = 0; box < boxes.size(); ++box) graph::detailsOf(run, boxes, box, &difference);
    previous = trace;
  }
}

void exerciseReplay(const recording::Recording& run, size_t trace) {
  const replay::Replay replay(run, trace);
  if (replay.size() == 0) return require(!replay::explainMissingSteps(run, trace).empty());
  require(replay.startOf(trace) < replay.size() && !stepsAsText(replay).empty());
  for (size_t position = 0; position < replay.size(); position += 1 + replay.size() / 40) {
    require(Json::accept(text::jsonLine(stepsAsJson(replay, {position}))));
    require(!stepsInFull(replay, {position}).empty() && replay.stepOut(position) < replay.size());
    static_cast<void>(labelsOfFile(replay, replay.stepAt(position).site.file, position));
    static_cast<void>(replay.visitTo(replay.stepAt(position).site, 0));
  }
  for (const recording::Contents& value : run.traces[trace].steps->values)
    require(replay::tableOf(value).rowTitles.size() <= value.numbers.size());
}

void exercise(const recording::Recording& run) {
  const check::RecordingFindings findings = check::checkRecording(run);
  for (const check::FileFindings& file : findings.files) {
    for (const check::Finding& finding : file.findings)
      require(finding.span.end <= file.source->text().size() && !finding.message.empty());
  }
  require(check::recordingAsText(run, findings, "/project", false).find('\x1b') ==
          std::string::npos);
  require(Json::accept(text::jsonLine(check::recordingAsJson(run, findings))));
  require(Json::accept(check::recordingAsSarif(findings, "/project", "1")));
  const recording::Fates fates(run);
  for (const recording::Function& function : run.functions)
    require(!labelOf(fates.of(function.site).kind).empty());
  for (const recording::TraceReason& reason : recording::reasonsForTraces(run))
    require(!labelOf(reason).empty());
  static_cast<void>(recording::compareRuns(run, [&](const recording::Result*) { return run; }));
  for (size_t trace = 0; trace < run.traces.size(); ++trace) exerciseReplay(run, trace);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::optional<recording::Recording> run;
  try {
    run = recording::parseRecording("r.aglens", std::string(data, data + size));
  } catch (const InputError&) {
    return 0;
  }
  exercise(*run);
  support::withDeepStack([&] { exerciseGraphs(*run); });
  return 0;
}
