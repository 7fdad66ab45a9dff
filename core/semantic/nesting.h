#pragma once

#include <unordered_set>
#include <vector>

#include "syntax/ast.h"

namespace aglens::semantic {

/// Whether `node` stands in one of the statements of a block.
bool holds(ConstNodeList block, const Node* node);

/// What stands around each node of a module. Make it under `withDeepStack`.
class Nesting {
 public:
  explicit Nesting(const Node* module);

  [[nodiscard]] const Node* parentOf(const Node* node) const {
    return parents_[static_cast<size_t>(node->id)];
  }
  /// Whether the expression is what a call calls.
  [[nodiscard]] bool isCalled(const Node* expression) const;
  /// The nearest statement at or around a node.
  [[nodiscard]] const Node* statementOf(const Node* node) const;
  /// The outermost loop at or around a node, in the node's own function; or null.
  [[nodiscard]] const Node* outermostLoopAround(const Node* node) const;
  /// The nearest class in whose body the node stands, through any functions; or null.
  [[nodiscard]] const Node* classAround(const Node* node) const;
  /// The class in whose own body a `def` stands, perhaps under an `if`; or null.
  [[nodiscard]] const Node* classOfMethod(const Node* function) const;

  /// These are in source order.
  [[nodiscard]] const std::vector<const Node*>& calls() const { return calls_; }
  [[nodiscard]] const std::vector<const Node*>& lambdas() const { return lambdas_; }
  [[nodiscard]] const std::vector<const Node*>& definitions() const { return definitions_; }
  /// The modules of the `from … import *` statements.
  [[nodiscard]] const std::vector<std::string_view>& starImports() const { return starImports_; }
  /// Whether any function declares the name `global` or `nonlocal`, so that a call may rebind it.
  [[nodiscard]] bool isDeclaredShared(std::string_view name) const {
    return shared_.contains(name);
  }

 private:
  void scan(const Node* node);

  std::vector<const Node*> parents_;
  std::vector<const Node*> calls_;
  std::vector<const Node*> lambdas_;
  std::vector<const Node*> definitions_;
  std::vector<std::string_view> starImports_;
  std::unordered_set<std::string_view> shared_;
};

}  // namespace aglens::semantic
