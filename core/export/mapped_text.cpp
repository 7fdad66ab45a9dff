#include "export/mapped_text.h"

#include <algorithm>

namespace aglens::exporting {

MappedText MappedText::ofPrinted(std::string_view code, const std::vector<text::Mark>& marks,
                                 const std::function<Span(NodeId)>& originOf, uint32_t outside) {
  struct Open {
    uint32_t end;
    uint32_t origin;
  };
  MappedText result;
  std::vector<Open> open{{static_cast<uint32_t>(code.size()), outside}};
  const auto fillTo = [&](uint32_t end) {
    while (result.size() < end) {
      while (open.back().end <= result.size()) open.pop_back();
      result.append(Span{result.size(), std::min(end, open.back().end)}.of(code),
                    open.back().origin);
    }
  };
  for (const text::Mark& mark : marks) {
    const Span origin = originOf(mark.node);
    if (origin.empty()) continue;
    fillTo(mark.range.begin);
    open.push_back({mark.range.end, origin.begin});
  }
  fillTo(static_cast<uint32_t>(code.size()));
  return result;
}

MappedText& MappedText::append(std::string_view text) {
  text_ += text;
  return *this;
}

MappedText& MappedText::append(std::string_view text, uint32_t origin) {
  const uint32_t before = anchors_.empty() ? kNoOrigin : anchors_.back().origin;
  if (!text.empty() && origin != before) anchors_.push_back({size(), origin});
  return append(text);
}

MappedText& MappedText::append(const MappedText& other, Span range) {
  uint32_t origin = other.originAt(range.begin);
  for (auto next = other.anchorAfter(range.begin);
       next != other.anchors_.end() && next->offset < range.end; ++next) {
    append(Span{range.begin, next->offset}.of(other.text_), origin);
    range.begin = next->offset;
    origin = next->origin;
  }
  return append(range.of(other.text_), origin);
}

uint32_t MappedText::originAt(uint32_t offset) const {
  const auto next = anchorAfter(offset);
  return next == anchors_.begin() ? kNoOrigin : std::prev(next)->origin;
}

std::vector<MappedText::Anchor>::const_iterator MappedText::anchorAfter(uint32_t offset) const {
  return std::ranges::upper_bound(anchors_, offset, {}, &Anchor::offset);
}

}  // namespace aglens::exporting
