#include "check/project/requirements.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <regex>
#include <sstream>
#include <string>

#include "check/project/neighbours.h"

namespace aglens::check {
namespace {

/// A major and a minor number.
using Release = std::pair<int, int>;

/// Releases that came out together.
struct Milestone {
  Release tensorFlow;
  Release keras;
  /// The oldest that they run on.
  Release python;
};

constexpr Milestone kKeras3{{2, 16}, {3, 0}, {3, 9}};
constexpr Milestone kStrictDatasets{{2, 13}, {2, 13}, {3, 8}};
constexpr Milestone kOldestKnown{{2, 10}, {2, 10}, {3, 7}};

/// Where requirements hold a program, as seen from a release.
enum class Side : uint8_t { Either, Before, From };

/// What one clause, such as `<2.16`, tells.
Side sideOfClause(const std::smatch& clause, Release first) {
  const std::string op = clause[1];
  const bool hasMinor = clause[3].matched;
  const bool hasPatch = clause[4].matched;
  const Release release{std::stoi(clause[2]), hasMinor ? std::stoi(clause[3]) : 0};
  if (op == "!=") return Side::Either;
  if (op.starts_with('<')) {
    const bool endsAtFirst = op == "<" && release == first && (!hasPatch || clause[4] == "0");
    return release < first || endsAtFirst ? Side::Before : Side::Either;
  }
  if (release >= first) return Side::From;
  if (op.starts_with('>')) return Side::Either;
  const bool fixesMinor = hasMinor && op != "^" && (op != "~=" || hasPatch);
  return fixesMinor || release.first < first.first ? Side::Before : Side::Either;
}

/// What the requirements of one package, Keras or TensorFlow, add up to.
struct PackageLimits {
  Side everywhere = Side::Either;
  /// From those that hold only on some platforms or versions of Python.
  Side somewhere = Side::Either;
  /// Whether one of them allows both sides.
  bool isOpen = false;

  void add(Side side, bool isConditional) {
    Side& limit = isConditional && side == Side::Before ? somewhere : everywhere;
    limit = std::max(limit, side);
    isOpen = isOpen || side == Side::Either;
  }
  [[nodiscard]] Side side() const { return isOpen ? everywhere : std::max(everywhere, somewhere); }
};

Side sideOfClauses(const std::string& clauses, Release first) {
  static const std::regex kClause(R"(([<>=~!^]*)\s*(\d{1,4})(?:\.(\d{1,4}))?(?:\.(\d+))?[^,]*)");
  Side side = Side::Either;
  for (std::sregex_iterator clause(clauses.begin(), clauses.end(), kClause), end; clause != end;
       ++clause)
    side = std::max(side, sideOfClause(*clause, first));
  return side;
}

/// Whether a requirement has an environment marker, or names a build for one platform.
bool holdsOnlySomewhere(const std::smatch& requirement) {
  static const std::regex kBuild("macos|intel|rocm", std::regex::icase);
  static const std::regex kMarker(
      R"(^\s*;|^["']\s*,[^{}]*\b(?:markers|\w*platform\w*|python)\s*=)");
  return std::regex_search(requirement[1].str(), kBuild) ||
         std::regex_search(requirement.suffix().str(), kMarker);
}

/// Old releases run on newer Pythons too, so only an upper limit tells anything. A marker, or a
/// setting of a tool, is no limit.
bool holdsToOldPython(const std::string& line, Release first) {
  static const std::regex kPython(
      R"(^\s*(?:-\s*python\s*|(?:python|requires-python|python_requires)\s*=\s*["']?))"
      R"(([<>=~!^\d][<>=~!^\w.*, ]*)(?:["']|\s*$))");
  std::smatch limit;
  return std::regex_search(line, limit, kPython) && sideOfClauses(limit[1], first) == Side::Before;
}

bool listsRequirements(const std::filesystem::path& file) {
  const std::string name = file.filename();
  // Such a file is for testing the oldest versions that still work.
  static const std::regex kOldest(R"((^|[^a-z])(min|minimum|oldest|lowest|legacy)[^a-z])");
  if (name.ends_with(".txt") && std::regex_search(name, kOldest)) return false;
  static constexpr auto kNames =
      std::to_array<std::string_view>({"pyproject.toml", "setup.py", "setup.cfg", "Pipfile",
                                       "environment.yml", "environment.yaml"});
  return std::ranges::count(kNames, name) != 0 ||
         (name.ends_with(".txt") &&
          (name.starts_with("requirements") || file.parent_path().filename() == "requirements"));
}

std::string requirementsIn(const std::filesystem::path& folder) {
  constexpr size_t kMostBytes = size_t{1} << 18U;
  std::string text;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (!listsRequirements(entry->path()) || !entry->is_regular_file(ignored)) continue;
    std::string bytes(kMostBytes, '\0');
    std::ifstream file(entry->path(), std::ios::binary);
    text.append(bytes, 0, file.read(bytes.data(), std::ssize(bytes)).gcount()).append("\n");
  }
  return text;
}

Side sideOf(std::string_view requirements, const Milestone& milestone) {
  static const std::string kName =
      R"((keras|tensorflow(?:[-_](?:cpu|gpu|macos|intel|rocm))?)(?:\[[\w, -]*\])?)";
  static const std::regex kRequirement(
      R"((?:^|[\s"'\[:]))" + kName +
          R"((?:"?\s*=\s*(?:\{\s*version\s*=\s*)?["']|\s*(?=[<>=~!]))([<>=~!^*\d][<>=~!^\w.*, ]*))",
      std::regex::icase);
  // A name without a version is a line or a string of its own, and no key.
  static const std::regex kBareName(R"((?:^[\s-]*|["']))" + kName + R"(\s*(?:$|;|["'](?!\s*[:=])))",
                                    std::regex::icase);
  // The matcher recurses for each character.
  constexpr size_t kLongestLine = 1000;
  PackageLimits keras;
  PackageLimits tensorFlow;
  const auto isKeras = [](const std::smatch& match) {
    return match[1].length() == std::ssize(std::string_view("keras"));
  };
  bool isInKeywords = false;
  bool hasOldPython = false;
  std::istringstream lines{std::string(requirements)};
  for (std::string line; std::getline(lines, line);) {
    line.resize(std::min({line.find('#'), line.size(), kLongestLine}));
    const auto has = [&](std::string_view part) { return line.find(part) != std::string::npos; };
    const bool listsKeywords = isInKeywords || has("keywords");
    isInKeywords = listsKeywords && (isInKeywords || has("[")) && !has("]");
    hasOldPython = hasOldPython || (has("python") && holdsToOldPython(line, milestone.python));
    if (!has("eras") && !has("ensor")) continue;
    const std::sregex_iterator end;
    for (std::sregex_iterator each(line.begin(), line.end(), kRequirement); each != end; ++each) {
      const Release first = isKeras(*each) ? milestone.keras : milestone.tensorFlow;
      (isKeras(*each) ? keras : tensorFlow)
          .add(sideOfClauses((*each)[2], first), holdsOnlySomewhere(*each));
    }
    if (listsKeywords) continue;
    for (std::sregex_iterator each(line.begin(), line.end(), kBareName); each != end; ++each)
      (isKeras(*each) ? keras : tensorFlow).isOpen = true;
  }
  return std::max({keras.side(), tensorFlow.side(), hasOldPython ? Side::Before : Side::Either});
}

}  // namespace

Required requiredBy(std::string_view requirements) {
  const Side side = sideOf(requirements, kKeras3);
  if (side == Side::Either) return {};
  if (side == Side::From) return {3};
  return {2, sideOf(requirements, kOldestKnown) == Side::Before,
          sideOf(requirements, kStrictDatasets) == Side::Before};
}

Required Requirements::of(const std::filesystem::path& file) {
  const std::filesystem::path root = projectRootOf(file.parent_path());
  for (std::filesystem::path folder = file.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    const auto [known, isNew] = byFolder_.try_emplace(folder);
    if (isNew)
      known->second = requiredBy(requirementsIn(folder) + requirementsIn(folder / "requirements"));
    std::error_code ignored;
    const bool isLast =
        root.empty() ? !std::filesystem::exists(folder / "__init__.py", ignored) : folder == root;
    if (known->second.keras || isLast) return known->second;
  }
  return {};
}

}  // namespace aglens::check
