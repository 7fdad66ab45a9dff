#include "pipeline/facts.h"

#include "analysis/flow_facts.h"
#include "analysis/refusal.h"
#include "analysis/unsupported_features.h"
#include "pipeline/converter.h"

namespace aglens {
namespace {

FactRow factRow(const Node* statement, const StatementFacts& facts, const NameTable& names) {
  FactRow row{statement->info().label, statement->origin};
  const auto add = [&](std::string_view key, const std::optional<NameSet>& set) {
    if (set) row.sets.emplace_back(key, names.spellSorted(*set));
  };
  add("defined_in", facts.definedIn);
  add("live_in", facts.liveIn);
  add("live_out", facts.liveOut);
  add("read", facts.read);
  add("modified", facts.modified);
  return row;
}

}  // namespace

std::optional<std::vector<FactRow>> factsOf(const ParsedModule& module,
                                            const FunctionEntry& function) {
  try {
    Tree tree;
    NameTable names;
    const Node* root = parseStage(module, function, tree);
    refuseUnsupportedFeatures(root);
    const FlowFacts facts(root, tree, names);
    std::vector<FactRow> rows;
    forEachNode(root, [&](const Node* node) {
      if (node != root && node->isStatement()) rows.push_back(factRow(node, facts.of(node), names));
    });
    return rows;
  } catch (const Refused&) {
    return std::nullopt;
  }
}

}  // namespace aglens
