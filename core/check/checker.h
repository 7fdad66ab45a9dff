#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "aglens/options.h"
#include "check/report/silencing.h"
#include "inference/facts.h"

namespace aglens::check {

class ModuleCache;

struct CheckOptions {
  Options conversion;
  CodeFilter codes;
  /// Whether to check every function, and not only those that the program traces; and to give the
  /// notes that rest on a guess, such as that a value is a tensor.
  bool all = false;
  /// Asked between functions and between files, from any thread. True ends the work early.
  std::function<bool()> cancelled;
  /// Keeps the project's other files from one check to the next; may be null.
  std::shared_ptr<ModuleCache> cache;

  [[nodiscard]] bool isCancelled() const { return cancelled && cancelled(); }
};

struct CheckedFunction {
  std::string name;
  int line = 0;
  /// Whether the program converts it, as far as inference can tell.
  bool isConverted = false;
};

struct ModuleFindings {
  /// In source order.
  std::vector<Finding> findings;
  std::vector<CheckedFunction> checked;
  /// The number of functions that the module has.
  size_t functionCount = 0;
  size_t silencedCount = 0;
  /// The notes that `all` would add on code behind a condition that may be a guard.
  size_t heldBackCount = 0;
  /// About the file itself, such as a silencing comment that names no known code.
  std::vector<Diagnostic> warnings;
};

/// The findings of one function's conversion that do not depend on tensors. Use it under
/// `withDeepStack`.
std::vector<Finding> checkFunction(const syntax::ModulePointer& module,
                                   const syntax::FunctionEntry& function,
                                   const CheckOptions& options);

/// The same in no order, and with those that a comment silences.
std::vector<Finding> findingsOfFunction(const syntax::ModulePointer& module,
                                        const syntax::FunctionEntry& function,
                                        const Options& options);

/// Checks the functions that are traced; and with `options.all`, every other one that does not have
/// AutoGraph turned off. Use it under `withDeepStack`.
ModuleFindings checkModule(const syntax::ModulePointer& module, const CheckOptions& options,
                           const inference::ModuleFacts& facts);
/// The same, with the facts that the file's project gives.
ModuleFindings checkModule(const syntax::ModulePointer& module, const CheckOptions& options);

}  // namespace aglens::check
