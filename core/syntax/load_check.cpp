#include "syntax/load_check.h"

namespace aglens {

std::optional<LoadError> findLoadError(const Node* /*converted*/,
                                       std::span<const std::string_view> /*freeNames*/) {
  return std::nullopt;
}

}  // namespace aglens
