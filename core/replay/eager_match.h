#pragma once

#include "replay/step_index.h"

namespace aglens::replay {

/// Pairs the steps of a trace with those of one eager run. A step in a graph's loop has a partner
/// for each iteration, and one in a branch that the eager run did not take has none.
class EagerMatch {
 public:
  struct Partner {
    size_t step = 0;
    /// Of the graph's loops around it, from the outermost. A call counts as one, if a library
    /// traces it once and makes it many times.
    std::vector<const Scope*> iterations;
  };

  /// `isRepeat` says that the function had already been traced for this very call.
  EagerMatch(const Steps& traced, const Steps& eager, bool isRepeat);

  /// Whether the two runs began alike, and the trace was followed in full.
  [[nodiscard]] bool canTellDifferences() const { return canTellDifferences_; }

  [[nodiscard]] const StepIndex& eager() const { return eager_; }
  [[nodiscard]] std::vector<Partner> partnersOf(size_t step) const;

 private:
  /// A call or an iteration; a line and a kind of step; and how many such came before in there.
  using Key = std::tuple<size_t, int, Step::Kind, int>;

  static std::vector<Key> keysOf(const Steps& steps);
  void pairScopes();
  [[nodiscard]] std::vector<const Scope*> iterationsOf(size_t traced, size_t eager) const;
  /// The last step of the statement that begins with `heading`.
  [[nodiscard]] size_t endOf(size_t heading, int lastLine) const;

  const Steps* traced_;
  StepIndex eager_;
  bool canTellDifferences_;
  std::vector<Key> tracedKeys_;
  std::map<Key, size_t> eagerSteps_;
  /// For each scope of the trace: those of the eager run, and whether it stands for several.
  std::vector<std::vector<size_t>> partners_;
  std::vector<bool> repeats_;
};

/// Whether a value that tracing saw cannot be the one that the eager run had. A symbolic tensor has
/// only its dtype and its shape to differ in.
bool differs(const Contents& traced, const Contents& eager);

}  // namespace aglens::replay
