#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "syntax/ast.h"
#include "syntax/parse/plain_python.h"
#include "syntax/symbol_table.h"
#include "syntax/validate/compile_mode.h"
#include "text/source_file.h"

namespace aglens::semantic {
class Model;
}  // namespace aglens::semantic

namespace aglens::syntax {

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

/// The name that picks one of several functions with one name: "f:12", or "f:cell 3:1".
std::string nameWithLocation(std::string_view name, text::Location location);

class ParsedModule;
using ModulePointer = std::shared_ptr<const ParsedModule>;

/// A file that CPython would compile. It never changes, so threads may share it.
class ParsedModule {
 public:
  explicit ParsedModule(Versions versions) : tree_(versions) {}

  /// Throws InputError at the first thing that CPython would refuse. A notebook is never refused:
  /// a cell that does not compile is skipped.
  static ModulePointer parse(SourcePointer source, Versions versions = kNewestVersions);
  /// The same for text that is being edited, of which a function that does not compile is skipped.
  static ModulePointer parseEdited(const SourcePointer& source,
                                   Versions versions = kNewestVersions);

  [[nodiscard]] const SourceFile& source() const { return *source_; }
  [[nodiscard]] const SourcePointer& sourcePointer() const { return source_; }
  /// What the tree leaves out, and why.
  [[nodiscard]] const std::vector<SkippedCode>& skipped() const { return python_.skipped; }
  [[nodiscard]] const std::vector<Span>& skippedMagics() const { return python_.magics; }
  /// The source as plain Python, with the same path, lines and cells: see plain_python.h.
  [[nodiscard]] const SourcePointer& plainSource() const { return plainSource_; }
  /// The part of the source that a range of the plain Python stands for.
  [[nodiscard]] Span toSource(Span plain) const;
  [[nodiscard]] const Node* root() const { return root_; }
  [[nodiscard]] const Versions& versions() const { return tree_.versions(); }
  [[nodiscard]] CompileMode mode() const { return mode_; }
  /// In source order, outer functions before those in them.
  [[nodiscard]] const std::vector<FunctionEntry>& functions() const { return functions_; }
  /// The function called NAME, NAME:LINE or, in a notebook, "NAME:cell N" or "NAME:cell N:LINE".
  /// Throws InputError, which offers the near names.
  [[nodiscard]] const FunctionEntry& function(std::string_view name) const;
  /// Whether the top level assigns or imports `name`.
  [[nodiscard]] bool definesGlobal(std::string_view name) const { return globals_.contains(name); }
  /// What the top level does with a name that it defines; otherwise 0.
  [[nodiscard]] SymbolTable::Uses usesOfGlobal(std::string_view name) const;

 private:
  friend class semantic::Model;

  static ModulePointer build(SourcePointer source, std::optional<PlainPython> python,
                             Versions versions);
  void buildTree();
  void checkAndResolveNames();

  SourcePointer source_;
  SourcePointer plainSource_;
  /// Empty if the source is plain Python as it stands.
  PlainPython python_;
  Tree tree_;
  Node* root_ = nullptr;
  std::vector<FunctionEntry> functions_;
  std::unordered_map<std::string_view, SymbolTable::Uses> globals_;
  CompileMode mode_;
  /// Filled on first use, by `Model::of`.
  mutable std::once_flag modelMade_;
  mutable std::shared_ptr<const semantic::Model> model_;
};

}  // namespace aglens::syntax
