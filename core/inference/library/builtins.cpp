#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

Argument firstOf(const LibraryCall& call) {
  const Argument* first = call.arguments.find(0);
  return first != nullptr ? *first : Argument{unknown()};
}

/// Whether AutoGraph puts its own version of the builtin in the place of this call.
bool isOverloaded(const State& state) {
  return state.isTraced() && state.isConverted() && !state.context.isInWithItem;
}

/// What an overloaded builtin gives for a tensor; or null if no argument may be one.
Value onTensors(State& state, const LibraryCall& call, Need need, DType dtype, const Shape& shape) {
  for (const Argument& argument : call.arguments.list) {
    if (!argument.keyword.empty() || !mayBeTensor(argument.value)) continue;
    if (!isOverloaded(state)) {
      needValue(state, need, argument, call.at, &call.api);
      return state.isTraced() ? unknown() : nullptr;
    }
    if (!isTensor(argument.value)) return plain(Sort::Argument);
    return opResult(state, call.at, std::array{argument.value}, dtype, shape);
  }
  return nullptr;
}

Value length(State& state, const LibraryCall& call) {
  const Value value = call.first();
  if (value->is(Sort::Shape)) {
    if (value->shape.rest == Shape::Rest::Rankless && state.isTraced() && !state.context.isGuarded)
      state.observe(SizeNeeded{state.moment(call.at), value});
    const std::optional<int> rank = value->shape.rank();
    return rank ? state.heap.number(Sort::Int, *rank) : plain(Sort::Int);
  }
  if (value->isContainer() || value->is(Sort::Tuple)) {
    const Value items =
        itemsOf(state, value, firstOf(call).node != nullptr ? firstOf(call).node : call.at);
    return items->length() >= 0 ? state.heap.number(Sort::Int, static_cast<double>(items->length()))
                                : state.heap.value({.sort = Sort::Int, .varies = items->varies});
  }
  if (!isTensor(value) && !value->is(Sort::Array))
    return mayBeTensor(value) && state.isTraced() ? plain(Sort::Foreign) : plain(Sort::Int);
  if (!isOverloaded(state) && needValue(state, Need::Length, firstOf(call), call.at, &call.api))
    return unknown();
  const int32_t size = value->shape.size(0);
  if (size == Shape::kDynamic && state.isTraced())
    return opResult(state, call.at, std::array{value}, DType::Int32, Shape::scalar());
  if (size >= 0 && !value->mayBeNest) return state.heap.number(Sort::Int, size);
  return size == Shape::kUnknown && state.isTraced() ? plain(Sort::Foreign) : plain(Sort::Int);
}

Value range(State& state, const LibraryCall& call) {
  for (const Argument& argument : call.arguments.list) needSize(state, argument.value, call.at);
  if (const Value tensor = onTensors(state, call, Need::Number, DType::Unknown,
                                     Shape::scalar().withFirst(Shape::kUnknown)))
    return tensor->is(Sort::Unknown) ? state.heap.sequence(plain(Sort::Int)) : tensor;
  const bool hasStart = call.arguments.find(1) != nullptr;
  const Value end = call.arguments.at(hasStart ? 1 : 0);
  const std::optional<int64_t> start = hasStart ? call.first()->integer() : 0;
  const std::optional<int64_t> step =
      call.arguments.find(2) != nullptr ? call.arguments.at(2)->integer() : 1;
  int64_t count = kUnknownCount;
  if (start && end->integer() && step && *step != 0)
    count = std::max<int64_t>(0, (*end->integer() - *start + *step - (*step > 0 ? 1 : -1)) / *step);
  ValueData items = *state.heap.sequence(plain(Sort::Int), count);
  if (count >= 0 && count <= 3) {
    std::vector<Value> numbers;
    numbers.reserve(count);
    for (int64_t i = 0; i < count; ++i)
      numbers.push_back(state.heap.number(Sort::Int, static_cast<double>(*start + (i * *step))));
    items = *state.heap.tuple(numbers);
  }
  items.isRange = true;
  items.varies = !hasStart || start ? end->varies : nullptr;
  return state.heap.value(items);
}

/// `zip` and `enumerate`. AutoGraph's versions of them keep a dataset a dataset.
Value zipped(State& state, const LibraryCall& call) {
  const bool counts = call.word() == "enumerate";
  std::vector<Value> sources;
  if (counts && call.first()->is(Sort::Dataset) && isOverloaded(state)) {
    const Value counter =
        state.heap.value({.sort = Sort::Tensor, .dtype = DType::Int64, .shape = Shape::scalar()});
    return datasetOf(state, state.heap.tuple({counter, call.first()->items[0]}), call.first());
  }
  if (call.first()->is(Sort::Dataset) && isOverloaded(state)) return unknownDataset(state);
  bool isLong = false;
  for (const Argument& argument : call.arguments.list) {
    if (!argument.keyword.empty() || (counts && !sources.empty())) continue;
    sources.push_back(pythonItemsOf(state, argument, call.at));
    isLong = isLong || sources.back()->isRange || argument.value->isData();
  }
  if (call.arguments.rest != nullptr || sources.empty()) return state.heap.sequence(unknown());
  int64_t count = sources.front()->length();
  for (const Value source : sources) count = std::min(count, source->length());
  const bool isExact = std::ranges::all_of(sources, &ValueData::isExact);
  std::vector<Value> rows;
  for (int64_t i = 0; i < (isExact ? count : 1); ++i) {
    std::vector<Value> row;
    if (counts)
      row.push_back(isExact && call.arguments.list.size() == 1
                        ? state.heap.number(Sort::Int, static_cast<double>(i))
                        : plain(Sort::Int));
    for (const Value source : sources)
      row.push_back(isExact ? source->items[i] : anyItem(state, source));
    rows.push_back(state.heap.tuple(row));
  }
  ValueData items = isExact ? *state.heap.tuple(rows) : *state.heap.sequence(rows.front(), count);
  items.isRange = isLong && !isExact;
  return state.heap.value(items);
}

/// `list`, `tuple`, `set`, `sorted` and their like.
Value collected(State& state, const LibraryCall& call) {
  if (call.word() == "sorted" && isTensor(call.first()) && isOverloaded(state))
    return opResult(state, call.at, std::array{call.first()}, call.first()->dtype, {});
  Value items = call.arguments.find(0) != nullptr ? pythonItemsOf(state, firstOf(call), call.at)
                                                  : state.heap.tuple({});
  if (call.arguments.find(-1, "key") != nullptr) runCallbacks(state, call);
  const std::string_view word = call.word();
  if (word == "sorted" && call.arguments.find(-1, "key") == nullptr && items->length() > 1 &&
      !isTensor(call.first()) && isSymbolic(anyItem(state, items)))
    needValue(state, Need::Truth, {anyItem(state, items), firstOf(call).node}, call.at, &call.api);
  if (word != "list" && word != "tuple" && word != "deque" && items->length() != 0)
    items = state.heap.sequence(anyItem(state, items), word == "sorted" || word == "reversed"
                                                           ? items->length()
                                                           : kUnknownCount);
  // A deque that is full keeps its length.
  if (word == "deque" && call.arguments.find(1, "maxlen") != nullptr)
    items = state.heap.sequence(state.heap.joinAll(items->items));
  ValueData copy = *items;
  copy.isRange = false;
  items = state.heap.value(copy);
  if (word == "tuple" || word == "reversed") return items;
  return state.container(word.ends_with("set") ? Sort::Set : Sort::List, items, call.at);
}

Value dictionary(State& state, const LibraryCall& call) {
  Value pairs = state.heap.tuple({});
  for (const Argument& argument : call.arguments.list) {
    if (argument.value->is(Sort::Dict) && argument.keyword.empty()) {
      pairs = itemsIn(argument.value);
    } else if (argument.keyword.empty()) {
      pairs = withPair(state, pairs, unknown(), unknown());
    } else {
      const Value key =
          state.heap.value({.sort = Sort::String, .isExact = true, .text = argument.keyword});
      pairs = withPair(state, pairs, key, argument.value);
    }
  }
  if (call.arguments.rest != nullptr) pairs = withPair(state, pairs, unknown(), unknown());
  return state.container(Sort::Dict, pairs, call.at);
}

Value hasAttribute(State& /*state*/, const LibraryCall& call) {
  const Value owner = call.first();
  const Value name = call.arguments.at(1);
  if (!name->isExact) return plain(Sort::Bool);
  if (owner->is(Sort::Tensor) && name->text == "numpy" && !owner->mayBeNest &&
      !owner->isPlaceholder)
    return truthValue(owner->trace == nullptr);
  if (always(owner, [](Value each) { return each->is(Sort::Compiled); }) &&
      apiMember("tensorflow.types.experimental.PolymorphicFunction", name->text) != nullptr)
    return truthValue(true);
  const Object* type = owner->is(Sort::Instance) ? owner->object->type : nullptr;
  if (type == nullptr) return plain(Sort::Bool);
  const Value own = State::peek(*owner->object, name->text);
  return own != nullptr || classMember(*type, name->text) != nullptr ? truthValue(true)
                                                                     : plain(Sort::Bool);
}

Value getAttribute(State& state, const LibraryCall& call) {
  const Value name = call.arguments.at(1);
  if (!name->is(Sort::String) || !name->isExact || mayBeTensor(call.first())) return unknown();
  const Value value = attributeOf(state, call.first(), name->text, call.at);
  return call.arguments.find(2) != nullptr && value->is(Sort::Library) ? unknown() : value;
}

Value setAttributeByName(State& state, const LibraryCall& call) {
  if (const Value name = call.arguments.at(1); call.first()->is(Sort::Library))
    addToLibrary(state, call.first(), name->isExact ? name->text : std::string_view());
  if (!call.first()->is(Sort::Instance)) return plain(Sort::None);
  Object& object = *call.first()->object;
  if (const Value name = call.arguments.at(1); name->is(Sort::String) && name->isExact) {
    state.store.set(State::attribute(object, name->text),
                    state.writing(call.arguments.at(2), call.at));
    return plain(Sort::None);
  }
  forgetSettings(state, object);
  return plain(Sort::None);
}

Value super(State& state, const LibraryCall& call) {
  Value type = call.first();
  Value receiver = call.arguments.at(1);
  for (const Frame* frame = state.active->frame;
       call.arguments.list.empty() && frame->parent != nullptr; frame = frame->parent) {
    const bool isMethod = frame->module->model->scopes[frame->parent->scope].kind ==
                          syntax::SymbolTable::ScopeKind::Class;
    if (!isMethod) continue;
    type = frame->parent->owner;
    receiver = frame->owner;
    break;
  }
  if (!type->is(Sort::Class) || !(receiver->is(Sort::Instance) || receiver->is(Sort::Class)))
    return unknown();
  return state.heap.value({.sort = Sort::Super, .items = state.heap.keep({type, receiver})});
}

Value number(State& state, const LibraryCall& call) {
  const Value value = call.first();
  const bool isFloat = call.word() == "float";
  if (needSize(state, value, call.at)) return unknown();
  if (const Value tensor = onTensors(state, call, Need::Number,
                                     isFloat ? DType::Float32 : DType::Int32, value->shape))
    return tensor;
  const Sort sort = isFloat ? Sort::Float : Sort::Int;
  if (value->isNumber() && value->isExact && (isFloat || value->integer()))
    return state.heap.number(sort, value->number);
  if (value->isNumber())
    return state.heap.value(
        {.sort = sort, .varies = isFloat || value->is(Sort::Int) ? value->varies : nullptr});
  // What a loop's tensors or lines give is as varied as they are.
  const bool isData = value->is(Sort::Tensor) || value->is(Sort::Array) || value->is(Sort::String);
  if (!isData || !isFloat || value->isExact) return plain(sort);
  const Loop* loop = loopRenewing(state, value);
  return state.heap.value({.sort = sort, .varies = loop != nullptr ? loop : value->varies});
}

/// A float stays varied only if it keeps enough digits.
Value rounded(State& state, const LibraryCall& call) {
  constexpr int64_t kManyDigits = 4;
  if (!call.first()->is(Sort::Float) || call.arguments.at(1, "ndigits")->integer() < kManyDigits)
    return nullptr;
  return state.heap.value({.sort = Sort::Float, .varies = call.first()->varies});
}

Value truth(State& state, const LibraryCall& call) {
  const Decision decision = decide(state, firstOf(call), call.at, false);
  return decision == Decision::Python ? plain(Sort::Bool) : truthValue(decision == Decision::True);
}

Value text(State& state, const LibraryCall& call) {
  return formatted(state, firstOf(call), call.at,
                   call.word() == "format" && call.arguments.find(1) != nullptr);
}

Value extreme(State& state, const LibraryCall& call) {
  for (const Argument& argument : call.arguments.list) needSize(state, argument.value, call.at);
  if (call.arguments.find(-1, "key") != nullptr) runCallbacks(state, call);
  const bool isAlone = call.arguments.find(1) == nullptr;
  // AutoGraph has no version of these.
  for (const Argument& argument : call.arguments.list) {
    if (!argument.keyword.empty() || !mayBeTensor(argument.value) || !state.isTraced()) continue;
    if (isTensor(argument.value))
      needValue(state, isAlone ? Need::Items : Need::Truth, argument, call.at, &call.api);
    return unknown();
  }
  Value result = nullptr;
  for (int i = 0; !isAlone && call.arguments.find(i) != nullptr; ++i)
    result = state.heap.join(result, call.arguments.at(i));
  if (isAlone) {
    const Value items = itemsOf(state, call.first(), call.at);
    result = anyItem(state, items);
    if (items->length() != 1 && isSymbolic(result))
      needValue(state, Need::Truth, {result, firstOf(call).node}, call.at, &call.api);
  }
  if (!always(result, [](Value each) { return each->isNumber(); }))
    return result->isOpaque() ? result : unknown();
  // A float that decays toward a bound stays varied, but a clamped count does not.
  const auto isFloat = [](Value each) { return each->is(Sort::Float); };
  const auto alternatives = alternativesOf(result);
  const auto floating = std::ranges::find_if(alternatives, isFloat);
  return floating != alternatives.end()
             ? state.heap.value({.sort = Sort::Float, .varies = (*floating)->varies})
             : plain(Sort::Int);
}

Value sum(State& state, const LibraryCall& call) {
  const Value item = anyItem(state, pythonItemsOf(state, firstOf(call), call.at));
  return item->isNumber() ? plain(item->sort)
                          : binary(state, syntax::Op::Add, {item}, {item}, call.at);
}

/// `any` and `all`.
Value quantifier(State& state, const LibraryCall& call) {
  if (call.first()->is(Sort::Dataset)) return unknown();
  const bool isWhole = isTensor(call.first());
  const Value items = pythonItemsOf(state, firstOf(call), call.at);
  const Value item = anyItem(state, items);
  if (!isWhole && isSymbolic(item))
    needValue(state, Need::Truth, {item, firstOf(call).node}, call.at, &call.api);
  const bool decider = call.word() == "any";
  const auto decides = [&](Value each) { return truthOf(each) == decider; };
  return items->isExact && std::ranges::any_of(items->items, decides) ? truthValue(decider)
                                                                      : plain(Sort::Bool);
}

Value magnitude(State& state, const LibraryCall& call) {
  const Value value = call.first();
  if (value->isNumber()) return state.heap.value({.sort = value->sort, .varies = value->varies});
  return binary(state, syntax::Op::Mult, {value}, {state.heap.number(Sort::Int, 1)}, call.at);
}

Value iterator(State& state, const LibraryCall& call) {
  const Value source = call.first();
  if (source->is(Sort::Iterator) || source->is(Sort::DatasetIterator)) return source;
  if (source->is(Sort::Dataset)) {
    ValueData iterator = *source;
    iterator.sort = Sort::DatasetIterator;
    iterator.born = state.store.now();
    return state.heap.value(iterator);
  }
  if (itemsIn(source) == nullptr && !source->isData() && !source->is(Sort::String) &&
      !source->is(Sort::Shape))
    return unknown();
  return state.container(
      Sort::Iterator,
      state.heap.sequence(anyItem(state, pythonItemsOf(state, firstOf(call), call.at))), call.at);
}

Value counter(State& state, const LibraryCall& call) {
  return state.container(Sort::Iterator, state.heap.sequence(plain(Sort::Int)), call.at);
}

Value next(State& state, const LibraryCall& call) {
  const Value source = call.first();
  if (source->is(Sort::Iterator) && state.isOuter(source->object->born) && !state.context.isSetUp)
    state.noteEffect({state.moment(call.at), Effect::Advance});
  if (source->is(Sort::Unknown)) return source;
  Value item = anyItem(state, itemsOf(state, source, call.at));
  if (const Loop* loop = state.context.loop; source->is(Sort::DatasetIterator)) {
    const bool startsAgain =
        loop != nullptr && source->born >= loop->born && loop->doubts == state.context.doubts;
    item = startsAgain ? itemOfNewPass(state, source, item) : renewedItem(state, item);
  }
  return call.arguments.find(1) != nullptr ? state.heap.join(item, call.arguments.at(1)) : item;
}

/// `map` and `filter`, which call their function unconverted.
Value mapped(State& state, const LibraryCall& library) {
  if (library.arguments.at(1)->is(Sort::Dataset)) return unknown();
  Arguments items;
  for (int i = 1; const Argument* source = library.arguments.find(i); ++i)
    items.list.push_back({anyItem(state, pythonItemsOf(state, *source, library.at))});
  const Value result =
      call(state, library.first(), items, library.at,
           unconvertedRoute(state, Route::Kind::Library, library.at, library.api.name));
  return state.container(Sort::Iterator,
                         state.heap.sequence(library.word() == "map" ? result : items.at(0)),
                         library.at);
}

Value partial(State& state, const LibraryCall& call) {
  if (call.arguments.find(0) == nullptr) return unknown();
  Object& object = state.object(state.site(call.at));
  object.arguments = &state.arguments.emplace_back(call.arguments.withoutFirst());
  return state.heap.value(
      {.sort = Sort::Partial, .items = state.heap.keep({call.first()}), .object = &object});
}

Value environmentDefault(State& state, const LibraryCall& call) {
  setEnvironment(state, call.first(), call.arguments.at(1));
  return plain(Sort::String);
}

}  // namespace

std::optional<bool> isInstance(Value value, Value type) {
  if (type->is(Sort::Tuple) && type->isExact) {
    std::optional<bool> result = false;
    for (const Value each : type->items) {
      const std::optional<bool> is = isInstance(value, each);
      if (is == true) return true;
      if (!is) result.reset();
    }
    return result;
  }
  // A library's function is no object of a class of the user's.
  if (value->is(Sort::Library) && value->api != nullptr && type->is(Sort::Class)) return false;
  if (value->isOpaque() || value->is(Sort::Either) || value->is(Sort::Library)) return std::nullopt;
  if (type->is(Sort::Class)) {
    // It may be a named tuple.
    if (value->mayBeNest || (value->is(Sort::Tuple) && type->object->asClass->hasUnknownBase))
      return std::nullopt;
    const Object* own = value->is(Sort::Instance) ? value->object->type : nullptr;
    if (own != nullptr && std::ranges::count(own->asClass->ancestry, type->object) != 0)
      return true;
    return own != nullptr && own->asClass->hasUnknownBase ? std::nullopt : std::optional(false);
  }
  static const std::map<std::string_view, Sort> kSorts{
      {"builtins.bool", Sort::Bool},       {"builtins.int", Sort::Int},
      {"builtins.float", Sort::Float},     {"builtins.str", Sort::String},
      {"builtins.list", Sort::List},       {"builtins.tuple", Sort::Tuple},
      {"builtins.dict", Sort::Dict},       {"numpy.ndarray", Sort::Array},
      {"tensorflow.Tensor", Sort::Tensor}, {"tensorflow.Variable", Sort::Variable}};
  const auto sort = kSorts.find(type->is(Sort::Library) ? type->text : "");
  if (sort == kSorts.end() || value->is(Sort::Instance) || value->is(Sort::Shape) ||
      value->isPlaceholder)
    return std::nullopt;
  const bool isCollection = sort->second >= Sort::Tuple;
  if (value->mayBeNest && (isCollection || value->is(sort->second))) return std::nullopt;
  // These sorts stand for more than the one class.
  const bool isVague =
      value->is(Sort::Array) || (value->is(Sort::String) && !value->isExact) ||
      (value->is(Sort::Variable) && sort->second == Sort::Variable && !isPlainVariable(value)) ||
      (isCollection && value->sort >= Sort::Tuple && !value->isExact && !value->is(Sort::Dict) &&
       value->is(Sort::Tuple));
  if (isVague && (value->is(sort->second) || isCollection || sort->second == Sort::Float))
    return std::nullopt;
  return value->is(sort->second) || (value->is(Sort::Bool) && sort->second == Sort::Int);
}

Models builtinModels() {
  return {{"len", length},
          {"range", range},
          {"zip", zipped},
          {"collect", collected},
          {"dict", dictionary},
          {"isinstance",
           [](State&, const LibraryCall& call) {
             return truthValue(isInstance(call.first(), call.arguments.at(1)));
           }},
          {"hasattr", hasAttribute},
          {"getattr", getAttribute},
          {"setattr", setAttributeByName},
          {"super", super},
          {"number", number},
          {"round", rounded},
          {"bool", truth},
          {"text", text},
          {"extreme", extreme},
          {"sum", sum},
          {"quantifier", quantifier},
          {"abs", magnitude},
          {"iter", iterator},
          {"count", counter},
          {"next", next},
          {"map", mapped},
          {"partial", partial},
          {"false", [](State&, const LibraryCall&) { return truthValue(false); }},
          {"environment", environmentDefault}};
}

}  // namespace aglens::inference
