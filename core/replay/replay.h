#pragma once

#include <functional>

#include "replay/eager_match.h"
#include "trace/navigation.h"

namespace aglens::replay {

using trace::Direction;

/// A row of the call stack.
struct StackEntry {
  /// A call, an iteration or a branch; or null for a line of the program that led to the trace.
  const Scope* scope = nullptr;
  Site site;
  /// Where its variables are to be seen. It is unset if those were not recorded.
  std::optional<size_t> position;
};

/// The earliest value of a trace that is known to be another in an eager run.
struct Difference {
  size_t position = 0;
  std::string name;
  const Contents* traced = nullptr;
  const Contents* eager = nullptr;
  const EagerMatch* match = nullptr;
  EagerMatch::Partner partner;
};

/// The steps of a trace in one row with those of the traces inside it. A step's place in that row
/// is its position. It points into the recording.
class Replay {
 public:
  /// That of the outermost trace around `trace`. It is empty if `trace` has no steps.
  Replay(const recording::Recording& run, size_t trace);
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay() = default;

  [[nodiscard]] const recording::Recording& run() const { return run_; }
  [[nodiscard]] size_t size() const { return places_.size(); }
  [[nodiscard]] bool holds(size_t trace) const { return traces_.contains(trace); }

  /// The trace of a position, and which of that trace's steps it is.
  [[nodiscard]] size_t traceAt(size_t position) const { return places_[position].trace; }
  [[nodiscard]] size_t stepNumberAt(size_t position) const { return places_[position].step; }
  [[nodiscard]] const StepIndex& indexAt(size_t position) const;
  [[nodiscard]] const Step& stepAt(size_t position) const;
  /// Null while no code of the user's runs.
  [[nodiscard]] const Scope* callAt(size_t position) const;
  [[nodiscard]] const Contents* valueAt(size_t position, const std::string& name) const;
  [[nodiscard]] const std::vector<EagerMatch>& eagerRunsAt(size_t position) const;
  /// The type of an If, a While or a Case that the step made, or nothing.
  [[nodiscard]] std::string_view controlOpAt(size_t position) const;
  /// The innermost first.
  [[nodiscard]] std::vector<StackEntry> stackAt(size_t position) const;

  [[nodiscard]] std::optional<size_t> positionOf(size_t trace, size_t step) const;
  /// The step that raised the exception which ended a trace; or else its first line of the user's.
  [[nodiscard]] size_t startOf(size_t trace) const;
  [[nodiscard]] std::optional<size_t> failureOf(size_t trace) const;
  [[nodiscard]] const std::optional<Difference>& firstDifference() const { return difference_; }
  /// The positions on each line, in order.
  [[nodiscard]] const std::map<Site, std::vector<size_t>>& byLine() const { return byLine_; }
  /// The first line of the statement that a line is part of, if that has a step.
  [[nodiscard]] Site statementAt(Site line) const;
  /// A step of the statement on that line: in the iteration or the call of `near` if it can be.
  [[nodiscard]] std::optional<size_t> visitTo(Site site, size_t near) const;

  /// Each gives the first or the last position if there is no such step.
  [[nodiscard]] size_t stepOver(size_t position, Direction direction) const;
  [[nodiscard]] size_t stepOut(size_t position) const;
  [[nodiscard]] size_t continueFrom(size_t position, Direction direction,
                                    const std::set<Site>& breakpoints) const;

 private:
  struct Place {
    size_t trace = 0;
    size_t step = 0;
    /// The calls around it, in all traces.
    int depth = 0;
  };
  struct Part {
    StepIndex index;
    std::vector<EagerMatch> eagerRuns;
    /// Of each of its steps; and of the step during which it was traced.
    std::vector<size_t> positions;
    std::optional<size_t> outer;
    std::map<size_t, std::string_view> controlOps;
  };

  void add(size_t trace, int depth, std::optional<size_t> outer);
  void findDifference();
  [[nodiscard]] std::optional<Difference> differenceAt(size_t position,
                                                       const EagerMatch& match) const;
  [[nodiscard]] size_t search(size_t position, Direction direction,
                              const std::function<bool(size_t)>& isWanted) const;

  const recording::Recording& run_;
  std::vector<Place> places_;
  std::map<size_t, Part> traces_;
  std::map<Site, std::vector<size_t>> byLine_;
  std::optional<Difference> difference_;
};

/// Whether a step lies in a pass over a loop's body whose graph AutoGraph drops.
bool isInTrial(const Steps& steps, const Step& step);
/// Whether a trace and an eager run that agree have the same values at the end of the step.
bool isComparable(const Steps& steps, const Step& step);

}  // namespace aglens::replay
