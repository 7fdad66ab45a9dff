#pragma once

#include <optional>
#include <string>
#include <vector>

#include "trace/trace.h"

namespace aglens::run {

/// What an interpreter turned out to be.
struct Environment {
  std::string executable;
  /// Versions. With no TensorFlow, converted code runs on the project's runtime.
  std::string python;
  std::string tensorFlow;
  /// Why a TensorFlow that is installed could not be imported.
  std::string problem;
};

/// A place in the user's file, and in the conversion of the function that holds it.
struct Site {
  /// Empty where the code was not converted.
  std::string function;
  int functionLine = 0;
  std::string stage;
  /// 0 if no step made the code.
  int step = 0;
  /// Empty if the place is unknown.
  Span origin;
};

struct StackFrame {
  Site site;
  /// What Python calls the function.
  std::string name;
  /// The user's line.
  std::string code;
  /// For a frame in another file.
  std::string file;
  int line = 0;
  /// For a frame of converted code, its line of the `output` stage.
  std::string generated;
};

/// How one call ended.
struct Outcome {
  enum class Kind { Returned, Raised, TimedOut, Flooded, Crashed, NotRun };

  Kind kind = Kind::NotRun;
  /// The value as Python writes it, the exception's message, or what went wrong.
  std::string text;
  /// The exception's type; and the type that AutoGraph raised it again as, which may be another.
  std::string type;
  std::string outerType;
  /// Whether an op raised it as the graph ran, after tracing.
  bool fromGraph = false;
  std::vector<StackFrame> traceback;
  /// Standard output, which is compared, and standard error, which is not.
  std::string output;
  std::string errors;

  [[nodiscard]] bool finished() const { return kind == Kind::Returned || kind == Kind::Raised; }
};

struct CallResult {
  std::string call;
  Outcome python;
  Outcome converted;
  /// Empty if the two agree.
  std::string difference;
};

/// How one `if`, `while` or `for` ran, over all the calls.
struct StatementRuns {
  struct Sample {
    /// One for each of `variables`. A failure late in a hot statement has no `before`.
    std::vector<std::string> before;
    std::vector<std::string> after;
    bool graph = false;
    /// Whether an exception that ended a call came from here.
    bool failed = false;
  };

  Site site;
  std::string kind;
  /// Whether a pass made it, to skip the code after a `return`, `break` or `continue`.
  bool guard = false;
  int pythonRuns = 0;
  int graphRuns = 0;
  /// As Python: the turns of a loop, or the times that an `if` was true.
  int turns = 0;
  std::vector<std::string> variables;
  /// The first few runs, the first that made a graph op, and those that failed.
  std::vector<Sample> samples;
};

/// A function that the installed TensorFlow converts otherwise than aglens does.
struct Drift {
  std::string function;
  /// A unified diff from aglens's code to TensorFlow's; or else, the error that TensorFlow met.
  std::string diff;
  std::string failure;
};

constexpr std::string_view kGraphStage = "graph";

struct Blame {
  /// Its stage is the first that departs from Python, or kGraphStage.
  Site site;
  /// The reasons of the step or of TensorFlow's error, with the state table, if there is one.
  Explanation why;
};

enum class Verdict {
  Same,
  Differs,
  /// Plain Python did not finish, so there was nothing to compare with.
  Unknown,
};

struct Comparison {
  Environment environment;
  Verdict verdict = Verdict::Same;
  std::vector<CallResult> calls;
  std::optional<Blame> blame;
  /// In the order of the source.
  std::vector<StatementRuns> statements;
  std::vector<Drift> drifts;
  std::vector<RichText> notes;
};

}  // namespace aglens::run
