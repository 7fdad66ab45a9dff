#include "inference/library/library.h"

#include <stdexcept>

#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

Model modelNamed(std::string_view name) {
  static const std::map<std::string_view, Model> kModels = [] {
    std::map<std::string_view, Model> models;
    for (const Models& some :
         {builtinModels(), containerModels(), datasetModels(), kerasModels(), namedTupleModels(),
          settingModels(), shapeModels(), tensorModels(), tfFunctionModels(), trainingModels()})
      models.insert(some.begin(), some.end());
    return models;
  }();
  if (name.starts_with("wrap.")) return wrap;
  const auto found = kModels.find(name);
  if (found == kModels.end())
    throw std::logic_error("the API table names an unknown model: " + std::string(name));
  return found->second;
}

/// The dtype of a tensor, or of the one that TensorFlow would make of the value.
DType dtypeIn(Value value) {
  if (findLeaf(value, [](Value leaf) { return leaf->isOpaque() || leaf->is(Sort::Either); }) !=
      nullptr) {
    const Value tensor = findLeaf(value, isTensor);
    return tensor != nullptr ? tensor->dtype : DType::Unknown;
  }
  for (const Sort sort : {Sort::Tensor, Sort::Variable, Sort::Array, Sort::Float, Sort::Int,
                          Sort::Bool, Sort::String}) {
    if (const Value leaf = findLeaf(value, [&](Value each) { return each->is(sort); }))
      return dtypeOf(leaf);
  }
  return DType::Unknown;
}

/// What the op works on: its object, or else its first argument.
Value subjectOf(const LibraryCall& call) {
  if (!call.receiver->is(Sort::Unknown) && !call.receiver->is(Sort::Instance)) return call.receiver;
  // Keywords may come in any order.
  return call.arguments.list.size() == 1 ? call.arguments.list.front().value : call.first();
}

DType resultDType(const LibraryCall& call) {
  const ApiEntry& api = call.api;
  const Argument* given = call.arguments.find(api.dtypeAt, "dtype");
  for (const std::string_view keyword : {"out_type", "output_type", "dtype_hint"}) {
    if (given == nullptr) given = call.arguments.find(-1, keyword);
  }
  if (given != nullptr && !given->value->is(Sort::None)) return dtypeGivenBy(given->value);
  if (call.arguments.rest != nullptr) return DType::Unknown;
  if (!api.keepsDType) return api.dtype;
  // Python numbers take the dtype of the tensors beside them.
  const Value subject = subjectOf(call);
  const bool isAlone = call.arguments.find(1) == nullptr || api.shape == ShapeRule::OfValue;
  if (api.returns != Returns::Tensor && !subject->is(Sort::Array)) return DType::Unknown;
  if (findLeaf(subject, [](Value leaf) { return leaf->wasNumber; }) != nullptr && !isAlone)
    return DType::Unknown;
  return isAlone || findLeaf(subject, mayBeTensor) != nullptr ? dtypeIn(subject) : DType::Unknown;
}

Shape resultShape(State& state, const LibraryCall& call) {
  const Value subject = subjectOf(call);
  const auto because = [&](Shape shape) {
    shape.why = state.origin(Origin::Kind::Op, call.at);
    return shape;
  };
  switch (call.api.shape) {
    case ShapeRule::Same: {
      Shape shape = shapeOf(subject);
      for (const auto& [other, node, keyword] : call.arguments.list) {
        if (other == subject || (!keyword.empty() && !mayBeTensor(other))) continue;
        if (!other->isScalar() && !other->is(Sort::DType) && !other->is(Sort::Library))
          shape = broadcast(shape, shapeOf(other));
      }
      return shape;
    }
    case ShapeRule::OfValue:
      return call.arguments.find(2, "shape") != nullptr ? Shape() : shapeOf(subject);
    case ShapeRule::Given: {
      const Argument* sizes = call.arguments.find(call.api.shapeAt, "shape");
      if (sizes == nullptr) sizes = call.arguments.find(-1, "size");
      if (sizes == nullptr) return {};
      const Shape shape = shapeGivenBy(sizes->value);
      return shape.has(Shape::kDynamic) ? Shape() : shape;
    }
    case ShapeRule::Scalar: return Shape::scalar();
    case ShapeRule::Reduced:
      return call.arguments.list.size() + (subject == call.receiver ? 1 : 0) == 1 &&
                     call.arguments.rest == nullptr
                 ? Shape::scalar()
                 : Shape();
    case ShapeRule::Rows: return shapeOf(subject).rows();
    case ShapeRule::Leading: return shapeOf(subject).withUnknownLast();
    case ShapeRule::Windowed: return shapeOf(subject).windowed();
    case ShapeRule::Dynamic:
      // TensorFlow works out the result of an op on constants.
      return isSymbolic(subject) && subject->origin != nullptr &&
                     subject->origin->kind != Origin::Kind::Op &&
                     call.arguments.find(2, "axis") == nullptr
                 ? because({{Shape::kDynamic}, 1})
                 : Shape();
    case ShapeRule::Image:
      return because(
          {{Shape::kDynamic, Shape::kDynamic, Shape::kUnknown}, 3, Shape::Rest::Nothing});
    case ShapeRule::Rankless:
      return call.arguments.find(4, "expand_animations") != nullptr
                 ? Shape()
                 : because({.rest = Shape::Rest::Rankless});
    default: return {};
  }
}

std::vector<Value> operandsOf(const LibraryCall& call) {
  std::vector<Value> operands{call.receiver};
  for (const Argument& argument : call.arguments.list) operands.push_back(argument.value);
  return operands;
}

Value arrayResult(State& state, const LibraryCall& call) {
  ValueData array{.sort = Sort::Array,
                  .dtype = resultDType(call),
                  .mayBeNest = call.api.returns == Returns::Arrays,
                  .born = renewalOf(operandsOf(call)),
                  .shape = resultShape(state, call).concrete()};
  if (array.shape.has(Shape::kVarying)) {
    for (const Value operand : operandsOf(call)) {
      if (array.varies == nullptr) array.varies = variationOf(operand);
    }
  }
  return state.heap.value(array);
}

/// Shuffled numbers and Keras's integers may be few, and Keras repeats itself for an integer seed.
bool drawsNumbers(const LibraryCall& call) {
  const std::string& name = call.api.name;
  if (call.word() == "shuffle" || name == "keras.random.randint") return false;
  if (name.starts_with("keras.random.")) return !call.arguments.at(-1, "seed")->is(Sort::Int);
  if (name.starts_with("tensorflow.random.")) return !call.word().starts_with("stateless");
  return call.api.effect == Effect::Random;
}

Value resultOf(State& state, const LibraryCall& call) {
  const ApiEntry& api = call.api;
  if (const Value value = api.model.empty() ? nullptr : modelNamed(api.model)(state, call))
    return value;
  const Value returned = api.runs != Runs::Never ? runCallbacks(state, call) : nullptr;
  return returned != nullptr && api.returns == Returns::Unknown ? returned
                                                                : tableResult(state, call);
}

/// A random number or a time is another in each iteration; so is one that is made from such.
Value scalarResult(State& state, Sort sort, const LibraryCall& call) {
  const bool isFresh = call.api.effect == Effect::Random || call.api.effect == Effect::Clock;
  const Loop* varies =
      isFresh && !(sort == Sort::Int && drawsFromFew(call)) ? state.context.loop : nullptr;
  if (sort == Sort::Float && !isFresh)
    varies = call.first()->isNumber() ? call.first()->varies : nullptr;
  return varies != nullptr && sort != Sort::Bool
             ? state.heap.value({.sort = sort, .varies = varies})
             : plain(sort);
}

}  // namespace

Value libraryName(State& state, std::string_view path) {
  auto key = canonicalName(path);
  if (key.second == 3 && state.usesLegacyKeras && path.starts_with("tensorflow.")) key.second = 2;
  if (key.second == 3 && state.settings.keras == 2) key.second = 2;
  if (key.second != 0) state.keras = key.second;
  const auto [known, isNew] = state.libraryNames.try_emplace(key);
  if (!isNew) return known->second;
  const ApiEntry* api = apiEntry(key.first);
  const std::string_view name = known->first.first;
  known->second = state.heap.value(
      {.sort = Sort::Library, .keras = static_cast<uint8_t>(key.second), .text = name, .api = api});
  if (api != nullptr && api->isValue)
    known->second = libraryMethod(state, *api, unknown(), nullptr);
  return known->second;
}

Value libraryMember(State& state, Value owner, std::string_view name) {
  const auto [known, isNew] = state.libraryMembers.try_emplace({owner, name});
  if (!isNew) return known->second;
  constexpr size_t kLongestPath = 200;
  if (owner->text.size() > kLongestPath) return known->second = unknown();
  const std::string_view start = owner->keras == 2 ? "tf_" : "";
  return known->second =
             libraryName(state, std::string(start).append(owner->text).append(".").append(name));
}

Value libraryMethod(State& state, const ApiEntry& entry, Value receiver, const Node* at) {
  const uint8_t keras = receiver->object != nullptr ? receiver->object->keras : 0;
  if (entry.isValue) {
    const Arguments none;
    const LibraryCall call{entry, receiver, none, at, keras};
    const Value value = entry.model.empty() ? nullptr : modelNamed(entry.model)(state, call);
    return value != nullptr ? value : tableResult(state, call);
  }
  const Value callee =
      state.heap.value({.sort = Sort::Library, .keras = keras, .text = entry.name, .api = &entry});
  return state.heap.value({.sort = Sort::Method, .items = state.heap.keep({callee, receiver})});
}

Value callLibrary(State& state, Value callee, Value receiver, const Arguments& arguments,
                  const Node* at) {
  if (callee->api == nullptr) {
    // As in `Layer.__init__(self)`.
    const Value first = arguments.at(0);
    const std::string_view word = callee->text.substr(callee->text.rfind('.') + 1);
    const bool isBase =
        word == "__init__" && first->is(Sort::Instance) && first->object->api != nullptr;
    if (isBase) initializeObject(state, first, arguments.withoutFirst(), at);
    return isBase ? plain(Sort::None) : callUnknown(state, unknown(), arguments);
  }
  const ApiEntry& api = *callee->api;
  if (receiver == nullptr && arguments.at(0)->is(Sort::Instance) && api.type.empty() &&
      arguments.at(0)->object->isA(std::string_view(api.name).substr(0, api.name.rfind('.'))))
    return callLibrary(state, callee, arguments.at(0), arguments.withoutFirst(), at);
  const LibraryCall call{api, receiver != nullptr ? receiver : unknown(), arguments, at,
                         callee->keras};
  // What follows is judged as if TensorFlow's op stood here, so that one check finds every fault.
  if ((state.isTraced() || api.need != Need::Nothing) && noteNeeds(state, call) && api.isExactOp)
    return opResult(state, at, operandsOf(call), DType::Unknown, {});
  if (api.effect != Effect::None) noteEffect(state, call);
  const Value result = asResultOf(state, call.word(), resultOf(state, call));
  return drawsNumbers(call) ? renewedAt(state, result, state.store.now()) : result;
}

bool drawsFromFew(const LibraryCall& call) {
  constexpr int64_t kFew = 4;
  const std::optional<int64_t> first = call.first()->integer();
  const std::optional<int64_t> last = call.arguments.at(1, {}, truthValue(false))->integer();
  return first && last && std::abs(*last - *first) <= kFew;
}

Value tableResult(State& state, const LibraryCall& call) {
  const auto tensor = [&](bool mayBeNest) {
    return opResult(state, call.at, operandsOf(call), resultDType(call), resultShape(state, call),
                    mayBeNest);
  };
  const auto list = [&](Value item) {
    return state.container(Sort::List, state.heap.sequence(item), call.at);
  };
  switch (call.api.returns) {
    case Returns::Unknown: return callUnknown(state, unknown(), call.arguments);
    case Returns::Foreign:
      callUnknown(state, unknown(), call.arguments);
      return call.api.need == Need::Array
                 ? state.heap.value({.sort = Sort::Foreign, .api = &call.api})
                 : plain(Sort::Foreign);
    case Returns::None: return plain(Sort::None);
    case Returns::Bool: return plain(Sort::Bool);
    case Returns::Int: return scalarResult(state, Sort::Int, call);
    case Returns::Float: return scalarResult(state, Sort::Float, call);
    case Returns::String:
      // A line is as varied after `strip` as before.
      return call.receiver->is(Sort::String) && call.receiver->varies != nullptr
                 ? state.heap.value({.sort = Sort::String, .varies = call.receiver->varies})
                 : plain(Sort::String);
    case Returns::Strings: return list(plain(Sort::String));
    case Returns::Array:
    case Returns::Arrays: return arrayResult(state, call);
    case Returns::Tensor: return tensor(false);
    case Returns::Tensors: return tensor(true);
    case Returns::TensorList: return list(tensor(false));
    case Returns::Variable:
      if (call.api.createsVariables)
        noteCreation(state, call.at, nullptr, mayBeTensor(call.first("initial_value")));
      return state.heap.value(
          {.sort = Sort::Variable,
           .dtype = resultDType(call),
           .shape = resultShape(state, call).concrete(),
           .origin = call.api.isValue ? nullptr : state.origin(Origin::Kind::Variable, call.at)});
    case Returns::Variables: return list(plain(Sort::Variable));
    case Returns::Dataset: return unknownDataset(state);
    case Returns::DType: return state.heap.value({.sort = Sort::DType, .dtype = call.api.dtype});
    case Returns::Argument: return call.first();
    case Returns::Receiver: return call.receiver;
    case Returns::Object: break;
  }
  Object& object = state.object(state.site(call.at));
  object.api = &call.api;
  object.keras = call.keras;
  const Value instance = state.valueOf(Sort::Instance, object);
  initializeObject(state, instance, call.arguments, call.at);
  return instance;
}

Value callUnknown(State& state, Value callee, const Arguments& arguments, const Node* at) {
  for (const Argument& argument : arguments.list) {
    forget(state, argument.value);
    // An object of a library that knows only arrays.
    if (callee->is(Sort::Foreign) && callee->api != nullptr && at != nullptr &&
        isSymbolic(argument.value) && needValue(state, Need::Array, argument, at, callee->api))
      break;
  }
  return callee->is(Sort::Foreign) ? callee : unknown();
}

void forget(State& state, Value value, int depth) {
  constexpr int kDeepest = 5;
  if (depth == kDeepest) return;
  forgetCache(state, value);
  if (value->isContainer()) {
    Cell& cell = value->object->contents;
    const Value items = cell.held.value;
    for (const Value item : items->items) forget(state, item, depth + 1);
    // Few functions change a container that is already filled.
    if (items->length() == 0) state.store.refine(cell, state.heap.sequence(unknown()));
  } else if (value->is(Sort::Tuple) || value->is(Sort::Either)) {
    for (const Value item : value->items) forget(state, item, depth + 1);
  } else if (value->is(Sort::Instance) && value->object->api != nullptr) {
    Cell& built = State::attribute(*value->object, "built");
    if (built.held.value != nullptr && truthOf(built.held.value) != false) return;
    state.store.set(built, {plain(Sort::Bool)});
    for (const auto& [name, cell] : value->object->attributes) {
      if (cell.held.value != nullptr) forget(state, cell.held.value, depth + 1);
    }
  }
}

void setEnvironment(State& state, Value name, Value value) {
  if (name->text != "TF_USE_LEGACY_KERAS") return;
  state.usesLegacyKeras = value->text == "1" || value->text == "True" || value->text == "true";
  state.libraryMembers.clear();
}

}  // namespace aglens::inference
