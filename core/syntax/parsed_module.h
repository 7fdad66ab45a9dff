#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "syntax/ast.h"
#include "syntax/top_level_names.h"
#include "text/source_file.h"

namespace aglens {

/// A `def`, or a lambda that is assigned to one name outside a function.
struct FunctionEntry {
  /// Dotted, as in "Model.call".
  std::string name;
  /// A FunctionDef, an AsyncFunctionDef or a Lambda of the module's tree.
  const Node* node = nullptr;
  /// The line of `def` or `lambda` in the source's text.
  int line = 0;
  /// From its first decorator to its end.
  Span span;
  /// The index of the function that it is nested in, or -1.
  int enclosing = -1;
  /// The variables that it takes from enclosing functions.
  std::vector<std::string_view> freeNames;
};

class ParsedModule;
using ModulePointer = std::shared_ptr<const ParsedModule>;

/// A file that CPython 3.12 would compile. It never changes, so threads may share it.
class ParsedModule {
 public:
  /// Throws InputError at the first thing that CPython would refuse.
  static ModulePointer parse(SourcePointer source);

  [[nodiscard]] const SourceFile& source() const { return *source_; }
  [[nodiscard]] const SourcePointer& sourcePointer() const { return source_; }
  [[nodiscard]] const Node* root() const { return root_; }
  /// In source order, outer functions before those in them.
  [[nodiscard]] const std::vector<FunctionEntry>& functions() const { return functions_; }
  /// The function called NAME or NAME:LINE. Throws InputError, which offers the near names.
  [[nodiscard]] const FunctionEntry& function(std::string_view name) const;
  /// Whether the top level assigns or imports `name`.
  [[nodiscard]] bool definesGlobal(std::string_view name) const { return globals_.contains(name); }
  [[nodiscard]] const TopLevelNames& topLevelNames() const { return topLevelNames_; }

 private:
  void checkAndResolveNames();

  SourcePointer source_;
  Tree tree_;
  Node* root_ = nullptr;
  TopLevelNames topLevelNames_;
  std::vector<FunctionEntry> functions_;
  std::unordered_set<std::string_view> globals_;
};

}  // namespace aglens
