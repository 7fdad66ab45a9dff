#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

namespace aglens::check {

/// The major version of Keras to which a list of requirements holds a program, in the notation of
/// pip, Poetry or conda. Unset if its limits on Keras, TensorFlow and Python allow both. A limit
/// to Keras 2 on some platforms counts only if no other requirement of that package allows both.
std::optional<int> kerasRequiredBy(std::string_view requirements);

/// Reads the requirements of projects, in each folder once.
class Requirements {
 public:
  /// The nearest folder of the file's project that says so decides. The path is absolute.
  std::optional<int> kerasFor(const std::filesystem::path& file);

 private:
  std::map<std::filesystem::path, std::optional<int>> byFolder_;
};

}  // namespace aglens::check
