#pragma once

#include <span>
#include <string_view>

namespace aglens::lessons {

struct Term {
  std::string_view word;
  /// A pattern for `RichText::format`.
  std::string_view meaning;
};

/// The words of TensorFlow and of aglens that the lessons use. Each needs only those before it.
std::span<const Term> glossary();

}  // namespace aglens::lessons
