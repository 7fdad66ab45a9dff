#include "inference/library/library.h"
#include "inference/python/interpreter.h"

// A class without a constructor, such as a dataclass, takes its annotated names as arguments.

namespace aglens::inference {
namespace {

struct Fields {
  /// Those of the bases come first.
  std::vector<std::string_view> names;
  bool isDataClass = false;
  bool hasKnownOrder = true;
};

Fields fieldsOf(const Object& type) {
  Fields fields{.hasKnownOrder = !type.asClass->hasUnknownBase};
  std::set<std::string_view> seen;
  const std::vector<Object*>& ancestry = type.asClass->ancestry;
  for (auto ancestor = ancestry.rbegin(); ancestor != ancestry.rend(); ++ancestor) {
    fields.isDataClass |= (*ancestor)->asClass->isDecorated;
    for (const Node* statement : (*ancestor)->site.node->body()) {
      if (!statement->is(Kind::AnnAssign) || !statement->target()->is(Kind::Name)) continue;
      bool isShared = false;
      syntax::forEachNode(statement, [&](const Node* node) {
        isShared |= node->text == "ClassVar";
        if (node->is(Kind::Keyword) && (node->text == "init" || node->text == "kw_only"))
          fields.hasKnownOrder = false;
      });
      const std::string_view name = statement->target()->text;
      if (!isShared && seen.insert(name).second) fields.names.push_back(name);
    }
  }
  return fields;
}

/// Null if the class has none.
Value defaultOf(State& state, const Object& type, std::string_view name, const Node* at) {
  for (const Object* ancestor : type.asClass->ancestry) {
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
  const Fields fields = fieldsOf(*object.type);
  state.fuel -= std::ssize(fields.names);
  const bool isVague =
      arguments.rest != nullptr || (!fields.hasKnownOrder && arguments.find(0) != nullptr);
  int position = 0;
  for (const std::string_view name : fields.names) {
    const Argument* given = arguments.find(fields.hasKnownOrder ? position++ : -1, name);
    Value value = given != nullptr ? given->value : nullptr;
    if (value == nullptr && isVague) value = unknown();
    if (value == nullptr && fields.isDataClass) value = defaultOf(state, *object.type, name, at);
    if (value != nullptr) state.store.set(State::attribute(object, name), value, {});
  }
  const Value finish = fields.isDataClass ? userMethod(state, instance, "__post_init__") : nullptr;
  if (finish != nullptr)
    call(state, finish, {{}, unknown()}, at, unconvertedRoute(state, Route::Kind::Constructor, at));
}

}  // namespace aglens::inference
