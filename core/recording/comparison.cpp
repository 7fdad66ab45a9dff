#include "recording/comparison.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace aglens::recording {
namespace {

/// In the order of Comparison::Verdict.
constexpr auto kVerdicts = std::to_array<std::string_view>(
    {"same", "differs", "not_repeatable", "random", "nothing_compared"});

constexpr double kCoarseTolerance = 2e-2;

/// A function and a call site, in terms that hold in every run of the program.
using CallKey = std::tuple<std::string, std::string, int, std::string, int>;

CallKey keyOf(const Recording& run, const Result& result) {
  const auto path = [&](Site site) { return site ? run.files[site.file]->path() : ""; };
  const Function& function = run.functions[result.function];
  return {function.name, path(function.site), function.site.line, path(result.site),
          result.site.line};
}

class CallIndex {
 public:
  explicit CallIndex(const Recording& run) {
    for (const Result& result : run.results) calls_[keyOf(run, result)].push_back(&result);
  }

  /// Null if that run made no such call.
  [[nodiscard]] const Result* find(const CallKey& key, size_t call) const {
    const auto found = calls_.find(key);
    return found != calls_.end() && call < found->second.size() ? found->second[call] : nullptr;
  }

 private:
  std::map<CallKey, std::vector<const Result*>> calls_;
};

bool areClose(double left, double right, double allowance) {
  return left == right || (std::isnan(left) && std::isnan(right)) ||
         (std::isfinite(allowance) && std::abs(left - right) <= allowance);
}

bool haveCloseStarts(const Result::Part& left, const Result::Part& right) {
  const double tolerance = left.coarse || right.coarse ? kCoarseTolerance : kTolerance;
  double largest = 0;
  for (const double number : left.first) largest = std::max(largest, std::abs(number));
  return std::ranges::equal(left.first, right.first, [&](double one, double other) {
    return areClose(one, other, tolerance * largest + kNegligible);
  });
}

bool agree(const Result::Part& left, const Result::Part& right) {
  if (left.shape != right.shape || left.exact != right.exact) return false;
  const double tolerance = left.coarse || right.coarse ? kCoarseTolerance : kTolerance;
  const double magnitude = left.sums.empty() ? 0 : left.sums.back();
  return haveCloseStarts(left, right) &&
         std::ranges::equal(left.sums, right.sums, [&](double one, double other) {
           return areClose(one, other, tolerance * magnitude + kNegligible);
         });
}

std::string show(const Result::Part& part, const Result::Part& other) {
  if (part.shape != other.shape) return fmt::format("of shape [{}]", fmt::join(part.shape, ", "));
  if (!part.exact.empty() || part.sums.empty()) return part.exact;
  if (part.shape.empty()) return fmt::format("{:.6g}", part.sums.front());
  double count = 1;
  for (const int64_t size : part.shape) count *= static_cast<double>(size);
  const bool hasMore = count > static_cast<double>(part.first.size());
  std::string text = fmt::format("[{:.6g}{}]", fmt::join(part.first, ", "), hasMore ? ", …" : "");
  if (haveCloseStarts(part, other)) text += fmt::format(" with the sum {:.6g}", part.sums.front());
  return text;
}

struct Mismatch {
  std::string path;
  std::string left;
  std::string right;
};

std::optional<Mismatch> mismatchOf(const Result& left, const Result& right) {
  if (left.parts.size() != right.parts.size()) {
    return Mismatch{"", fmt::format("made of {} values", left.parts.size()),
                    fmt::format("made of {} values", right.parts.size())};
  }
  for (const Result::Part& one : left.parts) {
    const Result::Part& other = right.parts[&one - left.parts.data()];
    if (one.known && other.known && !agree(one, other))
      return Mismatch{one.path, show(one, other), show(other, one)};
  }
  return std::nullopt;
}

/// A call that returns `None` has done its work elsewhere.
bool tellsAnything(const Result& result) {
  return std::ranges::all_of(result.parts, &Result::Part::known) &&
         std::ranges::any_of(result.parts, [](const auto& part) { return part.exact != "None"; });
}

}  // namespace

Comparison compareRuns(const Recording& converted,
                       const std::function<Recording(const Result*)>& runEagerly) {
  const Recording eager = runEagerly(nullptr);
  const CallIndex eagerCalls(eager);
  Comparison comparison{.eagerStatus = eager.exitStatus.value_or(0)};
  if (eager.uncaught) {
    const Exception& exception = eager.exceptions[*eager.uncaught];
    comparison.eagerError =
        exception.type + ": " + exception.message.substr(0, exception.message.find('\n'));
  }
  std::map<CallKey, size_t> counts;
  for (const Result& result : converted.results) {
    const CallKey key = keyOf(converted, result);
    const size_t call = counts[key]++;
    const Result* expected = eagerCalls.find(key, call);
    const std::optional<Mismatch> mismatch =
        expected != nullptr ? mismatchOf(*expected, result) : std::nullopt;
    if (!mismatch) {
      const bool counted = expected != nullptr && tellsAnything(*expected) && tellsAnything(result);
      ++(counted ? comparison.agreeing : comparison.uncompared);
      continue;
    }
    comparison.function = result.function;
    comparison.site = result.site;
    comparison.call = static_cast<int64_t>(call) + 1;
    comparison.path = mismatch->path;
    comparison.eager = mismatch->left;
    comparison.converted = mismatch->right;
    const Recording again = runEagerly(&result);
    const Result* repeated = CallIndex(again).find(key, call);
    if (repeated == nullptr || mismatchOf(*expected, *repeated)) {
      comparison.verdict = Comparison::Verdict::NotRepeatable;
    } else {
      comparison.verdict =
          result.random ? Comparison::Verdict::Random : Comparison::Verdict::Differs;
    }
    return comparison;
  }
  if (comparison.agreeing != 0) comparison.verdict = Comparison::Verdict::Same;
  return comparison;
}

Json comparisonEvent(const Comparison& comparison) {
  Json event{{"event", "comparison"},
             {"verdict", nameOf(comparison.verdict)},
             {"agreeing", comparison.agreeing},
             {"uncompared", comparison.uncompared},
             {"eager_status", comparison.eagerStatus},
             {"eager_error", comparison.eagerError}};
  if (comparison.function) {
    event.update({{"function", *comparison.function},
                  {"call", comparison.call},
                  {"path", comparison.path},
                  {"eager", comparison.eager},
                  {"converted", comparison.converted}});
  }
  if (comparison.site) event["site"] = {comparison.site.file, comparison.site.line};
  return event;
}

std::string_view nameOf(Comparison::Verdict verdict) {
  return kVerdicts[static_cast<size_t>(verdict)];
}

Comparison::Verdict verdictNamed(std::string_view word) {
  const auto* found = std::ranges::find(kVerdicts, word);
  return found == kVerdicts.end() ? Comparison::Verdict::NothingCompared
                                  : static_cast<Comparison::Verdict>(found - kVerdicts.begin());
}

}  // namespace aglens::recording
