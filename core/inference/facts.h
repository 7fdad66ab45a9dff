#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "aglens/options.h"
#include "inference/api_table.h"
#include "inference/value.h"

// What inference tells the rules. It judges and words nothing.

namespace aglens::inference {

enum class Tracer : uint8_t {
  TfFunction,
  Dataset,
  /// `fit`, `evaluate` or `predict`.
  KerasStep,
  /// A layer is called on a `keras.Input`.
  KerasModel,
  /// Nothing in the project runs the method in a graph, but Keras would.
  KerasConvention,
  /// Another function of TensorFlow's.
  Library,
  /// Nothing traces the function; the user asked what would happen.
  Hypothesis,
};

struct Trace {
  Tracer tracer = Tracer::TfFunction;
  /// The call that made it; unset if no caller is known.
  Site site;
  /// The first function of the user's that it ran.
  Site function;
  /// Whether its graph runs more often than its Python code, or no caller is known.
  bool repeats = false;
  /// No call from the top of a module leads to it.
  bool isAssumed = false;
  /// Keras does not make it after all, since the layer states its output's shape.
  bool isSkipped = false;
  /// Whether it is under way. A trace inside it may then capture its tensors.
  bool isOpen = true;
  /// A setting of unknown value may have the code run eagerly instead.
  bool mayBeEager = false;
  /// What it rests on, if the program may well never make it.
  enum class Guess : uint8_t {
    None,
    /// A metric that nothing is seen to give to Keras runs in a graph. Many are updated by hand.
    Metric,
    /// A layer that nothing is seen to call gets other options than its defaults.
    Options,
  } guess = Guess::None;
  /// Whether it seeds a random generator of Python's.
  bool seeds = false;
  bool createsVariables = false;
  /// The call that ran the graph again; may be unset.
  Site repeatedAt;
  /// The value that only its methods show to be a dataset; may be unset.
  Site guessedDataset;

  /// Whether the program leads to it, as far as inference can tell.
  [[nodiscard]] bool isMade() const { return tracer != Tracer::Hypothesis && !isSkipped; }
};

/// Why a function runs as it does.
struct Route {
  enum class Kind : uint8_t {
    Converted,
    Eager,
    Constructor,
    WithItem,
    NotRecursive,
    TurnedOff,
    Generator,
    Property,
    Operator,
    TestCase,
    ExemptPackage,
    Library,
    Keras,
  };

  Kind kind = Kind::Eager;
  /// The call that left converted code.
  Site site;
  /// The qualified name of the library's function, or of the package.
  std::string_view library;
  /// 2 or 3, where Keras calls it.
  int keras = 0;
  /// Whether the user asked for this very function to be converted, which no rule then exempts.
  bool isRequested = false;
};

struct Call {
  Site function;
  Site site;
  const Call* caller = nullptr;
  const Trace* trace = nullptr;
  Route route;
  const Object* receiver = nullptr;
};

/// The body of a branch or a loop that a tensor decides.
struct Graph {
  Site control;
  const Graph* outer = nullptr;
};

struct Loop {
  Site site;
  int64_t count = kUnknownCount;
  const Loop* outer = nullptr;
  uint32_t born = 0;
  int doubts = 0;
  /// Whether it runs over numbers or data, and so is likely to be long.
  bool isLong = false;
  /// When the iteration that is being followed began, unless that is the first.
  uint32_t repeated = 0;
  /// Whether its items may be a few names, as the keys of a dict are.
  bool mayBeOverNames = false;
  /// The first target of an eager `for`, or null; and its first value (counters.h).
  const Node* counter = nullptr;
  std::optional<double> start;
  /// The least by which the counter rises in each iteration; 0 if it is not known to rise.
  double rise = 0;
  /// Whether its first iteration is told apart from the others (first_iteration.h).
  bool holdsBack = false;
};

/// What a test, or the loop's own range, says of a loop's counter in the code behind it.
struct Bound {
  const Loop* loop = nullptr;
  const Node* source = nullptr;
  /// The code of the unknown number from which the limits count; empty if they count from zero.
  std::string_view base;
  double least = 0;
  double most = 0;
  const Bound* outer = nullptr;
};
using Bounds = std::vector<const Bound*>;

/// What a Python condition of unknown value may well be there to keep from the code behind it.
enum class Guard : uint8_t {
  /// It is a setting, a count or the like.
  None,
  /// Tensors of another shape or dtype.
  Shape,
  /// Any symbolic tensor.
  Tensor,
};

/// Where and when something was seen.
struct Moment {
  Site site;
  const Call* call = nullptr;
  /// Null in eager code.
  const Trace* trace = nullptr;
  const Graph* graph = nullptr;
  /// Whether a Python condition of unknown value decides that this code runs.
  bool isConditional = false;
  /// The innermost of those that are most like a guard; may be unset.
  Site doubt;
  Guard guard = Guard::None;

  /// Whether the trace may well never get here.
  [[nodiscard]] bool isInDoubt() const { return guard != Guard::None && trace != nullptr; }
  [[nodiscard]] bool isGuessed() const {
    return isInDoubt() || (trace != nullptr && trace->guess != Trace::Guess::None);
  }
  [[nodiscard]] bool isHypothetical() const {
    return trace != nullptr && trace->tracer == Tracer::Hypothesis;
  }
};

/// Python wants the value of what is, or may be, a symbolic tensor.
struct ValueNeeded : Moment {
  Need need = Need::Nothing;
  const Node* operand = nullptr;
  Value tensor = nullptr;
  /// What is indexed or searched; or null.
  Value container = nullptr;
  const ApiEntry* api = nullptr;
};

/// Code uses a size that is `None`, or needs a rank that TensorFlow does not know.
struct SizeNeeded : Moment {
  /// The `None`, a shape, or a tensor.
  Value value = nullptr;
};

/// A call that acts on the world ran while tracing.
struct PythonEffect : Moment {
  Effect effect = Effect::None;
  /// The argument that is or describes a symbolic tensor; or null.
  const Node* operand = nullptr;
  Value tensor = nullptr;
};

/// Text that describes a symbolic tensor went into a graph.
struct TensorDescribed : Moment {
  Value text = nullptr;
};

/// Traced code changed something that outlives the trace.
struct OuterChange : Moment {
  enum class Kind : uint8_t { Assigned, Updated, Grown, Filled };

  Kind kind = Kind::Assigned;
  Value before = nullptr;
  Value after = nullptr;
  /// Where the trace read the place first; may be unset.
  Site read;
};

/// A symbolic tensor is used outside its trace. The moment is that of the store.
struct Leak : Moment {
  Site use;
  Value tensor = nullptr;
  /// Such a use raises nothing.
  bool isOnlyPrinted = false;
  /// The use is in another trace, which may well never get there.
  bool isUsedInDoubt = false;
};

/// A graph ran after something that its trace read had changed. The moment is that of the read.
struct StaleRead : Moment {
  Site write;
  Site run;
  Value before = nullptr;
  Value after = nullptr;
  /// The call of the function that holds `run`; or null.
  const Call* runner = nullptr;
  /// Whether a condition inside a loop decides that the graph runs.
  bool isRunInDoubt = false;
  /// The change is one that often starts a new phase: that of `trainable`, or one under a condition
  /// that the first iteration passes before it traces.
  bool mayStartPhase = false;
  /// The change may be made only in the first iteration of a loop whose start is not known.
  bool mayPrecedeTrace = false;
  /// The call is given a Python value that is not known, and for which there may be another graph.
  bool hasUnknownKey = false;
};

/// The same for a read whose value is only printed or logged.
struct StaleOutput : Moment {};

struct VariableCreated : Moment {
  /// Whether it is in the trace for other arguments, rather than in every trace.
  bool isForNewArguments = false;
  bool isOptimizerState = false;
  /// Whether TensorFlow allowed it before 2.13.
  bool onceWorked = false;
};

struct Retrace : Moment {
  enum class Cause : uint8_t {
    Value,
    Shape,
    Length,
    Object,
    NewFunction,
    NewOwner,
    NewModel,
    Recursion
  };

  Cause cause = Cause::Value;
  Site function;
  /// The loop that repeats the call; unset if the calls are written out.
  Site loop;
  int64_t count = kUnknownCount;
  const Node* argument = nullptr;
  Value value = nullptr;
  /// Whether another argument is, or may be, an array of `float64`.
  bool meetsFloat64 = false;
  /// The values are names, keys or scales, and nothing shows that there are many.
  bool mayBeFew = false;
};

struct UnrolledLoop : Moment {
  int64_t count = 0;
  /// With the loops around it.
  int64_t copies = 0;
  int64_t opsInBody = 0;
  bool isOverRange = false;
  /// Whether it runs over an argument that is a list of Python numbers.
  bool isOverArgument = false;
  /// Whether its first iteration gives a tensor another shape, as a graph loop could not.
  bool changesShape = false;
};

/// Two paths through a graph's branch or loop give values that cannot be joined.
struct Mismatch : Moment {
  /// A target of an assignment, a `return`, or an arm of a conditional expression.
  Site firstSite;
  Site secondSite;
  Value first = nullptr;
  Value second = nullptr;
};

/// Something else that makes tracing fail or mislead.
struct Fault : Moment {
  enum class Kind : uint8_t {
    DroppedWrite,
    EndlessRecursion,
    IndexOutOfRange,
    ConditionBecameTensor,
    ConditionNotBool,
    ConditionNotScalar,
    ItemAssigned,
    VariableUpdated,
    /// A library's function that works only in eager code.
    EagerOnly,
    /// A loop variable had the rank of `expected` before the loop.
    RankChanged,
    /// The value is an argument, and `expected` is what the signature has for it.
    SignatureBroken,
    /// A method that is a `tf.function` is called on an object that nothing keeps.
    ObjectFreed,
  };

  Kind kind = Kind::DroppedWrite;
  Value value = nullptr;
  Value expected = nullptr;
};

/// What an expression was while tracing. Of several values, it is the most like a tensor.
struct Sighting {
  Value value = nullptr;
  const Call* call = nullptr;
  /// The innermost Python condition of unknown value that leads there; may be unset.
  Site doubt;
  Guard guard = Guard::None;

  /// Only for one that has a call. Its site and its graph are not kept.
  [[nodiscard]] Moment moment() const {
    return {{}, call, call->trace, nullptr, static_cast<bool>(doubt), doubt, guard};
  }
};

struct FunctionUse {
  bool runsEagerly = false;
  /// Whether its eager code makes a trace, or runs the graph of one.
  bool runsGraph = false;
  /// Also if it is converted as a part of the function around it.
  bool isConverted = false;
  /// The sets of features with which AutoGraph converts it, apart from those of its decorator.
  std::set<std::set<Feature>> conversions;
  /// A call in which it is traced but not converted; or null.
  const Call* unconverted = nullptr;
  /// The `tf.function` whose name it takes, at once or after other versions; may be unset.
  Site replaced;

  [[nodiscard]] bool isTraced() const { return isConverted || unconverted != nullptr; }
  /// Nothing is seen to call it, and an earlier version shows that it is meant to be traced.
  [[nodiscard]] bool mayLackDecorator() const { return replaced && !runsEagerly && !isTraced(); }
};

struct ModuleFacts {
  std::map<const Node*, FunctionUse> functions;
  /// By node id; empty if nothing of the module is traced.
  std::vector<Sighting> sightings;
  std::tuple<std::vector<ValueNeeded>, std::vector<SizeNeeded>, std::vector<PythonEffect>,
             std::vector<TensorDescribed>, std::vector<OuterChange>, std::vector<Leak>,
             std::vector<StaleRead>, std::vector<StaleOutput>, std::vector<VariableCreated>,
             std::vector<Retrace>, std::vector<UnrolledLoop>, std::vector<Mismatch>,
             std::vector<Fault>>
      observations;

  template <typename Observation>
  [[nodiscard]] const std::vector<Observation>& each() const {
    return std::get<std::vector<Observation>>(observations);
  }
  [[nodiscard]] const FunctionUse& useOf(const Node* function) const {
    static const FunctionUse kUnused;
    const auto found = functions.find(function);
    return found != functions.end() ? found->second : kUnused;
  }
  [[nodiscard]] Sighting at(const Node* expression) const {
    const auto id = static_cast<size_t>(expression->id);
    return id < sightings.size() ? sightings[id] : Sighting();
  }
};

}  // namespace aglens::inference
