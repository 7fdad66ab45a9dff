#include "check/inferred/phases.h"

#include "check/inferred/program_inspection.h"

namespace aglens::check {
namespace {

using Places = std::set<std::string>;

/// As in `epoch < 5`. What TensorFlow makes a tensor of chooses no graph.
bool isPythonComparison(const Node* node, const Model& model) {
  if (!node->is(Kind::Compare)) return false;
  const Node* user = model.parentOf(node);
  return !user->is(Kind::Call) || !model.certainPath(user->func()).starts_with("tensorflow.");
}

/// As in `epoch // 3`, which stays the same for a while.
bool numbersPhases(const Node* node, const Model& model) {
  if (!node->is(Kind::BinOp) || node->op != syntax::Op::FloorDiv) return false;
  const auto isLoopTarget = [&](const Reference* use) {
    return use->writes && model.parentOf(use->node)->is(Kind::For);
  };
  return findNode(node->left(), [&](const Node* part) {
           const Reference* use = part->is(Kind::Name) ? model.scopes.referenceAt(part) : nullptr;
           return use != nullptr &&
                  std::ranges::any_of(model.scopes[use->binding].references, isLoopTarget);
         }) != nullptr;
}

bool usesChoice(const Node* code, const Model& model, const Places& chosen) {
  return findNode(code, [&](const Node* node) {
           return node->is(Kind::IfExp) || isPythonComparison(node, model) ||
                  numbersPhases(node, model) || chosen.contains(placeText(node));
         }) != nullptr;
}

void addChosenPlaces(const Node* node, const Model& model, bool isConditional, Places& chosen) {
  const bool assigns = isAnyOf(node->kind, {Kind::Assign, Kind::AugAssign, Kind::AnnAssign});
  const Node* targets = nullptr;
  if (assigns && (isConditional || usesChoice(node, model, chosen))) targets = node;
  if (node->is(Kind::For) && usesChoice(node->iter(), model, chosen)) targets = node->target();
  if (targets != nullptr) {
    syntax::forEachNode(targets, [&](const Node* part) {
      if (part->context == syntax::Context::Store) chosen.insert(placeText(part));
    });
    chosen.erase("");
  }
  if (!node->holdsStatements()) return;
  syntax::forEachChild(node, [&](const Node* child) {
    addChosenPlaces(child, model, isConditional || node->is(Kind::If), chosen);
  });
}

}  // namespace

bool Phases::dependsOnCondition(inference::Site call, inference::Site write) {
  if (!call) return false;
  const Model& model = Model::of(*call.module);
  const Node* loop = model.nesting.outermostLoopAround(call.node);
  if (loop == nullptr) return false;
  // A helper may make its data from the changed value, in its loop or just above.
  const bool isInside = call.module == write.module && loop->origin.contains(write.node->origin);
  const std::string changed = isInside ? "" : placeText(write.node);
  const auto [known, isNew] = chosen_.try_emplace({loop, changed});
  if (isNew && !changed.empty()) known->second.insert(changed);
  if (isNew) addChosenPlaces(isInside ? loop : model.parentOf(loop), model, false, known->second);
  return usesChoice(call.node, model, known->second);
}

bool Phases::mayEndGraph(const inference::StaleRead& stale) {
  if (stale.isRunInDoubt || dependsOnCondition(stale.run, stale.write)) return true;
  for (const inference::Call* call = stale.runner; call != nullptr; call = call->caller) {
    if (dependsOnCondition(call->site, stale.write)) return true;
  }
  return false;
}

}  // namespace aglens::check
