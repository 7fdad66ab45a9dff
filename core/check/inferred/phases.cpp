#include "check/inferred/phases.h"

#include "check/inferred/program_inspection.h"

namespace aglens::check {
namespace {

using Places = std::set<std::string>;

bool usesChoice(const Node* code, const Places& chosen) {
  return findNode(code, [&](const Node* node) {
           return isAnyOf(node->kind, {Kind::Compare, Kind::IfExp}) ||
                  chosen.contains(placeText(node));
         }) != nullptr;
}

void addChosenPlaces(const Node* node, bool isConditional, Places& chosen) {
  const bool assigns = isAnyOf(node->kind, {Kind::Assign, Kind::AugAssign, Kind::AnnAssign});
  const Node* targets = nullptr;
  if (assigns && (isConditional || usesChoice(node, chosen))) targets = node;
  if (node->is(Kind::For) && usesChoice(node->iter(), chosen)) targets = node->target();
  if (targets != nullptr) {
    syntax::forEachNode(targets, [&](const Node* part) {
      if (part->context == syntax::Context::Store) chosen.insert(placeText(part));
    });
    chosen.erase("");
  }
  if (!node->holdsStatements()) return;
  syntax::forEachChild(node, [&](const Node* child) {
    addChosenPlaces(child, isConditional || node->is(Kind::If), chosen);
  });
}

}  // namespace

bool Phases::dependsOnCondition(inference::Site call) {
  if (!call) return false;
  const Model& model = Model::of(*call.module);
  const Node* loop = nullptr;
  for (const Node* around = call.node; around != nullptr && !around->isFunction();
       around = model.parentOf(around)) {
    if (around->isLoop()) loop = around;
  }
  if (loop == nullptr) return false;
  const auto [known, isNew] = chosen_.try_emplace(loop);
  if (isNew) addChosenPlaces(loop, false, known->second);
  return usesChoice(call.node, known->second);
}

bool Phases::mayEndGraph(const inference::StaleRead& stale) {
  if (stale.isRunInDoubt || dependsOnCondition(stale.run)) return true;
  for (const inference::Call* call = stale.runner; call != nullptr; call = call->caller) {
    if (dependsOnCondition(call->site)) return true;
  }
  return false;
}

}  // namespace aglens::check
