#pragma once

#include <map>
#include <string>
#include <vector>

#include "syntax/parsed_module.h"

namespace aglens::check {

/// What an expression stands for, as far as the file tells.
struct Referent {
  /// A function or a class of this file.
  const Node* definition = nullptr;
  /// Otherwise, the dotted path of an import, if it is one.
  std::string path;
  /// It is an object of that class.
  bool instance = false;
  /// It has been through `autograph=False` or `do_not_convert`.
  bool exempt = false;
  /// It has been through `tf.function`, so that its callers' options do not reach it.
  bool wrapped = false;
};

/// The nesting of a file's nodes, and what its names refer to. Use it under `withDeepStack`.
class ModuleIndex {
 public:
  explicit ModuleIndex(ModulePointer module);

  [[nodiscard]] const ModulePointer& module() const { return module_; }
  [[nodiscard]] const Node* parentOf(const Node* node) const {
    return parents_[static_cast<size_t>(node->id)];
  }
  /// The function, class or module in whose body the node stands.
  [[nodiscard]] const Node* scopeOf(const Node* node) const;
  /// The nearest class around the node, through any functions; or null.
  [[nodiscard]] const Node* classAround(const Node* node) const;
  /// In source order.
  [[nodiscard]] const std::vector<const Node*>& calls() const { return calls_; }
  [[nodiscard]] const std::vector<const Node*>& lambdas() const { return lambdas_; }

  [[nodiscard]] Referent resolve(const Node* expression) const { return resolve(expression, 0); }
  /// The function that calling `callee` runs converted; nothing for a constructor.
  [[nodiscard]] Referent functionBehind(const Node* callee) const;
  /// The same for a call. On an object of unknown class, the file's only method so called will do.
  [[nodiscard]] Referent calleeOf(const Node* call) const;
  /// A method or a class attribute, inherited or not.
  [[nodiscard]] Referent memberOf(const Node* type, std::string_view name, int depth = 0) const;
  /// The scope that binds a Name, or null if it is a builtin or an import.
  [[nodiscard]] const Node* scopeBinding(const Node* name) const;
  /// What a Name or a `self.attribute` was last bound to: a value, a definition or an Arg; or null.
  [[nodiscard]] const Node* valueOf(const Node* place) const;
  /// Whether the node is a Name that stands for the builtin so called.
  [[nodiscard]] bool isBuiltin(const Node* node, std::string_view name) const;
  /// Whether a context manager is known to swallow exceptions.
  [[nodiscard]] bool suppresses(const Node* context) const;

 private:
  void scan(const Node* node, const Node* scope, std::vector<Node*>& imports);
  void bind(const Node* target, const Node* value, const Node* scope);
  [[nodiscard]] Referent resolve(const Node* expression, int depth) const;
  [[nodiscard]] Referent resolveName(const Node* name, int depth) const;
  [[nodiscard]] Referent resolveAttribute(const Node* attribute, int depth) const;
  [[nodiscard]] Referent resolveCall(const Node* call, int depth) const;

  ModulePointer module_;
  std::vector<const Node*> parents_;
  std::vector<const Node*> calls_;
  std::vector<const Node*> lambdas_;
  /// By scope and name. The attributes of `self` have a null scope.
  std::map<std::pair<const Node*, std::string_view>, const Node*> values_;
  std::multimap<std::string_view, const Node*> methods_;
  /// Those inside functions too.
  TopLevelNames imports_;
};

/// Whether a path is `tf.function`, or another of TensorFlow's ways to convert a function.
bool isConverter(std::string_view path);

}  // namespace aglens::check
