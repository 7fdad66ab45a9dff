#include "app/cli/command.h"

#include <fmt/core.h>

#include "text/diagnostic.h"
#include "text/words.h"

namespace aglens::cli {

std::vector<std::string> Arguments::values(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  const std::vector<std::string> given = values(flag);
  return given.empty() ? std::nullopt : std::optional(given.back());
}

std::optional<int> Arguments::number(std::string_view flag, int least) const {
  const std::optional<std::string> text = value(flag);
  if (!text) return std::nullopt;
  const std::optional<int> result = text::numberIn(*text, least);
  if (!result) {
    throw InputError(
        {fmt::format("{} needs a whole number of {} or more, not '{}'", flag, least, *text)});
  }
  return result;
}

void Arguments::refuseBoth(std::string_view first, std::string_view second) const {
  if (has(first) && has(second))
    throw InputError({fmt::format("give {} or {}, not both", first, second)});
}

}  // namespace aglens::cli
