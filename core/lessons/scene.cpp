#include "lessons/scene.h"

#include <fmt/format.h>

#include "check/recorded/recording_checker.h"
#include "recording/trace_search.h"
#include "replay/replay.h"
#include "text/near_names.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

Scene sceneOfFinding(const recording::Recording& run, const std::string& code) {
  const check::RecordingFindings found = check::checkRecording(run);
  std::vector<std::string> codes;
  for (const check::Finding& finding : found.files.front().findings) {
    if (finding.code == code)
      return {.part = Anchor::Part::Finding, .code = code, .site = {0, finding.location.line}};
    codes.emplace_back(finding.code);
  }
  throw InputError({"the recording has " + text::unknownName("finding", code, codes)});
}

size_t positionInReplay(const recording::Recording& run, size_t trace, const Anchor& anchor) {
  const replay::Replay steps(run, trace);
  if (steps.size() == 0) throw InputError({"the recording has no steps for that trace"});
  if (anchor.line == 0) return steps.startOf(trace);
  const auto visits = steps.byLine().find({0, anchor.line});
  const size_t count = visits == steps.byLine().end() ? 0 : visits->second.size();
  if (static_cast<size_t>(anchor.visit) <= count) return visits->second[anchor.visit - 1];
  throw InputError(
      {fmt::format("that trace has {} on line {}", text::counted(count, "step"), anchor.line)});
}

}  // namespace

Scene findScene(const recording::Recording* run, const std::string& subject, const Anchor& anchor) {
  if (run == nullptr)
    throw InputError({fmt::format("'{}' needs a 'recording:' in the header", spell(anchor))});
  if (anchor.part == Anchor::Part::Finding) return sceneOfFinding(*run, anchor.name);
  if (run->traces.empty()) throw InputError({"the recording has no trace"});
  std::string function = anchor.name.empty() ? subject : anchor.name;
  if (function.empty()) function = run->functions[run->traces.front().function].name;
  const auto traceWithGraph = [&](int number) {
    const size_t trace = recording::findTrace(*run, function, number).trace;
    if (run->traces[trace].graph) return trace;
    throw InputError({fmt::format("the recording has no graph for trace {}", number)});
  };
  Scene scene{.part = anchor.part, .trace = traceWithGraph(anchor.trace)};
  if (anchor.against == anchor.trace) throw InputError({"a trace cannot be compared with itself"});
  if (anchor.against != 0) scene.against = traceWithGraph(anchor.against);
  if (anchor.part == Anchor::Part::Replay)
    scene.position = positionInReplay(*run, scene.trace, anchor);
  return scene;
}

}  // namespace aglens::lessons
