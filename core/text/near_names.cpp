#include "text/near_names.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "text/words.h"

namespace aglens::text {
namespace {

constexpr size_t kNamesShown = 4;

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t best =
          std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

// People leave out the class of a method, or the end of a long name.
size_t unlikeness(const std::string& wanted, const std::string& known) {
  if (known.find(wanted) != std::string::npos) return 1;
  return std::min(editDistance(wanted, known),
                  editDistance(wanted, known.substr(known.rfind('.') + 1)));
}

}  // namespace

std::string unknownName(std::string_view kind, std::string_view name,
                        const std::vector<std::string>& known) {
  std::string message = fmt::format("no {} named '{}'", kind, name);
  if (known.empty()) return message;
  const std::string wanted = lowered(name);
  std::set<std::pair<size_t, std::string>> ranked;
  for (const std::string& other : known) ranked.emplace(unlikeness(wanted, lowered(other)), other);

  const size_t limit = std::max<size_t>(2, name.size() / 3);
  const bool anyNear = ranked.begin()->first <= limit;
  std::string names;
  size_t shown = 0;
  for (const auto& [distance, other] : ranked) {
    if (shown == kNamesShown || (anyNear && distance > limit)) break;
    names += (shown++ == 0 ? "" : ", ") + other;
  }
  return anyNear ? fmt::format("{}; did you mean {}?", message, names)
                 : fmt::format("{}; the nearest: {}", message, names);
}

}  // namespace aglens::text
