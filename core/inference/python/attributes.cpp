#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

Value method(State& state, Value callee, Value receiver) {
  return state.heap.value({.sort = Sort::Method, .items = state.heap.keep({callee, receiver})});
}

bool isWrapper(Value value, std::string_view model) {
  return value->is(Sort::Wrapper) && value->api->model == model;
}

bool isCachedProperty(Value member) {
  return isWrapper(member, "wrap.property") && member->object != nullptr;
}

bool isAbstract(Value member) {
  return isWrapper(member, "wrap.abstract") && !member->items.empty();
}

/// What a member of a class is when it is reached through `receiver`.
Value bound(State& state, Value member, Value receiver, const Node* at) {
  const bool isInstance = receiver->is(Sort::Instance);
  if (member->is(Sort::Either)) {
    return eitherOf(state, member->items,
                    [&](Value each) { return bound(state, each, receiver, at); });
  }
  if (isWrapper(member, "wrap.staticmethod")) return member->items[0];
  if (isWrapper(member, "wrap.classmethod")) {
    return method(state, member->items[0],
                  isInstance ? state.valueOf(Sort::Class, *receiver->object->type) : receiver);
  }
  // `Base.method(self)` runs the body of an abstract method, as `super().method()` does.
  if (!isInstance) return isAbstract(member) ? member->items[0] : member;
  if (isWrapper(member, "wrap.property")) {
    if (at == nullptr) return unknown();
    const Route route = unconvertedRoute(state, Route::Kind::Property, at);
    return isCachedProperty(member)
               ? callCached(state, member, Arguments::of({receiver}), at, route)
               : call(state, member->items[0], Arguments::of({receiver}), at, route);
  }
  if (member->is(Sort::Compiled)) return boundCompiled(state, member, receiver);
  return member->is(Sort::Function) || member->is(Sort::Wrapper) ? method(state, member, receiver)
                                                                 : member;
}

Value inherited(State& state, Value receiver, size_t skipped, std::string_view name,
                const Node* at) {
  const Object& object = *receiver->object;
  const Object* type = receiver->is(Sort::Class) ? &object : object.type;
  if (Cell* cell = type != nullptr ? classMember(*type, name, skipped) : nullptr)
    return bound(state, state.read(*cell, at), receiver, at);
  if (object.api == nullptr) return unknown();
  const ApiEntry* entry = apiMember(object.api->type, name);
  if (entry == nullptr) return unknown();
  const Value member = libraryMethod(state, *entry, receiver, at);
  return receiver->is(Sort::Class) && member->is(Sort::Method) ? member->items[0] : member;
}

Value attributeOfSuper(State& state, Value super, std::string_view name, const Node* at) {
  const Value receiver = super->items[1];
  const Object* type = receiver->is(Sort::Class) ? receiver->object : receiver->object->type;
  if (type == nullptr) return unknown();
  const std::vector<Object*>& ancestry = type->asClass->ancestry;
  const auto own = std::ranges::find(ancestry, super->items[0]->object);
  if (own == ancestry.end()) return unknown();
  const Value member = inherited(state, receiver, own - ancestry.begin() + 1, name, at);
  return member->is(Sort::Method) && isAbstract(member->items[0])
             ? method(state, member->items[0]->items[0], receiver)
             : member;
}

std::string_view typeOf(Value value) {
  switch (value->sort) {
    case Sort::String: return "builtins.str";
    case Sort::List: return "builtins.list";
    case Sort::Dict: return "builtins.dict";
    case Sort::Set: return "builtins.set";
    case Sort::Array: return "numpy.ndarray";
    case Sort::Tensor: return "tensorflow.Tensor";
    case Sort::Variable: return "tensorflow.Variable";
    case Sort::TensorArray: return "tensorflow.TensorArray";
    case Sort::Dataset: return "tensorflow.data.Dataset";
    case Sort::DatasetIterator: return "tensorflow.data.Iterator";
    case Sort::Shape: return "tensorflow.TensorShape";
    case Sort::Compiled: return "tensorflow.types.experimental.PolymorphicFunction";
    default: return {};
  }
}

/// A name that is not known may be that of any method which tensors lack, but they have `numpy`.
bool isAddedByProgram(const State& state, Value owner, std::string_view name,
                      const ApiEntry& entry) {
  return state.addedToTensors.contains({owner->sort, name}) ||
         (entry.need == Need::Method && state.addedToTensors.contains({owner->sort, ""}));
}

/// Whether a named tuple or an extension type of the program has the method.
bool isMethodOfStructure(const State& state, std::string_view name) {
  return std::ranges::any_of(state.definedClasses, [&](Value type) {
    return type->object->asClass->isStructure && classMember(*type->object, name) != nullptr;
  });
}

bool mayChange(const State& state, const Node* dict) {
  const Node* user = state.module().model->parentOf(dict);
  if (user->is(Kind::Attribute))
    return user->text == "pop" || user->text == "clear" || user->text == "update";
  return user->is(Kind::Assign) ||
         (user->is(Kind::Subscript) && user->context != syntax::Context::Load);
}

/// The constant key of `del dict[key]` or `dict.pop(key)`; or else empty.
std::string_view keyRemovedFrom(const State& state, const Node* dict) {
  const semantic::Model& model = *state.module().model;
  const Node* user = model.parentOf(dict);
  const Node* key = nullptr;
  if (user->is(Kind::Subscript) && user->context == syntax::Context::Del) key = user->slice();
  if (user->text == "pop" && model.nesting.isCalled(user) && !model.parentOf(user)->args().empty())
    key = model.parentOf(user)->args().front();
  return key != nullptr && key->is(Kind::Constant) ? key->text : std::string_view();
}

/// What may be a structure of tensors may be a named tuple, with a field such as `mean` or a method
/// such as `replace`.
bool mayBeField(const State& state, Value owner, const ApiEntry& entry, const Node* at) {
  if (!owner->mayBeNest || entry.need != Need::Method || !at->is(Kind::Attribute)) return false;
  return !state.module().model->nesting.isCalled(at) || isMethodOfStructure(state, at->text);
}

Value attributeOfBuiltIn(State& state, Value owner, std::string_view name, const Node* at) {
  const ApiEntry* entry = apiMember(typeOf(owner), name);
  if (entry == nullptr) return owner->isScalar() ? plain(Sort::Foreign) : unknown();
  if (entry->need == Need::Value || entry->need == Need::Method) {
    if (isAddedByProgram(state, owner, name, *entry) || mayBeField(state, owner, *entry, at))
      return unknown();
    const Node* operand = at->is(Kind::Attribute) ? at->value() : at;
    const bool isArrayMethod = apiMember("numpy.ndarray", name) != nullptr;
    if (!(state.hasNumpyBehavior && entry->need == Need::Method && isArrayMethod))
      needValue(state, entry->need, {owner, operand}, at, entry);
  }
  return libraryMethod(state, *entry, owner, at);
}

Value attributeOfArgument(State& state, Value owner, std::string_view name, const Node* at) {
  const ApiEntry* entry = apiMember("tensorflow.Tensor", name);
  if (entry != nullptr && entry->need == Need::Value && at->is(Kind::Attribute))
    needValue(state, Need::Value, {owner, at->value()}, at, entry);
  return unknown();
}

}  // namespace

Cell* classMember(const Object& type, std::string_view name, size_t skipped) {
  for (Object* ancestor : std::span(type.asClass->ancestry).subspan(skipped)) {
    const auto found = ancestor->attributes.find(name);
    if (found != ancestor->attributes.end() && found->second.held.value != nullptr)
      return &found->second;
  }
  return nullptr;
}

void forgetSettings(State& state, Object& object) {
  for (auto& [name, cell] : object.attributes) {
    const Value old = cell.held.value;
    const auto makesIt = [&field = name](const Object* type) {
      return type->asClass->factories.contains(field);
    };
    const bool isField =
        object.type != nullptr && std::ranges::any_of(object.type->asClass->ancestry, makesIt);
    if (old == nullptr) continue;
    // A layer sets its parts by name, and its own lists stay as they are.
    const bool isUnset = old->isContainer() && truthOf(old) == false && object.api == nullptr;
    if (old->isScalar() || old->is(Sort::None) || isField || isUnset)
      state.store.set(cell, {unknown()});
  }
}

void addToLibrary(State& state, Value owner, std::string_view name) {
  const std::string_view type = owner->text;
  if (!type.starts_with("tensorflow") && !type.starts_with("keras")) return;
  if (type.ends_with("Variable")) state.addedToTensors.emplace(Sort::Variable, name);
  if (type.ends_with("Tensor") && !type.ends_with("EagerTensor"))
    state.addedToTensors.emplace(Sort::Tensor, name);
}

Value userMethod(State& state, Value instance, std::string_view name) {
  const Object* type = instance->is(Sort::Instance) ? instance->object->type : nullptr;
  const Cell* cell = type != nullptr ? classMember(*type, name) : nullptr;
  return cell != nullptr ? bound(state, cell->held.value, instance, nullptr) : nullptr;
}

Value attributeOf(State& state, Value owner, std::string_view name, const Node* at) {
  // If it is only passed on, it may be called at any time.
  if (name == "cache_clear")
    (state.module().model->nesting.isCalled(at) ? clearCache : forgetCache)(state, owner);
  switch (owner->sort) {
    case Sort::Unknown:
    case Sort::Foreign: return owner;
    case Sort::Argument: return attributeOfArgument(state, owner, name, at);
    case Sort::Library: return libraryMember(state, owner, name);
    case Sort::Tuple: return fieldOf(owner, name);
    case Sort::Super: return attributeOfSuper(state, owner, name, at);
    case Sort::Either:
      return eitherOf(state, owner->items,
                      [&](Value each) { return attributeOf(state, each, name, at); });
    case Sort::Module: {
      const Value member = moduleMember(state, *owner->object->module, name, at);
      return member != nullptr ? member : unknown();
    }
    case Sort::Wrapper:
      // `@size.setter` gives a property with the same getter.
      if (isWrapper(owner, "wrap.property"))
        return method(state, libraryName(state, "builtins.property.setter"), owner);
      return unknown();
    case Sort::Class: return inherited(state, owner, 0, name, at);
    case Sort::Instance: {
      if (name == "__dict__") {
        forgetSettings(state, *owner->object);
        if (mayChange(state, at))
          dropCachedProperties(state, *owner->object, keyRemovedFrom(state, at));
      }
      const auto own = owner->object->attributes.find(name);
      if (own != owner->object->attributes.end() && own->second.held.value != nullptr &&
          !isCachedProperty(own->second.held.value))
        return state.read(own->second, at);
      noteTemporaryObject(state, owner, at);
      const Value value = inherited(state, owner, 0, name, at);
      // A later assignment to the object hides the setting of its class.
      if (value->isScalar() && state.isOuter(owner->object->born) &&
          owner->object->type != nullptr && classMember(*owner->object->type, name) != nullptr &&
          classMember(*owner->object->type, name)->held.value == value)
        state.context.tracing->reads.push_back({.moment = state.moment(at),
                                                .cell = &State::attribute(*owner->object, name),
                                                .value = value,
                                                .isOnlyPrinted = state.context.isPrinting});
      return value;
    }
    default: return attributeOfBuiltIn(state, owner, name, at);
  }
}

void setAttribute(State& state, Value owner, const Node* target, Value value,
                  OuterChange::Kind kind) {
  const std::string_view name = target->text;
  if (name == "trainable") spreadTrainable(state, owner, value, target);
  if (owner->is(Sort::Either)) {
    eitherOf(state, owner->items, [&](Value each) {
      setAttribute(state, each, target, value, kind);
      return value;
    });
  } else if (owner->is(Sort::Library)) {
    addToLibrary(state, owner, name);
  } else if (owner->is(Sort::Module)) {
    if (Cell* cell = globalCell(*owner->object->module, name))
      state.write(*cell, value, target, kind);
  } else if (owner->is(Sort::Instance) || owner->is(Sort::Class)) {
    Object& object = *owner->object;
    // A property, of the user's or of a library's, keeps the value somewhere else.
    const Cell* member = object.type != nullptr ? classMember(*object.type, name) : nullptr;
    if (member != nullptr && isWrapper(member->held.value, "wrap.property") &&
        !isCachedProperty(member->held.value)) {
      if (const std::span<const Value> parts = member->held.value->items; parts.size() > 1)
        call(state, parts[1], Arguments::of({owner, value}), target,
             unconvertedRoute(state, Route::Kind::Property, target));
      return;
    }
    const ApiEntry* entry = object.api != nullptr ? apiMember(object.api->type, name) : nullptr;
    if (entry != nullptr && entry->isValue && entry->returns == Returns::Variable) return;
    Cell& cell = State::attribute(object, name);
    if (cell.held.value == nullptr && member != nullptr) {
      cell.held.value = member->held.value;
      // Until now, reading the attribute has read the class's.
      if (state.isTraced() && kind == OuterChange::Kind::Updated) state.read(cell, target);
    }
    state.write(cell, value, target, kind);
  }
}

}  // namespace aglens::inference
