#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

namespace aglens::analysis {

/// A set of small integers that is cheap to copy. Those below 64 take one word. The rest are in a
/// Patricia trie whose shared parts never change, so the sets of neighbouring statements share all
/// but their differences, where plain bitsets would cost statements times names.
class BitSet {
 public:
  struct Branch;
  using Trie = std::shared_ptr<Branch>;

  [[nodiscard]] bool empty() const { return low_ == 0 && !high_; }
  [[nodiscard]] bool contains(uint32_t value) const {
    return value < kWordBits ? ((low_ >> value) & 1U) != 0 : containsHigh(value);
  }
  void insert(uint32_t value) {
    if (value < kWordBits) {
      low_ |= uint64_t{1} << value;
    } else {
      insertHigh(value);
    }
  }
  void add(const BitSet& other) {
    low_ |= other.low_;
    if (other.high_) addHigh(other);
  }
  void remove(const BitSet& other) {
    low_ &= ~other.low_;
    if (high_ && other.high_) removeHigh(other);
  }
  bool operator==(const BitSet& other) const {
    return low_ == other.low_ && (high_ == other.high_ || equalsHigh(other));
  }
  /// In ascending order.
  [[nodiscard]] std::vector<uint32_t> values() const;
  template <typename Visit>
  void forEach(const Visit& visit) const {
    if (high_) {
      for (const uint32_t value : values()) visit(value);
      return;
    }
    for (uint64_t bits = low_; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
  }

 private:
  static constexpr uint32_t kWordBits = 64;

  [[nodiscard]] bool containsHigh(uint32_t value) const;
  [[nodiscard]] bool equalsHigh(const BitSet& other) const;
  void insertHigh(uint32_t value);
  void addHigh(const BitSet& other);
  void removeHigh(const BitSet& other);

  uint64_t low_ = 0;
  Trie high_;
};

inline BitSet operator|(BitSet left, const BitSet& right) {
  left.add(right);
  return left;
}

inline BitSet operator-(BitSet left, const BitSet& right) {
  left.remove(right);
  return left;
}

}  // namespace aglens::analysis
