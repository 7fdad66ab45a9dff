#include "syntax/version_table.h"

#include <algorithm>
#include <charconv>
#include <memory>

#include <fmt/core.h>

#include "text/diagnostic.h"

namespace aglens::syntax {
namespace {

Version nearestKnown(const Product& product, const Versions& versions) {
  return std::clamp(versions.*product.version, product.oldest, product.newest);
}

}  // namespace

std::string spellingOf(Version version) {
  return fmt::format("{}.{}", version.major, version.minor);
}

std::vector<Version> knownVersionsOf(const Product& product) {
  std::vector<Version> versions;
  for (Version each = product.oldest; each <= product.newest; ++each.minor)
    versions.push_back(each);
  return versions;
}

std::optional<Version> readVersion(std::string_view text) {
  const char* end = std::to_address(text.end());
  Version version;
  const auto major = std::from_chars(std::to_address(text.begin()), end, version.major);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  const auto minor = std::from_chars(major.ptr + 1, end, version.minor);
  if (minor.ec != std::errc() || (minor.ptr != end && *minor.ptr != '.')) return std::nullopt;
  return version.major > 0 && version.minor >= 0 ? std::optional(version) : std::nullopt;
}

Version versionNamed(const Product& product, std::string_view text) {
  const std::optional<Version> version = readVersion(text);
  if (version && *version >= product.oldest) return *version;
  throw InputError(
      {fmt::format("'{}' is not a version of {} that aglens knows; those are {} to {}", text,
                   product.name, spellingOf(product.oldest), spellingOf(product.newest))});
}

Versions versionsFrom(std::string_view tensorFlow, std::string_view python, Versions otherwise) {
  return {readVersion(tensorFlow).value_or(otherwise.tensorFlow),
          readVersion(python).value_or(otherwise.python)};
}

std::string describeVersions(const Versions& versions) {
  std::string tensorFlow = "TensorFlow " + spellingOf(nearestKnown(kTensorFlow, versions));
  if (versions.python == Versions().python) return tensorFlow;
  return tensorFlow + " on Python " + spellingOf(nearestKnown(kPython, versions));
}

std::vector<std::string> notesOnVersions(const Versions& versions) {
  std::vector<std::string> notes;
  for (const Product* product : kProducts) {
    const Version known = nearestKnown(*product, versions);
    if (known == versions.*product->version) continue;
    notes.push_back(fmt::format("aglens does not know {} {}, and treats it as {}.", product->name,
                                spellingOf(versions.*product->version), spellingOf(known)));
  }
  return notes;
}

std::string describeMissing(Trait trait, const Versions& versions) {
  const TraitRow& row = kTraitTable[static_cast<size_t>(trait)];
  return fmt::format(
      "{0} needs {1} {2}, and this is read as {1} {3}; choose the version with {4} {2}",
      row.subject, row.product->name, spellingOf(row.since),
      spellingOf(nearestKnown(*row.product, versions)), row.product->flag);
}

}  // namespace aglens::syntax
