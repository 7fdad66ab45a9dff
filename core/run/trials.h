#pragma once

#include <deque>
#include <map>

#include "run/comparison.h"
#include "run/interpreter.h"
#include "run/script.h"
#include "run/staged_function.h"

namespace aglens::run {

/// A function of the file, numbered in the order in which the calls reach them.
using FunctionId = int;
constexpr FunctionId kNoFunction = -1;

/// The calls, made one way on a fresh load of the file.
struct Trial {
  struct Call {
    Outcome outcome;
    /// The value, in a form that only the harness reads.
    std::string snapshot;
    /// How it departs from the same call of the trial that it was run against.
    std::string difference;
    /// Whether it failed before the callee was entered, or for want of TensorFlow.
    bool unmade = false;
    /// The lines that ran in the function that was followed.
    std::vector<int> path;
  };
  struct FunctionReport {
    FunctionId id = kNoFunction;
    std::string failure;
    std::string diff;
  };

  std::vector<Call> calls;
  /// Whether the file failed to load. The first call then holds the reason.
  bool unloaded = false;
  /// The time of the slowest part that finished.
  Seconds longest{0};
  std::vector<StatementRuns> statements;
  std::vector<FunctionReport> functions;

  /// The index of the first call with a difference.
  [[nodiscard]] std::optional<size_t> firstDifference() const;
};

/// Runs the trials of one comparison, in one worker for as long as it lives.
class Trials {
 public:
  /// How many steps to convert each function by. One that is not here runs as it stands.
  using Plan = std::map<FunctionId, int>;

  Trials(Interpreter& interpreter, const Request& request, Options options, std::stop_token stop);
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;
  ~Trials();

  Trial python(const Trial* against = nullptr);
  Trial converted(const Trial& against);
  /// It ends at the first call that differs, unless it is to make `leastCalls` anyway.
  Trial staged(const Plan& plan, const Trial& against, Seconds limit, size_t leastCalls = 0,
               FunctionId follow = kNoFunction);

  StagedFunction& function(FunctionId id) { return functions_.at(id); }
  /// The function that a site is in, if the calls have reached it.
  StagedFunction* functionAt(const Site& site);
  [[nodiscard]] const SourceFile& script() const { return script_.module()->source(); }
  void announce(const std::string& activity) const;

 private:
  struct Setup {
    const char* side = "";
    /// Null for every function in full.
    const Plan* plan = nullptr;
    const Trial* against = nullptr;
    Seconds limit{0};
    size_t leastCalls = SIZE_MAX;
    FunctionId follow = kNoFunction;
  };

  Trial run(const Setup& setup);
  [[nodiscard]] Json loadRequest(const char* side) const;
  Trial::Call perform(Json message, const Setup& setup, Trial& trial, Json& reply);
  Json answer(const Json& need, const Plan* plan);
  FunctionId identify(const Json& need);
  StackFrame readFrame(const Json& place);
  void readObservations(const Json& reply, Trial& trial);

  Interpreter& interpreter_;
  const Request& request_;
  Options options_;
  std::stop_token stop_;
  Script script_;
  std::deque<StagedFunction> functions_;
  /// Those that the latest trial asked for.
  std::vector<FunctionId> reached_;
};

}  // namespace aglens::run
