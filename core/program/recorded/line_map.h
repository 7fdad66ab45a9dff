#pragma once

#include <optional>
#include <vector>

#include "text/source_file.h"

namespace aglens::program {

/// Pairs the lines of a recorded file with those of a later version. A line that was edited has no
/// partner, since what the recording says of it may no longer hold.
class LineMap {
 public:
  LineMap(SourcePointer recorded, SourcePointer current);

  /// Both give 0 for a line without a partner.
  [[nodiscard]] int toCurrent(int line) const;
  [[nodiscard]] int toRecorded(int line) const;
  /// As `toCurrent`, but an edited line gives the first line of the edit that replaced it.
  [[nodiscard]] int placeOf(int line) const;
  /// A range of the recorded text, cut to its first line if a later one was edited.
  [[nodiscard]] std::optional<Span> toCurrent(Span range) const;
  /// Whether all the lines of a range of the current text stood together in the recorded one.
  [[nodiscard]] bool isUnchanged(Span current) const;
  [[nodiscard]] bool isSameText() const { return isSameText_; }

 private:
  SourcePointer recorded_;
  SourcePointer current_;
  std::vector<int> toCurrent_;
  std::vector<int> toRecorded_;
  bool isSameText_;
};

/// Apart from the line ends at their ends.
bool haveSameText(const SourceFile& recorded, const SourceFile& current);

}  // namespace aglens::program
