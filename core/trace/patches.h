#pragma once

#include <functional>

#include "trace/trace.h"

namespace aglens::trace {

/// One statement as a step left it, without the statements in its blocks.
struct Patch {
  struct Statement {
    NodeId node = NodeId::None;
    /// Whether a blank line stands before it.
    bool isSetApart = false;
  };
  /// Its statements follow `offset`, each on a new line and one level deeper.
  struct Block {
    uint32_t offset = 0;
    /// The index of the mark whose block it is.
    int mark = 0;
    /// As in `OutlineRow`.
    std::string_view field;
    std::vector<Statement> statements;
  };

  /// Whether all the code is this and what its blocks hold.
  bool isRoot = false;
  /// It starts at the margin. A fold of whole lines also hides the blocks that begin in it.
  Frame frame;
  std::vector<Block> blocks;
  /// Those of its nodes, without parents or badges.
  std::vector<OutlineRow> rows;
};

using PatchVisitor = std::function<void(int step, const Patch& patch)>;

/// A trace that can tell what each step changed, in less time than its frames take.
class PatchSource {
 public:
  virtual void forEachPatch(const PatchVisitor& visit) const = 0;

 protected:
  ~PatchSource() = default;
};

/// Visits all the statements at step 0, and then, step by step, those that may have changed. A
/// trace that is no PatchSource gives each frame as one patch, without rows. `visit` may ask the
/// trace only for lineage.
void forEachPatch(const Trace& trace, const PatchVisitor& visit);

}  // namespace aglens::trace
