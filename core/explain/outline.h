#pragma once

#include <optional>

#include "explain/stage_facts.h"
#include "trace/trace.h"

namespace aglens::explain {

/// The badges that tell of analyses, which are the same at each step of a stage.
struct KnownBadges {
  /// What they were made from.
  const StageFacts* facts = nullptr;
  pipeline::Reads reads = pipeline::Reads::Nothing;
  const analysis::Scope* function = nullptr;
  std::vector<std::optional<std::vector<trace::Badge>>> byNode;
};

bool hasOutlineRow(const Node* node);
/// Without its parent and its badges.
trace::OutlineRow outlineRowOf(const Node* node, std::string_view label);
/// What the rows of a field's nodes are labelled with.
std::string_view outlineLabelOf(const Node* parent, Field field);

/// The tree at a position, with the annotations that the pass there reads, in brief.
std::vector<trace::OutlineRow> outlineAt(pipeline::Recording& recording, FactsCache& cache,
                                         KnownBadges& known, trace::Position position);

}  // namespace aglens::explain
