#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace aglens::manual {

std::vector<std::string> split(std::string_view text, std::string_view separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaceAll(std::string_view text, std::string_view old, std::string_view with);

}  // namespace aglens::manual
