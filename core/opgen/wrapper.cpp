#include "opgen/wrapper.h"

#include <algorithm>

namespace aglens::opgen {

void Wrapper::lines(size_t indent, std::string_view pattern, Code::Terms terms) {
  const std::string spaces(indent, ' ');
  for (size_t at = 0; at < pattern.size();) {
    const size_t end = std::min(pattern.find('\n', at), pattern.size());
    if (end > at) code_ += spaces;
    code_.add(pattern.substr(at, end - at), terms) += "\n";
    at = end + 1;
  }
}

void Wrapper::wrapped(size_t indent, std::string_view prefix, const Code& rest,
                      std::string_view suffix) {
  code_.addWrapped(std::string(indent, ' ').append(prefix), rest);
  (code_ += suffix) += "\n";
}

}  // namespace aglens::opgen
