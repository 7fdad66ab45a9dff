#pragma once

#include <unordered_map>

#include "trace/listing.h"

namespace aglens::trace {

/// A line as a listing shows it, before it is wrapped.
struct ShownLine {
  int line = 0;
  LineChange change = LineChange::None;
  /// The columns before `code`.
  int indent = 0;
  /// The part of the frame that it stands for, from the start of the line.
  Span range;
  std::string code;
  /// For each byte of `code`, its ink and its offset in the frame.
  std::vector<Ink> inks;
  std::vector<uint32_t> offsets;
  /// The folds that open a bracket and leave no label.
  std::vector<Span> hiddenOpeners;
  bool hasLabels = false;
};

/// Gives the lines of a frame with their folds and their notes, indented by two.
class LineFolder {
 public:
  LineFolder(const FrameIndex& frame, const FrameChanges& changes, ListingStyle style,
             Listing::Age age);

  /// Lines must be asked for in order. The answer lasts until the next call, and is null for
  /// line 0 and for one that is not shown.
  ShownLine* show(int line);
  /// Takes the place of `show` for a line that is not wanted.
  void pass(int line);

 private:
  [[nodiscard]] LineChange changeOf(int line) const;
  [[nodiscard]] bool isChanged(const Fold& fold) const;
  [[nodiscard]] bool isSpacer(int line) const;
  void addCode(Span code);
  void addLabel(std::string_view label);
  void add(std::string_view text, Ink ink);

  const FrameIndex& frame_;
  const FrameChanges& changes_;
  int indentScale_;
  std::vector<Ink> inks_;
  std::unordered_map<int, std::vector<std::string_view>> notes_;
  std::vector<const Fold*> folds_;
  size_t nextFold_ = 0;
  /// How much of the frame has been shown.
  uint32_t done_ = 0;
  ShownLine shown_;
};

}  // namespace aglens::trace
