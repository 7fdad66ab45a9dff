#pragma once

#include <map>
#include <memory>
#include <string>

#include "pipeline/converter.h"
#include "semantic/scopes.h"

namespace aglens::exporting {

/// A function's converted code on its way into a module. Use it under `withDeepStack`.
struct ExportedFunction {
  ExportedFunction(const syntax::ModulePointer& module, const syntax::FunctionEntry& function,
                   const Options& options)
      : entry(function), converter(module, function, options), tree(options.versions) {}

  /// Those of `root` as it is when they are first asked for.
  const semantic::Scopes& scopes() {
    if (!scopes_) scopes_ = std::make_unique<semantic::Scopes>(root, syntax::CompileMode());
    return *scopes_;
  }

  const syntax::FunctionEntry& entry;
  pipeline::Converter converter;
  syntax::Tree tree;
  /// A `def` or a lambda in `tree`.
  Node* root = nullptr;
  /// The text of a comment to stand above a statement.
  std::map<const Node*, std::string> headings;
  /// Whether an eager call is to run the code as it was written.
  bool keepsEagerBody = false;
  /// Whether the files leave open how TensorFlow would run it.
  bool isOfUnknownUse = false;
  /// Whether it needs the preamble to define `kUsualOptionsName`.
  bool namesUsualOptions = false;

 private:
  std::unique_ptr<semantic::Scopes> scopes_;
};

}  // namespace aglens::exporting
