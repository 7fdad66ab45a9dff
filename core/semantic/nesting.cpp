#include "semantic/nesting.h"

namespace aglens::semantic {

bool holds(ConstNodeList block, const Node* node) {
  if (block.empty()) return false;
  // The span of a definition leaves out its decorators.
  const Node* first = block.front();
  if (first->isDefinition() && !first->decorators().empty()) first = first->decorators().front();
  return first->origin.begin <= node->origin.begin && node->origin.end <= block.back()->origin.end;
}

Nesting::Nesting(const Node* module) : parents_(static_cast<size_t>(module->id) + 1) {
  scan(module);
}

void Nesting::scan(const Node* node) {
  if (node->is(Kind::Call)) calls_.push_back(node);
  if (node->is(Kind::Lambda)) lambdas_.push_back(node);
  if (node->isDefinition()) definitions_.push_back(node);
  if (node->is(Kind::Alias) && node->text == "*") starImports_.push_back(parentOf(node)->text);
  if (node->is(Kind::Global) || node->is(Kind::Nonlocal)) {
    for (const Node* name : node->names()) shared_.insert(name->text);
  }
  syntax::forEachChild(node, [&](const Node* child) {
    const auto id = static_cast<size_t>(child->id);
    if (id >= parents_.size()) parents_.resize(2 * id);
    parents_[id] = node;
    scan(child);
  });
}

bool Nesting::isCalled(const Node* expression) const {
  const Node* user = parentOf(expression);
  return user != nullptr && user->is(Kind::Call) && user->func() == expression;
}

const Node* Nesting::statementOf(const Node* node) const {
  while (!node->isStatement()) node = parentOf(node);
  return node;
}

const Node* Nesting::outermostLoopAround(const Node* node) const {
  const Node* loop = nullptr;
  for (; node != nullptr && !node->isFunction(); node = parentOf(node)) {
    if (node->isLoop()) loop = node;
  }
  return loop;
}

const Node* Nesting::classAround(const Node* node) const {
  for (const Node* around = parentOf(node); around != nullptr; around = parentOf(around)) {
    if (around->is(Kind::ClassDef) && holds(around->body(), node)) return around;
  }
  return nullptr;
}

const Node* Nesting::classOfMethod(const Node* function) const {
  if (!function->isStatement()) return nullptr;
  const Node* around = parentOf(function);
  while (around != nullptr && !around->isDefinition()) around = parentOf(around);
  return around != nullptr && around->is(Kind::ClassDef) ? around : nullptr;
}

}  // namespace aglens::semantic
