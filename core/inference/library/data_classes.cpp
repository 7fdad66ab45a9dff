#include "inference/library/library.h"
#include "inference/python/interpreter.h"

// A class without a constructor, such as a dataclass, takes its annotated names as arguments.

namespace aglens::inference {
namespace {

bool isDataClass(const Object* type) {
  return std::ranges::any_of(type->site.node->decorators(), [](const Node* decorator) {
    return (decorator->is(Kind::Call) ? decorator->func() : decorator)->text == "dataclass";
  });
}

bool derivesFromDataClass(const Object& type) {
  return std::ranges::any_of(type.asClass->ancestry, isDataClass);
}

bool hasWord(const Node* code, std::initializer_list<std::string_view> words) {
  bool found = false;
  syntax::forEachNode(code, [&](const Node* node) {
    found |= !node->is(Kind::Constant) && std::ranges::count(words, node->text) != 0;
  });
  return found;
}

struct Fields {
  /// Those of the bases come first.
  std::vector<std::string_view> names;
  bool hasKnownOrder = true;
};

Fields fieldsOf(const Object& type, bool isData) {
  const std::vector<Object*>& ancestry = type.asClass->ancestry;
  Fields fields{.hasKnownOrder = isData || ancestry.size() == 1};
  const auto noteOrder = [&](const Node* code) {
    if (hasWord(code, {"init", "kw_only", "KW_ONLY"})) fields.hasKnownOrder = false;
  };
  if (isData && type.asClass->hasUnknownBase) fields.hasKnownOrder = false;
  std::set<std::string_view> seen;
  for (auto ancestor = ancestry.rbegin(); ancestor != ancestry.rend(); ++ancestor) {
    if (isData && !isDataClass(*ancestor)) continue;
    const Node* definition = (*ancestor)->site.node;
    std::ranges::for_each(definition->decorators(), noteOrder);
    for (const Node* statement : definition->body()) {
      if (!statement->is(Kind::AnnAssign) || !statement->target()->is(Kind::Name)) continue;
      noteOrder(statement);
      const std::string_view name = statement->target()->text;
      if (!hasWord(statement, {"ClassVar"}) && seen.insert(name).second)
        fields.names.push_back(name);
    }
  }
  return fields;
}

/// Null if the class has none.
Value defaultOf(State& state, const Object& type, std::string_view name, const Node* at) {
  for (const Object* ancestor : type.asClass->ancestry) {
    if (!isDataClass(ancestor)) continue;
    const auto& factories = ancestor->asClass->factories;
    if (const auto factory = factories.find(name); factory != factories.end())
      return call(state, factory->second, {}, at,
                  unconvertedRoute(state, Route::Kind::Constructor, at));
    if (const Value value = State::peek(*ancestor, name)) return value;
  }
  return nullptr;
}

}  // namespace

Value dataField(State& state, const LibraryCall& call) {
  const Argument* factory = call.arguments.find(-1, "default_factory");
  if (factory == nullptr) return call.arguments.at(-1, "default");
  return state.heap.value(
      {.sort = Sort::Wrapper, .items = state.heap.keep({factory->value}), .api = &call.api});
}

void takeFactories(Object& type) {
  for (auto& [name, cell] : type.attributes) {
    const Value value = cell.held.value;
    if (value == nullptr || !value->is(Sort::Wrapper) || value->api->model != "field") continue;
    type.asClass->factories[name] = value->items[0];
    cell.held.value = unknown();
  }
}

void fillFields(State& state, Value instance, const Arguments& arguments, const Node* at) {
  Object& object = *instance->object;
  const bool isData = derivesFromDataClass(*object.type);
  const Fields fields = fieldsOf(*object.type, isData);
  state.fuel -= std::ssize(fields.names);
  const bool isVague =
      arguments.rest != nullptr || (!fields.hasKnownOrder && arguments.find(0) != nullptr);
  int position = 0;
  for (const std::string_view name : fields.names) {
    const Argument* given = arguments.find(fields.hasKnownOrder ? position++ : -1, name);
    Value value = given != nullptr ? given->value : nullptr;
    if (value == nullptr && isVague) value = unknown();
    if (value == nullptr && isData) value = defaultOf(state, *object.type, name, at);
    if (value != nullptr) state.store.set(State::attribute(object, name), value, {});
  }
  finishFields(state, instance, at);
}

void finishFields(State& state, Value instance, const Node* at) {
  const Value finish = userMethod(state, instance, "__post_init__");
  if (finish != nullptr && derivesFromDataClass(*instance->object->type))
    call(state, finish, {{}, unknown()}, at, unconvertedRoute(state, Route::Kind::Constructor, at));
}

}  // namespace aglens::inference
