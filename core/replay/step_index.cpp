#include "replay/step_index.h"

#include <algorithm>

namespace aglens::replay {

StepIndex::StepIndex(const Steps& steps) : steps_(&steps) {
  for (size_t index = 0; index < steps.steps.size(); ++index) {
    const Step& step = steps.steps[index];
    if (!step.scope) continue;
    Call& call = calls_[steps.scopes[*step.scope].call];
    call.steps.push_back(index);
    for (const auto& [name, value] : step.changes) {
      if (!call.histories.contains(name)) call.names.push_back(name);
      call.histories[name][index] = value ? &steps.values[*value] : nullptr;
    }
  }
}

const StepIndex::Call* StepIndex::callOf(size_t step) const {
  const std::optional<size_t> scope = steps_->steps[step].scope;
  return scope ? &calls_.at(steps_->scopes[*scope].call) : nullptr;
}

std::vector<std::string> StepIndex::namesAt(size_t step) const {
  const Call* call = callOf(step);
  if (call == nullptr) return {};
  std::vector<std::string> names = call->names;
  std::erase_if(names, [&](const std::string& name) { return valueAt(step, name) == nullptr; });
  return names;
}

const Contents* StepIndex::valueAt(size_t step, const std::string& name) const {
  const Call* call = callOf(step);
  if (call == nullptr || !call->histories.contains(name)) return nullptr;
  const auto& history = call->histories.at(name);
  const auto later = history.upper_bound(step);
  return later == history.begin() ? nullptr : std::prev(later)->second;
}

std::optional<size_t> StepIndex::latestOf(size_t call, size_t step) const {
  if (!calls_.contains(call)) return std::nullopt;
  const std::vector<size_t>& own = calls_.at(call).steps;
  const auto later = std::ranges::upper_bound(own, step);
  return later == own.begin() ? std::nullopt : std::optional(*std::prev(later));
}

bool touches(const Step& step, const std::string& name) {
  return std::ranges::count(step.made, name) != 0 ||
         std::ranges::count(step.changes, name, &Step::Change::first) != 0;
}

}  // namespace aglens::replay
