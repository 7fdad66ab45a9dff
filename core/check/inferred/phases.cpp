#include "check/inferred/phases.h"

#include "check/inferred/program_inspection.h"

namespace aglens::check {
namespace {

using Places = std::set<std::string>;

/// As in `epoch < 5`. Any other comparison may be one of tensors.
bool comparesCounter(const Node* node, const Node* loop) {
  return node->is(Kind::Compare) && loop->is(Kind::For) && loop->target()->is(Kind::Name) &&
         findNode(node, [&](const Node* part) { return part->isName(loop->target()->text); }) !=
             nullptr;
}

bool usesChoice(const Node* code, const Node* loop, const Places& chosen) {
  return findNode(code, [&](const Node* node) {
           return node->is(Kind::IfExp) || comparesCounter(node, loop) ||
                  chosen.contains(placeText(node));
         }) != nullptr;
}

void addChosenPlaces(const Node* node, const Node* loop, bool isConditional, Places& chosen) {
  const bool assigns = isAnyOf(node->kind, {Kind::Assign, Kind::AugAssign, Kind::AnnAssign});
  const Node* targets = nullptr;
  if (assigns && (isConditional || usesChoice(node, loop, chosen))) targets = node;
  if (node->is(Kind::For) && usesChoice(node->iter(), loop, chosen)) targets = node->target();
  if (targets != nullptr) {
    syntax::forEachNode(targets, [&](const Node* part) {
      if (part->context == syntax::Context::Store) chosen.insert(placeText(part));
    });
    chosen.erase("");
  }
  if (!node->holdsStatements()) return;
  syntax::forEachChild(node, [&](const Node* child) {
    addChosenPlaces(child, loop, isConditional || node->is(Kind::If), chosen);
  });
}

}  // namespace

bool Phases::dependsOnCondition(inference::Site call, inference::Site write) {
  if (!call) return false;
  const Model& model = Model::of(*call.module);
  const Node* loop = nullptr;
  for (const Node* around = call.node; around != nullptr && !around->isFunction();
       around = model.parentOf(around)) {
    if (around->isLoop()) loop = around;
  }
  if (loop == nullptr) return false;
  // A helper's loop may make its data from the changed value.
  const bool isInside = call.module == write.module && loop->origin.contains(write.node->origin);
  const std::string changed = isInside ? "" : placeText(write.node);
  const auto [known, isNew] = chosen_.try_emplace({loop, changed});
  if (isNew && !changed.empty()) known->second.insert(changed);
  if (isNew) addChosenPlaces(loop, loop, false, known->second);
  return usesChoice(call.node, loop, known->second);
}

bool Phases::mayEndGraph(const inference::StaleRead& stale) {
  if (stale.isRunInDoubt || dependsOnCondition(stale.run, stale.write)) return true;
  for (const inference::Call* call = stale.runner; call != nullptr; call = call->caller) {
    if (dependsOnCondition(call->site, stale.write)) return true;
  }
  return false;
}

}  // namespace aglens::check
