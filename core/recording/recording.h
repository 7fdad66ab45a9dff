#pragma once

#include <compare>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "aglens/options.h"
#include "recording/value.h"
#include "syntax/version_table.h"
#include "text/source_file.h"

// One run of a program, as its recording tells it. Files, functions, traces and exceptions are
// known by their indices, and the reader has checked each of those.

namespace aglens::recording {

constexpr std::string_view kFormatName = "aglens recording";
constexpr int kFormatVersion = 1;
constexpr std::string_view kSuffix = ".aglens";

/// A line of one of the user's files. In a notebook it counts in the joined text.
struct Site {
  size_t file = 0;
  int line = 0;

  explicit operator bool() const { return line != 0; }
  auto operator<=>(const Site&) const = default;
};

struct Function {
  /// The line of `def` or `lambda`. A library's function has none.
  Site site;
  std::string name;
  /// For a library's function, its package, such as "keras". A callable object has none.
  std::string package;
  /// Whether it ran outside every trace. See `Recording::sawEagerCalls`.
  bool ranEagerly = false;
};

struct Conversion {
  size_t function = 0;
  Options options;
  /// TensorFlow's own code, with the factory around it. It is empty if AutoGraph refused.
  std::string generated;
  /// The exception with which AutoGraph refused.
  std::string failure;
  /// What each global and free variable that the function names was.
  std::map<std::string, std::string> names;

  [[nodiscard]] bool refused() const { return generated.empty(); }
};

/// Why a function ran as plain Python while it was traced.
enum class Unconverted : uint8_t {
  No,
  Refused,
  Generator,
  Constructor,
  /// By an operator, a property, a builtin or the header of `with`.
  ImplicitCall,
  UnconvertedCaller,
  /// By `autograph=False` or `do_not_convert`.
  TurnedOff,
  /// AutoGraph's own rules leave it alone.
  Exempt,
  Library,
};

/// All calls of one function from one other. A trace lists each before those that it made.
struct Call {
  size_t function = 0;
  int depth = 0;
  Unconverted unconverted = Unconverted::No;
  /// The module that made the call, for `Unconverted::Library`.
  std::string library;
  /// The user's line that led to the first of them.
  Site site;
  int64_t count = 0;
  int64_t ops = 0;
};

/// How an `if`, a `for` or a `while` of converted code ran.
struct Statement {
  Site site;
  /// How often it became a graph op, and how often it ran as Python.
  int64_t graph = 0;
  int64_t python = 0;
  /// As Python: the iterations of a loop, or the times that an `if` was true; and their cost.
  int64_t iterations = 0;
  int64_t ops = 0;
  double seconds = 0;
  /// Whether a `for` iterated over numbers, arrays or eager tensors, and not layers or variables.
  bool overData = false;
};

struct LibraryCall {
  /// As in "numpy.random.uniform".
  std::string name;
  /// The object whose method it is, or else its first argument; and whether that is older than
  /// the trace.
  ValueKind subject = ValueKind::Unset;
  bool outer = false;
  /// The `if` or loop whose body was being traced as a graph.
  Site within;
};

/// What one statement, or the heading of one, did in a trace. The keys are the user's own words,
/// as `syntax::unparse` prints them.
struct Line {
  /// In converted code, a statement can count several times for one run. A loop counts once.
  int64_t runs = 0;
  int64_t ops = 0;
  double seconds = 0;
  std::map<std::string, Value> tensors;
  /// The Python containers and NumPy arrays.
  std::map<std::string, ValueKind> containers;
  std::map<std::string, LibraryCall> calls;
};

/// Something older than a trace that the trace changed; or any container that the body of a graph's
/// branch or loop changed.
struct Change {
  std::string place;
  Site site;
  /// Where the trace read the old value first, if it did.
  Site readAt;
  Site within;
  Value before;
  Value after;
  Value lastItem;
  bool isOuter = false;
  /// Whether a container or an array was changed, and not replaced.
  bool isInPlace = false;
  bool holdsSymbolic = false;
};

/// An argument, or a part of one such as `batch['x']`.
struct Argument {
  std::string name;
  /// The parameter that it belongs to.
  std::string parameter;
  Value value;
};

struct OpGraph;
struct Steps;

struct Trace {
  enum class State : uint8_t { Unfinished, Finished, Failed };

  size_t function = 0;
  /// Tells apart the `tf.function` objects that wrap one function; and where this one was made.
  int64_t instance = 0;
  Site madeAt;
  /// The object whose method it is.
  Value owner;
  /// The trace during which it was made.
  std::optional<size_t> parent;
  /// As in "Dataset.map()", if tf.data made it.
  std::string transformation;
  /// The user's frames that led to it, innermost first.
  std::vector<Site> stack;
  std::vector<Argument> arguments;
  /// As in "input_signature".
  std::set<std::string> options;
  /// Whether `lines` and `changes` were recorded.
  bool detailed = false;

  State state = State::Unfinished;
  std::optional<size_t> exception;
  double seconds = 0;
  int64_t ops = 0;
  std::vector<Call> calls;
  std::map<Site, Statement> statements;
  std::map<Site, Line> lines;
  std::vector<Change> changes;
  /// The lines that made a `tf.Variable`.
  std::vector<Site> variables;
  /// Its ops, and the steps of its tracing. Only a function's first traces have them.
  std::shared_ptr<const OpGraph> graph;
  std::shared_ptr<const Steps> steps;
  /// Tells which call of the program led to it, in the same words in each run of a comparison.
  std::string request;
  /// The steps of eager runs of calls that its graph served.
  std::vector<std::shared_ptr<const Steps>> eagerSteps;

  /// How often Python called its graph, be it eagerly or for another trace. For a dataset's
  /// function, how often the dataset was iterated.
  int64_t callCount = 0;
  /// How often its graph ran, counting the runs of the graphs that call it.
  int64_t runs = 0;

  [[nodiscard]] Site callSite() const { return stack.empty() ? Site() : stack.front(); }
};

/// A value that a trace read, and that was another when its graph ran again.
struct StaleValue {
  size_t trace = 0;
  /// The trace whose graph ran: that one, or one that calls it.
  size_t running = 0;
  std::string place;
  Site site;
  Value before;
  Value after;
  Site call;
};

/// Where a symbolic tensor comes from.
struct Origin {
  /// The line that computed it.
  Site site;
  /// The nearest argument of the traced function that it depends on, and whether it is that one.
  std::string argument;
  bool isArgument = false;
  /// The Python object that it was put in, the line that did so, and the graph statement around.
  std::string storedIn;
  Site storedAt;
  Site storedWithin;
  std::optional<size_t> storedBy;
};

struct Exception {
  struct Frame {
    Site site;
    std::string name;
    bool converted = false;
  };

  /// The innermost trace that it ended.
  std::optional<size_t> trace;
  /// Those of the cause, if AutoGraph or Keras has wrapped one.
  std::string type;
  std::string message;
  /// The user's frames, outermost first. The last `framesInside` are those that it had passed.
  std::vector<Frame> frames;
  size_t framesInside = 0;
  /// Whether an op failed as the graph ran, and the user's frames that made the op.
  bool fromGraph = false;
  std::vector<Frame> opFrames;
  /// The values on the line of the last frame, and for those that are or hold a symbolic tensor,
  /// its origin.
  std::map<std::string, Value> values;
  std::map<std::string, Origin> origins;
  /// That of the tensor which the message names.
  std::optional<Origin> named;
};

/// Something that the recording lacks.
struct Limit {
  std::string kind;
  std::string detail;
};

/// A summary of what one call of a `tf.function` gave.
struct Result {
  struct Part {
    /// As in "[0]['loss']".
    std::string path;
    /// False if it could not be read.
    bool known = false;
    std::vector<int64_t> shape;
    /// For what is not numbers.
    std::string exact;
    std::vector<double> first;
    /// Of the numbers; of them, weighted by position; and of their magnitudes.
    std::vector<double> sums;
    /// Whether it has 16-bit floats.
    bool coarse = false;
  };

  size_t function = 0;
  Site site;
  std::vector<Part> parts;
  /// Whether any graph so far has a random op.
  bool random = false;
  /// The trace whose graph ran, and the call, as `Trace::request` names one.
  std::optional<size_t> trace;
  std::string request;
};

/// What a second, eager run of the program showed.
struct Comparison {
  enum class Verdict : uint8_t { Same, Differs, NotRepeatable, Random, NothingCompared };

  Verdict verdict = Verdict::NothingCompared;
  /// The calls that agree, up to any that does not; and those that could not be compared.
  int64_t agreeing = 0;
  int64_t uncompared = 0;
  int eagerStatus = 0;
  /// The exception that ended the eager run, if one did.
  std::string eagerError;
  /// The first call that differs, which is the `call`-th from that site.
  std::optional<size_t> function;
  Site site;
  int64_t call = 0;
  std::string path;
  std::string eager;
  std::string converted;
};

/// How much is kept for the replay and the graph.
struct Detail {
  /// The first traces of each function.
  int traces = 3;
  /// The first iterations of each loop, and as many of the last.
  int iterations = 5;
  /// Those of one trace or one eager call.
  int steps = 20'000;

  bool operator==(const Detail&) const = default;
};

struct Recording {
  /// What follows `python`, the interpreter, and the folder that it ran in.
  std::vector<std::string> command;
  /// If Run made it: the calls that it made in that file, in place of running it as a program.
  std::vector<std::string> calls;
  std::string python;
  std::string folder;
  std::string pythonVersion;
  /// Empty if the program did not import it.
  std::string tensorFlowVersion;
  std::string kerasVersion;
  [[nodiscard]] Versions versions() const {
    return syntax::versionsFrom(tensorFlowVersion, pythonVersion);
  }
  Detail detail;

  /// As they were then, under their absolute paths.
  std::vector<SourcePointer> files;
  std::vector<Function> functions;
  std::vector<Conversion> conversions;
  std::vector<Trace> traces;
  /// Those that ran in graphs of a library's own, outside every trace.
  std::vector<Statement> otherStatements;
  std::vector<StaleValue> staleValues;
  std::vector<Exception> exceptions;
  std::optional<size_t> uncaught;
  std::vector<Limit> limits;
  std::vector<Result> results;
  std::optional<Comparison> comparison;

  /// False if Python was killed or crashed. Counts of calls are then lower bounds.
  bool ended = false;
  /// Whether `Function::ranEagerly` is known for every function.
  bool sawEagerCalls = false;
  /// Minus the signal, if one ended it. It is unset if aglens did not see the end.
  std::optional<int> exitStatus;
  double seconds = 0;
};

}  // namespace aglens::recording
