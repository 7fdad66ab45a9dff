#include "trace/breakpoints.h"

#include <algorithm>

namespace aglens {

bool Breakpoints::hit(const Trace& trace, const LineTable& source, int step) const {
  const StepInfo& info = trace.steps()[step - 1];
  if (rules.contains(info.rule)) return true;
  if (!lines.empty() && (lines.contains(source.lineOf(info.origin.begin)) ||
                         lines.contains(source.lineOf(info.statement.begin)))) {
    return true;
  }
  return !variables.empty() &&
         std::ranges::any_of(trace.variables(step),
                             [this](const std::string& name) { return variables.contains(name); });
}

Stop Breakpoints::continueFrom(const Trace& trace, const LineTable& source, Stop stop,
                               Direction direction) const {
  const bool forward = direction == Direction::Forward;
  const int stride = static_cast<int>(direction);
  const int stageCount = static_cast<int>(trace.stages().size());
  for (int index = stop.stage; index >= 0 && index < stageCount; index += stride) {
    const StageInfo& stage = trace.stages()[index];
    int step = forward ? stage.begin + 1 : stage.end;
    if (index == stop.stage) {
      step = stop.step + stride;
    } else if (stages.contains(stage.name)) {
      return stage.begin == stage.end ? stopAtStage(trace, index) : stopAtStep(trace, step);
    }
    for (; step > stage.begin && step <= stage.end; step += stride) {
      if (hit(trace, source, step)) return stopAtStep(trace, step);
    }
  }
  return forward ? lastStop(trace) : Stop{};
}

}  // namespace aglens
