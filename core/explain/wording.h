#pragma once

#include "rewrite/journal.h"
#include "text/source_file.h"
#include "trace/trace.h"

namespace aglens {

/// A rule's sentences, with the particulars of one step or decline in their places.
Explanation wordRule(const Rule& rule, const std::vector<Detail>& details,
                     const SourceFile& source);

/// Code on one line, cut off with an ellipsis after about `limit` bytes.
std::string oneLine(std::string_view code, size_t limit);

/// Links to the distinct lines of `places`, in order: "line 3 and line 7".
RichText lineLinks(const SourceFile& source, std::vector<Span> places);

/// Every converted statement reads `ag__` or the function scope, which says nothing.
inline bool isMachinery(std::string_view name) {
  return name.starts_with("ag__") || name.starts_with("fscope");
}

/// Whether the user wrote the node, as opposed to a pass.
inline bool isUsers(const Node* node) {
  return node->from == NodeId::None;
}

}  // namespace aglens
