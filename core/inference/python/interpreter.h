#pragma once

#include <functional>

#include "inference/state.h"

// The meaning of Python's syntax, on values that are only partly known. A function that follows
// statements tells whether the code after them can be reached.

namespace aglens::inference {

// expressions.cpp

Value evaluate(State& state, const Node* expression);
/// The cell of the variable that a node names; or null.
Cell* cellOf(State& state, const Node* name);
/// That of a name, or of an attribute that a known object has; or null.
Cell* cellOfPlace(State& state, const Node* place);
/// What a name means in a module that never binds it.
Value unboundName(State& state, const Module& module, std::string_view name);
/// What Python's formatting makes of a value. `needsNumber` is for a format such as `.2f`.
Value formatted(State& state, Argument operand, const Node* at, bool needsNumber);

// operators.cpp

Value binary(State& state, syntax::Op op, Argument left, Argument right, const Node* at);
Value unary(State& state, const Node* operation);
Value comparison(State& state, const Node* compare);

// attributes.cpp

/// `at` is an Attribute, or whatever makes Python look for one.
Value attributeOf(State& state, Value owner, std::string_view name, const Node* at);
void setAttribute(State& state, Value owner, const Node* target, Value value,
                  OuterChange::Kind kind);
/// For a change to an attribute whose name is not known.
void forgetSettings(State& state, Object& object);
/// Notes that the program sets a member of a library's class. The name is empty if it is not known.
void addToLibrary(State& state, Value owner, std::string_view name);
/// The member of the user's classes, bound to the object; or null.
Value userMethod(State& state, Value instance, std::string_view name);
/// The same, unbound, from the `skipped`-th ancestor on.
Cell* classMember(const Object& type, std::string_view name, size_t skipped = 0);

// subscripts.cpp

Value subscript(State& state, Value owner, const Node* at);
void setItem(State& state, const Node* target, Value value, OuterChange::Kind kind);
void deleteItem(State& state, const Node* target);
/// The value of a key in the pairs of a dict; null if it is certainly not there.
Value lookUp(State& state, Value pairs, Value key);
Value withPair(State& state, Value pairs, Value key, Value value);
/// One size of a shape, as Python gets it.
Value sizeOf(State& state, Value shape, int64_t axis, const Node* at);

// sequences.cpp

/// The tuple of a tuple or a container; or null. The trace does not count this as a read.
Value itemsIn(Value value);
/// The same for a tuple or a list alone.
Value sequenceIn(Value value);
/// What iterating over a value gives, as a tuple.
Value itemsOf(State& state, Value iterable, const Node* at);
/// The same where Python itself iterates, which it cannot do over a symbolic tensor.
Value pythonItemsOf(State& state, Argument iterable, const Node* at);
/// Any item of a tuple.
Value anyItem(State& state, Value tuple);
/// The part at an index of what is unpacked into `count` targets.
Value itemAt(State& state, Value tuple, size_t index, size_t count);
Value concatenate(State& state, Value left, Value right);
/// A copy of a structure of tuples, lists and dicts with other leaves.
Value mapLeaves(State& state, Value value, const std::function<Value(Value)>& change,
                int depth = 0);
/// The first leaf of such a structure that passes the test; or null.
Value findLeaf(Value value, const std::function<bool(Value)>& test, int depth = 0);

// returns.cpp

/// Gives each cell what it may hold after any of them, and notes branches that do not match.
Value joinReturns(State& state, Activation& activation);

// statements.cpp

bool execute(State& state, ConstNodeList block);
void assign(State& state, const Node* target, Argument value);

// branches.cpp

enum class Decision : uint8_t { True, False, Python, Graph, MaybeGraph };

std::optional<bool> truthOf(Value value);
/// How a condition is decided. `isConverted` is whether AutoGraph rewrote the construct.
Decision decide(State& state, Argument test, const Node* construct, bool isConverted);
bool executeIf(State& state, const Node* statement);
bool executeTry(State& state, const Node* statement);
bool executeMatch(State& state, const Node* statement);
Value conditional(State& state, const Node* expression);
Value logical(State& state, const Node* operation);
/// Follows the code that runs only if a test has that outcome.
bool assuming(State& state, const Node* test, bool outcome, const std::function<bool()>& follow);
/// Makes tensors of the numbers that a graph's branch or loop assigns.
void noteOutputs(State& state, const Path& path, const Node* control, Decision decision);
bool cannotBeJoined(Value first, Value second);
/// The same for what two branches give as their results, of which one may not be `None` alone.
bool cannotBeResults(Value first, Value second);
/// Follows each of several things that may happen, and joins what they do and give.
Value eitherOf(State& state, std::span<const Value> alternatives,
               const std::function<Value(Value)>& follow);

// guards.cpp

/// Notes in the context that a test of unknown value, which has been evaluated, leads on from here.
void enterDoubt(State& state, const Node* test, bool outcome = true);

// loops.cpp

bool executeFor(State& state, const Node* statement);
bool executeWhile(State& state, const Node* statement);
Value comprehension(State& state, const Node* expression);
/// Follows `body` as that of a long Python loop that a library runs.
void repeatedly(State& state, const Node* at, const std::function<void()>& body);

// calls.cpp

Value evaluateCall(State& state, const Node* call);
/// The route of a call that the code being followed makes itself.
Route routeOfCall(const State& state, const Node* at);
/// That of a call which AutoGraph does not see.
Route unconvertedRoute(const State& state, Route::Kind kind, const Node* at,
                       std::string_view library = {});
Value call(State& state, Value callee, const Arguments& arguments, const Node* at, Route route);
/// Whether calling it may run code of the user's.
bool isUserCallable(Value value);
/// The `def` or the lambda behind wrappers; or null.
const Object* functionBehind(Value callee);

// functions.cpp

Value defineFunction(State& state, const Node* definition);
Value decorate(State& state, const Node* definition, Value value);
Value invoke(State& state, Value callee, const Arguments& arguments, const Node* at, Route route);
Definition& definitionOf(const Object& function);
/// The class of which it is a method; or null.
const Node* classAround(const Object& function);

// parameters.cpp

void bindParameters(State& state, const Object& function, const Arguments& arguments);
bool hasParameter(const Object& function, std::string_view name);

// classes.cpp

Value defineClass(State& state, const Node* definition);
Value construct(State& state, Value type, const Arguments& arguments, const Node* at);

// modules.cpp

Module& addModule(State& state, const syntax::ParsedModule& parsed);
/// Runs its packages and then the module, unless that has begun.
void runModule(State& state, Module& module);
/// What a name gets when it is bound to a value. A `tf` from a lazy loader, or from a module that
/// is not followed, is TensorFlow if the code uses it as that.
Value boundValue(State& state, const Node* target, Value value);
/// The outcome of an `if` that imports TensorFlow on one side, and another framework on the other.
std::optional<bool> outcomeForTensorFlow(const Node* branch);
void executeImport(State& state, const Node* statement);
/// Null if the module has no such name.
Value moduleMember(State& state, Module& module, std::string_view name, const Node* at);
Cell* globalCell(Module& module, std::string_view name);

}  // namespace aglens::inference
