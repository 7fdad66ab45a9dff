#pragma once

#include <map>
#include <set>

#include "recording/recording.h"
#include "text/vocabulary.h"

namespace aglens::pages {

/// The lines of a recording's files that a page holds. The page shows code only from these and
/// from its conversions, whose lines are among them, so it can list exactly what it holds.
class HeldCode {
 public:
  explicit HeldCode(const recording::Recording& run) : run_(run) {}

  void hold(size_t file, int firstLine, int lastLine);
  void holdAll();
  /// A site as [file, line, its name], whose line the page then holds; null if it is unset.
  Json quote(recording::Site site);
  /// The same, but it holds no line for it.
  [[nodiscard]] Json mention(recording::Site site) const;

  /// For each file its `name` and its held `lines`; null for one of which it holds none.
  [[nodiscard]] Json files() const;
  /// Relative to the program's folder, or else without any folder.
  [[nodiscard]] std::string nameOf(size_t file) const;
  /// Gives every path of the user's files in the texts of `data` that form.
  void shortenPaths(Json& data) const;

 private:
  const recording::Recording& run_;
  std::map<size_t, std::set<int>> lines_;
};

}  // namespace aglens::pages
