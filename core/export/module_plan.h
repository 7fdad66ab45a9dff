#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <set>

#include "export/handed_on.h"
#include "export/module_export.h"

namespace aglens::exporting {

using InferredProgram = std::shared_ptr<const inference::Inference>;

/// What `check` infers of each module's program; null where it does not use TensorFlow. Use it
/// under `withDeepStack`.
std::vector<InferredProgram> programsOf(const std::vector<syntax::ModulePointer>& modules,
                                        const ModuleRequest& request);

/// Whether any file of the program may have its `tf.function`s run eagerly. It may be null.
bool graphsMayBeOffIn(const inference::Inference* program);

/// What an export does with one function.
struct Verdict {
  /// Unset if it is converted.
  std::optional<LeftBecause> left;
  /// Sentences on why it is left.
  std::string reason;
  /// Whether the functions inside one that is left get verdicts of their own.
  bool opens = false;
  /// Those that it gets from its callers.
  std::set<Feature> features;
  /// Whether it may run outside a graph, where TensorFlow would not convert it.
  bool mayRunEagerly = false;
  /// Whether it is converted although TensorFlow traces it without converting it.
  bool goesBeyondTensorFlow = false;
  /// Whether it is converted although the files do not show how TensorFlow would run it.
  bool isOfUnknownUse = false;
};

/// Decides which functions of a module are converted. Use it under `withDeepStack`.
class ModulePlan {
 public:
  /// `place` is null for a file that is exported alone.
  ModulePlan(syntax::ModulePointer module, const ModuleRequest& request,
             const inference::Inference* program, const PlaceInPackage* place);

  /// In source order. Lambdas without a name are among them only if TensorFlow converts them.
  [[nodiscard]] const std::vector<const syntax::FunctionEntry*>& candidates() const {
    return candidates_;
  }
  [[nodiscard]] Verdict verdictOn(const syntax::FunctionEntry& function) const;
  /// Why a function that is converted may no longer do what it did, if there is cause to think so.
  [[nodiscard]] std::optional<Diagnostic> riskOf(const syntax::FunctionEntry& function,
                                                 const Verdict& verdict) const;
  [[nodiscard]] bool programTraces() const { return traces_; }
  /// Whether the file fails unless TensorFlow can be imported.
  [[nodiscard]] bool needsTensorFlow() const { return needsTensorFlow_; }

 private:
  void addConvertedLambdas();
  [[nodiscard]] bool runsEagerly(const syntax::FunctionEntry& function) const;
  /// Whether the files show that the function is never traced, in a program that traces others.
  [[nodiscard]] bool isOnlyEager(const syntax::FunctionEntry& function) const;
  [[nodiscard]] std::string_view obstacleTo(const syntax::FunctionEntry& function) const;
  /// For one that is traced without being converted: how conversion may change it, as a clause.
  [[nodiscard]] std::optional<std::string> changeByConversion(
      const syntax::FunctionEntry& function) const;
  [[nodiscard]] Verdict converting(const syntax::FunctionEntry& function) const;
  [[nodiscard]] Verdict asTensorFlow(const syntax::FunctionEntry& function) const;
  [[nodiscard]] Verdict asOutermost(const syntax::FunctionEntry& function) const;

  syntax::ModulePointer module_;
  const ModuleRequest& request_;
  const inference::Inference* program_;
  bool traces_;
  bool needsTensorFlow_;
  bool graphsMayBeOff_;
  HandedOn handedOn_;
  std::deque<syntax::FunctionEntry> lambdas_;
  std::vector<const syntax::FunctionEntry*> candidates_;
};

}  // namespace aglens::exporting
