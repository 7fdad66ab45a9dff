#include "check/inferred/phases.h"

#include "check/inferred/program_inspection.h"

namespace aglens::check {
namespace {

/// What an `if` in a loop decides, by the text of each place.
class Phase {
 public:
  Phase(const Node* branch, const Node* loop) {
    syntax::forEachNode(branch->test(), [&](const Node* node) {
      if (node->is(Kind::Compare)) counters_.insert(placeText(node->left()));
    });
    counters_.erase("");
    addTargets(branch);
    syntax::forEachNode(loop, [&](const Node* node) {
      if (node->is(Kind::Assign) && isChanged(node->value())) addTargets(node);
      if (node->is(Kind::For) && isChanged(node->iter())) addTargets(node->target());
      if (node->is(Kind::If) && decides(node->test())) addTargets(node);
    });
  }

  [[nodiscard]] bool isChanged(const Node* code) const {
    return findNode(code, [&](const Node* node) { return changed_.contains(placeText(node)); }) !=
           nullptr;
  }

  /// Whether the code uses what has changed, or compares the same counter.
  [[nodiscard]] bool decides(const Node* code) const {
    const auto comparesCounter = [&](const Node* node) {
      return node->is(Kind::Compare) && counters_.contains(placeText(node->left()));
    };
    return isChanged(code) || findNode(code, comparesCounter) != nullptr;
  }

 private:
  void addTargets(const Node* code) {
    syntax::forEachNode(code, [&](const Node* node) {
      if (node->context == syntax::Context::Store) changed_.insert(placeText(node));
    });
    changed_.erase("");
  }

  std::set<std::string> counters_;
  std::set<std::string> changed_;
};

/// The call in the loop that leads to the run of the graph; or null.
const Node* runIn(const inference::StaleRead& stale, const Node* loop) {
  const auto isInside = [&](inference::Site site) {
    return site && site.module == stale.write.module && loop->origin.contains(site.node->origin);
  };
  if (isInside(stale.run)) return stale.run.node;
  for (const inference::Call* call = stale.runner; call != nullptr; call = call->caller) {
    if (isInside(call->site)) return call->site.node;
  }
  return nullptr;
}

}  // namespace

bool mayStartPhase(const inference::StaleRead& stale) {
  const Model& model = Model::of(*stale.write.module);
  const Node* branch = nullptr;
  const Node* loop = nullptr;
  for (const Node* around = stale.write.node; around != nullptr && !around->isFunction();
       around = model.parentOf(around)) {
    if (branch == nullptr && around->is(Kind::If)) branch = around;
    if (branch != nullptr && around->isLoop()) loop = around;
  }
  const Node* run = loop != nullptr ? runIn(stale, loop) : nullptr;
  if (run == nullptr || branch->origin.contains(run->origin)) return false;
  const Phase phase(branch, loop);
  const auto keepsFromRun = [&](const Node* node) {
    if (node == branch || !isAnyOf(node->kind, {Kind::If, Kind::IfExp})) return false;
    if (node->origin.contains(run->origin)) return phase.decides(node->test());
    if (node->is(Kind::IfExp) || jumpsOutOf(node->body()).empty()) return false;
    return node->origin.begin < run->origin.begin ? phase.decides(node->test())
                                                  : phase.isChanged(node->test());
  };
  return phase.decides(run) || findNode(loop, keepsFromRun) != nullptr;
}

}  // namespace aglens::check
