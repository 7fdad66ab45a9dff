#include "check/settings/project_settings.h"

#include <array>
#include <filesystem>

#include <fnmatch.h>

#include "text/near_names.h"

namespace aglens::check {
namespace {

/// As in .gitignore, a pattern with a slash in it starts at the top, and `**` spans folders.
bool matchesPattern(std::string pattern, const std::string& relativePath) {
  if (pattern.ends_with("/**")) pattern.resize(pattern.size() - 2);
  if (pattern.ends_with('/')) pattern.pop_back();
  if (pattern.find('/') == std::string::npos) pattern.insert(0, "**/");
  if (pattern.starts_with("./")) pattern.erase(0, 1);
  const std::filesystem::path parts = std::filesystem::path(pattern).relative_path();
  const std::filesystem::path names(relativePath);
  // For each number of names, whether the parts so far can match just those.
  std::vector<bool> reached(std::distance(names.begin(), names.end()) + 1);
  reached.front() = true;
  for (const std::filesystem::path& part : parts) {
    std::vector<bool> next(reached.size());
    next.front() = part == "**" && reached.front();
    size_t count = 0;
    for (const std::filesystem::path& name : names) {
      ++count;
      next[count] = part == "**"
                        ? next[count - 1] || reached[count]
                        : reached[count - 1] && fnmatch(part.c_str(), name.c_str(), 0) == 0;
    }
    reached = std::move(next);
  }
  return std::find(reached.begin() + 1, reached.end(), true) != reached.end();
}

}  // namespace

CheckOptions ProjectSettings::appliedTo(CheckOptions options) const {
  options.codes = {select, ignore};
  options.conversion.features.insert(features.begin(), features.end());
  options.conversion.versions = versionsOr(options.conversion.versions);
  options.all = options.all || all;
  return options;
}

Versions ProjectSettings::versionsOr(Versions otherwise) const {
  for (const auto& [product, version] : versions) otherwise.*product->version = version;
  return otherwise;
}

bool ProjectSettings::excludes(const std::string& file) const {
  if (exclude.empty()) return false;
  std::error_code ignored;
  const std::string relative = std::filesystem::absolute(file, ignored)
                                   .lexically_normal()
                                   .lexically_relative(std::filesystem::path(path).parent_path());
  return std::ranges::any_of(
      exclude, [&](const std::string& pattern) { return matchesPattern(pattern, relative); });
}

bool ProjectSettings::fails(const Totals& totals) const {
  return totals.errors != 0 || (failOn <= Severity::Warning && totals.warnings != 0) ||
         (failOn == Severity::Note && totals.notes != 0);
}

Severity severityNamed(std::string_view name) {
  return text::itemNamed("severity", name,
                         std::array{Severity::Error, Severity::Warning, Severity::Note},
                         [](Severity severity) { return nameOf(severity); });
}

}  // namespace aglens::check
