#pragma once

#include <map>
#include <set>

#include "recording/eager_steps.h"
#include "run/interpreter.h"
#include "run/script.h"
#include "run/trial.h"

namespace aglens::run {

/// Makes one piece of the user's code behave eagerly as it does under `tf.function`.
struct Imitation {
  enum class Kind {
    /// The statement runs `runs` times when it is first reached, and never again.
    Statement,
    /// The expression keeps its first value.
    FirstValue,
    /// The `is` takes its left side for a tensor, which is never `True` or `False` itself.
    Identity,
  };

  Kind kind = Kind::Statement;
  Site site;
  int runs = 0;
};

/// What a trial does otherwise, or watches, to test a suspicion.
struct Experiment {
  /// For each call; by default, that of the request.
  std::optional<Seconds> limit;
  /// It ends at the first call that differs, once it has made this many.
  size_t leastCalls = SIZE_MAX;
  /// The function, or the file of the site, whose lines are recorded as they run.
  FunctionId followedFunction = kNoFunction;
  const Site* followedFile = nullptr;
  /// Whether TensorFlow's random ops draw other numbers.
  bool otherSeeds = false;
  /// Whether TensorFlow runs each graph as it was traced.
  bool unoptimized = false;
  /// An option of `tf.function` that is left at its default.
  std::string droppedOption;
  /// The number of a graph loop that is cut off after a few iterations.
  std::optional<int> limitedLoop;
  /// Whether the callee is called as it is, so that only the user's own `tf.function`s are traced.
  bool unwrapped = false;
  const Imitation* imitation = nullptr;
};

/// The first call of a trial with a difference that counts.
struct Divergence {
  size_t call = 0;
  Aspect aspect = Aspect::Ending;
};

/// Runs the trials of one comparison. Each has a new worker, so none sees the state of another.
class Trials {
 public:
  /// How many steps to convert each function by. One that is not here runs as it stands.
  using Plan = std::map<FunctionId, int>;

  Trials(Interpreter& interpreter, const Request& request, const Options& options,
         std::stop_token stop);
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;
  ~Trials();

  Trial eager(const Trial* against = nullptr, const Experiment& experiment = {});
  /// With the observations of its statements and functions, and its recording.
  Trial converted(const Trial& against);
  Trial converted(const Trial& against, const Experiment& experiment);
  /// For the replay. With `wishes`, each `tf.function` runs eagerly.
  Trial recorded(const std::string& path, const recording::Detail& detail,
                 const std::vector<recording::EagerWish>* wishes);
  Trial staged(const Plan& plan, const Trial& against, const Experiment& experiment);

  /// The aspects of a call that decide the verdict and guide the search for the fault.
  std::set<Aspect>& counted(size_t call) { return counted_.at(call); }
  /// Makes the arguments and the globals count too, in each call whose ending does.
  void countState();
  [[nodiscard]] bool differsIn(const Trial& trial, size_t call) const;
  [[nodiscard]] std::optional<Divergence> firstDivergence(const Trial& trial) const;
  /// How long to wait for a call that may well never end.
  [[nodiscard]] Seconds patience(const Trial& eager, const Trial& converted) const;

  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] const Interpreter& interpreter() const { return interpreter_; }
  ReachedFunctions& functions() { return functions_; }
  const Environment& environment() { return interpreter_.warmUp(stop_); }
  /// Whether a load was given up, for Python to start with the file's environment variables.
  [[nodiscard]] bool hasRestarted() const { return restarted_; }
  void announce(const std::string& activity) const;

 private:
  struct Setup {
    const char* side = "";
    /// Null for every function in full.
    const Plan* plan = nullptr;
    const Trial* against = nullptr;
    Experiment experiment;
    /// Whether it is one of the two trials that the user is shown.
    bool reported = false;
    /// The file to record it in, or empty.
    std::string recording;
    /// Unset if no replay is to be made of that.
    std::optional<recording::Detail> detail;
    const std::vector<recording::EagerWish>* wishes = nullptr;
  };

  Trial run(const Setup& setup);
  Trial::Call load(const Setup& setup, Trial& trial);
  Trial::Call makeCall(size_t index, const Setup& setup, Trial& trial);
  void inspect(const Trial::Call* expected, const Setup& setup, Trial& trial, Trial::Call& call);
  [[nodiscard]] Json loadRequest(const Setup& setup) const;
  /// The reply; or null, with the reason in `outcome`. What was printed is added to `outcome`.
  Json perform(Json message, Seconds limit, const Setup& setup, Trial& trial, Outcome& outcome);
  void readInterruption(const Json& interruption, const Setup& setup, Trial& trial,
                        Outcome& outcome);
  Json answer(const Json& need, const Plan* plan, Trial& trial);
  /// A unified diff from aglens's code to what TensorFlow made; empty if they agree.
  std::string driftOf(FunctionId id, const std::string& generated);
  /// Whether Python has been ended, to start again with these environment variables.
  bool restartsFor(const Json& settings);
  ReachedFunctions* readerFor(const Setup& setup) {
    return setup.plan == nullptr ? &functions_ : nullptr;
  }

  Interpreter& interpreter_;
  const Request& request_;
  Options options_;
  std::stop_token stop_;
  Script script_;
  ReachedFunctions functions_;
  std::vector<std::set<Aspect>> counted_;
  bool countsState_ = false;
  bool environmentSettled_ = false;
  bool restarted_ = false;
};

}  // namespace aglens::run
