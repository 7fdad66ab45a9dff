#include "text/json_line.h"

#include <nlohmann/json.hpp>

namespace aglens {

std::string jsonLine(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace aglens
