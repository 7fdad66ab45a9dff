#pragma once

#include <unordered_map>
#include <vector>

#include "check/variables.h"

namespace aglens::check {

/// What AutoGraph decided, read off the code that it generated.
class OutputFacts {
 public:
  /// The conversion of one `if`, `while` or `for`.
  struct Block {
    /// The variables that it carries, those that it gives back first.
    std::vector<std::string_view> state;
    size_t outputCount = 0;
    /// The Names that are set to `ag__.Undefined` just before it.
    std::vector<const Node*> undefined;

    [[nodiscard]] bool carries(std::string_view name) const;
  };

  explicit OutputFacts(const Node* function);

  /// Null if the user's statement was not converted.
  [[nodiscard]] const Block* blockOf(const Node* statement) const;
  /// Whether the user's call or conditional expression is still there as written.
  [[nodiscard]] bool isUnconverted(const Node* node) const;
  /// The call to `dict` or `tuple` that each converted call makes for its arguments.
  [[nodiscard]] const std::vector<const Node*>& packingCalls() const { return packingCalls_; }

 private:
  void noteOperator(const Node* call);

  std::unordered_map<uint64_t, Block> blocks_;
  std::unordered_map<uint64_t, Kind> unconverted_;
  std::vector<const Node*> packingCalls_;
};

/// A key under which to file what concerns exactly this span.
inline uint64_t keyOf(Span span) {
  return (uint64_t{span.begin} << 32U) | span.end;
}

}  // namespace aglens::check
