#pragma once

#include <compare>

namespace aglens {

/// A release without its patch number, as in {2, 19}.
struct Version {
  int major = 0;
  int minor = 0;

  auto operator<=>(const Version&) const = default;
};

/// Whose behaviour to follow. aglens knows TensorFlow 2.10 to 2.19 and Python 3.9 to 3.14, and
/// treats any other version as the nearest of those.
struct Versions {
  Version tensorFlow{2, 19};
  Version python{3, 12};

  bool operator==(const Versions&) const = default;
};

}  // namespace aglens
