#include "app/cli/command.h"

#include <charconv>

#include <fmt/core.h>

#include "text/diagnostic.h"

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
  int result = 0;
  const char* end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, result);
  if (error != std::errc() || stop != end || result < least) {
    throw InputError(
        {fmt::format("{} needs a whole number of {} or more, not '{}'", flag, least, *text)});
  }
  return result;
}

}  // namespace aglens::cli
