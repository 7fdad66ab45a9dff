#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "inference/facts.h"
#include "semantic/module_finder.h"

namespace aglens::inference {

struct Settings {
  /// As in AutoGraph's options.
  bool recursive = true;
  /// The modules in which to follow every other function too, as if `tf.function` traced it.
  std::set<const syntax::ParsedModule*> hypothetical;
  /// True ends the work early.
  std::function<bool()> cancelled;
  /// The major version of Keras that the project requires.
  std::optional<int> keras;
  /// As before TensorFlow 2.13, the functions of a dataset may create layers and most variables.
  bool allowsVariablesInDatasets = false;
};

struct State;

/// Follows a program without running it: from the top of each module, and then from each function
/// that nothing was seen to call. It finds what is traced, what is converted, and which values are
/// tensors. Make it under `withDeepStack`.
class Inference {
 public:
  /// An import of any other module is taken for a library. `finder` must know their packages.
  Inference(std::vector<syntax::ModulePointer> modules, semantic::ModuleFinder finder,
            Settings settings);
  ~Inference();
  Inference(const Inference&) = delete;
  Inference& operator=(const Inference&) = delete;

  [[nodiscard]] const std::vector<syntax::ModulePointer>& modules() const { return modules_; }
  /// They live as long as this does.
  [[nodiscard]] const ModuleFacts& factsOf(const syntax::ParsedModule& module) const;
  /// Whether TensorFlow traces a function of any of the modules.
  [[nodiscard]] bool tracesAnything() const;
  /// Whether a function is never traced and leads to a graph, or is called eagerly by such a one.
  /// That shows it to run eagerly even if nothing is seen to start the program.
  [[nodiscard]] bool runsWithDriver(const Node* function) const;
  /// Whether any function that is never traced leads to an eager call of this one.
  [[nodiscard]] bool hasUntracedCaller(const Node* function) const;
  /// Whatever a call expression was seen to call while tracing; or null.
  [[nodiscard]] Value tracedCalleeOf(const Node* call) const;

 private:
  std::vector<syntax::ModulePointer> modules_;
  std::unique_ptr<State> state_;
  std::set<const Node*> withDriver_;
  std::set<const Node*> withUntracedCaller_;
};

/// The files of the modules and packages that a module's imports may load.
std::vector<std::string> importedFiles(const syntax::ParsedModule& module,
                                       semantic::ModuleFinder& finder);

}  // namespace aglens::inference
