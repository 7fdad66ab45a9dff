#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace aglens::inference {

enum class DType : uint8_t {
  Unknown,
  Bool,
  Int32,
  Int64,
  UInt8,
  String,
  /// One of those that follow.
  Floating,
  Float16,
  Float32,
  Float64,
};

/// As in "float32". `Floating` is "float".
std::string_view nameOf(DType dtype);
DType dtypeNamed(std::string_view name);
bool certainlyDiffer(DType left, DType right);
DType join(DType left, DType right);

struct Origin;

/// What is known of the static shape that TensorFlow gives a tensor.
struct Shape {
  // A size is a number, or one of these.
  /// TensorFlow knows it.
  static constexpr int32_t kStatic = -1;
  /// The same, and it differs between the iterations of a Python loop.
  static constexpr int32_t kVarying = -2;
  /// It is `None`.
  static constexpr int32_t kDynamic = -3;
  static constexpr int32_t kUnknown = -4;

  /// What follows the listed sizes.
  enum class Rest : uint8_t {
    Unknown,
    /// Any number of sizes that TensorFlow knows.
    Static,
    Nothing,
    /// TensorFlow does not know the rank.
    Rankless,
  };

  std::array<int32_t, 5> sizes{};
  uint8_t count = 0;
  Rest rest = Rest::Unknown;
  /// Why a size or the rank is `None`.
  const Origin* why = nullptr;

  static Shape scalar() { return {.rest = Rest::Nothing}; }

  [[nodiscard]] std::optional<int> rank() const;
  /// A negative axis counts from the end.
  [[nodiscard]] int32_t size(int64_t axis) const;
  [[nodiscard]] bool has(int32_t size) const;
  void append(int32_t size);
  void append(const Shape& more);
  [[nodiscard]] Shape withFirst(int32_t size) const;
  [[nodiscard]] Shape withoutFirst() const;
  /// The first size alone, as a layer keeps it.
  [[nodiscard]] Shape rows() const;
  /// With an unknown last size, as a layer leaves it that works on each vector.
  [[nodiscard]] Shape withUnknownLast() const;
  /// As a convolution or padding leaves it: each `None` but the last stays, and so does the rank.
  [[nodiscard]] Shape windowed() const;
  /// These take an axis as ops do. With a negative one, they keep what they can of an unknown rank.
  [[nodiscard]] Shape withAxis(int64_t axis, int32_t size) const;
  [[nodiscard]] Shape withoutAxis(int64_t axis) const;
  [[nodiscard]] Shape withSize(int64_t axis, int32_t size) const;
  /// With more sizes at the end, as an index into a table gets them.
  [[nodiscard]] Shape followedBy(const Shape& more) const;
  /// The shape of a tensor that has a value.
  [[nodiscard]] Shape concrete() const;
};

Shape join(const Shape& left, const Shape& right);
Shape broadcast(const Shape& left, const Shape& right);
bool certainlyDiffer(const Shape& left, const Shape& right);

}  // namespace aglens::inference
