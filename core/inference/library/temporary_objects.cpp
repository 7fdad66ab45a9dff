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
    return ancestor->asClass->isDecorated ||
           (constructor != nullptr &&
            (!constructor->is(Sort::Function) || anyUseOfSelf(constructor->object->site, keeps)));
  });
}

}  // namespace

void noteTemporaryObject(State& state, Value owner, const Node* callee) {
  if (!owner->is(Sort::Instance) || owner->object->site != state.site(callee->value())) return;
  const Object& object = *owner->object;
  // Keras's objects are often part of a cycle.
  if (object.type == nullptr || object.type->asClass->hasUnknownBase ||
      (object.api != nullptr && object.api->name != "tensorflow.Module"))
    return;
  const Cell* member = classMember(*object.type, callee->text);
  const Value method = member != nullptr && member->held.value->is(Sort::Compiled)
                           ? member->held.value->object->compiled->function
                           : nullptr;
  const auto readsAttribute = [](const Node* user, bool) { return user->is(Kind::Attribute); };
  if (method != nullptr && method->is(Sort::Function) && !mayKeepObject(*object.type) &&
      anyUseOfSelf(method->object->site, readsAttribute) && !state.context.isGuarded)
    state.observe(Fault{state.moment(callee), Fault::Kind::ObjectFreed});
}

}  // namespace aglens::inference
