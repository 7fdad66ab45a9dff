#include "opgen/code.h"

#include <algorithm>

namespace aglens::opgen {
namespace {

/// Where to break `text`, or its size if it is to stay whole. With no room at all, the width wraps
/// round to a huge number and the last space is taken, as in TensorFlow.
size_t breakPoint(std::string_view text, int width) {
  if (static_cast<int>(text.size()) <= width) return text.size();
  const size_t space = text.rfind(' ', static_cast<size_t>(width));
  return space != std::string_view::npos ? space : std::min(text.find(' '), text.size());
}

}  // namespace

Code& Code::operator+=(const Term& term) {
  const uint32_t begin = size();
  text_ += term.text;
  if (term.part) causes_.push_back({{begin, size()}, *term.part});
  for (const Cause& cause : term.causes) {
    causes_.push_back({{begin + cause.range.begin, begin + cause.range.end}, cause.part});
  }
  return *this;
}

Code& Code::add(std::string_view pattern, Terms terms) {
  for (size_t slot = 0; (slot = pattern.find('$')) != std::string_view::npos;) {
    text_ += pattern.substr(0, slot);
    *this += std::data(terms)[pattern[slot + 1] - '0'];
    pattern.remove_prefix(slot + 2);
  }
  text_ += pattern;
  return *this;
}

Code& Code::addItem(std::string_view pattern, Terms terms) {
  if (!text_.empty()) text_ += ", ";
  return add(pattern, terms);
}

void Code::addWrapped(const Term& prefix, const Code& rest) {
  struct Move {
    uint32_t from;
    uint32_t to;
  };
  std::vector<Move> lineStarts;
  *this += prefix;
  const std::string_view text = rest.text();
  const int width = kRightMargin - static_cast<int>(prefix.text.size());
  for (size_t at = 0; at < text.size();) {
    if (at > 0) text_.append("\n").append(prefix.text.size(), ' ');
    lineStarts.push_back({static_cast<uint32_t>(at), size()});
    const size_t length = breakPoint(text.substr(at), width);
    text_ += text.substr(at, length);
    at += length + 1;
  }
  const auto moved = [&](uint32_t offset) {
    const Move& line = *(std::ranges::upper_bound(lineStarts, offset, {}, &Move::from) - 1);
    return offset - line.from + line.to;
  };
  for (const Cause& cause : rest.causes()) {
    causes_.push_back({{moved(cause.range.begin), moved(cause.range.end)}, cause.part});
  }
}

}  // namespace aglens::opgen
