#include "graph/opening.h"

#include <algorithm>

namespace aglens::graph {
namespace {

constexpr size_t kFewestBoxesAtFirst = 7;
constexpr size_t kMostBoxesAtFirst = 40;
/// An If or a While of at most so many boxes opens with the call that made it.
constexpr size_t kSmallControl = 12;

}  // namespace

Opening::Opening(const Boxes& boxes) : isOpen_(boxes.size()) {
  setOpen(boxes, 0, true);
  std::set<size_t> tried;
  for (;;) {
    std::vector<size_t> closed = shown(boxes);
    const bool areFew = closed.size() < kFewestBoxesAtFirst;
    std::erase_if(closed, [&](size_t box) {
      const Box::Kind kind = boxes[box].kind;
      return isOpen_[box] || !boxes[box].isGroup() || tried.contains(box) ||
             kind == Box::Kind::Unrolled || (kind != Box::Kind::Control && !areFew);
    });
    if (closed.empty()) return;
    const size_t next = std::ranges::max(closed, {}, [&](size_t box) {
      return std::pair(boxes[box].kind == Box::Kind::Control, boxes[box].opCount);
    });
    tried.insert(next);
    openIfItFits(boxes, next);
  }
}

void Opening::openIfItFits(const Boxes& boxes, size_t box) {
  Opening wider = *this;
  wider.setOpen(boxes, box, true);
  if (wider.shown(boxes).size() <= kMostBoxesAtFirst) *this = std::move(wider);
}

void Opening::setOpen(const Boxes& boxes, size_t box, bool open) {
  const Box& group = boxes[box];
  isOpen_[box] = box == 0 || (open && group.isGroup());
  if (!open) return;
  for (const size_t child : group.children) {
    const bool isAllThereIs = group.children.size() == 1 && group.kind != Box::Kind::Body &&
                              group.kind != Box::Kind::Unrolled &&
                              boxes[child].kind != Box::Kind::Unrolled;
    const bool isSmallControl = boxes[child].kind == Box::Kind::Control &&
                                boxes[child].end - child <= kSmallControl &&
                                group.kind == Box::Kind::Call;
    if (isAllThereIs || isSmallControl || group.kind == Box::Kind::Control)
      setOpen(boxes, child, true);
  }
}

void Opening::setAllOpen(const Boxes& boxes, size_t box, bool open) {
  for (size_t inner = box; inner < boxes[box].end; ++inner)
    isOpen_[inner] = inner == 0 || (open && boxes[inner].isGroup());
}

void Opening::reveal(const Boxes& boxes, size_t box) {
  while (box != 0) {
    box = boxes[box].parent;
    if (!isOpen_[box]) setOpen(boxes, box, true);
  }
}

std::vector<size_t> Opening::shown(const Boxes& boxes) const {
  std::vector<size_t> shown;
  for (size_t box = 1; box < boxes.size(); box = isOpen_[box] ? box + 1 : boxes[box].end)
    shown.push_back(box);
  return shown;
}

std::vector<size_t> Opening::standIns(const Boxes& boxes) const {
  std::vector<size_t> standIns(boxes.size());
  for (size_t box = 1; box < boxes.size(); ++box) {
    const size_t around = standIns[boxes[box].parent];
    standIns[box] = isOpen_[around] ? box : around;
  }
  return standIns;
}

}  // namespace aglens::graph
