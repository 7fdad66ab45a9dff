#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

namespace aglens {

/// Objects keep their keys in the order given.
using Json = nlohmann::ordered_json;

/// `value` on one line, with a line end. Bytes that are not UTF-8, as in a path, become U+FFFD.
std::string jsonLine(const Json& value);

}  // namespace aglens
