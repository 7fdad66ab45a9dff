#pragma once

#include <unordered_map>

#include "analysis/activity.h"
#include "rewrite/name_role.h"
#include "syntax/name_hash.h"
#include "syntax/parsed_module.h"

namespace aglens::rewrite {

/// The names that a fresh one must avoid: those that up to two scopes, or any around them, read.
struct Reserved {
  const analysis::Activity* activity = nullptr;
  const analysis::Scope* scope = nullptr;
  const analysis::Scope* other = nullptr;

  [[nodiscard]] bool contains(std::string_view word) const {
    return (scope != nullptr && activity->references(*scope, word)) ||
           (other != nullptr && activity->references(*other, word));
  }
};

/// A fresh name may fail this, since the first one for `in_1` is `in`.
bool canNameVariable(std::string_view name);

/// Gives out `stem`, `stem_1`, `stem_2` and so on, as AutoGraph does. A variable that is only
/// written is not avoided.
class Namer {
 public:
  Namer(const syntax::ParsedModule& module, const syntax::FunctionEntry& function,
        syntax::Tree& tree)
      : module_(module), function_(function), tree_(tree) {}

  std::string_view fresh(NameRole role, const Reserved& reserved = {}) {
    return fresh(role, stemOf(role), reserved);
  }
  std::string_view fresh(NameRole role, std::string_view stem, const Reserved& reserved = {});
  /// What generated code uses a name for. A variable of the user's may have the same name.
  [[nodiscard]] NameRole roleOf(std::string_view name) const;

 private:
  /// The candidates for one stem. Keeping the place makes each name cost constant time.
  struct Series {
    std::string_view root;
    uint64_t number = 0;
    bool started = false;
    /// Candidates that were reserved in one scope, and may be free in another.
    std::vector<std::string_view> passedOver;
  };

  Series& seriesFor(std::string_view stem);
  std::string_view nextCandidate(Series& series);
  [[nodiscard]] bool isTaken(std::string_view name) const;

  const syntax::ParsedModule& module_;
  const syntax::FunctionEntry& function_;
  syntax::Tree& tree_;
  std::pmr::monotonic_buffer_resource arena_{4096};
  std::pmr::unordered_map<std::string_view, Series> series_{&arena_};
  std::pmr::unordered_map<std::string_view, NameRole, syntax::NameHash> given_{&arena_};
};

}  // namespace aglens::rewrite
