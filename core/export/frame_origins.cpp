#include "export/frame_origins.h"

#include <algorithm>

namespace aglens {

std::vector<Span> originOfEachByte(const Trace& trace, const Frame& frame) {
  std::vector<Span> origins(frame.text.size());
  for (const Mark& mark : frame.marks) {
    const Span origin = trace.lineage(mark.node).origin;
    if (!origin.empty()) std::fill_n(origins.begin() + mark.range.begin, mark.range.size(), origin);
  }
  return origins;
}

}  // namespace aglens
