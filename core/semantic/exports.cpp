#include "semantic/exports.h"

namespace aglens::semantic {

Exports exportsOf(const Model& model) {
  Exports exports;
  const auto describe = [&](Referent referent) {
    Exports::Value value{referent, std::nullopt, std::move(referent.path)};
    if (const Node* definition = referent.definition) {
      value.definition = definition->origin.begin;
      Exports::Definition& described = exports.definitions[definition->origin.begin];
      described.line = model.module.source().lines().lineOf(definition->origin.begin);
      described.isClass = definition->is(Kind::ClassDef);
    }
    return value;
  };
  for (size_t index = 0; index < model.scopes.bindingCount(); ++index) {
    const auto variable = static_cast<BindingId>(index);
    const Scope& owner = model.scopes[model.scopes[variable].scope];
    const bool isMember = owner.kind == SymbolTable::ScopeKind::Class;
    if (!model.values.isBound(variable) || (!isMember && owner.node != nullptr)) continue;
    Exports::Names& names =
        isMember ? exports.definitions[owner.node->origin.begin].members : exports.names;
    names.emplace(model.scopes[variable].name, describe(model.resolve(variable)));
  }
  for (const Node* type : model.nesting.definitions()) {
    if (!type->is(Kind::ClassDef)) continue;
    for (const Node* base : type->bases()) {
      exports.definitions[type->origin.begin].bases.push_back(describe(model.resolve(base)));
    }
  }
  exports.starImports.assign(model.nesting.starImports().begin(),
                             model.nesting.starImports().end());
  return exports;
}

}  // namespace aglens::semantic
