#include "replay/eager_match.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

namespace aglens::replay {
namespace {

using recording::Value;
using recording::ValueKind;

/// As in the comparison of results: a graph may have rounded what a later trace is given.
constexpr double kRounding = 1e-3;
constexpr double kNoise = 1e-6;

/// From the outermost.
std::vector<const Scope*> iterationsAround(const Steps& steps, size_t step) {
  std::vector<const Scope*> iterations;
  for (auto scope = steps.steps[step].scope; scope; scope = steps.scopes[*scope].parent) {
    if (steps.scopes[*scope].kind == Scope::Kind::Iteration)
      iterations.push_back(&steps.scopes[*scope]);
  }
  std::ranges::reverse(iterations);
  return iterations;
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
  return std::abs(one - other) > kRounding * std::max(std::abs(one), std::abs(other)) + kNoise;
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
  return !std::ranges::equal(traced.numbers, eager.numbers, std::not_fn(numbersDiffer)) ||
         numbersDiffer(traced.least, eager.least) || numbersDiffer(traced.most, eager.most);
}

}  // namespace

EagerMatch::EagerMatch(const Steps& traced, const Steps& eager) : traced_(&traced), eager_(eager) {
  tracedKeys_ = keysOf(traced);
  size_t step = 0;
  for (const Key& key : keysOf(eager)) eagerSteps_[key].push_back(step++);
}

std::vector<EagerMatch::Key> EagerMatch::keysOf(const Steps& steps) {
  std::vector<size_t> ways;
  // An eager run has no scope for a branch, so a branch counts as the scope around it.
  std::vector<size_t> counted;
  for (const Scope& scope : steps.scopes) {
    const size_t outer = scope.parent ? ways[*scope.parent] : 0;
    const bool isCall = scope.kind == Scope::Kind::Call;
    const bool isBranch = !isCall && scope.kind != Scope::Kind::Iteration;
    const Turn turn{outer, scope.site, scope.definition, isCall ? scope.number : 0};
    ways.push_back(isBranch ? outer : ways_.try_emplace(turn, ways_.size() + 1).first->second);
    counted.push_back(isBranch && scope.parent ? counted[*scope.parent] : counted.size());
  }
  std::vector<Key> keys;
  std::map<std::tuple<size_t, int, Step::Kind>, int> counts;
  for (const Step& step : steps.steps) {
    if (!step.scope) {
      keys.emplace_back();
    } else if (step.kind == Step::Kind::End) {
      keys.emplace_back(ways[*step.scope], step.site.line, Step::Kind::Line, 0);
    } else {
      keys.emplace_back(ways[*step.scope], step.site.line, step.kind,
                        counts[{counted[*step.scope], step.site.line, step.kind}]++);
    }
  }
  return keys;
}

std::vector<EagerMatch::Partner> EagerMatch::partnersOf(size_t step) const {
  const Step& own = traced_->steps[step];
  const auto found = eagerSteps_.find(tracedKeys_[step]);
  if (!own.scope || own.kind == Step::Kind::Gap || !own.flag.empty() || found == eagerSteps_.end())
    return {};
  const std::vector<const Scope*> wanted = iterationsAround(*traced_, step);
  std::vector<Partner> partners;
  for (const size_t candidate : found->second) {
    Partner partner{own.kind == Step::Kind::End ? endOf(candidate, own.lastLine) : candidate};
    const auto fits = [&](const Scope* tracedLoop, const Scope* eagerLoop) {
      if (tracedLoop->isGraph) partner.iterations.push_back(eagerLoop);
      return tracedLoop->isGraph || tracedLoop->number == eagerLoop->number;
    };
    if (std::ranges::equal(wanted, iterationsAround(eager_.steps(), candidate), fits))
      partners.push_back(std::move(partner));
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
