#include "semantic/values.h"

#include <algorithm>

namespace aglens::semantic {
namespace {

/// After `step = tf.function(step)`, the name still leads to the `def`. None is a placeholder.
void reassign(const Node*& known, const Node* value) {
  if (value == nullptr || (value->is(Kind::Constant) && value->literal == Literal::None)) return;
  if (known == nullptr || !known->isDefinition()) known = value;
}

bool isMutable(const Node* value) {
  return value->is(Kind::List) || value->is(Kind::Set) || value->is(Kind::Dict) ||
         value->is(Kind::BinOp) || (value->is(Kind::Call) && value->func()->is(Kind::Name));
}

}  // namespace

std::string dotted(std::string_view module, std::string_view name) {
  return std::string(module).append(module.ends_with('.') ? "" : ".").append(name);
}

Values::Values(const Nesting& nesting, const Scopes& scopes)
    : nesting_(nesting), scopes_(scopes), variables_(scopes) {
  for (const Reference& reference : scopes.references()) {
    reference.writes ? addWrite(reference) : addAttribute(reference);
  }
}

void Values::addWrite(const Reference& write) {
  Known& known = variables_[write.binding];
  known.bound = true;
  known.shared = known.shared || write.scope != scopes_[write.binding].scope;
  const Node* user = nesting_.parentOf(write.node);
  if (!user->is(Kind::AnnAssign) || user->value() != nullptr) known.writes.push_back(write.node);
  if (write.node->is(Kind::Alias)) {
    // A fallback such as `except ImportError: import shim as tf` does not hide TensorFlow.
    if (known.import == nullptr || !pathOf(known.import).starts_with("tensorflow") ||
        pathOf(write.node).starts_with("tensorflow")) {
      known.import = write.node;
    }
  } else if (write.node->isDefinition() || write.node->is(Kind::Arg)) {
    known.latest = write.node;
  } else {
    reassign(known.latest, assignedTo(write.node));
  }
}

void Values::addAttribute(const Reference& read) {
  const Node* attribute = nesting_.parentOf(read.node);
  if (!attribute->is(Kind::Attribute) || attribute->context != Context::Store) return;
  const Node* owner = latest(read.binding);
  const Node* type = owner != nullptr ? receiverOf(owner).type : nullptr;
  if (type != nullptr) reassign(attributes_[{type, attribute->text}], assignedTo(attribute));
}

const Node* Values::assignedTo(const Node* target) const {
  const Node* statement = nesting_.parentOf(target);
  return statement->is(Kind::Assign) || statement->is(Kind::AnnAssign) ? statement->value()
                                                                       : nullptr;
}

const Node* Values::latest(BindingId variable) const {
  return variable == BindingId::None ? nullptr : variables_[variable].latest;
}

const Node* Values::latest(const Node* type, std::string_view name) const {
  const auto found = attributes_.find({type, name});
  return found == attributes_.end() ? nullptr : found->second;
}

bool Values::isBound(BindingId variable) const {
  return variable != BindingId::None && variables_[variable].bound;
}

std::string Values::importedAs(BindingId variable) const {
  const Node* alias = isBound(variable) ? variables_[variable].import : nullptr;
  return alias != nullptr ? pathOf(alias) : std::string();
}

std::string Values::pathOf(const Node* alias) const {
  const Node* statement = nesting_.parentOf(alias);
  if (statement->is(Kind::ImportFrom)) return dotted(statement->text, alias->text);
  // `import a.b` binds `a`.
  return std::string(alias->asName() != nullptr ? alias->text
                                                : alias->text.substr(0, alias->text.find('.')));
}

Receiver Values::receiverOf(const Node* parameter) const {
  if (!parameter->is(Kind::Arg)) return {};
  const Node* parameters = nesting_.parentOf(parameter);
  const NodeList leading =
      parameters->posOnlyArgs().empty() ? parameters->args() : parameters->posOnlyArgs();
  const Node* method = nesting_.parentOf(parameters);
  const Node* type = nesting_.classOfMethod(method);
  if (type == nullptr || leading.empty() || leading.front() != parameter) return {};
  const auto isDecorated = [&](std::string_view name) {
    return std::ranges::any_of(method->decorators(),
                               [&](const Node* decorator) { return decorator->isName(name); });
  };
  if (isDecorated("staticmethod")) return {};
  return {type, !isDecorated("classmethod") && method->text != "__new__"};
}

const Node* Values::onlyWriteReaching(const Reference& read) const {
  const Binding& variable = scopes_[read.binding];
  const Known& known = variables_[read.binding];
  if (known.shared || known.writes.empty()) return nullptr;
  std::vector<const Node*> writes = known.writes;
  // Whatever condition an import is under, the code that uses the name needs it to have run.
  if (std::ranges::count(writes, Kind::Alias, &Node::kind) == std::ssize(writes)) {
    return known.import;
  }
  if (writes.size() == 1) return writes.front();
  // A function may be called between any two assignments, and a loop may come back to the use.
  for (ScopeId scope = read.scope; scope != variable.scope; scope = scopes_[scope].parent) {
    if (scopes_[scope].kind != SymbolTable::ScopeKind::Class) return nullptr;
  }
  const auto alwaysRuns = [&](const Node* write) {
    const Node* statement = nesting_.statementOf(write);
    const Node* holder = nesting_.parentOf(statement);
    return (write->is(Kind::Alias) || write->isDefinition() || assignedTo(write) != nullptr) &&
           (holder->isDefinition() || holder->is(Kind::Module));
  };
  std::erase_if(writes, [&](const Node* write) {
    return alwaysRuns(write) && nesting_.statementOf(write)->origin.end > read.node->origin.begin;
  });
  return !writes.empty() && alwaysRuns(writes.back()) ? writes.back() : nullptr;
}

/// As in `options.append(x)` and `options[key] = x`.
bool Values::isChangedInPlace(BindingId variable) const {
  return std::ranges::any_of(scopes_[variable].references, [&](const Reference* reference) {
    const Node* user = nesting_.parentOf(reference->node);
    return (user->is(Kind::Attribute) ||
            (user->is(Kind::Subscript) && user->context != Context::Load)) &&
           user->value() == reference->node;
  });
}

const Node* Values::certain(const Node* name) const {
  const Reference* read = scopes_.referenceAt(name);
  const Node* write = read != nullptr ? onlyWriteReaching(*read) : nullptr;
  if (write == nullptr || write->is(Kind::Alias)) return write;
  const Node* value = write->is(Kind::Name) ? assignedTo(write) : nullptr;
  return value != nullptr && isMutable(value) && isChangedInPlace(read->binding) ? nullptr : value;
}

}  // namespace aglens::semantic
