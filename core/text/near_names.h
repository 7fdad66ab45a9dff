#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "text/diagnostic.h"

namespace aglens::text {

/// "no KIND named 'NAME'", followed by the `known` names that are most like it.
std::string unknownName(std::string_view kind, std::string_view name,
                        const std::vector<std::string>& known);

/// The one of `items` that `nameOf` calls `name`. Throws InputError, which offers the near names.
auto itemNamed(std::string_view kind, std::string_view name, const auto& items, auto nameOf) {
  std::vector<std::string> known;
  for (const auto& item : items) {
    if (known.emplace_back(std::invoke(nameOf, item)) == name) return item;
  }
  throw InputError({unknownName(kind, name, known)});
}

}  // namespace aglens::text
