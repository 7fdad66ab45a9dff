#include "pages/lesson_scenes.h"

#include <fmt/core.h>

#include "check/recorded/recording_checker.h"
#include "pages/finding_data.h"
#include "pages/graph_data.h"
#include "pages/replay_data.h"
#include "recording/totals.h"

namespace aglens::pages {

LessonScenes::LessonScenes(const recording::Recording& run) : run_(run), held_(run) {
  held_.holdAll();
  for (const recording::TracedFunction& traced : recording::tracedFunctions(run)) {
    for (const size_t trace : traced.traces) {
      if (run.traces[trace].graph) graphOf(trace);
      if (replay::Replay(run, trace).size() != 0) replayOf(trace);
    }
  }
}

int LessonScenes::graphOf(size_t trace, std::optional<size_t> against) {
  return graphs_.indexOf(fmt::format("{} {}", trace, against.value_or(trace)),
                         [&] { return graphData(run_, trace, against, held_); });
}

int LessonScenes::replayOf(size_t trace) {
  const replay::Replay steps(run_, trace);
  return replays_.indexOf(std::to_string(steps.traceAt(0)), [&] {
    return replayData(steps, held_, [this](size_t shown) { return graphOf(shown); });
  });
}

Json LessonScenes::targetOf(const lessons::Scene& scene) {
  if (scene.part == lessons::Anchor::Part::Finding)
    return {{"view", "findings"}, {"code", scene.code}};
  if (scene.part == lessons::Anchor::Part::Graph)
    return {{"view", "graph"}, {"graph", graphOf(scene.trace, scene.against)}};
  return {{"view", "replay"}, {"replay", replayOf(scene.trace)}, {"position", scene.position}};
}

Json LessonScenes::take() {
  Json findings = Json::array();
  const check::RecordingFindings checked = check::checkRecording(run_);
  for (size_t file = 0; file < checked.files.size(); ++file) {
    for (const check::Finding& finding : checked.files[file].findings)
      findings.push_back(findingData(run_, file, finding, held_));
  }
  Json data{
      {"findings", std::move(findings)}, {"graphs", graphs_.take()}, {"replays", replays_.take()}};
  held_.shortenPaths(data);
  data["files"] = held_.files();
  return data;
}

}  // namespace aglens::pages
