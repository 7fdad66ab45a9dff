#include "text/words.h"

#include <cctype>

namespace aglens {

bool mentionsWord(std::string_view text, std::string_view word) {
  const auto continuesWord = [&](size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !continuesWord(at - 1)) && !continuesWord(at + word.size())) return true;
  }
  return false;
}

}  // namespace aglens
