#include "trace/routine_folds.h"

namespace aglens::trace {

std::vector<Fold> routineFolds(const Trace& trace, int step, const Frame& frame, int shownStep) {
  std::vector<Fold> folds;
  for (Abridgement& each : trace.abridgements(step, frame)) {
    const int author = trace.lineage(each.node).step;
    if (author == 0 || author == shownStep || !trace.steps()[author - 1].routine) continue;
    if (!folds.empty() && each.range.begin < folds.back().range.end) continue;
    if (!each.code.empty()) {
      // A fold can only leave text out, so it goes around the code that stays.
      const auto kept = static_cast<uint32_t>(frame.text.find(each.code, each.range.begin));
      folds.push_back({{each.range.begin, kept}});
      each.range.begin = kept + static_cast<uint32_t>(each.code.size());
    }
    folds.push_back({each.range, false, std::move(each.label)});
  }
  return folds;
}

}  // namespace aglens::trace
