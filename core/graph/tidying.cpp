#include "graph/tidying.h"

#include <algorithm>

namespace aglens::graph {
namespace {

/// So few ops are read more easily without their name scopes.
constexpr size_t kFewOps = 6;
/// From here on, scopes whose names begin alike are joined.
constexpr size_t kManyScopes = 16;
constexpr size_t kRunLength = 16;
constexpr size_t kMaxNameWords = 8;

class Tidier {
 public:
  explicit Tidier(std::vector<Box> boxes) : boxes_(std::move(boxes)) {}

  std::vector<Box> run() {
    simplify(0);
    divide(0, 0);
    number(0, 0);
    return std::move(numbered_);
  }

 private:
  [[nodiscard]] bool is(size_t box, Box::Kind kind) const { return boxes_[box].kind == kind; }

  /// Gives the box that takes this one's place.
  size_t simplify(size_t box) {
    for (size_t& child : boxes_[box].children) child = simplify(child);
    if (std::vector<size_t> few; !is(box, Box::Kind::Scope) && collectFew(box, few))
      boxes_[box].children = std::move(few);
    dissolveTinyScopes(box);
    Box& group = boxes_[box];
    if (group.children.size() != 1) return box;
    const size_t only = group.children.front();
    const bool isPlain = is(box, Box::Kind::Statement) || is(box, Box::Kind::Scope);
    if (is(only, Box::Kind::Scope) ||
        (is(only, Box::Kind::Statement) && is(box, Box::Kind::Call))) {
      if (is(box, Box::Kind::Scope)) group.name += '/' + boxes_[only].name;
      group.children = boxes_[only].children;
      return box;
    }
    if (is(box, Box::Kind::Scope) && boxes_[only].op) boxes_[only].name = group.name;
    return isPlain ? noteCallSite(only, box) : box;
  }

  void dissolveTinyScopes(size_t box) {
    std::vector<size_t> children;
    for (const size_t child : boxes_[box].children) {
      const std::vector<size_t>& inner = boxes_[child].children;
      const bool isTiny = is(child, Box::Kind::Scope) && inner.size() == 2 &&
                          is(inner[0], Box::Kind::Op) && is(inner[1], Box::Kind::Op);
      if (isTiny) children.insert(children.end(), inner.begin(), inner.end());
      if (!isTiny) children.push_back(child);
    }
    if (children.size() <= kManyScopes) boxes_[box].children = std::move(children);
  }

  size_t noteCallSite(size_t call, size_t statement) {
    if (is(call, Box::Kind::Call) && is(statement, Box::Kind::Statement))
      boxes_[call].site = boxes_[statement].site;
    return call;
  }

  /// Adds what is left of the children without scopes, and tells whether that is few.
  bool collectFew(size_t box, std::vector<size_t>& few) const {
    for (const size_t child : boxes_[box].children) {
      if (!is(child, Box::Kind::Scope)) {
        few.push_back(child);
      } else if (!collectFew(child, few)) {
        return false;
      }
      if (few.size() > kFewOps) return false;
    }
    return true;
  }

  size_t addGroup(Box::Kind kind, std::string name, std::vector<size_t> children) {
    boxes_.push_back({.kind = kind, .name = std::move(name), .children = std::move(children)});
    return boxes_.size() - 1;
  }

  /// `words` counts those that the names of its scopes are known to share.
  void divide(size_t box, size_t words) {
    const size_t firstNew = boxes_.size();
    if (boxes_[box].children.size() > kManyScopes && words < kMaxNameWords) joinScopes(box, words);
    for (const size_t child : std::vector(boxes_[box].children)) {
      divide(child, child >= firstNew && boxes_[child].name.ends_with('*') ? words + 1 : 0);
      if (is(box, Box::Kind::Statement)) noteCallSite(child, box);
    }
    if (is(box, Box::Kind::Statement) || is(box, Box::Kind::Scope)) gatherLooseOps(box);
    while (boxes_[box].children.size() > kMaxChildren && !is(box, Box::Kind::Control))
      cutIntoRuns(box);
  }

  /// The name up to the underscore after `words` others, as "conv2_" of "conv2_block1_conv".
  [[nodiscard]] std::string stemOf(size_t box, size_t words) const {
    if (is(box, Box::Kind::Call)) return {};
    const std::string& name = boxes_[box].name;
    size_t end = 0;
    for (size_t word = 0; word <= words; ++word) {
      end = name.find('_', end + 1);
      if (end == std::string::npos) return {};
    }
    // In "dense_12", the number only tells layers of one kind apart, which need not be neighbours.
    const bool onlyCounts = name.find_first_not_of("0123456789_", end) == std::string::npos;
    return onlyCounts ? std::string() : name.substr(0, end + 1);
  }

  void joinScopes(size_t box, size_t words) {
    const std::vector<size_t> children = std::move(boxes_[box].children);
    std::map<std::string, std::vector<size_t>> byStem;
    for (const size_t child : children) byStem[stemOf(child, words)].push_back(child);
    std::vector<size_t> joined;
    for (const size_t child : children) {
      const std::string stem = stemOf(child, words);
      const std::vector<size_t>& alike = byStem[stem];
      if (stem.empty() || alike.size() == 1 || alike.size() == children.size()) {
        joined.push_back(child);
      } else if (alike.front() == child) {
        joined.push_back(addGroup(Box::Kind::Scope, stem + '*', alike));
      }
    }
    boxes_[box].children = std::move(joined);
  }

  /// So that a few scopes are not lost among very many ops.
  void gatherLooseOps(size_t box) {
    std::vector<size_t> groups;
    std::vector<size_t> loose;
    for (const size_t child : boxes_[box].children)
      (boxes_[child].isGroup() ? groups : loose).push_back(child);
    if (loose.size() <= kMaxChildren || groups.empty() || groups.size() > kManyScopes) return;
    const size_t run = addGroup(Box::Kind::Run, {}, std::move(loose));
    while (boxes_[run].children.size() > kMaxChildren) cutIntoRuns(run);
    groups.push_back(run);
    boxes_[box].children = std::move(groups);
  }

  void cutIntoRuns(size_t box) {
    const std::vector<size_t> children = std::move(boxes_[box].children);
    const auto size = std::ssize(children);
    const auto count = static_cast<ptrdiff_t>((children.size() + kRunLength - 1) / kRunLength);
    std::vector<size_t> runs;
    runs.reserve(count);
    for (ptrdiff_t run = 0; run < count; ++run) {
      runs.push_back(addGroup(
          Box::Kind::Run, {},
          {children.begin() + size * run / count, children.begin() + size * (run + 1) / count}));
    }
    boxes_[box].children = std::move(runs);
  }

  size_t number(size_t old, size_t parent) {
    const size_t box = numbered_.size();
    std::vector<size_t> children = std::move(boxes_[old].children);
    numbered_.push_back(std::move(boxes_[old]));
    size_t ops = numbered_[box].folded.size() + (numbered_[box].op ? 1 : 0);
    for (size_t& child : children) {
      child = number(child, box);
      ops += numbered_[child].opCount;
    }
    Box& made = numbered_[box];
    made.children = std::move(children);
    made.parent = parent;
    made.end = numbered_.size();
    made.opCount = ops;
    return box;
  }

  std::vector<Box> boxes_;
  std::vector<Box> numbered_;
};

}  // namespace

std::vector<Box> tidied(std::vector<Box> boxes) {
  return Tidier(std::move(boxes)).run();
}

}  // namespace aglens::graph
