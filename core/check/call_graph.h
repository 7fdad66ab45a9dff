#pragma once

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/checker.h"
#include "check/entry_points.h"

namespace aglens::check {

/// The calls within and between a set of files.
class CallGraph {
 public:
  /// A file, and an index into its outline's functions.
  using Place = std::pair<size_t, size_t>;

  /// Files are numbered in the order in which they are added.
  void add(const std::string& path, CallOutline outline);
  /// For each file, the functions that AutoGraph converts: the roots, and if `recursive` all that
  /// they lead to.
  [[nodiscard]] std::vector<ConvertedFunctions> convertedFunctions(bool recursive) const;
  /// The function that an import path, as written in the file `from`, leads to.
  [[nodiscard]] std::optional<Place> find(const std::string& path, size_t from) const;

 private:
  struct File {
    /// As in "/project/pkg/util/", for both `util.py` and `util/__init__.py`.
    std::string module;
    std::string folder;
    CallOutline outline;
  };

  [[nodiscard]] std::vector<Place> placesOf(const CallOutline::Targets& targets, size_t from) const;

  std::vector<File> files_;
  std::unordered_multimap<std::string, Place> byName_;
};

}  // namespace aglens::check
