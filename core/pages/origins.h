#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "text/source_file.h"
#include "text/vocabulary.h"

namespace aglens::pages {

/// The ranges of the user's file that a conversion's data refers to, and the lines that hold them.
class Origins {
 public:
  explicit Origins(const SourceFile& source) : source_(source) {}

  /// It is -1 for an empty range.
  int indexOf(Span origin);

  /// Makes `sourceLines` give all of the file.
  void coverWholeFile() { coversWholeFile_ = true; }

  [[nodiscard]] Json ranges() const;
  /// From the first line with an origin to the last, and no others.
  [[nodiscard]] Json sourceLines() const;

 private:
  const SourceFile& source_;
  bool coversWholeFile_ = false;
  std::vector<Span> origins_;
  std::unordered_map<uint64_t, int> indices_;
};

}  // namespace aglens::pages
