#pragma once

#include "pipeline/converter.h"
#include "pipeline/source_links.h"
#include "rewrite/journal.h"

namespace aglens::pipeline {

/// A finished conversion whose tree can be put back as it was at any step. There is one tree, so
/// each `treeAt…` call changes what the one before it gave. Use it under `withDeepStack`.
class Recording {
 public:
  struct Stage {
    const StageSpec* spec = nullptr;
    /// The numbers of steps and of edits by its end.
    size_t steps = 0;
    size_t edits = 0;
  };

  Recording(syntax::ModulePointer module, const syntax::FunctionEntry& function, Options options);

  [[nodiscard]] const Converter& converter() const { return converter_; }
  [[nodiscard]] const SourceLinks& links() const { return links_; }
  /// The stages that finished.
  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
  [[nodiscard]] const std::vector<rewrite::RecordedStep>& steps() const { return journal_.steps; }
  [[nodiscard]] const std::vector<rewrite::RecordedDecline>& declines() const {
    return journal_.declines;
  }
  /// The index of the stage that made step `step`, counted from 1.
  [[nodiscard]] size_t stageOfStep(size_t step) const;
  /// The addresses of the fields that differ between the trees before and after a step.
  [[nodiscard]] std::vector<const void*> fieldsEditedBy(size_t step) const;

  /// In the middle of a stage, the tree may hold Sequences.
  const Node* treeAtStep(size_t step);
  const Node* treeAtEndOf(size_t stage);

 private:
  rewrite::Journal journal_;
  Converter converter_;
  SourceLinks links_{converter_.tree()};
  std::vector<Stage> stages_;
};

}  // namespace aglens::pipeline
