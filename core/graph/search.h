#pragma once

#include "graph/boxes.h"

namespace aglens::graph {

/// The boxes whose title, or whose op's name, type or tensors, hold all the words of `query`, in
/// any case. A folded op is found in the box that holds it.
std::vector<size_t> findBoxes(const Boxes& boxes, std::string_view query);

/// The outermost boxes whose ops were all made by the statements that begin on these lines of a
/// file, or by what those called.
std::vector<size_t> boxesOfLines(const Boxes& boxes, size_t file, int first, int last);

/// When the ops of a box were made, in the replay of its trace.
class BoxSteps {
 public:
  enum class Age : uint8_t { Made, New, Future };

  BoxSteps(const Boxes& boxes, size_t box, bool isOpen);

  /// An open group is never new in itself, unless it is an op.
  [[nodiscard]] Age at(size_t step) const;
  [[nodiscard]] std::optional<size_t> first() const { return first_; }

 private:
  std::optional<size_t> first_;
  std::vector<size_t> sorted_;
};

}  // namespace aglens::graph
