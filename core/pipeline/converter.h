#pragma once

#include <memory>
#include <optional>
#include <string>

#include "aglens/options.h"
#include "pipeline/stages.h"
#include "rewrite/name_role.h"
#include "syntax/objection.h"
#include "syntax/parsed_module.h"
#include "trace/trace.h"

namespace aglens {

class Journal;

/// Converts one function, a stage at a time. Use it under `withDeepStack`.
class Converter {
 public:
  /// The features of the function's decorator are added to `options`. With a journal, every change
  /// is recorded, and a stage that is refused is undone.
  Converter(ModulePointer module, const FunctionEntry& function, Options options,
            Journal* journal = nullptr);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter();

  /// Runs the next stage and gives it; or null if there is none, or the function is refused in it.
  const StageSpec* advance();
  void finish();

  /// The tree after the last stage that finished, or as the journal has since put it.
  [[nodiscard]] const Node* root() const { return root_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const std::optional<Refusal>& refusal() const { return refusal_; }
  /// For a refusal at load, the rule of Python's that the output breaks.
  [[nodiscard]] Objection objection() const { return objection_; }
  /// What generated code uses a name for, or the name of a node that a pass made.
  [[nodiscard]] NameRole roleOf(std::string_view name) const;
  [[nodiscard]] NameRole roleOf(const Node* node) const {
    return node->isGenerated() ? roleOf(node->text) : NameRole::None;
  }
  [[nodiscard]] const ParsedModule& module() const { return *module_; }
  [[nodiscard]] const FunctionEntry& function() const { return function_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Tree& tree() const { return tree_; }
  /// Null until the first analyses have run.
  [[nodiscard]] PassContext* context() const { return context_.get(); }

 private:
  template <typename Work>
  bool attempt(std::string_view stage, const Work& work);
  void analyze();
  void checkLoads();

  ModulePointer module_;
  const FunctionEntry& function_;
  Options options_;
  Journal* journal_;
  std::vector<const StageSpec*> stages_;
  size_t finished_ = 0;
  Tree tree_;
  Node* root_ = nullptr;
  std::unique_ptr<PassContext> context_;
  std::optional<Refusal> refusal_;
  Objection objection_ = Objection::Other;
};

struct ConvertedFunction {
  /// The text of the `output` stage; empty if the function is refused before it.
  std::string code;
  std::optional<Refusal> refusal;
};

ConvertedFunction convertFunction(const ModulePointer& module, const FunctionEntry& function,
                                  const Options& options);

/// The `parse` stage: the function as AutoGraph reads it, without defaults. Throws Refused.
Node* parseStage(const ParsedModule& module, const FunctionEntry& function, Tree& tree);

/// "line 7", or "cell 2, line 7", leading to `span`.
RichText lineLink(const SourceFile& source, Span span);

}  // namespace aglens
