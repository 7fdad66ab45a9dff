#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/project/project.h"
#include "syntax/version_table.h"

namespace aglens::check {

/// The table `[tool.aglens]` of a pyproject.toml, or the defaults.
struct ProjectSettings {
  /// Absolute; empty for the defaults.
  std::string path;
  /// Known codes and severities.
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::vector<std::string> exclude;
  std::set<Feature> features;
  /// Only those that it names.
  std::map<const syntax::Product*, Version> versions;
  Severity failOn = Severity::Warning;
  bool all = false;
  bool unsafeFixes = false;

  /// `options` with these codes and versions, and with the features and `all` added to its own.
  [[nodiscard]] CheckOptions appliedTo(CheckOptions options) const;
  [[nodiscard]] Versions versionsOr(Versions otherwise) const;
  /// Whether a pattern of `exclude` matches the file, or a folder around it.
  [[nodiscard]] bool excludes(const std::string& file) const;
  /// Whether there is a finding as severe as `failOn`.
  [[nodiscard]] bool fails(const Totals& totals) const;
};

/// Throws InputError, which offers the near names.
Severity severityNamed(std::string_view name);

/// Unset if the file has no such table. Throws InputError, with the location of the mistake.
std::optional<ProjectSettings> readSettings(const std::string& path);

}  // namespace aglens::check
