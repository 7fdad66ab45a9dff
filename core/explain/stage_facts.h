#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "analysis/flow_facts.h"
#include "explain/read_search.h"
#include "pipeline/recording.h"

namespace aglens::explain {

/// The analyses of the tree as one stage left it, which is what the next stage reads.
struct StageFacts {
  struct Statement : analysis::StatementFacts {
    /// The body of the function that holds it.
    const analysis::Scope* function = nullptr;
    /// The statement that holds it.
    const Node* parent = nullptr;
  };

  /// Null where AutoGraph's analyses fail on this tree.
  std::unique_ptr<analysis::FlowFacts> flow;
  /// Made when it is first needed.
  mutable std::unique_ptr<ReadSearch> reads;
  /// A compound statement's reads and writes are those of all that it holds.
  std::unordered_map<const Node*, Statement> statements;
};

/// Where the user's code defines the value that a Name reads.
std::vector<Span> definitionsOf(const Node* name, const passes::PassContext& context);

/// Runs the analyses again on request, since a conversion does not keep them.
class FactsCache {
 public:
  explicit FactsCache(pipeline::Recording& recording) : recording_(recording) {}

  /// These may put the recording's tree at another step.
  const StageFacts& after(size_t stage);
  const StageFacts& readBy(size_t stage) { return after(stage == 0 ? 0 : stage - 1); }
  /// The lines of `definitionsOf` in words, which are the same at every step; empty for none.
  const std::string& definingLines(const Node* name);

 private:
  pipeline::Recording& recording_;
  std::map<size_t, StageFacts> facts_;
  std::unordered_map<const Node*, std::string> definingLines_;
};

}  // namespace aglens::explain
