#pragma once

#include <stdexcept>

#include <nlohmann/json.hpp>

#include "recording/recording.h"

// Reads the parts of an event. Each of these throws Damage if its part has the wrong form.

namespace aglens::recording {

/// No real count comes near it, and sums of many such stay in range.
constexpr int64_t kMaxCount = int64_t{1} << 40U;

struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The recorder leaves out what is empty, so a missing key reads as null.
const Json& member(const Json& object, std::string_view key);
std::string textOf(const Json& value);
int64_t integerOf(const Json& value, int64_t least, int64_t most);
std::vector<int64_t> shapeOf(const Json& sizes);
Value valueOf(const Json& fields);
Site siteOf(const Json& pair, const std::vector<SourcePointer>& files);

std::string textAt(const Json& object, std::string_view key);
int64_t countAt(const Json& object, std::string_view key);
int statusAt(const Json& object, std::string_view key);
bool flagAt(const Json& object, std::string_view key);
double secondsAt(const Json& object);
const Json& listAt(const Json& object, std::string_view key);
/// They are stored as text, since JSON has no NaN.
std::vector<double> numbersAt(const Json& object, std::string_view key);

inline auto entriesAt(const Json& object, std::string_view key) {
  const Json& entries = member(object, key);
  if (!entries.is_object() && !entries.is_null()) throw Damage("an object is expected");
  return entries.items();
}

size_t indexOf(const Json& value, const auto& items) {
  if (value.is_null()) throw Damage("a number is missing");
  return static_cast<size_t>(integerOf(value, 0, std::ssize(items) - 1));
}

std::optional<size_t> optionalIndexOf(const Json& value, const auto& items) {
  return value.is_null() ? std::nullopt : std::optional(indexOf(value, items));
}

}  // namespace aglens::recording
