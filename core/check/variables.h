#pragma once

#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "syntax/ast.h"

namespace aglens::check {

/// Stands for no variable, and for the scope outside the function.
constexpr int kNone = -1;

/// Python's own scoping of one function: which variable each name means. Conversion moves code
/// into new functions, so comparing this before and after it shows each variable that it splits.
class Variables {
 public:
  /// A function, a class or a comprehension.
  struct Scope {
    const Node* node = nullptr;
    int parent = kNone;
    /// The accesses in it and in the scopes below it.
    size_t firstAccess = 0;
    size_t endAccess = 0;
  };
  struct Variable {
    std::string_view name;
    int scope = kNone;
    int lastAccess = kNone;
  };
  struct Access {
    /// A Name, an Arg, an Alias or a definition.
    const Node* node = nullptr;
    std::string_view name;
    int scope = kNone;
    bool reads = false;
    bool writes = false;
    int variable = kNone;
    /// The access to the same variable that comes before it.
    int previous = kNone;
  };

  explicit Variables(const Node* function);

  /// The function's own is first.
  [[nodiscard]] const std::vector<Scope>& scopes() const { return scopes_; }
  [[nodiscard]] const std::vector<Access>& accesses() const { return accesses_; }
  [[nodiscard]] std::span<const Access> accessesIn(int scope) const;
  /// In source order.
  [[nodiscard]] std::vector<const Access*> accessesOf(int variable) const;
  [[nodiscard]] size_t size() const { return variables_.size(); }
  const Variable& operator[](int variable) const { return variables_[variable]; }

  /// The access that the user wrote where `node` is, in this tree or in another; or null.
  [[nodiscard]] const Access* accessAt(const Node* node) const;
  [[nodiscard]] int variableAt(const Node* node) const;
  /// The scope that the user opened where `node` is, or kNone.
  [[nodiscard]] int scopeAt(const Node* node) const;
  /// The variable that `name` would mean in a scope, or kNone if the function has none.
  [[nodiscard]] int lookUp(int scope, std::string_view name) const;
  /// Whether any scope has a variable so called.
  [[nodiscard]] bool binds(std::string_view name) const;
  /// The node of the scope that holds a variable; null outside the function.
  [[nodiscard]] const Node* ownerOf(int variable) const;

 private:
  class Collector;
  enum class Binding : uint8_t { Local, Nonlocal, Global };
  struct Entry {
    Binding binding = Binding::Local;
    int variable = kNone;
  };
  using Key = std::pair<int, std::string_view>;
  struct KeyHash {
    size_t operator()(const Key& key) const {
      return std::hash<std::string_view>()(key.second) + static_cast<size_t>(key.first);
    }
  };

  [[nodiscard]] int scopeBinding(int scope, std::string_view name) const;
  void resolveAccesses();

  std::vector<Scope> scopes_;
  std::vector<Access> accesses_;
  std::vector<Variable> variables_;
  std::pmr::monotonic_buffer_resource arena_{8192};
  std::pmr::unordered_map<Key, Entry, KeyHash> entries_{&arena_};
  std::pmr::unordered_map<uint32_t, size_t> accessByOffset_{&arena_};
  std::pmr::unordered_map<uint32_t, int> scopeByOffset_{&arena_};
};

}  // namespace aglens::check
