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

namespace aglens::rewrite {
class Journal;
}  // namespace aglens::rewrite

namespace aglens::pipeline {

/// Converts one function, a stage at a time. Use it under `withDeepStack`.
class Converter {
 public:
  /// The features of the function's decorator are added to `options`. With a journal, every change
  /// is recorded, and a stage that is refused is undone.
  Converter(syntax::ModulePointer module, const syntax::FunctionEntry& function, Options options,
            rewrite::Journal* journal = nullptr);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter();

  /// Runs the next stage and gives it; or null if there is none, or the function is refused in it.
  const StageSpec* advance();
  void finish();

  /// The tree after the last stage that finished, or as the journal has since put it.
  [[nodiscard]] const Node* root() const { return root_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const std::optional<trace::Refusal>& refusal() const { return refusal_; }
  /// For a refusal at load, the rule of Python's that the output breaks.
  [[nodiscard]] syntax::Objection objection() const { return objection_; }
  /// What generated code uses a name for, or the name of a node that a pass made.
  [[nodiscard]] rewrite::NameRole roleOf(std::string_view name) const;
  [[nodiscard]] rewrite::NameRole roleOf(const Node* node) const {
    return node->isGenerated() ? roleOf(node->text) : rewrite::NameRole::None;
  }
  [[nodiscard]] const syntax::ParsedModule& module() const { return *module_; }
  [[nodiscard]] const syntax::FunctionEntry& function() const { return function_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const syntax::Tree& tree() const { return tree_; }
  /// Null until the first analyses have run.
  [[nodiscard]] passes::PassContext* context() const { return context_.get(); }

 private:
  template <typename Work>
  bool attempt(std::string_view stage, const Work& work);
  void analyze();
  void checkLoads();

  syntax::ModulePointer module_;
  const syntax::FunctionEntry& function_;
  Options options_;
  rewrite::Journal* journal_;
  std::vector<const StageSpec*> stages_;
  size_t finished_ = 0;
  syntax::Tree tree_;
  Node* root_ = nullptr;
  std::unique_ptr<passes::PassContext> context_;
  std::optional<trace::Refusal> refusal_;
  bool valuesCanClash_ = true;
  syntax::Objection objection_ = syntax::Objection::Other;
};

struct ConvertedFunction {
  /// The text of the stage that was asked for; empty if the function is refused before it.
  std::string code;
  std::optional<trace::Refusal> refusal;
};

ConvertedFunction convertFunction(const syntax::ModulePointer& module,
                                  const syntax::FunctionEntry& function, const Options& options,
                                  std::string_view stage = nameOf(StageId::Output));

/// The `parse` stage: the function as AutoGraph reads it, without defaults. Throws Refused.
Node* parseStage(const syntax::ParsedModule& module, const syntax::FunctionEntry& function,
                 syntax::Tree& tree);

/// "line 7", or "cell 2, line 7", leading to `span`.
RichText lineLink(const SourceFile& source, Span span);

}  // namespace aglens::pipeline
