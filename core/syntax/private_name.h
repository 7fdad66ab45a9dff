#pragma once

#include <string_view>

namespace aglens::syntax {

/// Whether Python mangles the name inside a class: `__x`, but not `__x__`.
constexpr bool isPrivateName(std::string_view name) {
  return name.starts_with("__") && !name.ends_with("__");
}

}  // namespace aglens::syntax
