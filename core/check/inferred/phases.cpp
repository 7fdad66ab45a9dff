#include "check/inferred/phases.h"

#include "check/inferred/program_inspection.h"

namespace aglens::check {
namespace {

using Places = std::set<std::string>;

/// Finds the places in and above a loop whose values may differ from one phase to the next.
struct Choices {
  const Model& model;
  const Node* loop;
  /// Whether the graph takes a Python value, which any comparison may then choose.
  bool countsComparisons;
  Places& chosen;

  [[nodiscard]] bool startsWithCounter(const Node* operation) const {
    const Node* left = operation->left();
    return loop->is(Kind::For) && loop->target()->is(Kind::Name) &&
           (left->is(Kind::BinOp) ? left->left() : left)->isName(loop->target()->text);
  }

  /// As in `epoch >= 5` and `epoch // 3`, which stay the same for a while.
  [[nodiscard]] bool numbersPhases(const Node* node) const {
    if (node->is(Kind::BinOp)) return node->op == syntax::Op::FloorDiv && startsWithCounter(node);
    if (!node->is(Kind::Compare)) return false;
    // What TensorFlow makes a tensor of chooses no graph.
    const Node* user = model.parentOf(node);
    if (user->is(Kind::Call) && model.certainPath(user->func()).starts_with("tensorflow."))
      return false;
    return countsComparisons || (startsWithCounter(node) &&
                                 isAnyOf(calleeWord(loop->iter()), {"range", "trange", "tqdm"}));
  }

  /// Above a helper's loop, most tests are of settings. One such as `epoch < 5` is not.
  [[nodiscard]] bool mayChange(const Node* test) const {
    return loop->origin.contains(test->origin) ||
           findNode(test, [&](const Node* node) {
             const bool comparesPlace =
                 node->is(Kind::Compare) && !placeText(node->left()).empty() &&
                 !isAnyOf(node->ops().front()->op, {syntax::Op::Is, syntax::Op::IsNot});
             return comparesPlace || chosen.contains(placeText(node));
           }) != nullptr;
  }

  [[nodiscard]] bool areUsedBy(const Node* code) const {
    return findNode(code, [&](const Node* node) {
             return (node->is(Kind::IfExp) && mayChange(node->test())) || numbersPhases(node) ||
                    chosen.contains(placeText(node));
           }) != nullptr;
  }

  void addFrom(const Node* node, bool isConditional) {
    const bool assigns = isAnyOf(node->kind, {Kind::Assign, Kind::AugAssign, Kind::AnnAssign});
    const Node* targets = nullptr;
    if (assigns && (isConditional || areUsedBy(node))) targets = node;
    if (node->is(Kind::For) && areUsedBy(node->iter())) targets = node->target();
    if (targets != nullptr) {
      syntax::forEachNode(targets, [&](const Node* part) {
        if (part->context == syntax::Context::Store) chosen.insert(placeText(part));
      });
      chosen.erase("");
    }
    if (!node->holdsStatements()) return;
    isConditional = isConditional || (node->is(Kind::If) && mayChange(node->test()));
    syntax::forEachChild(node, [&](const Node* child) { addFrom(child, isConditional); });
  }
};

}  // namespace

bool Phases::dependsOnCondition(inference::Site call, const inference::StaleRead& stale) {
  if (!call) return false;
  const Model& model = Model::of(*call.module);
  const Node* loop = model.nesting.outermostLoopAround(call.node);
  if (loop == nullptr) return false;
  // A helper may make its data from the changed value, in its loop or just above.
  const inference::Site write = stale.write;
  const bool isInside = call.module == write.module && loop->origin.contains(write.node->origin);
  const std::string changed = isInside ? "" : placeText(write.node);
  const auto [known, isNew] = chosen_.try_emplace({loop, changed, stale.hasUnknownKey});
  Choices choices{model, loop, stale.hasUnknownKey, known->second};
  if (isNew && !changed.empty()) choices.chosen.insert(changed);
  if (isNew) choices.addFrom(isInside ? loop : model.parentOf(loop), false);
  return choices.areUsedBy(call.node);
}

bool Phases::mayEndGraph(const inference::StaleRead& stale) {
  if (stale.isRunInDoubt || dependsOnCondition(stale.run, stale)) return true;
  for (const inference::Call* call = stale.runner; call != nullptr; call = call->caller) {
    if (dependsOnCondition(call->site, stale)) return true;
  }
  return false;
}

}  // namespace aglens::check
