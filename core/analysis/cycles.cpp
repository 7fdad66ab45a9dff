#include "analysis/cycles.h"

#include <utility>

namespace aglens::analysis {

std::span<const PointId> Cycles::takeAt(PointId head) {
  if (marks_[head].isTaken) return {};
  // Points are in source order, so a loop's body comes after its head.
  found_.assign(1, head);
  for (size_t i = 0; i < found_.size(); ++i) {
    for (const PointId earlier : flow_.predecessors(found_[i])) {
      if (earlier > head && std::exchange(marks_[earlier].leadsTo, head) != head)
        found_.push_back(earlier);
    }
  }
  // Dead code leads to the head too, so this keeps only what the head leads to.
  found_.assign(1, head);
  marks_[head].isTaken = true;
  for (size_t i = 0; i < found_.size(); ++i) {
    for (const PointId later : flow_.successors(found_[i])) {
      if (marks_[later].leadsTo != head) continue;
      marks_[later] = {.isTaken = true};
      found_.push_back(later);
    }
  }
  return found_.size() > 1 ? std::span<const PointId>(found_) : std::span<const PointId>();
}

}  // namespace aglens::analysis
