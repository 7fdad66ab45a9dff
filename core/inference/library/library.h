#pragma once

#include <functional>

#include "inference/state.h"

// The meaning of calls into libraries. Most follow from the table alone. An entry that needs more
// names a model, which is a function in this folder.

namespace aglens::inference {

struct LibraryCall {
  const ApiEntry& api;
  /// The object of a method; otherwise unknown.
  Value receiver;
  const Arguments& arguments;
  const Node* at;
  /// 2 or 3 for a name in Keras.
  uint8_t keras;

  [[nodiscard]] Value first(std::string_view keyword = {}) const {
    return arguments.at(0, keyword);
  }
  /// The last word of the entry's name.
  [[nodiscard]] std::string_view word() const {
    return std::string_view(api.name).substr(api.name.rfind('.') + 1);
  }
};

/// Null leaves the call to the table.
using Model = Value (*)(State&, const LibraryCall&);
using Models = std::vector<std::pair<std::string_view, Model>>;

Models builtinModels();
Models containerModels();
Models datasetModels();
Models kerasModels();
Models namedTupleModels();
Models settingModels();
Models shapeModels();
Models tensorModels();
Models tfFunctionModels();
Models trainingModels();

// library.cpp

Value libraryName(State& state, std::string_view path);
Value libraryMember(State& state, Value owner, std::string_view name);
/// A method bound to the receiver, or the value of an attribute.
Value libraryMethod(State& state, const ApiEntry& entry, Value receiver, const Node* at);
/// `receiver` may be null.
Value callLibrary(State& state, Value callee, Value receiver, const Arguments& arguments,
                  const Node* at);
/// Whether the call draws a random integer from only a few.
bool drawsFromFew(const LibraryCall& call);
/// What the table says that the call gives.
Value tableResult(State& state, const LibraryCall& call);
/// Code that is not followed may change what it is given.
Value callUnknown(State& state, Value callee, const Arguments& arguments, const Node* at = nullptr);
void forget(State& state, Value value, int depth = 0);
void setEnvironment(State& state, Value name, Value value);

// builtins.cpp

/// Unset if it cannot be told.
std::optional<bool> isInstance(Value value, Value type);

// caches.cpp

/// The object of a wrapper that has a cache.
Object& makeCache(State& state, const LibraryCall& call);
/// These do nothing to a function or a method that has no cache. After the second, it may hold
/// anything.
void clearCache(State& state, Value function);
void forgetCache(State& state, Value function);
/// Without a name, any of them may have been dropped or replaced.
void dropCachedProperties(State& state, Object& object, std::string_view onlyName = {});
/// Gives what the wrapped function has given before for those arguments, if it has.
Value callCached(State& state, Value wrapper, const Arguments& arguments, const Node* at,
                 Route route);

// data_classes.cpp

/// The model of `dataclasses.field`, which gives the default or a wrapper of its factory.
Value dataField(State& state, const LibraryCall& call);
/// Moves those factories out of a new class's attributes, since each object needs its own value.
void takeFactories(Object& type);
void fillFields(State& state, Value instance, const Arguments& arguments, const Node* at);
/// Runs the `__post_init__` of a dataclass, if it has one.
void finishFields(State& state, Value instance, const Node* at);

// named_tuples.cpp

/// An object of a `typing.NamedTuple` that has no methods; null for any other class.
Value namedTupleOf(State& state, const Object& type, const Arguments& arguments);
Value fieldOf(Value tuple, std::string_view name);

// effects.cpp

/// Notes what a call needs from its arguments. Tells whether that is a symbolic tensor's value.
bool noteNeeds(State& state, const LibraryCall& call);
/// Notes what it does that a graph cannot repeat.
void noteEffect(State& state, const LibraryCall& call);

/// The model of a function that fails while tracing, whatever it is given.
Value eagerOnly(State& state, const LibraryCall& call);

// callbacks.cpp

/// Follows the functions among the arguments as the table says, and gives what they return.
Value runCallbacks(State& state, const LibraryCall& call);
/// The route on which TensorFlow's `tf_convert` calls a function. It sets AutoGraph's status.
Route convertedByLibrary(State& state, const Node* at, std::string_view library);
Value wrap(State& state, const LibraryCall& call);
Value callWrapper(State& state, Value wrapper, const Arguments& arguments, const Node* at,
                  Route route);

// tracing.cpp

/// Follows `body` as a new trace, and again if it creates variables, as TensorFlow does.
Tracing& trace(State& state, Tracer tracer, const Node* at, bool repeats,
               const std::function<Value()>& body);
/// Notes that the graph of a trace runs again, and what has changed since.
void runAgain(State& state, Tracing& tracing, const Node* at);
/// Whether a read is in a test such as `if x.shape[-1] != self.size:`, whose branch assigns what
/// was read. Each shape has its own trace, so such a cache works as in eager code. `call` gives the
/// object whose methods the branch may call, and may be null.
bool checksShapeOfCache(Site read, const Call* call);
/// The running functions make a variable, or an object that may come to keep one.
void noteMaker(State& state, const Node* at);
/// `owner` is the layer or the optimizer that creates variables; or null.
void noteCreation(State& state, const Node* at, const Object* owner, bool startsFromTensor = false);

// tf_function.cpp

Value callCompiled(State& state, Value compiled, const Arguments& arguments, const Node* at);
Value boundCompiled(State& state, Value compiled, Value instance);
/// Notes an attribute that takes a `tf.function` from an object which is gone before any call.
void noteTemporaryObject(State& state, Value owner, const Node* attribute);
/// Its `def`, and the class of the object that it is bound to; either may be null.
std::pair<const Node*, const Node*> keyOfCompiled(const Compiled& compiled);
/// Whether `tf.config.run_functions_eagerly` is certainly on.
bool runsEagerly(const State& state);

// retraces.cpp

/// Notes the argument, if any, that makes each iteration of a loop trace anew. Tells whether one
/// does.
bool noteRetraces(State& state, const Object& wrapper, const Arguments& arguments, const Node* at);
bool mayShareTrace(const Compiled& compiled, const Arguments& left, const Arguments& right);
/// Notes a model that a loop makes anew from the same layers, for one prediction.
void noteNewModel(State& state, const Object& model, const Node* at);
/// Notes a `tf.function` that calls itself on Python numbers, each of which needs a trace.
void noteRecursiveTrace(State& state, const Object& wrapper, const Arguments& arguments,
                        const Node* at);
/// Notes many traces for calls that are written out.
void noteManyTraces(State& state, const Object& wrapper, const Arguments& arguments,
                    const Node* at);

// trainable.cpp

/// Setting `trainable` on a layer sets it on all the layers that this holds.
void spreadTrainable(State& state, Value owner, Value value, const Node* target);

// datasets.cpp

Value datasetOf(State& state, Value element, Value source = nullptr, Tracing* tracing = nullptr);
Value unknownDataset(State& state);
/// Whether the calls on an object of unknown class show that it is a `tf.data.Dataset`.
bool isUsedAsDataset(const State& state, const Node* call);
Value nextElement(State& state, Value dataset, const Node* at);
/// The items that a loop over the dataset gets, each of which is like `element`.
Value onePassOver(State& state, Value dataset, Value element);
/// The arguments with which a dataset's function gets an element.
Arguments elementArguments(State& state, Value dataset, const Node* at);

// keras.cpp and keras_training.cpp

/// Where a model keeps the graphs of its steps, until the next `compile`.
constexpr auto kStepFunctions =
    std::to_array<std::string_view>({"train_function", "test_function", "predict_function"});
/// Whether it is such a graph. Its object has the trace.
inline bool isStepFunction(Value value) {
  return value->is(Sort::Foreign) && value->object != nullptr;
}

/// Does for an object of a library's class what its `__init__` does.
void initializeObject(State& state, Value instance, const Arguments& arguments, const Node* at);
/// What Keras keeps under a name, or `None`.
Value keptValue(const Object& object, std::string_view name);
/// A model, if the call on an object of unknown class shows that it is one; or null.
Value modelUsedIn(State& state, const Node* call);
/// Follows a method that Keras calls, as Keras calls it.
Value callByKeras(State& state, Value callee, int keras, const Arguments& arguments,
                  const Node* at);
/// Follows the step of a model's `fit`, on data that is not known.
void assumeFit(State& state, Value model, const Node* at);

}  // namespace aglens::inference
