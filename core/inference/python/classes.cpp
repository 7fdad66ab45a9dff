#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "semantic/inheritance.h"

namespace aglens::inference {
namespace {

bool isStructure(Value base) {
  if (base->is(Sort::Class)) return base->object->asClass->isStructure;
  if (base->is(Sort::Method)) return base->items[0]->text == "collections.namedtuple";
  return base->is(Sort::Library) &&
         (base->text.ends_with(".NamedTuple") || base->text.ends_with("ExtensionType"));
}

void inherit(Object& type, Value base) {
  type.asClass->isStructure |= isStructure(base);
  const ApiEntry* api = nullptr;
  uint8_t keras = 0;
  if (base->is(Sort::Class)) {
    type.asClass->bases.push_back(base->object);
    type.asClass->hasUnknownBase |= base->object->asClass->hasUnknownBase;
    api = base->object->api;
    keras = base->object->keras;
  } else if (base->is(Sort::Library) && base->api != nullptr && !base->api->type.empty()) {
    api = base->api;
    keras = base->keras;
  } else if (base->is(Sort::Either)) {
    inherit(type, base->items.front());
  } else if (!base->is(Sort::Library) ||
             !(base->text == "builtins.object" || base->text.starts_with("abc."))) {
    type.asClass->hasUnknownBase = true;
  }
  if (api != nullptr && (type.api == nullptr || inherits(api->type, type.api->type))) {
    type.api = api;
    type.keras = keras;
  }
}

}  // namespace

Value defineClass(State& state, const Node* definition) {
  std::vector<Value> bases;
  for (const Node* base : definition->bases()) bases.push_back(evaluate(state, base));
  Object& type = state.object(state.site(definition));
  type.asClass = &state.classes.emplace_back();
  for (const Value base : bases) inherit(type, base);
  type.asClass->ancestry =
      semantic::lookupOrder(&type, [](const Object* each) { return each->asClass->bases; });
  const Value value = state.valueOf(Sort::Class, type);

  Module& module = state.module();
  const semantic::ScopeId scope = *module.model->scopes.scopeOpenedBy(definition);
  Activation body{state.frame(module, scope, state.active->frame), state.active->call, nullptr,
                  state.active};
  body.frame->owner = value;
  {
    const Restore active(state.active, &body);
    execute(state, definition->body());
  }
  for (const semantic::BindingId binding : module.bindings[scope]) {
    const Held& held = body.frame->cells[module.slots[static_cast<size_t>(binding)].index].held;
    if (held.value != nullptr)
      State::attribute(type, module.model->scopes[binding].name).held = held;
  }
  takeFactories(type);
  // A class in a function is made anew by each call, and one of them stands for all.
  if (std::exchange(module.definitions[definition].value, value) == nullptr)
    state.definedClasses.push_back(value);
  return value;
}

Value construct(State& state, Value type, const Arguments& arguments, const Node* at) {
  if (classMember(*type->object, "__new__") != nullptr)
    return callUnknown(state, unknown(), arguments);
  if (const Value tuple = namedTupleOf(state, *type->object, arguments)) return tuple;
  Object& object = state.object(state.site(at));
  object.type = type->object;
  object.api = type->object->api;
  object.keras = type->object->keras;
  const Value instance = state.valueOf(Sort::Instance, object);
  if (!state.context.isAssumed) type->object->asClass->instance = instance;
  if (const Value initializer = userMethod(state, instance, "__init__")) {
    call(state, initializer, arguments, at, unconvertedRoute(state, Route::Kind::Constructor, at));
  } else if (object.api != nullptr) {
    initializeObject(state, instance, arguments, at);
  } else {
    fillFields(state, instance, arguments, at);
  }
  return instance;
}

}  // namespace aglens::inference
