#include "syntax/symbol_table.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "syntax/lex/token.h"
#include "syntax/private_name.h"

namespace aglens::syntax {
namespace {

uint32_t hashOfSymbol(uint32_t scope, std::string_view name) {
  return static_cast<uint32_t>(std::hash<std::string_view>()(name)) + (scope * 40503);
}

}  // namespace

SymbolTable::SymbolTable() : scopes_(1), slots_(256) {
  symbols_.reserve(slots_.size() / 2);
}

uint32_t SymbolTable::addScope(ScopeKind kind, uint32_t parent, const Node* node) {
  const bool inClass = scopes_[parent].kind == ScopeKind::Class || scopes_[parent].seesClass;
  scopes_.push_back({kind, parent, node, kind == ScopeKind::Types && inClass});
  return static_cast<uint32_t>(scopes_.size()) - 1;
}

size_t SymbolTable::slotOf(uint32_t hash, uint32_t scope, std::string_view name) const {
  const size_t mask = slots_.size() - 1;
  size_t slot = hash & mask;
  for (; slots_[slot].number != 0; slot = (slot + 1) & mask) {
    if (slots_[slot].hash != hash) continue;
    const Symbol& other = symbols_[slots_[slot].number - 1];
    if (other.scope == scope && other.name == name) break;
  }
  return slot;
}

void SymbolTable::growSlots() {
  for (const Slot old : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
    if (old.number == 0) continue;
    const size_t mask = slots_.size() - 1;
    size_t slot = old.hash & mask;
    while (slots_[slot].number != 0) slot = (slot + 1) & mask;
    slots_[slot] = old;
  }
}

size_t SymbolTable::indexOf(uint32_t scope, std::string_view name) {
  if (symbols_.size() * 2 >= slots_.size()) growSlots();
  const uint32_t hash = hashOfSymbol(scope, name);
  Slot& slot = slots_[slotOf(hash, scope, name)];
  if (slot.number == 0) {
    symbols_.push_back({name, scope});
    slot = {hash, static_cast<uint32_t>(symbols_.size())};
  }
  return slot.number - 1;
}

std::optional<size_t> SymbolTable::findIndex(uint32_t scope, std::string_view name) const {
  const uint32_t number = slots_[slotOf(hashOfSymbol(scope, name), scope, name)].number;
  return number == 0 ? std::nullopt : std::optional<size_t>(number - 1);
}

uint32_t SymbolTable::owningScope(uint32_t scope, std::string_view name) const {
  const Uses uses = usesOf(scope, name);
  if ((uses & kGlobal) != 0) return 0;
  return (uses & kBound) != 0 && (uses & kNonlocal) == 0 ? scope : bindingScope({name, scope});
}

SymbolTable::Uses SymbolTable::usesOf(uint32_t scope, std::string_view name) const {
  const std::optional<size_t> index = findIndex(scope, name);
  return index ? symbols_[*index].uses : 0;
}

std::string_view SymbolTable::mangle(std::string_view className, std::string_view name) {
  if (!isPrivateName(name)) return name;
  const size_t stem = className.find_first_not_of('_');
  if (stem == std::string_view::npos) return name;
  return mangled_.emplace_back(fmt::format("_{}{}", className.substr(stem), name));
}

uint32_t SymbolTable::bindingScope(const Symbol& symbol) const {
  bool seesClass = scopes_[symbol.scope].seesClass;
  for (uint32_t at = symbol.scope; at != 0 && scopes_[at].kind != ScopeKind::Postponed;) {
    at = scopes_[at].parent;
    const Uses uses = usesOf(at, symbol.name);
    if (scopes_[at].kind == ScopeKind::Class) {
      if (symbol.name == "__class__" || symbol.name == "__classdict__") return at;
      if (std::exchange(seesClass, false) && (uses & (kBound | kGlobal)) != 0) return 0;
    } else if ((uses & kGlobal) != 0) {
      return 0;
    } else if ((uses & kBound) != 0 && (uses & kNonlocal) == 0) {
      return at;
    }
  }
  return 0;
}

void SymbolTable::checkDeclarations() const {
  for (const Symbol& symbol : symbols_) {
    if ((symbol.uses & kNonlocal) == 0 || symbol.declaration == nullptr) continue;
    const auto fail = [&](std::string_view message) {
      throw SyntaxFault(symbol.declaration, fmt::format(fmt::runtime(message), symbol.name));
    };
    if ((symbol.uses & kGlobal) != 0) fail("name '{}' is nonlocal and global");
    if (symbol.scope == 0) fail("nonlocal declaration not allowed at module level");
    const uint32_t binding = bindingScope(symbol);
    if (binding == 0) fail("no binding for nonlocal '{}' found");
    if ((usesOf(binding, symbol.name) & kTypeParameter) != 0) {
      fail("nonlocal binding not allowed for type parameter '{}'");
    }
  }
}

uint32_t SymbolTable::inliningScope(uint32_t scope) const {
  while (scopes_[scope].kind == ScopeKind::Comprehension &&
         !scopes_[scope].node->is(Kind::GeneratorExp)) {
    scope = scopes_[scope].parent;
  }
  return scope;
}

std::map<SymbolTable::ScopedName, SymbolTable::Uses> SymbolTable::inlinedSymbols() const {
  std::map<ScopedName, Uses> inlined;
  for (const Symbol& symbol : symbols_) {
    const uint32_t owner = inliningScope(symbol.scope);
    if (owner == symbol.scope || usesOf(owner, symbol.name) != 0) continue;
    inlined.try_emplace({owner, symbol.name}, symbol.uses);
  }
  return inlined;
}

std::unordered_map<const Node*, std::vector<std::string_view>> SymbolTable::freeNames() const {
  const std::map<ScopedName, Uses> inlined = inlinedSymbols();
  std::unordered_map<const Node*, std::vector<std::string_view>> names;
  for (const Symbol& symbol : symbols_) {
    if ((symbol.uses & (kBound | kGlobal)) != 0 && (symbol.uses & kNonlocal) == 0) continue;
    const uint32_t binding = bindingScope(symbol);
    for (uint32_t at = symbol.scope; binding != 0 && at != binding; at = scopes_[at].parent) {
      if (scopes_[at].kind != ScopeKind::Function) continue;
      const auto hiding = inlined.find({at, symbol.name});
      if (hiding != inlined.end() && (hiding->second & kBound) != 0) break;
      names[scopes_[at].node].push_back(symbol.name);
    }
  }
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each list stands alone.
  for (auto& [function, list] : names) {
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  return names;
}

std::vector<std::string_view> SymbolTable::globals() const {
  std::vector<std::string_view> names;
  for (const Symbol& symbol : symbols_) {
    if (symbol.scope == 0 && (symbol.uses & kBound) != 0) names.push_back(symbol.name);
  }
  for (const auto& [symbol, uses] : inlinedSymbols()) {
    if (symbol.first == 0 && (uses & kBound) != 0) names.push_back(symbol.second);
  }
  return names;
}

}  // namespace aglens::syntax
