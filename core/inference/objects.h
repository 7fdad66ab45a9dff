#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "inference/facts.h"
#include "inference/store.h"
#include "semantic/model.h"
#include "semantic/module_finder.h"

// The things that have an identity while a program is followed.

namespace aglens::inference {

struct Module;

struct Argument {
  Value value = nullptr;
  /// Null where a library makes the call.
  const Node* node = nullptr;
  std::string_view keyword;
};

struct Arguments {
  std::vector<Argument> list;
  /// What any parameter that they leave out may be given; null if they are complete.
  Value rest = nullptr;

  static Arguments of(std::initializer_list<Value> values);
  /// The argument at a position, or else with one of the keywords; or null.
  [[nodiscard]] const Argument* find(int position, std::string_view keyword = {}) const;
  /// Its value, or `fallback`.
  [[nodiscard]] Value at(int position, std::string_view keyword = {},
                         Value fallback = unknown()) const;
  [[nodiscard]] Arguments after(Value receiver) const;
  [[nodiscard]] Arguments withoutFirst() const;
};

/// The variables of one run of a function, a class's body or a module.
struct Frame {
  Module* module = nullptr;
  semantic::ScopeId scope = semantic::ScopeId::Outside;
  Frame* parent = nullptr;
  std::span<Cell> cells;
  /// The class of a class's body, or the first argument of a function.
  Value owner = nullptr;
};

/// How often a function has been followed for one kind of arguments, and what it last gave.
struct Budget {
  int used = 0;
  Value result = nullptr;
};

struct Function {
  Frame* closure = nullptr;
  std::vector<Value> defaults;
  /// Null for a keyword-only parameter without one.
  std::vector<Value> keywordDefaults;
  /// Its `def` is in converted code, and so is converted with that.
  bool isNestedInConverted = false;
  /// By the class of the receiver, and by a hash of the arguments' kinds.
  std::map<const Object*, std::map<size_t, Budget>> budgets;
};

/// A trace that is under way, or whose graph may run again.
struct Tracing {
  struct Read {
    Moment moment;
    Cell* cell;
    Value value;
    /// The key that was looked up in a dict; or null.
    Value key;
    Site writer;
    /// Whether the key is a position in a list.
    bool isPosition = false;
    /// Whether the code only compared the value with `None`.
    bool onlyAsksWhetherSet = false;
    bool isOnlyPrinted = false;
    /// Whether it is a flag by which Keras chose the trainable variables.
    bool isForTrainables = false;
  };

  Trace* trace = nullptr;
  uint32_t born = 0;
  uint32_t ended = 0;
  /// The lower limits among these hold wherever the graph has run.
  Bounds bounds;
  /// The innermost Python condition of unknown value behind which it was made; may be unset.
  Site condition;
  /// TensorFlow traces again after a trace that created variables, and forbids them then.
  bool isRepeat = false;
  bool isForNewObjects = false;
  /// Whether it has changed anything that outlives it.
  bool hasWritten = false;
  std::vector<Read> reads;
  std::vector<PythonEffect> effects;
  /// For each outer cell that it has met, where it was read; unset if it was written first.
  std::unordered_map<const Cell*, Site> met;
  /// The outer cells that it has compared with `None` before it met them, and where.
  std::set<std::pair<const Cell*, const Node*>> asked;
  /// Each function that has made a variable, or an object that may keep one, with the call in it
  /// that did so. One that makes it itself, and not through another, is also paired with null.
  std::set<std::pair<const Node*, const Node*>> makers;
  /// Its `tf.function`, and the object that this is a method of; either may be null.
  std::array<const Object*, 2> owners{};
  Arguments arguments;
  Value result = nullptr;
  /// True on the paths on which the trace has been made.
  Cell exists{{truthValue(false)}};

  [[nodiscard]] bool mayExist() const { return exists.held.value != truthValue(false); }
};

/// What `tf.function` was told.
struct Compiled {
  /// Null until a decorator with options is applied.
  Value function = nullptr;
  Value signature = nullptr;
  bool autograph = true;
  bool relaxesShapes = false;
  bool isCalled = false;
  std::set<Feature> features;
  /// Whether it is a decorated method, as one object has it.
  bool isBound = false;
  /// Whether `get_concrete_function` gave it.
  bool isConcrete = false;
  /// The loop in which it was made; or null.
  const Loop* loop = nullptr;
  /// As in the context in which it was made.
  int doubts = 0;
  std::vector<Tracing*> traces;
  /// A method has its own traces for each object.
  std::map<const Object*, Value> bound;
};

struct Class {
  std::vector<Object*> bases;
  /// Itself first, in the order in which Python looks for a member.
  std::vector<Object*> ancestry;
  bool hasUnknownBase = false;
  bool isDecorated = false;
  /// Whether it is a named tuple or an extension type, which TensorFlow passes on as it is.
  bool isStructure = false;
  /// The `default_factory` of each field that has one.
  std::map<std::string_view, Value> factories;
  /// The last object that the program made of it; or null.
  Value instance = nullptr;
};

/// That of a `functools` decorator.
struct Cache {
  struct Entry {
    /// An unknown key stands for any.
    Value key;
    /// A tuple of the result, `None` once it has been dropped, or unknown.
    Cell cell;
  };

  uint32_t born = 0;
  /// Its `maxsize`.
  std::optional<int64_t> limit;
  bool isProperty = false;
  std::deque<Entry> entries;
};

struct Object {
  uint32_t born = 0;
  /// Where it was made or defined.
  Site site;
  std::map<std::string_view, Cell> attributes;
  /// A tuple. That of a dict has pairs.
  Cell contents;
  /// The class of an instance of the user's; or null.
  Object* type = nullptr;
  /// The class of the table that an instance or a class is or inherits from; or null.
  const ApiEntry* api = nullptr;
  uint8_t keras = 0;
  /// Whether it is a list that a `tf.function` was given.
  bool isArgument = false;

  // At most one of these is set.
  Function* function = nullptr;
  Class* asClass = nullptr;
  Compiled* compiled = nullptr;
  Cache* cache = nullptr;
  Module* module = nullptr;
  /// Those of a `functools.partial`.
  const Arguments* arguments = nullptr;
  /// The trace of a dataset's last transformation; its `contents` are the dataset before that.
  Tracing* tracing = nullptr;

  [[nodiscard]] bool isA(std::string_view base) const {
    return api != nullptr && inherits(api->type, base);
  }
};

/// What has been seen of one `def` or lambda.
struct Definition {
  /// The last function that was made of it.
  Value value = nullptr;
  /// What its name was bound to, with its decorators.
  Value decorated = nullptr;
  std::set<std::string_view> storedAttributes;
  /// The names of the methods that it calls on `self`.
  std::set<std::string_view> ownCalls;
  bool storesItems = false;
  bool isGenerator = false;
  bool isFollowed = false;
  bool isTraced = false;
  bool isConverted = false;
  /// Whether the program itself calls it in eager code.
  bool isCalledEagerly = false;
};

struct Module {
  struct Slot {
    semantic::ScopeId scope;
    uint32_t index;
  };

  /// Null for a namespace package.
  const syntax::ParsedModule* parsed = nullptr;
  const semantic::Model* model = nullptr;
  semantic::ModuleLocation location;
  /// The package around it that AutoGraph does not convert; may be empty.
  std::string_view exemptPackage;
  Value value = nullptr;
  /// Null until it is run.
  Frame* frame = nullptr;
  /// Where each binding is kept. A comprehension's are in the frame around it.
  std::vector<Slot> slots;
  std::unordered_map<semantic::ScopeId, std::vector<semantic::BindingId>> bindings;
  std::vector<Value> starImports;
  /// Whether a name is being looked for in them.
  bool isSearched = false;
  std::unordered_map<const Node*, Definition> definitions;
  std::unordered_map<const Node*, const syntax::FunctionEntry*> entries;
  ModuleFacts facts;
};

}  // namespace aglens::inference
