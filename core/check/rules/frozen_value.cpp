#include "check/inferred/program_inspection.h"
#include "check/recorded/library_calls.h"
#include "check/recorded/run_inspection.h"

namespace aglens::check {
namespace {

/// Eager code that seeds a generator before it draws gets the same numbers each time too.
bool seedsItself(const recording::Trace& trace) {
  return std::ranges::any_of(trace.lines, [](const auto& entry) {
    return std::ranges::any_of(
        entry.second.calls, [](const auto& call) { return effectOf(call.second) == Effect::Seed; });
  });
}

/// A generator that the traced code makes with no seed gives other numbers in each eager call.
bool makesUnseededGenerator(const RunInspection& at, const recording::Trace& trace) {
  return std::ranges::any_of(trace.lines, [&](const auto& entry) {
    const Node* statement = at.code.statementAt(entry.first);
    return std::ranges::any_of(entry.second.calls, [&](const auto& call) {
      if (statement == nullptr ||
          !isAnyOf(std::string_view(call.second.name),
                   {"numpy.random.default_rng", "numpy.random.RandomState", "random.Random"}))
        return false;
      const Node* node = callOf(statement, call.first);
      return node != nullptr && node->args().empty() && node->keywords().empty();
    });
  });
}

/// What `if self.table is None:` fills is drawn only once in eager code too.
bool fillsOnFirstUse(const RunInspection& at, const recording::Trace& trace, Site site,
                     const Node* statement) {
  return at.code.model(site)->parentOf(statement)->is(Kind::If) &&
         std::ranges::any_of(trace.changes, [&](const recording::Change& change) {
           return change.site == site && change.isOuter &&
                  isAnyOf(change.before.kind, {ValueKind::None, ValueKind::Unset});
         });
}

/// Whether the number goes to a `seed=`, at once or through a variable.
bool isSeed(const Model& model, const Node* statement, const Node* call) {
  const bool isNamed = statement->is(Kind::Assign) && statement->targets().front()->is(Kind::Name);
  return findNode(model.parentOf(statement), [&](const Node* node) {
           return node->is(Kind::Keyword) && node->text == "seed" &&
                  findNode(node, [&](const Node* part) {
                    return part == call ||
                           (isNamed && part->isName(statement->targets().front()->text));
                  }) != nullptr;
         }) != nullptr;
}

RichText adviceOnRandom(const Node* call) {
  const std::string_view word = calleeWord(call);
  if (isAnyOf(word, {"normal", "randn", "standard_normal", "gauss"}))
    return say("Use `tf.random.normal(shape, mean, stddev)`. For one number, the shape is `[]`.");
  // NumPy's `sample` takes only a shape, and draws uniform numbers.
  if (word == "sample" && call->args().size() + call->keywords().size() > 1)
    return say("Take the first items of what `tf.random.shuffle` returns.");
  if (word == "beta")
    return say(
        "For `beta(p, q)`, draw `a = tf.random.gamma(shape, p)` and `b = tf.random.gamma(shape, "
        "q)`, and use `a / (a + b)`.");
  if (isAnyOf(word, {"shuffle", "permutation"})) {
    return say(
        "Use what `tf.random.shuffle` returns. To call functions in a random order, shuffle their "
        "indices, and give each to `tf.switch_case`.");
  }
  if (isAnyOf(word, {"randint", "integers", "randrange"}))
    return say(
        "Use `tf.random.uniform(shape, low, high, tf.int32)`, which never gives `high`. "
        "For one number, the shape is `[]`.");
  if (isAnyOf(word, {"choice", "choices"})) {
    return say(
        "Draw an index with `tf.random.uniform([], 0, n, tf.int32)`, and give it to "
        "`tf.gather`, or to `tf.switch_case` for a choice among functions.");
  }
  return say(
      "Use an op of `tf.random`, such as `tf.random.uniform(shape, low, high)`. For one "
      "number, the shape is `[]`.");
}

RichText adviceOn(Effect effect, const Model& model, const Node* statement, const Node* call) {
  if (effect == Effect::Clock)
    return say("Use `tf.timestamp()`, or take the time outside the function.");
  if (effect == Effect::Advance) {
    return say(
        "Call `next` outside the function and pass the value in, or iterate over a "
        "`tf.data.Dataset`.");
  }
  if (isSeed(model, statement, call)) {
    return say(
        "Draw the seed with `tf.random.uniform([2], 0, 2**30, tf.int32)`, and give it to the "
        "`stateless_` form of each op, since only those take a tensor as their seed.");
  }
  return adviceOnRandom(call);
}

Effect effectIn(const RunInspection& at, const recording::Trace& trace,
                recording::LibraryCall call) {
  const Effect effect = effectOf(call);
  if (effect != Effect::None || call.outer) return effect;
  call.outer = true;
  return effectOf(call) == Effect::Random && makesUnseededGenerator(at, trace) ? Effect::Random
                                                                               : Effect::None;
}

void findFrozenValues(const RunInspection& at) {
  at.eachLine([&](const recording::Trace& trace, Site site, const Node* statement,
                  const recording::Line& line) {
    for (const auto& [callee, call] : line.calls) {
      const Effect effect = effectIn(at, trace, call);
      const Node* loop = at.graphLoop(trace, call.within);
      const Node* node = callOf(statement, callee);
      if (!isAnyOf(effect, {Effect::Random, Effect::Clock, Effect::Advance}) || node == nullptr ||
          (loop == nullptr && !outrunsItsCode(trace)) ||
          (effect == Effect::Random && seedsItself(trace)) ||
          fillsOnFirstUse(at, trace, site, statement)) {
        continue;
      }
      at.warn(site, node,
              say("{} ran only {}, although {}. So the graph never gets a new result from it.",
                  {at.quote(site, node), at.whenTraced(trace),
                   outrunsItsCode(trace)
                       ? at.laterRuns(trace)
                       : say("it is in the graph loop on {}", {at.line(call.within, site)})}),
              adviceOn(effect, *at.code.model(site), statement, node));
    }
  });
}

/// A name needs no new value, and a stateful op gives new numbers whatever its seed is.
bool needsNoNewValue(const Model& model, const Node* call) {
  for (const Node* part = call; !part->isStatement(); part = model.parentOf(part)) {
    const Node* user = model.parentOf(part);
    if (calleeWord(user) == "name_scope" || (part->is(Kind::Keyword) && part->text == "name"))
      return true;
    if (part->is(Kind::Keyword) && part->text == "seed")
      return !calleeWord(user).starts_with("stateless");
  }
  return false;
}

bool timesTracing(const Model& model, const Node* function) {
  return findNode(function, [&](const Node* node) {
           return node->is(Kind::Call) && model.isBuiltin(node->func(), "print") &&
                  announcesTracing(node) &&
                  findNode(node, [](const Node* part) { return part->op == syntax::Op::Sub; }) !=
                      nullptr;
         }) != nullptr;
}

void findInferredFrozenValues(const ProgramInspection& at) {
  std::map<std::pair<const Node*, Effect>, std::vector<inference::PythonEffect>> faults;
  for (const inference::PythonEffect& effect : at.each<inference::PythonEffect>()) {
    if (!isAnyOf(effect.effect, {Effect::Random, Effect::Clock, Effect::Advance}) ||
        (!effect.trace->repeats && !ProgramInspection::graphLoopOf(effect)) ||
        (effect.effect == Effect::Random && effect.trace->seeds) ||
        needsNoNewValue(at.model, effect.site.node) ||
        (effect.effect == Effect::Clock && effect.call != nullptr &&
         timesTracing(at.model, effect.call->function.node)))
      continue;
    auto& places =
        faults[{effect.call != nullptr ? effect.call->function.node : nullptr, effect.effect}];
    if (places.empty() || places.back().site != effect.site) places.push_back(effect);
  }
  for (const auto& [key, places] : faults) {
    const inference::PythonEffect& first = places.front();
    const Node* call = first.site.node;
    std::vector<Evidence> evidence;
    ProgramInspection::addRepeat(evidence, first);
    Report& report = at.warn(
        first, call,
        say("{} runs only while tracing, so the graph keeps one result, and never gets a new one.",
            {at.words.quote(call)}),
        adviceOn(first.effect, at.model, at.model.nesting.statementOf(call), call),
        std::move(evidence));
    for (const inference::PythonEffect& other : std::span(places).subspan(1))
      addFact(report.evidence, other.site,
              say("{} is fixed in the same way.", {quoteAt(other.site)}));
  }
}

}  // namespace

extern constexpr CheckRule kFrozenValue{
    .code = "frozen-value",
    .severity = Severity::Warning,
    .summary = "A random number, a time or an iterator's next item is fixed while tracing.",
    .findInRun = findFrozenValues,
    .findInProgram = findInferredFrozenValues};

}  // namespace aglens::check
