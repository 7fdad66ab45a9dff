#include "replay/eager_match.h"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <functional>
#include <span>

#include "recording/comparison.h"

namespace aglens::replay {
namespace {

using recording::Value;
using recording::ValueKind;

constexpr size_t kMaxPartners = 200;
constexpr size_t kOutside = SIZE_MAX;

bool isBranch(const Scope& scope) {
  return scope.kind != Scope::Kind::Call && scope.kind != Scope::Kind::Iteration;
}

/// An eager run has no scope for a branch, so a branch counts as the scope around it.
size_t withoutBranches(const Steps& steps, std::optional<size_t> scope) {
  while (scope && isBranch(steps.scopes[*scope])) scope = steps.scopes[*scope].parent;
  return scope.value_or(kOutside);
}

/// The scope around, the statement, and any function that it calls.
using Family = std::tuple<size_t, Site, Site>;

/// The iterations of each run of a loop, and the calls of each function from each run of a line.
std::map<Family, std::vector<size_t>> familiesOf(const Steps& steps) {
  std::map<Family, std::vector<size_t>> families;
  for (size_t index = 0; index < steps.scopes.size(); ++index) {
    const Scope& scope = steps.scopes[index];
    if (!isBranch(scope))
      families[{withoutBranches(steps, scope.parent), scope.site, scope.definition}].push_back(
          index);
  }
  return families;
}

bool liesIn(const Steps& steps, std::optional<size_t> inner, std::optional<size_t> outer) {
  while (inner && inner != outer) inner = steps.scopes[*inner].parent;
  return inner.has_value();
}

bool numbersDiffer(const std::string& left, const std::string& right) {
  if (left == right) return false;
  const auto read = [](const std::string& text, double& number) {
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number).ptr == end && !text.empty();
  };
  double one = 0;
  double other = 0;
  const bool areWhole = (left + right).find_first_not_of("-0123456789") == std::string::npos;
  if (areWhole || !read(left, one) || !read(right, other) || !std::isfinite(one + other))
    return true;
  return std::abs(one - other) >
         recording::kTolerance * std::max(std::abs(one), std::abs(other)) + recording::kNegligible;
}

bool tensorsDiffer(const Contents& traced, const Contents& eager) {
  const Value& one = traced.value;
  const Value& other = eager.value;
  const auto fits = [](int64_t size, int64_t real) {
    return size == real || size == Value::kUnknownSize || real == Value::kUnknownSize;
  };
  if (one.shape && other.shape && !std::ranges::equal(*one.shape, *other.shape, fits)) return true;
  // `tf.function` turns a NumPy array into a tensor, and their dtypes have different names.
  if (one.is(ValueKind::Array) == other.is(ValueKind::Array) && one.dtype != other.dtype)
    return true;
  if (traced.numbers.empty() || eager.numbers.empty()) return false;
  if (!std::ranges::equal(traced.numbers, eager.numbers, std::not_fn(numbersDiffer))) return true;
  // A large array that is read again has no range.
  return !traced.least.empty() && !eager.least.empty() &&
         (numbersDiffer(traced.least, eager.least) || numbersDiffer(traced.most, eager.most));
}

}  // namespace

EagerMatch::EagerMatch(const Steps& traced, const Steps& eager, bool isRepeat)
    : traced_(&traced),
      eager_(eager),
      canTellDifferences_(!traced.isCut && !(isRepeat && eager.call == 0)),
      tracedKeys_(keysOf(traced)),
      partners_(traced.scopes.size()),
      repeats_(traced.scopes.size()) {
  size_t step = 0;
  for (const Key& key : keysOf(eager)) eagerSteps_.emplace(key, step++);
  pairScopes();
}

std::vector<EagerMatch::Key> EagerMatch::keysOf(const Steps& steps) {
  std::vector<Key> keys;
  keys.reserve(steps.steps.size());
  std::map<std::tuple<size_t, int, Step::Kind>, int> counts;
  for (const Step& step : steps.steps) {
    const size_t scope = withoutBranches(steps, step.scope);
    if (step.kind == Step::Kind::End) {
      keys.emplace_back(scope, step.site.line, Step::Kind::Line, 0);
    } else {
      keys.emplace_back(scope, step.site.line, step.kind,
                        counts[{scope, step.site.line, step.kind}]++);
    }
  }
  return keys;
}

void EagerMatch::pairScopes() {
  const std::map<Family, std::vector<size_t>> eagerFamilies = familiesOf(eager_.steps());
  const auto numberOf = [&](size_t scope) { return eager_.steps().scopes[scope].number; };
  const auto isGraph = [&](size_t scope) { return traced_->scopes[scope].isGraph; };
  // Their order is that of the scopes around them, but for the outermost, which must come first.
  const std::map<Family, std::vector<size_t>> families = familiesOf(*traced_);
  const auto pair = [&](const Family& family, const std::vector<size_t>& members) {
    const auto& [around, site, definition] = family;
    const bool inGraph = std::ranges::any_of(members, isGraph);
    // Both arms of a conditional expression are traced, and nothing tells which of them ran.
    if (inGraph && definition && members.size() > 1) return;
    for (const size_t outer : around == kOutside ? std::vector{kOutside} : partners_[around]) {
      const auto found = eagerFamilies.find({outer, site, definition});
      if (found == eagerFamilies.end()) continue;
      for (const size_t member : members) {
        const std::span<const size_t> all = found->second;
        const auto same =
            std::ranges::equal_range(all, traced_->scopes[member].number, {}, numberOf);
        const std::span<const size_t> fitting = inGraph ? all : std::span(same.begin(), same.end());
        const size_t count = std::min(fitting.size(), kMaxPartners - partners_[member].size());
        std::ranges::copy(fitting.first(count), std::back_inserter(partners_[member]));
        if (inGraph && (!definition || all.size() > 1)) repeats_[member] = true;
      }
    }
  };
  const auto outermost = families.lower_bound({kOutside, {}, {}});
  for (auto each = outermost; each != families.end(); ++each) pair(each->first, each->second);
  for (auto each = families.begin(); each != outermost; ++each) pair(each->first, each->second);
}

std::vector<const Scope*> EagerMatch::iterationsOf(size_t traced, size_t eager) const {
  std::vector<const Scope*> iterations;
  while (traced != kOutside && eager != kOutside) {
    if (repeats_[traced]) iterations.push_back(&eager_.steps().scopes[eager]);
    traced = withoutBranches(*traced_, traced_->scopes[traced].parent);
    eager = withoutBranches(eager_.steps(), eager_.steps().scopes[eager].parent);
  }
  std::ranges::reverse(iterations);
  return iterations;
}

std::vector<EagerMatch::Partner> EagerMatch::partnersOf(size_t step) const {
  const Step& own = traced_->steps[step];
  const auto [scope, line, kind, ordinal] = tracedKeys_[step];
  if (scope == kOutside || own.kind == Step::Kind::Gap || !own.flag.empty()) return {};
  std::vector<Partner> partners;
  for (const size_t partner : partners_[scope]) {
    auto found = eagerSteps_.find({partner, line, kind, ordinal});
    // The two runs may make other calls on a line, but its last step has its result in both.
    if (!own.made.empty() && (kind == Step::Kind::Resume || kind == Step::Kind::Line)) {
      const auto end = eagerSteps_.upper_bound({partner, line, Step::Kind::Resume, INT_MAX});
      const auto begin = eagerSteps_.lower_bound({partner, line, Step::Kind::Line, 0});
      found = begin == end ? eagerSteps_.end() : std::prev(end);
    }
    if (found == eagerSteps_.end()) continue;
    const size_t eager =
        own.kind == Step::Kind::End ? endOf(found->second, own.lastLine) : found->second;
    const bool isWhole = own.kind == Step::Kind::End || own.statement != Step::Statement::None;
    if (!isWhole && own.made.empty() != eager_.steps().steps[eager].made.empty()) continue;
    partners.push_back({eager, iterationsOf(scope, partner)});
  }
  return partners;
}

size_t EagerMatch::endOf(size_t heading, int lastLine) const {
  const Steps& steps = eager_.steps();
  const Step& first = steps.steps[heading];
  size_t last = heading;
  for (size_t next = heading + 1; next < steps.steps.size(); ++next) {
    const Step& step = steps.steps[next];
    if (!step.scope || !first.scope || !liesIn(steps, step.scope, first.scope)) break;
    if (steps.scopes[*step.scope].call != steps.scopes[*first.scope].call) continue;
    if (step.site.line < first.site.line || step.site.line > lastLine) break;
    last = next;
  }
  return last;
}

bool differs(const Contents& traced, const Contents& eager) {
  const Value& one = traced.value;
  const Value& other = eager.value;
  if (one.hasShape() && other.hasShape()) return tensorsDiffer(traced, eager);
  if (one.isScalar() && other.isScalar()) {
    // That is how tracing tells of a size that it does not know.
    if (one.is(ValueKind::None) && other.is(ValueKind::Number)) return false;
    if (one.text.empty() || other.text.empty()) return one.kind != other.kind;
    return one.is(ValueKind::Number) ? numbersDiffer(one.text, other.text) : one.text != other.text;
  }
  if (!one.isContainer() || !other.isContainer()) return false;
  // `tf.function` may give a dict its keys in another order.
  return one.size != other.size ||
         std::ranges::any_of(traced.items, [&](const Contents::Item& item) {
           const auto partner = std::ranges::find(eager.items, item.key, &Contents::Item::key);
           return partner != eager.items.end() && !item.key.starts_with('<') &&
                  differs(item.contents, partner->contents);
         });
}

}  // namespace aglens::replay
