#include "recording/fields.h"

#include <algorithm>
#include <charconv>

namespace aglens::recording {
namespace {

constexpr double kMaxSeconds = 1e9;

}  // namespace

const Json& member(const Json& object, std::string_view key) {
  static const Json kNull;
  if (!object.is_object() && !object.is_null()) throw Damage("an object is expected");
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

std::string textOf(const Json& value) {
  if (!value.is_null() && !value.is_string()) throw Damage("text is expected");
  return value.is_null() ? "" : value.get<std::string>();
}

int64_t integerOf(const Json& value, int64_t least, int64_t most) {
  if (value.is_null()) return 0;
  if (!value.is_number_integer() || value.get<int64_t>() < least || value.get<int64_t>() > most)
    throw Damage("a number is out of range");
  return value.get<int64_t>();
}

std::string textAt(const Json& object, std::string_view key) {
  return textOf(member(object, key));
}

int64_t countAt(const Json& object, std::string_view key) {
  return integerOf(member(object, key), 0, kMaxCount);
}

int statusAt(const Json& object, std::string_view key) {
  return static_cast<int>(integerOf(member(object, key), -255, 255));
}

bool flagAt(const Json& object, std::string_view key) {
  return member(object, key) == true;
}

double secondsAt(const Json& object) {
  const Json& value = member(object, "seconds");
  return value.is_number() ? std::clamp(value.get<double>(), 0.0, kMaxSeconds) : 0;
}

const Json& listAt(const Json& object, std::string_view key) {
  const Json& list = member(object, key);
  if (!list.is_array() && !list.is_null()) throw Damage("a list is expected");
  return list;
}

std::vector<int64_t> shapeOf(const Json& sizes) {
  std::vector<int64_t> shape;
  shape.reserve(sizes.size());
  for (const Json& size : sizes)
    shape.push_back(size.is_null() ? Value::kUnknownSize : integerOf(size, 0, INT64_MAX));
  return shape;
}

Value valueOf(const Json& fields) {
  if (fields.is_null()) return {};
  Value value{.kind = kindNamed(textAt(fields, "kind")),
              .type = textAt(fields, "type"),
              .text = textAt(fields, "text"),
              .dtype = textAt(fields, "dtype"),
              .size = countAt(fields, "size"),
              .serial = integerOf(member(fields, "serial"), 0, INT64_MAX)};
  if (const Json& shape = listAt(fields, "shape"); !shape.is_null()) value.shape = shapeOf(shape);
  return value;
}

std::vector<double> numbersAt(const Json& object, std::string_view key) {
  std::vector<double> numbers;
  for (const Json& text : listAt(object, key)) {
    // Unlike strtod, this does not depend on the locale.
    const std::string digits = textOf(text);
    std::from_chars(digits.data(), digits.data() + digits.size(), numbers.emplace_back());
  }
  return numbers;
}

Site siteOf(const Json& pair, const std::vector<SourcePointer>& files) {
  if (pair.is_null()) return {};
  if (!pair.is_array() || pair.size() != 2) throw Damage("a file and a line are expected");
  const size_t file = indexOf(pair[0], files);
  // The file may have been shortened between Python's reading it and the recorder's.
  const int64_t last = files[file]->lines().lineCount();
  return {file, static_cast<int>(std::clamp<int64_t>(integerOf(pair[1], 0, INT32_MAX), 1, last))};
}

}  // namespace aglens::recording
