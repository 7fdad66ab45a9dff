#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace aglens::text {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

inline std::string inBase64(std::string_view bytes) {
  std::string digits;
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < 3; ++i)
      bits = (bits << 8U) | (i < group.size() ? static_cast<uint8_t>(group[i]) : 0U);
    for (size_t i = 0; i < 4; ++i)
      digits += i <= group.size() ? kBase64Digits[(bits >> (18 - 6 * i)) & 63U] : '=';
  }
  return digits;
}

}  // namespace aglens::text
