#include "trace/patches.h"

#include "trace/navigation.h"

namespace aglens::trace {

void forEachPatch(const Trace& trace, const PatchVisitor& visit) {
  if (const auto* source = dynamic_cast<const PatchSource*>(&trace))
    return source->forEachPatch(visit);
  for (int step = 0; step <= stepCount(trace); ++step)
    visit(step, {.isRoot = true, .frame = trace.frame(step)});
}

}  // namespace aglens::trace
