#pragma once

#include "replay/step_index.h"

namespace aglens::replay {

/// Pairs the steps of a trace with those of one eager run. A step in a graph's loop has a partner
/// for each iteration, and one in a branch that the eager run did not take has none.
class EagerMatch {
 public:
  struct Partner {
    size_t step = 0;
    /// Of the graph's loops around it, from the outermost.
    std::vector<const Scope*> iterations;
  };

  EagerMatch(const Steps& traced, const Steps& eager);

  [[nodiscard]] const StepIndex& eager() const { return eager_; }
  [[nodiscard]] std::vector<Partner> partnersOf(size_t step) const;

 private:
  /// The way to a step through calls and loops, whatever the iteration; and its line, its kind, and
  /// how many such came before it in that iteration.
  using Key = std::tuple<size_t, int, Step::Kind, int>;
  /// A way, and one more call or loop on it.
  using Turn = std::tuple<size_t, Site, Site, int64_t>;

  std::vector<Key> keysOf(const Steps& steps);
  /// The last step of the statement that begins with `heading`.
  [[nodiscard]] size_t endOf(size_t heading, int lastLine) const;

  const Steps* traced_;
  StepIndex eager_;
  std::map<Turn, size_t> ways_;
  std::vector<Key> tracedKeys_;
  std::map<Key, std::vector<size_t>> eagerSteps_;
};

/// Whether a value that tracing saw cannot be the one that the eager run had. A symbolic tensor has
/// only its dtype and its shape to differ in.
bool differs(const Contents& traced, const Contents& eager);

}  // namespace aglens::replay
