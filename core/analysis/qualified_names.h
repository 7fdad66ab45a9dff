#pragma once

#include <memory_resource>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/bit_set.h"
#include "syntax/ast.h"
#include "syntax/name_hash.h"

namespace aglens::analysis {

/// An index into a NameTable.
using NameId = uint32_t;
using NameSet = BitSet;
constexpr NameId kNoName = 0;

/// AutoGraph's name for a place: `a`, `a.b`, `a[i]` or `a['key']`.
struct QualifiedName {
  enum class Form : uint8_t { Symbol, Literal, Attribute, Subscript };
  Form form = Form::Symbol;
  /// What an Attribute or a Subscript is taken from.
  NameId owner = kNoName;
  /// A Subscript's index.
  NameId index = kNoName;
  /// A Symbol's or an Attribute's word.
  std::string_view word;
  /// A Literal's value.
  const Node* constant = nullptr;

  [[nodiscard]] bool isComposite() const { return owner != kNoName; }
};

/// Interns the qualified names of one function.
class NameTable {
 public:
  NameTable();

  NameId symbol(std::string_view word);
  /// The name of a Name, an Arg, an Attribute or a Subscript, or kNoName if it has none.
  NameId nameOf(const Node* node);
  /// The same for an Attribute or a Subscript whose parts' names are known.
  NameId compose(const Node* node, NameId owner, NameId index);
  /// The name that a Subscript's slice contributes.
  NameId indexOf(const Node* slice, NameId nameOfSlice);

  const QualifiedName& operator[](NameId name) const { return names_[name]; }
  [[nodiscard]] std::string spell(NameId name) const;
  /// The members of a set, in the order of their spellings.
  [[nodiscard]] std::vector<NameId> sorted(const NameSet& names) const;
  [[nodiscard]] std::vector<std::string> spellSorted(const NameSet& names) const;
  /// The variables that it takes to evaluate a name: `a` and `i` for `a.b[i]`.
  [[nodiscard]] NameSet support(NameId name) const;

  /// The names that rule `word` out as a fresh name: the symbol, and any attribute so called.
  [[nodiscard]] const NameSet* namesEndingIn(std::string_view word) const;
  [[nodiscard]] bool hasWordStartingWith(std::string_view prefix) const;

 private:
  struct Word {
    uint32_t number = 0;
    NameId symbol = kNoName;
    NameSet names;
  };

  Word& word(std::string_view text);
  NameId add(const QualifiedName& name);

  std::pmr::monotonic_buffer_resource arena_{8192};
  std::vector<QualifiedName> names_;
  std::pmr::unordered_map<std::string_view, Word, syntax::NameHash> words_{&arena_};
  std::pmr::unordered_map<uint64_t, NameId> composites_{&arena_};
};

}  // namespace aglens::analysis
