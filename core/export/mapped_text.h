#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "text/mark.h"

namespace aglens::exporting {

/// Text that knows which part of the user's file each of its parts stands for.
class MappedText {
 public:
  static constexpr uint32_t kNoOrigin = std::numeric_limits<uint32_t>::max();

  /// From `offset` to the next anchor, the text stands for what begins at `origin` in the file.
  struct Anchor {
    uint32_t offset = 0;
    uint32_t origin = kNoOrigin;
  };

  MappedText() = default;
  MappedText(std::string_view text, uint32_t origin) { append(text, origin); }
  /// Each byte has the origin of the innermost node that holds it and has one, or else `outside`.
  static MappedText ofPrinted(std::string_view code, const std::vector<text::Mark>& marks,
                              const std::function<Span(NodeId)>& originOf, uint32_t outside);

  /// It stands for the same as the text before it.
  MappedText& append(std::string_view text);
  MappedText& append(std::string_view text, uint32_t origin);
  MappedText& append(const MappedText& other, Span range);
  MappedText& append(const MappedText& other) { return append(other, {0, other.size()}); }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(text_.size()); }
  /// In order. Neighbours differ in their origins.
  [[nodiscard]] const std::vector<Anchor>& anchors() const { return anchors_; }
  [[nodiscard]] uint32_t originAt(uint32_t offset) const;

 private:
  [[nodiscard]] std::vector<Anchor>::const_iterator anchorAfter(uint32_t offset) const;

  std::string text_;
  std::vector<Anchor> anchors_;
};

}  // namespace aglens::exporting
