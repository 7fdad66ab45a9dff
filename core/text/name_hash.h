#pragma once

#include <cstdint>
#include <string_view>

namespace aglens::text {

/// FNV-1a. Names are short, and for them the call to `std::hash` costs more than the hashing.
struct NameHash {
  size_t operator()(std::string_view name) const {
    uint64_t hash = 0xCBF29CE484222325;
    for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return hash ^ (hash >> 32U);
  }
};

}  // namespace aglens::text
