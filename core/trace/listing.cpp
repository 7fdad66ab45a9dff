#include "trace/listing.h"

#include <algorithm>

#include "trace/line_folder.h"
#include "trace/wrapping.h"

namespace aglens::trace {
namespace {

std::string codeWithoutLabels(const ShownLine& line) {
  std::string code;
  for (size_t at = 0; at < line.code.size(); ++at) {
    if (line.inks[at] != Ink::Label) code += line.code[at];
  }
  return code;
}

/// Of two lines that face each other.
void ignoreFoldedEdit(ShownLine* older, ShownLine* newer) {
  if (older == nullptr || newer == nullptr || newer->change != LineChange::Changed ||
      codeWithoutLabels(*older) != codeWithoutLabels(*newer))
    return;
  older->change = newer->change =
      older->indent == newer->indent ? LineChange::None : LineChange::Moved;
}

}  // namespace

/// Appends lines of one or two frames to a listing. Those of each frame come in order.
class ListingWriter {
 public:
  using Age = Listing::Age;

  ListingWriter(ListingStyle style, const FrameIndex& frame, Age age) : style_(style) {
    const size_t size = frame.text().size();
    listing_.text_.reserve(size);
    listing_.inks_.reserve(size);
    mapOf(age).offsets.reserve(size);
  }

  [[nodiscard]] size_t rowCount() const { return listing_.rows_.size(); }

  void write(const ShownLine* line, Age age) {
    if (line == nullptr) return;
    const bool wraps = style_.wrapAllLines || line->change == LineChange::Changed;
    const std::vector<WrappedRow> rows =
        wraps ? wrapCode(line->code, line->inks, line->indent, style_.columns)
              : std::vector<WrappedRow>{{line->indent, line->code.size()}};
    size_t first = 0;
    for (const WrappedRow row : rows) {
      const uint32_t start = first == 0 ? line->range.begin : line->offsets[first];
      startRow({line->line, first > 0, line->change, age});
      writeRow(*line, first, row, start);
      first = row.end;
      rowEnd_ = first < line->code.size() ? line->offsets[first] : line->range.end;
    }
    std::ranges::copy(line->hiddenOpeners, std::back_inserter(mapOf(age).hiddenOpeners));
  }

  void padTo(size_t rows, Age age) {
    while (rowCount() < rows) startRow({.age = age});
  }

  /// Ends the way to a frame, once all rows are written.
  void close(Age age, const FrameIndex& frame, const FrameChanges& changes) {
    Listing::FrameMap& map = mapOf(age);
    map.offsets.resize(listing_.text_.size() + 1, static_cast<uint32_t>(frame.text().size()));
    for (const Span part : changes.parts) {
      std::ranges::copy(listing_.fromFrame(part, age), std::back_inserter(map.parts));
    }
    if (!style_.ignoreFoldedEdits) return;
    std::erase_if(map.parts, [this](Span part) {
      return listing_.rowAt(part.begin)->change != LineChange::Changed;
    });
  }

  Listing take() { return std::move(listing_); }

 private:
  Listing::FrameMap& mapOf(Age age) { return listing_.maps_.at(static_cast<size_t>(age)); }

  void startRow(Listing::Row row) {
    if (rowCount() > 0) {
      listing_.text_ += '\n';
      listing_.inks_.push_back(Ink::Plain);
      mapOf(listing_.rows_.back().age).offsets.resize(listing_.text_.size(), rowEnd_);
    }
    row.begin = static_cast<uint32_t>(listing_.text_.size());
    listing_.rows_.push_back(row);
  }

  void writeRow(const ShownLine& line, size_t first, WrappedRow row, uint32_t start) {
    const std::string_view code = std::string_view(line.code).substr(first, row.end - first);
    const auto from = static_cast<ptrdiff_t>(first);
    const auto to = static_cast<ptrdiff_t>(row.end);
    std::string& text = listing_.text_;
    text.append(row.indent, ' ');
    // Rows of the other frame since this one's last lead to the same place as the indentation.
    std::vector<uint32_t>& offsets = mapOf(listing_.rows_.back().age).offsets;
    offsets.resize(text.size(), start);
    offsets.insert(offsets.end(), line.offsets.begin() + from, line.offsets.begin() + to);
    listing_.inks_.resize(text.size(), Ink::Plain);
    listing_.inks_.insert(listing_.inks_.end(), line.inks.begin() + from, line.inks.begin() + to);
    const auto begin = static_cast<uint32_t>(text.size());
    text += code;
    if (line.hasLabels) findLabels(begin);
    listing_.columns_ = std::max(listing_.columns_, row.indent + columnsOf(code));
  }

  void findLabels(uint32_t from) {
    std::vector<Span>& labels = listing_.labels_;
    for (uint32_t at = from; at < listing_.inks_.size(); ++at) {
      if (listing_.inks_[at] != Ink::Label) continue;
      if (labels.empty() || labels.back().end != at) labels.push_back({at, at});
      ++labels.back().end;
    }
  }

  ListingStyle style_;
  /// Where the last row ends in its frame.
  uint32_t rowEnd_ = 0;
  Listing listing_;
};

Listing Listing::of(const FrameIndex& frame, const FrameChanges& changes, ListingStyle style) {
  LineFolder lines(frame, changes, style, Age::Newer);
  ListingWriter writer(style, frame, Age::Newer);
  for (int line = 1; line <= frame.lineCount(); ++line) writer.write(lines.show(line), Age::Newer);
  writer.close(Age::Newer, frame, changes);
  return writer.take();
}

std::pair<Listing, Listing> Listing::sideBySide(const FrameIndex& left, const FrameIndex& right,
                                                const Alignment& alignment, ListingStyle style) {
  LineFolder older(left, alignment.left, style, Age::Older);
  LineFolder newer(right, alignment.right, style, Age::Newer);
  ListingWriter first(style, left, Age::Older);
  ListingWriter second(style, right, Age::Newer);
  const auto level = [&] {
    first.padTo(second.rowCount(), Age::Older);
    second.padTo(first.rowCount(), Age::Newer);
  };
  auto match = alignment.matches.begin();
  for (const LinePair row : alignment.rows) {
    // Lines that only one side has are levelled together, so that wrapping leaves no holes in them.
    const bool matches = match != alignment.matches.end() && match->left == row.left;
    if (matches) level();
    ShownLine* goes = older.show(row.left);
    ShownLine* comes = newer.show(row.right);
    if (style.ignoreFoldedEdits && matches) ignoreFoldedEdit(goes, comes);
    first.write(goes, Age::Older);
    second.write(comes, Age::Newer);
    if (!matches) continue;
    level();
    ++match;
  }
  level();
  first.close(Age::Older, left, alignment.left);
  second.close(Age::Newer, right, alignment.right);
  return {first.take(), second.take()};
}

Listing Listing::unified(const FrameIndex& left, const FrameIndex& right,
                         const Alignment& alignment, ListingStyle style) {
  LineFolder older(left, alignment.left, style, Age::Older);
  LineFolder newer(right, alignment.right, style, Age::Newer);
  ListingWriter writer(style, right, Age::Newer);
  LinePair next{1, 1};
  const auto writeUpTo = [&](LinePair end) {
    while (next.left < end.left) writer.write(older.show(next.left++), Age::Older);
    while (next.right < end.right) writer.write(newer.show(next.right++), Age::Newer);
  };
  for (const LinePair match : alignment.matches) {
    writeUpTo(match);
    ShownLine* comes = newer.show(next.right++);
    if (alignment.left.lines[next.left - 1] != LineChange::Changed) {
      older.pass(next.left++);
    } else if (ShownLine* goes = older.show(next.left++)) {
      if (style.ignoreFoldedEdits) ignoreFoldedEdit(goes, comes);
      // An edit that is folded away would leave two rows that read the same.
      if (goes->change == LineChange::Changed && (comes == nullptr || goes->code != comes->code))
        writer.write(goes, Age::Older);
    }
    writer.write(comes, Age::Newer);
  }
  writeUpTo({left.lineCount() + 1, right.lineCount() + 1});
  writer.close(Age::Older, left, alignment.left);
  writer.close(Age::Newer, right, alignment.right);
  return writer.take();
}

std::vector<Listing::Row>::const_iterator Listing::rowAt(uint32_t shown) const {
  return std::ranges::upper_bound(rows_, shown, {}, &Row::begin) - 1;
}

Listing::Age Listing::ageOf(Span shown) const {
  if (rows_.empty()) return mapOf(Age::Newer).offsets.empty() ? Age::Older : Age::Newer;
  const auto last = rowAt(shown.empty() ? shown.end : shown.end - 1);
  const auto isOlder = [](const Row& row) { return row.age == Age::Older; };
  return std::all_of(rowAt(shown.begin), last + 1, isOlder) ? Age::Older : Age::Newer;
}

Span Listing::toFrame(Span shown) const {
  const Age age = ageOf(shown);
  const FrameMap& map = mapOf(age);
  if (map.offsets.empty()) return {};
  const size_t last = map.offsets.size() - 1;
  Span range{map.offsets[std::min<size_t>(shown.begin, last)],
             map.offsets[std::min<size_t>(shown.end, last)]};
  if (shown.empty()) return range;
  // The rows of the older frame are only some of its lines, and lead on to none of the others.
  if (const auto row = rowAt(shown.end);
      age == Age::Older && row->begin == shown.end && row->age != age) {
    range.end = map.offsets[shown.end - 1] + 1;
  }
  const auto opener = std::ranges::find(map.hiddenOpeners, range.begin, &Span::end);
  if (opener != map.hiddenOpeners.end()) range.begin = opener->begin;
  return range;
}

std::vector<Span> Listing::fromFrame(Span range, Age age) const {
  const std::vector<uint32_t>& offsets = mapOf(age).offsets;
  if (offsets.empty()) return {};
  const auto shownAt = [&offsets](uint32_t offset) {
    const auto place = std::lower_bound(offsets.begin(), offsets.end() - 1, offset);
    return static_cast<uint32_t>(place - offsets.begin());
  };
  const uint32_t end = shownAt(range.end);
  std::vector<Span> pieces;
  for (uint32_t at = shownAt(range.begin); at < end;) {
    if (text_[at] == '\n' || (text_[at] == ' ' && inks_[at] != Ink::Label)) {
      ++at;
      continue;
    }
    const auto rowEnd = static_cast<uint32_t>(std::min<size_t>(text_.find('\n', at), end));
    if (rowAt(at)->age == age) pieces.push_back({at, rowEnd});
    at = rowEnd;
  }
  return pieces;
}

}  // namespace aglens::trace
