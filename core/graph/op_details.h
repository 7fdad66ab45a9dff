#pragma once

#include "graph/difference.h"

namespace aglens::graph {

/// A few words, and where they lead.
struct Mention {
  enum class Target : uint8_t { None, Box, Line, Trace, Wrapper };

  std::string text;
  Target target = Target::None;
  /// The box, the file or the trace. For a wrapper, the op.
  size_t index = 0;
  int line = 0;
};

struct DetailRow {
  std::string heading;
  std::vector<Mention> mentions;
};

/// What there is to know of a box. `difference` may be null.
std::vector<DetailRow> detailsOf(const recording::Recording& run, const Boxes& boxes, size_t box,
                                 const Difference* difference);

/// One sentence for a screen reader and a tooltip: what it takes, and what it leads to.
std::string describeNeighbours(const Boxes& boxes, size_t box);

/// The innermost Call that is or holds a box, or 0.
size_t callAround(const Boxes& boxes, size_t box);

/// The line to show for a box: its own, or else that of the nearest group around it that has one.
Site lineOfBox(const Boxes& boxes, size_t box);

}  // namespace aglens::graph
