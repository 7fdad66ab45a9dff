#include "check/inferred/program_inspection.h"
#include "check/recorded/run_inspection.h"
#include "inference/python/interpreter.h"

namespace aglens::check {
namespace {

recording::Origin originOfLeak(const recording::Exception& exception) {
  if (exception.named) return *exception.named;
  for (const auto& [place, origin] : exception.origins) {
    if (origin.storedAt) return origin;
  }
  return {};
}

/// A global dict may only carry tensors from one part of a trace to another.
bool readsContainer(const recording::Trace& trace, const std::string& name) {
  return std::ranges::any_of(
      trace.lines, [&](const auto& entry) { return entry.second.containers.contains(name); });
}

/// An attribute often holds a tensor only until a later line of the same trace, but a global, or
/// an item of one, is there to be read from outside.
void findTensorsInGlobals(const RunInspection& at) {
  for (const recording::Trace& trace : at.run.traces) {
    for (const recording::Change& change : trace.changes) {
      const size_t step = change.place.find_first_of(".[");
      const bool isItem = step != std::string::npos && change.place[step] == '[' &&
                          change.isOuter && !readsContainer(trace, change.place.substr(0, step));
      const bool isGlobal = !change.isInPlace && (step == std::string::npos || isItem);
      // Where it was read first, the lost update is the fault.
      if (!isGlobal || !change.holdsSymbolic || (change.readAt && outrunsItsCode(trace)) ||
          trace.state != recording::Trace::State::Finished)
        continue;
      at.warn(change.site, nullptr,
              say("This put a symbolic tensor in `{}` {}. It has no value outside that trace, and "
                  "later calls do not update it.",
                  {change.place, at.whenTraced(trace)}),
              say("Return the tensor, or make `{}` a `tf.Variable` and `assign` to it.",
                  {change.place}));
    }
  }
}

RichText adviceOnLeakFrom(const Node* control) {
  if (control != nullptr && control->is(Kind::If))
    return say(
        "Assign the tensor to a local variable in both branches, and store that after them.");
  return say(
      "Collect the values in a `tf.TensorArray`, assign the result of each `write`, and call "
      "`stack()` after the loop. For the last value alone, assign the tensor to a local variable.");
}

void findLeakedTensors(const RunInspection& at) {
  for (const Failure& failure : at.each(FailureKind::Leak)) {
    const recording::Origin origin = originOfLeak(*failure.exception);
    const Site site = origin.storedAt ? origin.storedAt : origin.site ? origin.site : failure.site;
    const recording::Trace* trace = origin.storedBy ? &at.run.traces[*origin.storedBy] : nullptr;
    const RichText use =
        site == failure.site
            ? "A later run of this line"
            : say("The code at {}", {recording::describeSite(at.run, failure.site)});
    if (origin.storedWithin && trace == failure.trace) {
      at.fail(
          failure, site, nullptr,
          say("This puts a symbolic tensor in `{}`, inside the statement on {}, whose body is a "
              "graph of its own. {} then uses the tensor outside that graph.",
              {origin.storedIn, at.line(origin.storedWithin, site), use}),
          adviceOnLeakFrom(at.code.statementAt(origin.storedWithin)));
    } else if (origin.storedAt) {
      at.fail(failure, site, nullptr,
              say("This puts a symbolic tensor in `{}` {}. It has no value outside that trace. {} "
                  "then uses it.",
                  {origin.storedIn, at.whileTracing(trace), use}),
              say("Keep `{}` in a `tf.Variable` and `assign` to it, or return the tensor and store "
                  "it in "
                  "the caller. Compute a cached constant under `tf.init_scope()`.",
                  {origin.storedIn}));
    } else {
      at.fail(failure, site, nullptr,
              origin.site
                  ? say("This computes a symbolic tensor that escapes from its graph; aglens "
                        "did not see how. {} then uses it.",
                        {use})
                  : say("This uses a symbolic tensor that has escaped from another graph; "
                        "aglens did not see where: {}.",
                        {RunInspection::gist(failure)}),
              say("Pass a tensor out of a function only by returning it, and out of a loop only in "
                  "a variable or a `tf.TensorArray`."));
    }
  }
  findTensorsInGlobals(at);
}

bool fillsUnreadDict(const ProgramInspection& at, const inference::OuterChange& change) {
  const Node* item = change.site.node;
  if (!item->is(Kind::Subscript) || !item->value()->is(Kind::Name)) return false;
  const Node* statement = at.model.parentOf(item);
  const Scopes& scopes = at.model.scopes;
  const auto isReadInTrace = [&](const Reference* use) {
    return at.tensors.isReached(use->node) &&
           at.model.parentOf(use->node)->context != syntax::Context::Store;
  };
  return statement->is(Kind::Assign) && at.tensors.valueOf(statement->value())->is(Sort::Tensor) &&
         isSymbolic(at.tensors.valueOf(statement->value())) &&
         scopes.ownerOf(scopes.bindingAt(item->value())) == nullptr &&
         std::ranges::none_of(scopes[scopes.bindingAt(item->value())].references, isReadInTrace);
}

void supposeLeaksIntoGlobals(const ProgramInspection& at) {
  for (const inference::OuterChange& change : at.each<inference::OuterChange>(true)) {
    const Node* place = placeChangedBy(change.site.node);
    const Node* root = rootName(place);
    const auto isOwn = [&](inference::Value leaf) {
      return leaf->is(Sort::Tensor) && leaf->trace == change.trace;
    };
    if (!change.isHypothetical() || root == nullptr || findLeaf(change.after, isOwn) == nullptr ||
        at.model.scopes.ownerOf(at.model.scopes.bindingAt(root)) != nullptr)
      continue;
    Report& report = at.suppose(
        change.site.node,
        say("If this function is traced, this puts a symbolic tensor in {}. It has no value "
            "outside that trace.",
            {at.words.quote(place)}),
        "Return the tensor, and store it in the caller.");
    const inference::Site function = change.trace->function;
    const inference::FunctionUse& use = at.tensors.facts.useOf(function.node);
    if (!use.mayLackDecorator()) continue;
    report.isConditional = false;
    report.severity = Severity::Note;
    addFact(
        report.evidence, use.replaced,
        say("Nothing calls {}, but it replaces this `tf.function`.", {nameOfFunction(function)}));
  }
}

struct LeakWords {
  RichText store;
  RichText advice;
};

RichText adviceOnLeak(const inference::Leak& leak, const RichText& place) {
  if (leak.trace->tracer == inference::Tracer::Library) {
    return say(
        "Return the tensor from {}, which has a graph of its own. To collect the values of a loop, "
        "make a `tf.TensorArray` one of its loop variables.",
        {nameOfFunction(leak.trace->function)});
  }
  return say(leak.site.node->is(Kind::Call)
                 ? "Return the tensor, and add it to {} in the caller."
                 : "Keep {} in a `tf.Variable` and `assign` to it, or return the tensor and store "
                   "it in the caller. Compute a cached constant under `tf.init_scope()`.",
             {place});
}

LeakWords wordsFor(const ProgramInspection& at, const inference::Leak& leak) {
  if (leak.tensor->origin->isInCache) {
    return {say("This cache keeps a symbolic tensor from one trace."),
            say("Remove the cache. If the tensor depends on no variable, you can keep the cache "
                "and compute the tensor under `tf.init_scope()`.")};
  }
  const RichText place = at.words.quote(placeChangedBy(leak.site.node));
  return {say("This puts a symbolic tensor in {} while tracing.", {place}),
          adviceOnLeak(leak, place)};
}

void findInferredLeaks(const ProgramInspection& at) {
  supposeLeaksIntoGlobals(at);
  std::set<const Node*> stores;
  for (const inference::Leak& leak : at.each<inference::Leak>()) {
    const Node* store = leak.site.node;
    if (!leak.isUsedInDoubt) stores.insert(store);
    const LeakWords words = wordsFor(at, leak);
    std::vector<Evidence> evidence;
    addFact(evidence, leak.use,
            leak.isOnlyPrinted ? "This prints the symbolic tensor, and not a value."
                               : "This uses the tensor outside its trace, and fails.");
    Report& report =
        at.fail(leak, store,
                say("{} It has no value outside that trace, but other code then uses it ({}).",
                    {words.store, at.line(leak.use)}),
                words.advice, std::move(evidence));
    if (leak.isOnlyPrinted) report.severity = Severity::Warning;
    if (leak.isUsedInDoubt) report.holdBack();
  }
  for (const inference::OuterChange& change : at.each<inference::OuterChange>()) {
    const Node* target = change.site.node;
    const bool isGlobal =
        target->is(Kind::Name) && change.after->is(Sort::Tensor) && isSymbolic(change.after);
    if (!(isGlobal || fillsUnreadDict(at, change)) || stores.contains(target) ||
        (change.read && change.trace->repeats))
      continue;
    const RichText place = at.words.quote(target);
    at.warn(change, target,
            say("This puts a symbolic tensor in {} while tracing. It has no value outside that "
                "trace, and later calls do not update it.",
                {place}),
            say("Return the tensor, or make {} a `tf.Variable` and `assign` to it.", {place}));
  }
}

}  // namespace

extern constexpr CheckRule kLeakedTensor{
    .code = "leaked-tensor",
    .severity = Severity::Error,
    .summary = "A symbolic tensor is used outside the graph that it belongs to.",
    .findInRun = findLeakedTensors,
    .findInProgram = findInferredLeaks};

}  // namespace aglens::check
