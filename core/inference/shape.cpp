#include "inference/shape.h"

#include <algorithm>

namespace aglens::inference {
namespace {

constexpr auto kDTypeNames = std::to_array<std::string_view>(
    {"", "bool", "int32", "int64", "uint8", "string", "float", "float16", "float32", "float64"});

bool isKnownToTensorFlow(int32_t size) {
  return size >= Shape::kVarying;
}

int32_t joinSizes(int32_t left, int32_t right) {
  if (left == right) return left;
  if (left == Shape::kVarying || right == Shape::kVarying) return Shape::kVarying;
  return isKnownToTensorFlow(left) && isKnownToTensorFlow(right) ? Shape::kStatic : Shape::kUnknown;
}

int32_t broadcastSizes(int32_t left, int32_t right) {
  if (left == right || right == 1) return left;
  if (left == 1) return right;
  return std::max(left, right) >= 0 ? std::max(left, right) : joinSizes(left, right);
}

/// Puts a size, if any, in the place of `removed` sizes at an axis.
Shape spliced(const Shape& shape, int64_t axis, int removed, std::optional<int32_t> added) {
  if (shape.rest == Shape::Rest::Rankless) return {};
  const int64_t at = axis < 0 ? shape.count + axis + 1 - removed : axis;
  if (at < 0 || (shape.rank() && at + removed > shape.count)) return {};
  Shape result = Shape::scalar();
  result.why = shape.why;
  for (int before = 0; before < std::min<int64_t>(at, shape.count); ++before)
    result.append(shape.sizes[before]);
  if (!shape.rank() && (axis < 0 || at + removed > shape.count)) {
    result.rest = Shape::Rest::Unknown;
    return result;
  }
  if (added) result.append(*added);
  for (int64_t after = at + removed; after < shape.count; ++after)
    result.append(shape.sizes[after]);
  if (result.rank()) result.rest = shape.rest;
  return result;
}

}  // namespace

std::string_view nameOf(DType dtype) {
  return kDTypeNames[static_cast<size_t>(dtype)];
}

DType dtypeNamed(std::string_view name) {
  const auto* found = std::ranges::find(kDTypeNames, name);
  return found == kDTypeNames.end() ? DType::Unknown
                                    : static_cast<DType>(found - kDTypeNames.begin());
}

bool certainlyDiffer(DType left, DType right) {
  return left != DType::Unknown && right != DType::Unknown && left != right &&
         std::min(left, right) != DType::Floating;
}

DType join(DType left, DType right) {
  if (left == right) return left;
  return std::min(left, right) >= DType::Floating ? DType::Floating : DType::Unknown;
}

std::optional<int> Shape::rank() const {
  return rest == Rest::Nothing ? std::optional<int>(count) : std::nullopt;
}

int32_t Shape::size(int64_t axis) const {
  if (axis < 0 && rest == Rest::Nothing) axis += count;
  if (axis >= 0 && axis < count) return sizes[axis];
  if (rest == Rest::Rankless) return kDynamic;
  return rest == Rest::Static && (axis >= 0 || !has(kDynamic)) ? kStatic : kUnknown;
}

bool Shape::has(int32_t size) const {
  return std::count(sizes.begin(), sizes.begin() + count, size) != 0;
}

void Shape::append(int32_t size) {
  if (rest != Rest::Nothing) return;
  if (count == sizes.size()) {
    rest = Rest::Unknown;
  } else {
    sizes[count++] = size;
  }
}

void Shape::append(const Shape& more) {
  for (int axis = 0; axis < more.count; ++axis) append(more.sizes[axis]);
  if (rest == Rest::Nothing) rest = more.rest;
  if (why == nullptr) why = more.why;
}

Shape Shape::withFirst(int32_t size) const {
  if (rest == Rest::Rankless) return *this;
  Shape result = scalar();
  result.append(size);
  result.append(*this);
  return result;
}

Shape Shape::withoutFirst() const {
  Shape result = *this;
  if (count == 0) return rest == Rest::Nothing ? Shape() : result;
  std::shift_left(result.sizes.begin(), result.sizes.end(), 1);
  --result.count;
  return result;
}

Shape Shape::rows() const {
  return rest == Rest::Rankless ? Shape() : Shape{{size(0)}, 1, Rest::Unknown, why};
}

Shape Shape::withUnknownLast() const {
  if (count < 2) return rows();
  Shape result = *this;
  result.sizes[count - 1] = kUnknown;
  if (rest != Rest::Nothing) result.rest = Rest::Unknown;
  return result;
}

Shape Shape::windowed() const {
  Shape result = withUnknownLast();
  for (int32_t& size : result.sizes) {
    if (size != kDynamic) size = kUnknown;
  }
  return result;
}

Shape Shape::withAxis(int64_t axis, int32_t size) const {
  return spliced(*this, axis, 0, size);
}

Shape Shape::withoutAxis(int64_t axis) const {
  return spliced(*this, axis, 1, std::nullopt);
}

Shape Shape::withSize(int64_t axis, int32_t size) const {
  return spliced(*this, axis, 1, size);
}

Shape Shape::followedBy(const Shape& more) const {
  if (rest == Rest::Rankless || more.rest == Rest::Rankless) return {};
  Shape result = *this;
  if (rest != Rest::Nothing) result.rest = Rest::Unknown;
  result.append(more);
  return result;
}

Shape Shape::concrete() const {
  Shape result{sizes, count, rest == Rest::Nothing ? rest : Rest::Static};
  for (int32_t& size : result.sizes) {
    if (!isKnownToTensorFlow(size)) size = kStatic;
  }
  return result;
}

Shape join(const Shape& left, const Shape& right) {
  Shape result{.count = std::min(left.count, right.count), .why = left.why};
  for (int axis = 0; axis < result.count; ++axis)
    result.sizes[axis] = joinSizes(left.sizes[axis], right.sizes[axis]);
  if (left.count == right.count && left.rest == right.rest) result.rest = left.rest;
  return result;
}

Shape broadcast(const Shape& left, const Shape& right) {
  if (right.rank() == 0) return left;
  if (left.rank() == 0) return right;
  const Origin* why = left.why != nullptr ? left.why : right.why;
  if (!left.rank() || !right.rank()) {
    // The ranks may differ, so nothing tells which sizes meet; but a batch stays in front.
    for (const auto& [batch, other] : {std::pair(&left, &right), {&right, &left}}) {
      const bool fits = other->size(0) == Shape::kDynamic || other->rank() == 1;
      if (batch->size(0) == Shape::kDynamic && !batch->rank() && fits) return batch->rows();
    }
    const bool isStatic = left.rest != Shape::Rest::Unknown && right.rest == left.rest &&
                          left.count + right.count == 0;
    return isStatic ? left : Shape();
  }
  Shape result = left.count >= right.count ? left : right;
  for (int back = 1; back <= std::min(left.count, right.count); ++back)
    result.sizes[result.count - back] = broadcastSizes(left.size(-back), right.size(-back));
  result.why = why;
  return result;
}

bool certainlyDiffer(const Shape& left, const Shape& right) {
  if (left.rank() && right.rank() && left.count != right.count) return true;
  for (int axis = 0; axis < std::min(left.count, right.count); ++axis) {
    if (std::min(left.sizes[axis], right.sizes[axis]) >= 0 && left.sizes[axis] != right.sizes[axis])
      return true;
  }
  return false;
}

}  // namespace aglens::inference
