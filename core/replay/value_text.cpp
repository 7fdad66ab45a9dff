#include "replay/value_text.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace aglens::replay {
namespace {

using recording::Value;
using recording::ValueKind;

/// More numbers or items than these do not fit into a cell.
constexpr size_t kMaxInline = 4;

std::string unusualNumbers(const Contents& contents) {
  std::string text;
  if (contents.nans != 0) text += fmt::format(", {} NaN", contents.nans);
  if (contents.infinities != 0) text += fmt::format(", {} infinite", contents.infinities);
  return text;
}

/// The numbers come first, since a narrow column cuts the end off.
std::string concreteText(const Contents& contents, std::string_view noun) {
  std::string type = std::string(noun) + recording::tensorText(contents.value);
  if (contents.numbers.empty()) return type;
  if (contents.corner.empty()) return fmt::format("{}, {}", contents.numbers.front(), type);
  if (contents.corner.size() == 1 && contents.numbers.size() <= kMaxInline)
    return fmt::format("[{}], {}", fmt::join(contents.numbers, ", "), type);
  const std::string range =
      contents.least.empty() ? "" : fmt::format(", {} to {}", contents.least, contents.most);
  return type + unusualNumbers(contents) + range;
}

std::string containerText(const Contents& contents) {
  const Value& value = contents.value;
  const auto isPrinted = [](const Contents::Item& item) {
    return item.contents.value.isScalar() && !item.contents.value.text.empty();
  };
  const bool isSequence = value.is(ValueKind::List) || value.is(ValueKind::Tuple);
  if (isSequence && std::ssize(contents.items) == value.size &&
      contents.items.size() <= kMaxInline && std::ranges::all_of(contents.items, isPrinted)) {
    std::vector<std::string> items;
    items.reserve(contents.items.size());
    for (const Contents::Item& item : contents.items) items.push_back(item.contents.value.text);
    if (value.is(ValueKind::List)) return fmt::format("[{}]", fmt::join(items, ", "));
    return fmt::format("({}{})", fmt::join(items, ", "), items.size() == 1 ? "," : "");
  }
  return fmt::format("{} of {}", value.type, value.size);
}

}  // namespace

std::string valueText(const Contents& contents, bool whileTracing) {
  const Value& value = contents.value;
  if (value.isContainer()) return containerText(contents);
  if (value.isScalar() && value.text.empty()) return "a string, not recorded";
  if (value.isScalar() && (!whileTracing || value.is(ValueKind::None))) return value.text;
  if (value.isScalar()) return fmt::format("{}, a Python {}", value.text, value.type);
  switch (value.kind) {
    case ValueKind::Unset: return "not set";
    case ValueKind::Symbolic: return "symbolic " + recording::tensorText(value);
    case ValueKind::Tensor: return concreteText(contents, whileTracing ? "eager " : "");
    case ValueKind::Variable: return concreteText(contents, "variable ");
    case ValueKind::Array: return concreteText(contents, "NumPy ");
    case ValueKind::Spec: return "TensorSpec " + recording::tensorText(value);
    case ValueKind::Shape: return "shape " + recording::shapeText(value);
    case ValueKind::Function: return "function";
    default: return value.type;
  }
}

std::string rangeText(const Contents& contents) {
  if (contents.least.empty()) return contents.nans != 0 ? "Every number is NaN." : "";
  const bool hasFloats = contents.value.dtype.find("float") != std::string::npos;
  const std::string unusual = unusualNumbers(contents);
  return fmt::format("The numbers range from {} to {}{}{}.", contents.least, contents.most,
                     unusual.empty() ? "" : ", with" + unusual.substr(1),
                     unusual.empty() && hasFloats ? ", with no NaN" : "");
}

bool isConstant(const Value& value) {
  const bool isPrinted = value.isScalar() && !value.is(ValueKind::None) && !value.text.empty();
  return isPrinted || value.is(ValueKind::Array);
}

std::string variableTitle(const std::string& name) {
  return name == "return" ? "(returned)" : name;
}

NumberTable tableOf(const Contents& contents) {
  if (contents.numbers.empty()) return {};
  const std::vector<int64_t>& corner = contents.corner;
  NumberTable table{.columns = corner.empty() ? 1 : static_cast<size_t>(corner.back()),
                    .isCorner = contents.value.shape != corner};
  for (size_t row = 0; row < contents.numbers.size() / table.columns; ++row) {
    std::vector<int64_t> index(std::max<size_t>(corner.size(), 1) - 1);
    auto rest = static_cast<int64_t>(row);
    for (size_t axis = index.size(); axis-- > 0; rest /= corner[axis])
      index[axis] = rest % corner[axis];
    table.rowTitles.push_back(fmt::format("{}", fmt::join(index, ", ")));
  }
  return table;
}

}  // namespace aglens::replay
