#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "syntax/ast.h"

namespace aglens::syntax {

/// Python's own scopes, as its `symtable` has them. AutoGraph's looser ones are in analysis/.
class SymbolTable {
 public:
  // clang-format off
  enum class ScopeKind : uint8_t {
    Module, Class, Function, Comprehension,
    /// Type parameters, a bound or an alias's value.
    Types,
    /// An annotation under `from __future__ import annotations`, which never runs.
    Postponed,
  };
  // clang-format on

  /// What a scope does with a name, as bits.
  using Uses = unsigned;
  static constexpr Uses kRead = 1U << 0U;
  static constexpr Uses kAssigned = 1U << 1U;
  static constexpr Uses kParameter = 1U << 2U;
  static constexpr Uses kImported = 1U << 3U;
  static constexpr Uses kGlobal = 1U << 4U;
  static constexpr Uses kNonlocal = 1U << 5U;
  static constexpr Uses kAnnotated = 1U << 6U;
  static constexpr Uses kIterated = 1U << 7U;
  static constexpr Uses kTypeParameter = 1U << 8U;
  /// Imported with `as`.
  static constexpr Uses kRenamed = 1U << 9U;
  static constexpr Uses kBound = kAssigned | kParameter | kImported;

  struct Scope {
    ScopeKind kind = ScopeKind::Module;
    /// The module's scope is 0, and its own parent.
    uint32_t parent = 0;
    const Node* node = nullptr;
    /// A scope of types that stands directly in a class, and so sees its names.
    bool seesClass = false;
  };

  struct Symbol {
    std::string_view name;
    uint32_t scope = 0;
    Uses uses = 0;
    /// Where it is declared `global` or `nonlocal`.
    const Node* declaration = nullptr;
  };

  SymbolTable();

  uint32_t addScope(ScopeKind kind, uint32_t parent, const Node* node);
  [[nodiscard]] const Scope& scope(uint32_t index) const { return scopes_[index]; }
  [[nodiscard]] size_t scopeCount() const { return scopes_.size(); }
  /// Symbols are numbered from 0 as they are added. The first of these adds one that is new.
  size_t indexOf(uint32_t scope, std::string_view name);
  [[nodiscard]] std::optional<size_t> findIndex(uint32_t scope, std::string_view name) const;
  /// Adds the symbol if it is new. The reference lasts until the next call.
  Symbol& symbol(uint32_t scope, std::string_view name) { return symbols_[indexOf(scope, name)]; }
  [[nodiscard]] Uses usesOf(uint32_t scope, std::string_view name) const;
  /// The scope whose variable `name` means in `scope`.
  [[nodiscard]] uint32_t owningScope(uint32_t scope, std::string_view name) const;
  /// What `name` becomes in a class: `__x` in `C` is `_C__x`.
  std::string_view mangle(std::string_view className, std::string_view name);

  /// Throws SyntaxFault for a `nonlocal` with nothing to refer to.
  void checkDeclarations() const;
  /// For each def and lambda, the sorted names that it takes from enclosing functions.
  [[nodiscard]] std::unordered_map<const Node*, std::vector<std::string_view>> freeNames() const;
  /// The names that the top level assigns or imports.
  [[nodiscard]] std::vector<std::string_view> globals() const;

 private:
  using ScopedName = std::pair<uint32_t, std::string_view>;

  struct Slot {
    /// It spares reading other symbols, which in a large table are not in the cache.
    uint32_t hash = 0;
    /// Counting from 1; 0 if the slot is free.
    uint32_t number = 0;
  };

  /// Python 3.12 inlines comprehensions, but for generator expressions, into this scope.
  [[nodiscard]] uint32_t inliningScope(uint32_t scope) const;
  /// The symbols that scopes have only through the comprehensions inlined in them.
  [[nodiscard]] std::map<ScopedName, Uses> inlinedSymbols() const;
  [[nodiscard]] size_t slotOf(uint32_t hash, uint32_t scope, std::string_view name) const;
  void growSlots();
  /// The enclosing scope that a name which is not local refers to, or 0.
  [[nodiscard]] uint32_t bindingScope(const Symbol& symbol) const;

  std::vector<Scope> scopes_;
  std::vector<Symbol> symbols_;
  /// An open-addressed index of `symbols_`.
  std::vector<Slot> slots_;
  std::deque<std::string> mangled_;
};

}  // namespace aglens::syntax
