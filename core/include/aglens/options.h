#pragma once

#include <set>

#include "aglens/versions.h"

namespace aglens {

/// The members of `tf.autograph.experimental.Feature`.
enum class Feature {
  All,
  AssertStatements,
  AutoControlDeps,
  BuiltinFunctions,
  EqualityOperators,
  Lists,
  NameScopes,
};

/// How to convert. The defaults are those of `tf.function`.
struct Options {
  std::set<Feature> features;
  /// Whether the converted code converts the functions that it calls.
  bool recursive = true;
  /// Adds TensorFlow 1's `side_effect_guards` stage.
  bool guardSideEffects = false;
  /// Whether a function whose `return` is not always reached gives `None` on the other paths.
  bool defaultToNullReturn = true;
  Versions versions{};

  [[nodiscard]] bool uses(Feature feature) const {
    return features.contains(feature) || features.contains(Feature::All);
  }
  bool operator==(const Options&) const = default;
};

}  // namespace aglens
