#include "check/precise_liveness.h"

#include <numeric>

#include "check/frames.h"

namespace aglens::check {
namespace {

using Event = Flow::Event;

}  // namespace

PreciseLiveness::PreciseLiveness(const Inspection& inspection, const Inspection::Body& body)
    : inspection_(inspection),
      flow_(body.flow),
      closures_(body.closures),
      bitsOfVariable_(inspection.before.size()),
      liveBefore_(body.flow.points().size()) {
  solve();
}

int PreciseLiveness::sharedCell(int variable) const {
  const Variables& after = inspection_.after();
  const Variables::Variable& shared = inspection_.before[variable];
  const int own = after.scopeAt(inspection_.before.scopes()[flow_.scope()].node);
  const bool isOutside = shared.scope == kNone || own == kNone;
  return after.lookUp(isOutside ? kNone : after.scopes()[own].parent, shared.name);
}

void PreciseLiveness::addFrameReads(const Node* call, std::vector<Use>& reads) const {
  const Variables::Access* caller = inspection_.after().accessAt(call->func());
  if (caller == nullptr) return;
  for (const int variable : variablesReadThroughFrame(inspection_, call)) {
    const std::string_view name = inspection_.before[variable].name;
    reads.push_back({variable, inspection_.after().lookUp(caller->scope, name), call});
  }
}

void PreciseLiveness::addClosureUses(int point, bool Variables::Access::*kind,
                                     std::vector<Use>& uses) const {
  for (const size_t index : closures_.runningAt(point)) {
    const Closures::Closure& closure = closures_.all()[index];
    for (const Variables::Access* access : closure.captures) {
      const int cell = access->*kind ? inspection_.after().variableAt(access->node) : kNone;
      if (cell != kNone) uses.push_back({access->variable, cell, access->node, closure.node});
    }
  }
}

std::vector<PreciseLiveness::Use> PreciseLiveness::readsAt(int point) const {
  const Flow::Point& at = flow_[point];
  std::vector<Use> reads;
  if (at.event == Event::Read) {
    const int cell = inspection_.after().variableAt(at.node);
    if (cell != kNone) reads.push_back({at.variable, cell, at.node});
  } else if (at.event == Event::Call || at.event == Event::Exit) {
    for (const int shared : flow_.shared()) reads.push_back({shared, sharedCell(shared), at.node});
  } else if (at.event == Event::Frame) {
    addFrameReads(at.node, reads);
  }
  addClosureUses(point, &Variables::Access::reads, reads);
  return reads;
}

std::vector<PreciseLiveness::Use> PreciseLiveness::writesAt(int point) const {
  const Flow::Point& at = flow_[point];
  std::vector<Use> writes;
  if (at.event == Event::Write) {
    const int cell = inspection_.after().variableAt(at.node);
    if (cell != kNone) writes.push_back({at.variable, cell, at.node});
  }
  addClosureUses(point, &Variables::Access::writes, writes);
  return writes;
}

uint32_t PreciseLiveness::bitOf(const Reader& reader) {
  const auto [found, isNew] = bits_.try_emplace(reader, readers_.size());
  if (isNew) {
    readers_.push_back(reader);
    bitsOfVariable_[std::get<0>(reader)].insert(found->second);
  }
  return found->second;
}

// A closure keeps the cells of the turn that made it, so only the function's own reads go stale.
void PreciseLiveness::beginTurn(const Node* loop, BitSet& live) {
  BitSet stale;
  for (const uint32_t bit : live.values()) {
    const auto [variable, cell, isOwn] = readers_[bit];
    if (!isOwn || cell < 0 || inspection_.loopOwning(cell) != loop) continue;
    stale.insert(bit);
    live.insert(bitOf({variable, kFreshCell, true}));
  }
  live.remove(stale);
}

BitSet PreciseLiveness::liveAfter(int point) const {
  BitSet live;
  for (const int next : flow_[point].next) live.add(liveBefore_[next]);
  return live;
}

void PreciseLiveness::solve() {
  std::vector<BitSet> read(flow_.points().size());
  for (int point = 0; point < flow_.size(); ++point) {
    for (const Use& use : readsAt(point)) {
      read[point].insert(bitOf({use.variable, use.cell, use.closure == nullptr}));
    }
  }
  std::vector<bool> waiting(flow_.points().size(), true);
  std::vector<int> stack(flow_.points().size());
  std::iota(stack.begin(), stack.end(), 0);
  while (!stack.empty()) {
    const int point = stack.back();
    stack.pop_back();
    waiting[point] = false;
    const Flow::Point& at = flow_[point];
    BitSet live = liveAfter(point);
    if (at.event == Event::Write || at.event == Event::Delete) {
      live.remove(bitsOfVariable_[at.variable]);
    }
    if (at.event == Event::Turn) beginTurn(at.node, live);
    live.add(read[point]);
    if (live == liveBefore_[point]) continue;
    liveBefore_[point] = std::move(live);
    for (const int earlier : at.previous) {
      if (!waiting[earlier]) stack.push_back(earlier);
      waiting[earlier] = true;
    }
  }
}

bool PreciseLiveness::isLost(const Use& write, int point) const {
  const BitSet live = liveAfter(point);
  return std::ranges::any_of(bitsOfVariable_[write.variable].values(), [&](uint32_t bit) {
    return live.contains(bit) && std::get<1>(readers_[bit]) != write.cell;
  });
}

bool PreciseLiveness::isLiveAfter(int variable, int point) const {
  const BitSet& readers = bitsOfVariable_[variable];
  return readers - liveAfter(point) != readers;
}

}  // namespace aglens::check
