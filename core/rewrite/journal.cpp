#include "rewrite/journal.h"

namespace aglens::rewrite {

const void* Journal::fieldOf(size_t edit) const {
  return std::visit([](const auto& swap) { return static_cast<const void*>(swap.field); },
                    edits_[edit]);
}

void Journal::seek(size_t edits) {
  const auto trade = [](auto& edit) { std::swap(*edit.field, edit.other); };
  while (applied_ < edits) std::visit(trade, edits_[applied_++]);
  while (applied_ > edits) std::visit(trade, edits_[--applied_]);
}

void Journal::truncate(size_t edits, size_t stepCount) {
  seek(edits);
  edits_.resize(edits);
  steps.resize(stepCount);
}

}  // namespace aglens::rewrite
