#include "recording/steps.h"

#include <algorithm>
#include <array>

#include "recording/fields.h"

namespace aglens::recording {
namespace {

constexpr int kMaxItemDepth = 8;
/// Python's own stack is far shallower.
constexpr int kMaxScopeNesting = 20'000;

// Each is in the order of its enumeration.
constexpr auto kScopeWords =
    std::to_array<std::string_view>({"call", "iteration", "then", "else", "guarded"});
constexpr auto kStepWords = std::to_array<std::string_view>(
    {"library", "call", "line", "resume", "guard", "iteration", "else", "end", "gap"});
constexpr auto kStatementWords = std::to_array<std::string_view>({"", "if", "for", "while"});

template <typename Kind>
Kind kindAt(const Json& object, std::string_view key, const auto& words, Kind otherwise) {
  const auto* found = std::ranges::find(words, textAt(object, key));
  return found == words.end() ? otherwise : static_cast<Kind>(found - words.begin());
}

Contents contentsOf(const Json& fields, int depth) {
  if (depth > kMaxItemDepth) throw Damage("a value is nested too deeply");
  Contents contents{.value = valueOf(fields),
                    .corner = shapeOf(listAt(fields, "corner")),
                    .least = textAt(fields, "least"),
                    .most = textAt(fields, "most"),
                    .nans = countAt(fields, "nans"),
                    .infinities = countAt(fields, "infinities")};
  for (const Json& number : listAt(fields, "numbers")) contents.numbers.push_back(textOf(number));
  double count = 1;
  for (const int64_t size : contents.corner)
    count *= static_cast<double>(std::max<int64_t>(size, 0));
  if (!contents.numbers.empty() && count != static_cast<double>(contents.numbers.size()))
    throw Damage("a tensor's numbers do not fit its shape");
  for (const Json& item : listAt(fields, "items"))
    contents.items.push_back({textOf(item.at(0)), contentsOf(item.at(1), depth + 1)});
  return contents;
}

class StepReader {
 public:
  StepReader(const Recording& run, size_t trace) : run_(run), trace_(trace) {}

  Steps read(const Json& event) {
    for (const Json& value : listAt(event, "values")) read_.values.push_back(contentsOf(value, 0));
    for (const Json& scope : listAt(event, "scopes")) addScope(scope);
    for (const Json& step : listAt(event, "steps")) read_.steps.push_back(stepOf(step));
    read_.isCut = flagAt(event, "cut");
    read_.call = countAt(event, "call");
    return std::move(read_);
  }

 private:
  /// A line is one of the file of the call around it.
  [[nodiscard]] Site siteIn(std::optional<size_t> scope, const Json& line) const {
    if (!scope || line.is_null() || line == 0) return {};
    const size_t file = read_.scopes[read_.scopes[*scope].call].definition.file;
    return siteOf(Json::array({file, line}), run_.files);
  }

  void addScope(const Json& fields) {
    Scope scope{.kind = kindAt(fields, "kind", kScopeWords, Scope::Kind::Then),
                .parent = optionalIndexOf(member(fields, "parent"), read_.scopes),
                .call = read_.scopes.size(),
                .number = countAt(fields, "number"),
                .isGraph = flagAt(fields, "graph"),
                .isTrial = flagAt(fields, "trial"),
                .name = textAt(fields, "name"),
                .definition = siteOf(member(fields, "site"), run_.files),
                .conversion = optionalIndexOf(member(fields, "conversion"), run_.conversions)};
    const bool isCall = scope.kind == Scope::Kind::Call;
    if (isCall ? !scope.definition : !scope.parent) throw Damage("a location is missing");
    scope.site = siteIn(scope.parent, member(fields, "line"));
    nesting_.push_back(scope.parent ? nesting_[*scope.parent] + 1 : 0);
    if (nesting_.back() > kMaxScopeNesting) throw Damage("calls are nested too deeply");
    if (scope.parent) {
      const Scope& parent = read_.scopes[*scope.parent];
      scope.depth = parent.depth + (isCall ? 1 : 0);
      if (!isCall) scope.call = parent.call;
    }
    read_.scopes.push_back(std::move(scope));
  }

  [[nodiscard]] Step stepOf(const Json& fields) const {
    Step step{
        .kind = kindAt(fields, "kind", kStepWords, Step::Kind::Line),
        .scope = optionalIndexOf(member(fields, "scope"), read_.scopes),
        .generatedLine = static_cast<int>(integerOf(member(fields, "generated"), 0, INT32_MAX)),
        .ops = countAt(fields, "ops"),
        .raised = textAt(fields, "raised"),
        .lastLine = static_cast<int>(integerOf(member(fields, "last_line"), 0, INT32_MAX)),
        .statement = kindAt(fields, "statement", kStatementWords, Step::Statement::None),
        .flag = textAt(fields, "flag"),
        .test = optionalIndexOf(member(fields, "test"), read_.values),
        .becameGraph = flagAt(fields, "graph"),
        .iterations = countAt(fields, "iterations"),
        .isCut = flagAt(fields, "cut")};
    step.site = siteIn(step.scope, member(fields, "line"));
    const bool needsNone = step.kind == Step::Kind::Library || step.kind == Step::Kind::Gap;
    if (!step.site && (!needsNone || step.statement != Step::Statement::None))
      throw Damage("a location is missing");
    if (flagAt(fields, "then") || flagAt(fields, "else")) step.truth = flagAt(fields, "then");
    for (const Json& pair : listAt(fields, "set"))
      step.changes.emplace_back(textOf(pair.at(0)), optionalIndexOf(pair.at(1), read_.values));
    for (const Json& name : listAt(fields, "made")) step.made.push_back(textOf(name));
    for (const Json& inner : listAt(fields, "traces")) {
      if (step.traces.emplace_back(indexOf(inner, run_.traces)) <= trace_)
        throw Damage("a trace begins inside a later one");
    }
    return step;
  }

  const Recording& run_;
  size_t trace_;
  Steps read_;
  std::vector<int> nesting_;
};

}  // namespace

std::string_view nameOf(Step::Kind kind) {
  return kStepWords[static_cast<size_t>(kind)];
}

Steps readSteps(const Json& event, const Recording& run, size_t trace) {
  return StepReader(run, trace).read(event);
}

}  // namespace aglens::recording
