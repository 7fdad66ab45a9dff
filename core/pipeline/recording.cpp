#include "pipeline/recording.h"

#include <algorithm>

namespace aglens::pipeline {

Recording::Recording(syntax::ModulePointer module, const syntax::FunctionEntry& function,
                     Options options)
    : converter_(std::move(module), function, std::move(options), &journal_) {
  while (const StageSpec* stage = converter_.advance()) {
    if (stage->id == StageId::Parse) links_.link(function.node, converter_.root());
    stages_.push_back({stage, journal_.steps.size(), journal_.editCount()});
  }
}

size_t Recording::stageOfStep(size_t step) const {
  return std::ranges::lower_bound(stages_, step, {}, &Stage::steps) - stages_.begin();
}

std::vector<const void*> Recording::fieldsEditedBy(size_t step) const {
  std::vector<const void*> fields;
  for (size_t edit = step == 1 ? 0 : steps()[step - 2].edits; edit < steps()[step - 1].edits;
       ++edit)
    fields.push_back(journal_.fieldOf(edit));
  return fields;
}

const Node* Recording::treeAtStep(size_t step) {
  journal_.seek(step == 0 ? 0 : journal_.steps.at(step - 1).edits);
  return converter_.root();
}

const Node* Recording::treeAtEndOf(size_t stage) {
  journal_.seek(stages_.at(stage).edits);
  return converter_.root();
}

}  // namespace aglens::pipeline
