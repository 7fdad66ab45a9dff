#pragma once

#include "graph/difference.h"
#include "graph/search.h"
#include "views/theme/theme.h"

namespace aglens::views {

using BoxesPointer = std::shared_ptr<const graph::Boxes>;

/// What stands out in a graph of ops. None of it changes the layout.
struct OpEmphasis {
  /// 0 for none.
  size_t selected = 0;
  /// The boxes of the selected code, and those that the search found. Both are in order.
  std::vector<size_t> highlighted;
  std::vector<size_t> found;
  std::optional<size_t> replayStep;
  /// For each box, or empty.
  std::vector<graph::Difference::Mark> marks;
};

/// How one box looks because of that. A closed group stands for all that it holds.
struct BoxEmphasis {
  BoxEmphasis(const OpEmphasis& all, const graph::Boxes& boxes, size_t box, bool isOpen,
              const graph::BoxSteps& steps);

  /// "+ " or "≠ ", since colour must never be the only signal.
  [[nodiscard]] QString sign() const;
  /// For a screen reader, as in ", highlighted, added".
  [[nodiscard]] QString words() const;
  /// The colour of its state, if it has one.
  [[nodiscard]] std::optional<Color> fill() const;

  bool isSelected = false;
  bool isHighlighted = false;
  bool isFound = false;
  bool isFuture = false;
  graph::Difference::Mark mark = graph::Difference::Mark::Same;
};

}  // namespace aglens::views
