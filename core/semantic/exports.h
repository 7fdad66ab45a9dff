#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "semantic/model.h"

namespace aglens::semantic {

/// What other modules can reach in one. It holds no nodes, so it can outlive the module's tree.
struct Exports {
  /// A Referent.
  struct Value : Wrapping {
    /// The offset of a function or a class of this file.
    std::optional<uint32_t> definition;
    std::string path;
  };
  using Names = std::map<std::string, Value, std::less<>>;
  struct Definition {
    int line = 0;
    bool isClass = false;
    Names members;
    std::vector<Value> bases;
  };

  Names names;
  /// By offset.
  std::map<uint32_t, Definition> definitions;
  std::vector<std::string> starImports;
  bool hasAll = false;
  /// The names in `__all__`, if the file shows them.
  std::optional<std::set<std::string, std::less<>>> all;

  /// Whether `from … import *` may give this name.
  [[nodiscard]] bool offersToStar(std::string_view name) const;
};

/// Use it under `withDeepStack`.
Exports exportsOf(const Model& model);

}  // namespace aglens::semantic
