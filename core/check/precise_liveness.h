#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "analysis/bit_set.h"
#include "check/inspection.h"

namespace aglens::check {

/// Python's liveness over one `def`, which also tells apart the *cells* that reads use: the
/// variables of the output into which conversion has split one variable of the source. A value is
/// lost when it is written to one cell and may next be read from another.
class PreciseLiveness {
 public:
  /// A read or a write of a variable of the source, at some point.
  struct Use {
    int variable = kNone;
    int cell = kNone;
    const Node* node = nullptr;
    /// The closure that does it, if one does.
    const Node* closure = nullptr;
  };

  PreciseLiveness(const Inspection& inspection, const Inspection::Body& body);

  [[nodiscard]] std::vector<Use> readsAt(int point) const;
  [[nodiscard]] std::vector<Use> writesAt(int point) const;
  /// Whether what is written at a point may be read from another cell, or in a later turn of the
  /// loop that the cell belongs to.
  [[nodiscard]] bool isLost(const Use& write, int point) const;
  [[nodiscard]] bool isLiveAfter(int variable, int point) const;

 private:
  /// The cell of a read that comes after its loop's body has been called afresh.
  static constexpr int kFreshCell = -2;
  /// A variable, a cell, and whether the read is the function's own.
  using Reader = std::tuple<int, int, bool>;

  uint32_t bitOf(const Reader& reader);
  [[nodiscard]] BitSet liveAfter(int point) const;
  [[nodiscard]] int sharedCell(int variable) const;
  void addFrameReads(const Node* call, std::vector<Use>& reads) const;
  void addClosureUses(int point, bool Variables::Access::*kind, std::vector<Use>& uses) const;
  void beginTurn(const Node* loop, BitSet& live);
  void solve();

  const Inspection& inspection_;
  const Flow& flow_;
  const Closures& closures_;
  std::map<Reader, uint32_t> bits_;
  std::vector<Reader> readers_;
  std::vector<BitSet> bitsOfVariable_;
  std::vector<BitSet> liveBefore_;
};

}  // namespace aglens::check
