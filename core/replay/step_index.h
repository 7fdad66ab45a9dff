#pragma once

#include "recording/steps.h"

namespace aglens::replay {

using recording::Contents;
using recording::Scope;
using recording::Site;
using recording::Step;
using recording::Steps;

/// Finds the variables of any step without going through those before it.
class StepIndex {
 public:
  explicit StepIndex(const Steps& steps);

  [[nodiscard]] const Steps& steps() const { return *steps_; }
  /// As they were at its end, in the order in which its call first had them.
  [[nodiscard]] std::vector<std::string> namesAt(size_t step) const;
  /// Null if the step has no such variable.
  [[nodiscard]] const Contents* valueAt(size_t step, const std::string& name) const;
  /// The last step of a call's own code, up to `step`.
  [[nodiscard]] std::optional<size_t> latestOf(size_t call, size_t step) const;

 private:
  struct Call {
    std::vector<size_t> steps;
    std::vector<std::string> names;
    /// For each variable: the steps that changed it, and its values.
    std::map<std::string, std::map<size_t, const Contents*>> histories;
  };

  [[nodiscard]] const Call* callOf(size_t step) const;

  const Steps* steps_;
  /// By the index of its scope.
  std::map<size_t, Call> calls_;
};

/// Whether the step assigned the variable, changed it or was the first to name it.
bool touches(const Step& step, const std::string& name);

}  // namespace aglens::replay
