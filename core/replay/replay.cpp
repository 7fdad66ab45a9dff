#include "replay/replay.h"

#include <algorithm>

#include "recording/op_graph.h"

namespace aglens::replay {
namespace {

constexpr int kMaxReplayDepth = 2000;

/// A library's trace is of interest only if code of the user's runs somewhere inside it.
bool showsUsersCode(const recording::Recording& run, size_t trace) {
  const std::shared_ptr<const Steps>& steps = run.traces[trace].steps;
  return steps &&
         (!steps->scopes.empty() ||
          std::ranges::any_of(steps->steps, [](const Step& step) { return !step.traces.empty(); }));
}

size_t outermostAround(const recording::Recording& run, size_t trace) {
  for (int depth = 0; depth < kMaxReplayDepth / 2 && showsUsersCode(run, trace); ++depth) {
    const auto leadsIn = [&](const Step& step) { return std::ranges::count(step.traces, trace); };
    // The trace of the body of a loop over a dataset has no steps of its own.
    std::optional<size_t> outer = run.traces[trace].parent;
    while (outer && !(run.traces[*outer].steps &&
                      std::ranges::any_of(run.traces[*outer].steps->steps, leadsIn)))
      outer = run.traces[*outer].parent;
    if (!outer) break;
    trace = *outer;
  }
  return trace;
}

}  // namespace

Replay::Replay(const recording::Recording& run, size_t trace) : run_(run) {
  const std::shared_ptr<const Steps>& own = run.traces[trace].steps;
  if (!own || own->steps.empty()) return;
  add(outermostAround(run, trace), 0, std::nullopt);
  if (!holds(trace)) {
    places_.clear();
    traces_.clear();
    add(trace, 0, std::nullopt);
  }
  for (size_t position = 0; position < size(); ++position) {
    if (const Site site = stepAt(position).site) byLine_[site].push_back(position);
  }
  findDifference();
}

void Replay::add(size_t trace, int depth, std::optional<size_t> outer) {
  const Steps& steps = *run_.traces[trace].steps;
  Part& part =
      traces_.emplace(trace, Part{.index = StepIndex(steps), .outer = outer}).first->second;
  const recording::Trace& own = run_.traces[trace];
  // TensorFlow traces a function twice in a call that creates variables.
  const bool isRepeat = std::any_of(run_.traces.data(), &own, [&](const recording::Trace& earlier) {
    return earlier.function == own.function && earlier.request == own.request;
  });
  for (const auto& eager : own.eagerSteps) part.eagerRuns.emplace_back(steps, *eager, isRepeat);
  for (size_t op = 0; own.graph && op < own.graph->ops.size(); ++op) {
    const recording::Op& made = own.graph->ops[op];
    if (made.step && !made.bodies.empty()) part.controlOps.emplace(*made.step, made.type);
  }
  for (const Step& step : steps.steps) {
    const size_t position = places_.size();
    const int level = depth + (step.scope ? steps.scopes[*step.scope].depth + 1 : 0);
    places_.push_back({trace, part.positions.size(), level});
    part.positions.push_back(position);
    for (const size_t inner : step.traces) {
      if (level < kMaxReplayDepth && !holds(inner) && showsUsersCode(run_, inner) &&
          !run_.traces[inner].steps->steps.empty())
        add(inner, level + 1, position);
    }
  }
}

const StepIndex& Replay::indexAt(size_t position) const {
  return traces_.at(traceAt(position)).index;
}

const Step& Replay::stepAt(size_t position) const {
  return run_.traces[traceAt(position)].steps->steps[stepNumberAt(position)];
}

const Scope* Replay::callAt(size_t position) const {
  const std::vector<Scope>& scopes = indexAt(position).steps().scopes;
  const std::optional<size_t> scope = stepAt(position).scope;
  return scope ? &scopes[scopes[*scope].call] : nullptr;
}

const Contents* Replay::valueAt(size_t position, const std::string& name) const {
  return indexAt(position).valueAt(stepNumberAt(position), name);
}

const std::vector<EagerMatch>& Replay::eagerRunsAt(size_t position) const {
  return traces_.at(traceAt(position)).eagerRuns;
}

std::string_view Replay::controlOpAt(size_t position) const {
  const std::map<size_t, std::string_view>& ops = traces_.at(traceAt(position)).controlOps;
  const auto found = ops.find(stepNumberAt(position));
  return found == ops.end() ? "" : found->second;
}

std::vector<StackEntry> Replay::stackAt(size_t position) const {
  std::vector<StackEntry> stack;
  size_t trace = 0;
  for (std::optional<size_t> at = position; at; at = traces_.at(trace).outer) {
    const Part& part = traces_.at(trace = traceAt(*at));
    const std::vector<Scope>& scopes = part.index.steps().scopes;
    Site site = stepAt(*at).site;
    for (auto index = stepAt(*at).scope; index; index = scopes[*index].parent) {
      const Scope& scope = scopes[*index];
      const bool isCall = scope.kind == Scope::Kind::Call;
      const std::optional<size_t> latest = part.index.latestOf(scope.call, stepNumberAt(*at));
      stack.push_back({&scope, isCall ? site : scope.site,
                       latest ? std::optional(part.positions[*latest]) : std::nullopt});
      if (isCall) site = scope.site;
    }
  }
  for (const Site site : run_.traces[trace].stack) stack.push_back({.site = site});
  return stack;
}

std::optional<size_t> Replay::positionOf(size_t trace, size_t step) const {
  if (!holds(trace) || step >= traces_.at(trace).positions.size()) return std::nullopt;
  return traces_.at(trace).positions[step];
}

size_t Replay::startOf(size_t trace) const {
  if (const std::optional<size_t> failure = failureOf(trace)) return *failure;
  const std::vector<size_t>& own = traces_.at(trace).positions;
  for (size_t position = own.front(); position <= own.back(); ++position) {
    if (stepAt(position).scope) return position;
  }
  return own.front();
}

std::optional<size_t> Replay::failureOf(size_t trace) const {
  if (run_.traces[trace].state != recording::Trace::State::Failed) return std::nullopt;
  const std::vector<size_t>& own = traces_.at(trace).positions;
  // The steps of a trace that failed inside the last step come after it.
  size_t end = own.back() + 1;
  while (end < size() && places_[end].depth > places_[own.back()].depth && traceAt(end) > trace)
    ++end;
  for (; end > own.front(); --end) {
    const size_t position = end - 1;
    const bool endedItsTrace =
        run_.traces[traceAt(position)].exception == run_.traces[trace].exception;
    if (!stepAt(position).raised.empty() && endedItsTrace) return position;
    // A library raised it once the user's code had returned.
    if (stepAt(position).kind == Step::Kind::Library && endedItsTrace &&
        stepAt(position).traces.empty())
      return position;
  }
  return own.back();
}

Site Replay::statementAt(Site line) const {
  const auto later = byLine_.upper_bound(line);
  if (!line || later == byLine_.begin()) return {};
  const auto& [site, visits] = *std::prev(later);
  const bool reachesIt = std::ranges::any_of(visits, [&](size_t visit) {
    return stepAt(visit).kind != Step::Kind::End && stepAt(visit).lastLine >= line.line;
  });
  return site == line || (site.file == line.file && reachesIt) ? site : Site();
}

std::optional<size_t> Replay::visitTo(Site site, size_t near) const {
  const auto found = byLine_.find(site);
  if (found == byLine_.end()) return std::nullopt;
  const std::vector<StackEntry> around = stackAt(near);
  std::set<const Scope*> scopes;
  for (const StackEntry& entry : around) scopes.insert(entry.scope);
  // What shares the most calls and iterations with `near`, and then what shows the line's result.
  const auto merit = [&](size_t position) {
    const Steps& steps = indexAt(position).steps();
    const Step& step = stepAt(position);
    int shared = 0;
    for (auto scope = step.scope; scope; scope = steps.scopes[*scope].parent)
      shared += scopes.contains(&steps.scopes[*scope]) ? 1 : 0;
    const bool isHeading = step.statement != Step::Statement::None && step.kind != Step::Kind::End;
    return std::tuple(!isInTrial(steps, step), step.flag.empty(), shared, isHeading,
                      !step.made.empty() || !step.raised.empty(), step.kind != Step::Kind::Gap);
  };
  return *std::ranges::max_element(found->second, {}, merit);
}

size_t Replay::search(size_t position, Direction direction,
                      const std::function<bool(size_t)>& isWanted) const {
  const size_t end = direction == Direction::Forward ? size() - 1 : 0;
  while (position != end) {
    position = direction == Direction::Forward ? position + 1 : position - 1;
    if (isWanted(position)) break;
  }
  return position;
}

size_t Replay::stepOver(size_t position, Direction direction) const {
  const int depth = places_[position].depth;
  // A line with calls has a step after each. The last of them shows what the line made.
  return search(position, direction, [&](size_t next) {
    const bool callsOn = next + 1 < size() && stepAt(next + 1).kind == Step::Kind::Call &&
                         places_[next + 1].depth > places_[next].depth;
    return places_[next].depth < depth || (places_[next].depth == depth && !callsOn);
  });
}

size_t Replay::stepOut(size_t position) const {
  const int depth = places_[position].depth;
  return search(position, Direction::Forward, [&](size_t next) {
    return places_[next].depth < depth && stepAt(next).scope.has_value();
  });
}

size_t Replay::continueFrom(size_t position, Direction direction,
                            const std::set<Site>& breakpoints) const {
  return search(position, direction, [&](size_t next) {
    using enum Step::Kind;
    const Step& step = stepAt(next);
    const bool beginsLine = step.kind == Line || step.kind == Call || step.kind == Iteration;
    const auto breakpoint = breakpoints.lower_bound(step.site);
    const bool hasOne =
        breakpoint != breakpoints.end() &&
        *breakpoint <= Site{step.site.file, std::max(step.site.line, step.lastLine)};
    return (beginsLine && hasOne) || !step.raised.empty();
  });
}

std::optional<Difference> Replay::differenceAt(size_t position, const EagerMatch& match) const {
  const Step& step = stepAt(position);
  if (!match.canTellDifferences() || !isComparable(indexAt(position).steps(), step))
    return std::nullopt;
  std::vector<std::string> names = step.made;
  for (const Step::Change& change : step.changes) names.push_back(change.first);
  if (names.empty()) return std::nullopt;
  for (EagerMatch::Partner& partner : match.partnersOf(stepNumberAt(position))) {
    for (const std::string& name : names) {
      const Contents* traced = valueAt(position, name);
      const Contents* eager = match.eager().valueAt(partner.step, name);
      if (traced != nullptr && eager != nullptr && differs(*traced, *eager))
        return Difference{position, name, traced, eager, &match, std::move(partner)};
    }
  }
  return std::nullopt;
}

void Replay::findDifference() {
  for (const auto& [trace, part] : traces_) {
    for (const EagerMatch& match : part.eagerRuns) {
      // In a graph's loop, a later line can differ in an earlier iteration.
      std::optional<Difference> first;
      for (const size_t position : part.positions) {
        std::optional<Difference> found = differenceAt(position, match);
        if (found && (!first || found->partner.step < first->partner.step))
          first = std::move(found);
      }
      const auto order = [](const Difference& each) {
        return std::pair(each.match->eager().steps().call, each.position);
      };
      if (first && (!difference_ || order(*first) < order(*difference_))) difference_ = first;
    }
  }
}

bool isInTrial(const Steps& steps, const Step& step) {
  for (auto scope = step.scope; scope; scope = steps.scopes[*scope].parent) {
    if (steps.scopes[*scope].isTrial) return true;
  }
  return false;
}

bool isComparable(const Steps& steps, const Step& step) {
  // An eager `if` whose body is on its own line has run that body too.
  return step.statement == Step::Statement::None && !isInTrial(steps, step);
}

}  // namespace aglens::replay
