#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

namespace aglens::check {

struct Required {
  /// The major version of Keras. Unset if the limits on Keras, TensorFlow and Python allow both.
  std::optional<int> keras;
  /// Whether they allow only releases before the oldest that aglens knows.
  bool isTooOld = false;
  /// Whether they allow only releases in which a dataset's functions may create variables.
  bool isBeforeStrictDatasets = false;
};

/// What a list of requirements holds a program to, in the notation of pip, Poetry or conda. A limit
/// on some platforms counts only if no other requirement of that package allows what is newer.
Required requiredBy(std::string_view requirements);

/// Reads the requirements of projects, in each folder once.
class Requirements {
 public:
  /// The nearest folder of the file's project that says so decides. The path is absolute.
  Required of(const std::filesystem::path& file);

 private:
  std::map<std::filesystem::path, Required> byFolder_;
};

}  // namespace aglens::check
