#include "analysis/bit_set.h"

#include <unordered_map>

namespace aglens::analysis {

/// A leaf holds the word whose index is `prefix`. A fork holds the words whose indices agree with
/// `prefix` above the bit `split`. Every operation returns an operand's own branch where it can.
struct BitSet::Branch {
  uint32_t prefix = 0;
  uint32_t split = 0;
  uint64_t bits = 0;
  Trie left;
  Trie right;

  [[nodiscard]] bool covers(uint32_t index) const {
    return split == 0 ? index == prefix : (index & ~(2 * split - 1)) == prefix;
  }
  [[nodiscard]] bool isRight(uint32_t index) const { return (index & split) != 0; }
  [[nodiscard]] const Trie& toward(uint32_t index) const { return isRight(index) ? right : left; }
};

namespace {

using Branch = BitSet::Branch;
using Trie = BitSet::Trie;

Trie trieLeaf(uint32_t index, uint64_t bits) {
  return bits == 0 ? nullptr : std::make_shared<Branch>(Branch{index, 0, bits});
}

Trie withSides(const Trie& fork, Trie left, Trie right) {
  if (left == fork->left && right == fork->right) return fork;
  if (!left || !right) return left ? left : right;
  return std::make_shared<Branch>(
      Branch{fork->prefix, fork->split, 0, std::move(left), std::move(right)});
}

Trie withSide(const Trie& fork, uint32_t index, Trie side) {
  return fork->isRight(index) ? withSides(fork, fork->left, std::move(side))
                              : withSides(fork, std::move(side), fork->right);
}

Trie joinDisjoint(const Trie& a, const Trie& b) {
  const uint32_t split = std::bit_floor(a->prefix ^ b->prefix);
  const bool aIsRight = (a->prefix & split) != 0;
  return std::make_shared<Branch>(
      Branch{a->prefix & ~(2 * split - 1), split, 0, aIsRight ? b : a, aIsRight ? a : b});
}

Trie uniteTries(const Trie& a, const Trie& b);

Trie uniteSides(const Trie& a, const Trie& b) {
  Trie left = uniteTries(a->left, b->left);
  Trie right = uniteTries(a->right, b->right);
  if (left == b->left && right == b->right) return b;
  return withSides(a, std::move(left), std::move(right));
}

/// On a solver's second sweep, each loop joins a new set to an old one that shares little with it.
/// The next loop joins nearly the same two, so the last union at each place in the trie is kept.
Trie uniteForks(const Trie& a, const Trie& b) {
  struct Union {
    Trie a;
    Trie b;
    Trie result;
  };
  constexpr uint32_t kLeastSplitWorthKeeping = 4;
  if (a->split < kLeastSplitWorthKeeping) return uniteSides(a, b);
  thread_local std::unordered_map<uint32_t, Union> latest;
  Union& known = latest[a->prefix | a->split];
  if (known.a != a || known.b != b) known = {a, b, uniteSides(a, b)};
  return known.result;
}

Trie uniteTries(const Trie& a, const Trie& b) {
  if (!a || !b || a == b) return a ? a : b;
  if (a->split < b->split) return uniteTries(b, a);
  if (!a->covers(b->prefix)) return joinDisjoint(a, b);
  if (a->split > b->split) return withSide(a, b->prefix, uniteTries(a->toward(b->prefix), b));
  if (a->split == 0) {
    const uint64_t bits = a->bits | b->bits;
    if (bits == a->bits) return a;
    return bits == b->bits ? b : trieLeaf(a->prefix, bits);
  }
  return uniteForks(a, b);
}

/// A set that collects a few values at a time would copy a whole path for each. So what no other
/// set holds is changed in place.
void addToTrie(Trie& a, const Trie& b) {
  const bool fitsBelow = a && a->covers(b->prefix) && (a->split > b->split || b->split == 0);
  if (!fitsBelow || a.use_count() != 1) {
    a = uniteTries(a, b);
  } else if (a->split == 0) {
    a->bits |= b->bits;
  } else {
    addToTrie(a->isRight(b->prefix) ? a->right : a->left, b);
  }
}

Trie subtractTries(const Trie& a, const Trie& b) {
  if (!a || a == b) return nullptr;
  if (a->split < b->split) return b->covers(a->prefix) ? subtractTries(a, b->toward(a->prefix)) : a;
  if (!a->covers(b->prefix)) return a;
  if (a->split > b->split) return withSide(a, b->prefix, subtractTries(a->toward(b->prefix), b));
  if (a->split == 0) return (a->bits & b->bits) == 0 ? a : trieLeaf(a->prefix, a->bits & ~b->bits);
  return withSides(a, subtractTries(a->left, b->left), subtractTries(a->right, b->right));
}

bool equalTries(const Trie& a, const Trie& b) {
  return a == b ||
         (a && b && a->prefix == b->prefix && a->split == b->split && a->bits == b->bits &&
          equalTries(a->left, b->left) && equalTries(a->right, b->right));
}

void appendBits(uint32_t first, uint64_t bits, std::vector<uint32_t>& values) {
  for (; bits != 0; bits &= bits - 1) values.push_back(first + std::countr_zero(bits));
}

void appendTrie(const Trie& trie, std::vector<uint32_t>& values) {
  if (!trie) return;
  appendBits(trie->prefix * 64, trie->bits, values);
  appendTrie(trie->left, values);
  appendTrie(trie->right, values);
}

}  // namespace

std::vector<uint32_t> BitSet::values() const {
  std::vector<uint32_t> result;
  result.reserve(std::popcount(low_));
  appendBits(0, low_, result);
  appendTrie(high_, result);
  return result;
}

bool BitSet::containsHigh(uint32_t value) const {
  const uint32_t index = value / kWordBits;
  const Branch* branch = high_.get();
  while (branch != nullptr && branch->split != 0) branch = branch->toward(index).get();
  return branch != nullptr && branch->prefix == index &&
         ((branch->bits >> (value % kWordBits)) & 1U) != 0;
}

bool BitSet::equalsHigh(const BitSet& other) const {
  return equalTries(high_, other.high_);
}

void BitSet::insertHigh(uint32_t value) {
  if (containsHigh(value)) return;
  addToTrie(high_, trieLeaf(value / kWordBits, uint64_t{1} << (value % kWordBits)));
}

void BitSet::addHigh(const BitSet& other) {
  addToTrie(high_, other.high_);
}

void BitSet::removeHigh(const BitSet& other) {
  high_ = subtractTries(high_, other.high_);
}

}  // namespace aglens::analysis
