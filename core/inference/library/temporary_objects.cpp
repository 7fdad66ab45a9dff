#include "inference/library/library.h"
#include "inference/python/interpreter.h"

// A method that is a `tf.function` holds its object weakly. So in `Buffer().advantages(x)`, Python
// frees the object before the call, unless something else refers to it.

namespace aglens::inference {
namespace {

/// Whether any read of a method's first parameter passes a test.
bool anyUseOfSelf(Site method, const std::function<bool(const Node* user, bool isNested)>& test) {
  const ConstNodeList parameters = method.node->parameters()->args();
  if (parameters.empty()) return false;
  const semantic::Model& model = semantic::Model::of(*method.module);
  const semantic::Binding& self = model.scopes[model.scopes.bindingAt(parameters.front())];
  return std::ranges::any_of(self.references, [&](const semantic::Reference* use) {
    return use->reads && test(model.parentOf(use->node), use->scope != self.scope);
  });
}

/// Whether a constructor may give the object away, or make it part of a cycle.
bool mayKeepObject(const Object& type) {
  const auto keeps = [&](const Node* user, bool isNested) {
    return isNested || !user->is(Kind::Attribute) || classMember(type, user->text) != nullptr;
  };
  return std::ranges::any_of(type.asClass->ancestry, [&](const Object* ancestor) {
    const Value constructor = State::peek(*ancestor, "__init__");
    // A metaclass may keep a singleton.
    return ancestor->asClass->isDecorated || !ancestor->site.node->keywords().empty() ||
           (constructor != nullptr &&
            (!constructor->is(Sort::Function) || anyUseOfSelf(constructor->object->site, keeps)));
  });
}

}  // namespace

void noteTemporaryObject(State& state, Value owner, const Node* attribute) {
  if (attribute == nullptr || !attribute->is(Kind::Attribute) ||
      owner->object->site != state.site(attribute->value()))
    return;
  const Node* next = state.module().model->parentOf(attribute);
  if (next->is(Kind::Attribute) && next->text != "get_concrete_function") return;
  const Object& object = *owner->object;
  // Keras's objects are often part of a cycle.
  if (object.type == nullptr || object.type->asClass->hasUnknownBase ||
      (object.api != nullptr && object.api->name != "tensorflow.Module"))
    return;
  const Cell* member = classMember(*object.type, attribute->text);
  const Value method = member != nullptr && member->held.value->is(Sort::Compiled)
                           ? member->held.value->object->compiled->function
                           : nullptr;
  if (method == nullptr || !method->is(Sort::Function) || state.context.isGuarded) return;
  const Site function = method->object->site;
  const semantic::Model& model = semantic::Model::of(*function.module);
  const auto alwaysReadsAttribute = [&](const Node* user, bool isNested) {
    const Node* around = user;
    while (around != function.node && !around->is(Kind::If) && !around->is(Kind::IfExp))
      around = model.parentOf(around);
    return !isNested && user->is(Kind::Attribute) &&
           (around == function.node || around->test()->origin.contains(user->origin));
  };
  if (!mayKeepObject(*object.type) && anyUseOfSelf(function, alwaysReadsAttribute))
    state.observe(Fault{state.moment(attribute), Fault::Kind::ObjectFreed});
}

}  // namespace aglens::inference
