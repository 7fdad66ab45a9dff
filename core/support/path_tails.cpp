#include "support/path_tails.h"

#include <algorithm>

#include "text/words.h"

namespace aglens::support {

std::vector<std::string_view> partsOfPath(std::string_view path) {
  std::vector<std::string_view> parts = text::split(path, '/');
  std::erase_if(parts, [](std::string_view part) { return part.empty() || part == "."; });
  return parts;
}

size_t sharedTailLength(std::string_view left, std::string_view right) {
  const std::vector<std::string_view> one = partsOfPath(left);
  const std::vector<std::string_view> other = partsOfPath(right);
  return std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin();
}

std::string tailOfPath(std::string_view path, size_t length) {
  const std::vector<std::string_view> parts = partsOfPath(path);
  if (length > parts.size()) return std::string(path);
  return text::joined({parts.end() - static_cast<ptrdiff_t>(length), parts.end()}, "/");
}

std::string distinctTail(std::string_view path, const std::vector<std::string>& others) {
  size_t shared = 0;
  for (const std::string& other : others) {
    if (other != path) shared = std::max(shared, sharedTailLength(path, other));
  }
  return tailOfPath(path, shared + 1);
}

}  // namespace aglens::support
