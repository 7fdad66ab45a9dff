#pragma once

#include <array>
#include <span>

#include "trace/alignment.h"
#include "trace/highlight.h"

namespace aglens::trace {

struct ListingStyle {
  /// The width in characters. Changed lines always wrap to it, so that a change is seen whole.
  int columns = 80;
  bool wrapAllLines = false;
  bool hideBoilerplate = false;
  /// Whether boilerplate stays in view where it is part of the change.
  bool showChangedBoilerplate = false;
  /// More folds for each frame, which hold whatever the switches above say.
  std::span<const Fold> foldsOfOlder;
  std::span<const Fold> foldsOfNewer;
  /// Whether a line counts as unchanged if all of its edits are folded away.
  bool ignoreFoldedEdits = false;
};

/// Code set out for a narrow pane: indented by two, wrapped, folded, and with its notes inline.
/// Every byte leads back to the real text of a frame.
class Listing {
 public:
  /// Which of two aligned frames. A frame that stands alone is the newer.
  enum class Age : uint8_t { Older, Newer };

  struct Row {
    /// The frame's line, or 0 for a gap that faces lines of another listing.
    int line = 0;
    bool continuation = false;
    LineChange change = LineChange::None;
    Age age = Age::Newer;
    /// Where it starts in `text()`.
    uint32_t begin = 0;
  };

  Listing() = default;
  /// `changes` may be empty.
  static Listing of(const FrameIndex& frame, const FrameChanges& changes, ListingStyle style);
  /// Two listings with equal numbers of rows.
  static std::pair<Listing, Listing> sideBySide(const FrameIndex& left, const FrameIndex& right,
                                                const Alignment& alignment, ListingStyle style);
  /// The right frame, with each line that goes above what takes its place.
  static Listing unified(const FrameIndex& left, const FrameIndex& right,
                         const Alignment& alignment, ListingStyle style);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Ink>& inks() const { return inks_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// The ranges of `text()` that are labels of folds or notes.
  [[nodiscard]] const std::vector<Span>& labels() const { return labels_; }
  /// The ranges of `text()` that differ within the edited lines of a frame.
  [[nodiscard]] const std::vector<Span>& changedParts(Age age) const { return mapOf(age).parts; }
  /// The width of the widest row, in characters.
  [[nodiscard]] int columns() const { return columns_; }

  /// The frame that a range of `text()` stands for: the older only if all its rows are of that.
  [[nodiscard]] Age ageOf(Span shown) const;
  /// The range of that frame, with what is folded in it.
  [[nodiscard]] Span toFrame(Span shown) const;
  /// Where a range of a frame is shown: a piece for each row, without indentation.
  [[nodiscard]] std::vector<Span> fromFrame(Span range, Age age) const;

 private:
  friend class ListingWriter;

  /// The way from `text_` to one frame.
  struct FrameMap {
    /// For each byte of `text_` and for its end, an offset in the frame. They never fall. It is
    /// empty for a frame that is not listed.
    std::vector<uint32_t> offsets;
    /// The folds that open a bracket and leave no label, which go with the text after them.
    std::vector<Span> hiddenOpeners;
    std::vector<Span> parts;
  };

  [[nodiscard]] const FrameMap& mapOf(Age age) const { return maps_.at(static_cast<size_t>(age)); }
  [[nodiscard]] std::vector<Row>::const_iterator rowAt(uint32_t shown) const;

  std::string text_;
  std::vector<Ink> inks_;
  std::vector<Row> rows_;
  std::vector<Span> labels_;
  std::array<FrameMap, 2> maps_;
  int columns_ = 0;
};

}  // namespace aglens::trace
