#pragma once

#include <deque>
#include <functional>
#include <typeindex>
#include <utility>

#include "inference/inference.h"
#include "inference/objects.h"

namespace aglens::inference {

/// AutoGraph's own status, which tells libraries whether to convert what they are given.
enum class AutoGraph : uint8_t { Unspecified, Enabled, Disabled };

/// What holds for the code that is being followed, and for all that it calls.
struct Context {
  /// Null in eager code.
  Tracing* tracing = nullptr;
  const Graph* graph = nullptr;
  /// The innermost Python loop, since the trace began if there is one.
  const Loop* loop = nullptr;
  const Bound* bounds = nullptr;
  AutoGraph autograph = AutoGraph::Unspecified;
  /// Null for none.
  const std::set<Feature>* features = nullptr;
  /// The number of Python conditions of unknown value that lead here.
  int doubts = 0;
  /// The innermost of them that is a condition in the code; may be unset.
  Site doubt;
  Guard guard = Guard::None;
  /// An exception would be caught, or the operand is only one of several that it may be.
  bool isGuarded = false;
  /// It builds a layer, which is meant to happen once.
  bool isSetUp = false;
  /// No call in the project leads here.
  bool isAssumed = false;
  bool isPrinting = false;
  bool isInWithItem = false;
  /// It is in a dataset's function, and in no `tf.function`.
  bool isOnlyInDataset = false;
  /// Whether the layer around it passes `training=False` on; unset outside any layer.
  std::optional<bool> onlyInfers;
  /// How often the unrolled loops around it repeat the code.
  int copies = 1;
};

struct Return {
  Path path;
  Value value;
  Site site;
  const Graph* graph;
};

struct LoopExits {
  Fork* loop = nullptr;
  Fork* iteration = nullptr;
  std::vector<Path> breaks;
  std::vector<Path> continues;
};

/// The `finally` of a `try`, or the end of a `with`, whose body is being followed.
struct Cleanup {
  /// Tells whether the code goes on after it.
  std::function<bool()> run;
  Context context;
  /// The innermost loop around it; or null.
  LoopExits* loop;
  Cleanup* outer;
  /// Whether a jump has run it.
  bool hasRun = false;
};

/// A function, a class's body or a module while it is being followed.
struct Activation {
  Frame* frame = nullptr;
  const Call* call = nullptr;
  Fork* fork = nullptr;
  Activation* caller = nullptr;
  /// Of the arguments' kinds and values.
  size_t signature = 0;
  const Graph* graph = nullptr;
  std::vector<Return> returns;
  LoopExits* exits = nullptr;
  Cleanup* cleanup = nullptr;
  int loopDepth = 0;
  Value yielded = nullptr;
};

/// Gives a variable its value back when it goes out of scope.
template <typename Thing>
class Restore {
 public:
  explicit Restore(Thing& thing) : thing_(thing), old_(thing) {}
  Restore(Thing& thing, std::type_identity_t<Thing> next)
      : thing_(thing), old_(std::exchange(thing, std::move(next))) {}
  ~Restore() { thing_ = old_; }
  Restore(const Restore&) = delete;
  Restore& operator=(const Restore&) = delete;

 private:
  Thing& thing_;
  Thing old_;
};

struct State {
  Settings settings;
  semantic::ModuleFinder finder;
  Heap heap;
  Store store;
  Context context;
  Activation* active = nullptr;

  std::deque<Module> modules;
  std::map<std::string, Module*, std::less<>> modulesByPath;
  std::unordered_map<const syntax::ParsedModule*, Module*> modulesByTree;
  std::deque<Object> objects;
  std::deque<Function> functions;
  std::deque<Class> classes;
  std::deque<Compiled> compiled;
  std::deque<Cache> caches;
  std::deque<Tracing> tracings;
  std::deque<Arguments> arguments;
  std::map<std::pair<std::string, int>, Value> libraryNames;
  std::map<std::pair<Value, std::string_view>, Value> libraryMembers;
  /// What each call in traced code called last.
  std::unordered_map<const Node*, Value> tracedCallees;
  /// The same, joined over all the times that the call was followed.
  std::unordered_map<const Node*, Value> everyTracedCallee;
  /// The calls and the reads of properties in traced code that a limit last kept from being
  /// followed.
  std::set<const Node*> skippedCalls;
  /// How often each kind of thing has been observed at a node.
  std::map<std::tuple<const Node*, std::type_index, bool>, int> observed;

  // What the program has made, in order, so that what it never calls can be followed afterwards.
  std::vector<Value> definedFunctions;
  std::vector<Value> definedClasses;
  std::vector<Value> compiledFunctions;
  std::vector<std::pair<Value, Site>> compiledModels;
  /// The traces of layers on a `keras.Input`, until a functional model is made of them.
  std::vector<Trace*> assemblies;
  std::map<const Object*, std::vector<Trace*>> assembliesOf;
  /// As `keyOfCompiled` gives them.
  std::set<std::pair<const Node*, const Node*>> calledCompiled;
  /// The functions that were running eagerly when a trace was made or a graph was run.
  std::set<const Node*> drivers;
  /// What each function calls outside any trace.
  std::map<const Node*, std::set<const Node*>> eagerCallees;

  /// Whether `tf.config.run_functions_eagerly` is on.
  Cell runsEagerly;
  bool usesLegacyKeras = false;
  bool hasNumpyBehavior = false;
  /// The methods that the program itself gives to tensors or to variables. An unknown name is
  /// empty.
  std::set<std::pair<Sort, std::string_view>> addedToTensors;
  /// The version of Keras that the program named last, or 0.
  uint8_t keras = 0;
  /// When eager code last created a variable.
  uint32_t lastCreation = 0;
  /// When `trainable` was last set on an object that is not known, which may be any layer.
  uint32_t lastVagueTrainable = 0;
  /// What tests of a loop's counter have held back for later iterations (first_iteration.h).
  struct {
    int64_t tests = 0;
    /// When each writer was first held back.
    std::unordered_map<const Node*, uint32_t> times;
    /// What each cell was left with, and what it may come to hold.
    std::map<Cell*, std::pair<Held, Held>> cells;
  } heldBack;
  int64_t ops = 0;
  /// What is left of the steps that one entry point may take.
  int64_t fuel = 0;
  int depth = 0;
  bool isCancelled = false;
  /// A `with` asserts that the code raises, or ignores that, so its faults are meant.
  bool expectsError = false;
  /// A trace is followed again only to see which of its effects a second eager call would have.
  bool isRehearsing = false;
  /// A setting of unknown value chooses between the graph and eager code. It may well be the one
  /// that guards code which works only eagerly.
  bool mayRunEagerly = false;

  [[nodiscard]] Module& module() const { return *active->frame->module; }
  [[nodiscard]] Site site(const Node* node) const { return {module().parsed, node}; }
  /// Unset where a definition stands in for a call that is only assumed.
  [[nodiscard]] Site callSite(const Node* at) const {
    return at == nullptr || at->isDefinition() || at->isFunction() ? Site() : site(at);
  }
  [[nodiscard]] const Trace* trace() const {
    return context.tracing != nullptr ? context.tracing->trace : nullptr;
  }
  [[nodiscard]] bool isTraced() const { return context.tracing != nullptr; }
  /// Whether the function that is being followed was rewritten by AutoGraph.
  [[nodiscard]] bool isConverted() const {
    return active->call != nullptr && active->call->route.kind == Route::Kind::Converted;
  }
  /// Whether something that was born then outlives the trace.
  [[nodiscard]] bool isOuter(uint32_t born) const {
    return isTraced() && born < context.tracing->born;
  }
  [[nodiscard]] bool mayBeEager() const {
    return mayRunEagerly || !runsEagerly.held.value->isExact;
  }
  [[nodiscard]] bool isRunning(const Loop* loop) const;
  [[nodiscard]] Moment moment(Site at) const {
    return {at,           active->call, trace(), context.graph, context.doubts != 0, context.doubt,
            context.guard};
  }
  [[nodiscard]] Moment moment(const Node* node) const { return moment(site(node)); }

  Object& object(Site at);
  Value valueOf(Sort sort, Object& object) { return heap.value({.sort = sort, .object = &object}); }
  /// A list, a dict, a set or an iterator.
  Value container(Sort sort, Value contents, const Node* at);
  const Origin* origin(Origin::Kind kind, const Node* node) {
    return heap.make(Origin{kind, site(node)});
  }
  Frame* frame(Module& module, semantic::ScopeId scope, Frame* parent);
  /// The cell of an attribute, which is made if there is none.
  static Cell& attribute(Object& object, std::string_view name);
  /// Null if it is unset. The trace does not count this as a read.
  static Value peek(const Object& object, std::string_view name);

  /// Null if the cell is unset.
  Value read(Cell& cell, const Node* at, Value key = nullptr, bool isPosition = false);
  /// The record of a write that the present code makes.
  [[nodiscard]] Held writing(Value value, const Node* at) const {
    return {.value = value, .writer = site(at), .written = store.now(), .bounds = context.bounds};
  }
  void write(Cell& cell, Value value, const Node* at, OuterChange::Kind kind);

  /// A few observations of one node are kept, since traces differ in what they prove.
  template <typename Observation>
  void observe(const Observation& observation, bool isCertain = true) {
    constexpr int kMostAtOneNode = 6;
    const Site at = observation.site;
    if (observation.doubt && mayBeEager()) return;
    if (!at || expectsError || isRehearsing ||
        ++observed[{at.node, typeid(Observation), isCertain && !observation.isGuessed()}] >
            kMostAtOneNode)
      return;
    std::get<std::vector<Observation>>(modulesByTree.at(at.module)->facts.observations)
        .push_back(observation);
  }
  /// It is observed when its trace ends, unless it turns out to happen only on first use.
  void noteEffect(const PythonEffect& effect) const;
  void sight(const Node* expression, Value value);
};

}  // namespace aglens::inference
