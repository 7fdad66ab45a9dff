#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/iteration_order.h"

namespace aglens::inference {
namespace {

/// Whether the graph would be another if it were traced with the new value.
bool hasChanged(Value before, Value after, const Site& writer) {
  if (before == nullptr || after == nullptr || isSameConstant(before, after)) return false;
  if (before->isOpaque() && after->isOpaque()) {
    // Nothing else shows that the new value is not the old object.
    const Node* statement = semantic::Model::of(*writer.module).parentOf(writer.node);
    return statement != nullptr && statement->is(Kind::AugAssign);
  }
  if (before == after) return before == plain(before->sort) && before->isScalar();
  // A trace that found nothing there has made its own.
  return !before->is(Sort::None) || !after->is(Sort::None);
}

bool hasBecomeNone(Value before, Value after) {
  const auto isNone = [](Value each) { return each->is(Sort::None); };
  return before != nullptr && after != nullptr && !ever(before, isNone) && ever(after, isNone);
}

const Node* loopAround(const Site& site) {
  const semantic::Model& model = semantic::Model::of(*site.module);
  const Node* loop = site.node;
  while (loop != nullptr && !loop->isLoop()) loop = model.parentOf(loop);
  return loop;
}

/// A dataset is often meant to keep what a variable was when it was made. It is not where a loop
/// changes the variable and then runs over a dataset from before that loop.
bool isMeantToKeep(const Trace& trace, const Site& writer, const Site& run) {
  if (trace.tracer != Tracer::Dataset) return false;
  const Node* loop = loopAround(writer);
  if (loop == nullptr) return writer.node->is(Kind::Name);
  if (trace.site.module == writer.module && loop->origin.contains(trace.site.node->origin))
    return true;
  return run.module == writer.module && writer.node->is(Kind::Name) && loop->is(Kind::For) &&
         loop->iter()->origin.contains(run.node->origin);
}

bool isLoopTarget(const Site& writer) {
  const Node* loop = loopAround(writer);
  return loop != nullptr && loop->is(Kind::For) &&
         loop->target()->origin.contains(writer.node->origin);
}

/// As in `if slot is None: slot = …`, and `if key not in cache: cache[key] = …`.
bool fillsOnFirstUse(const Tracing::Read& read, const Site& writer) {
  const semantic::Model& model = semantic::Model::of(*writer.module);
  const Node* guard = model.parentOf(model.nesting.statementOf(writer.node));
  const auto textOf = [&](const Node* node) {
    return node->origin.of(writer.module->source().text());
  };
  if (guard->is(Kind::If) && guard->test()->is(Kind::Compare) &&
      guard->test()->ops().front()->op == syntax::Op::Is &&
      textOf(guard->test()->left()) == textOf(writer.node))
    return true;
  const Site& site = read.moment.site;
  const Node* statement = semantic::Model::of(*site.module).nesting.statementOf(site.node);
  return writer.module == site.module && statement->is(Kind::If) &&
         statement->origin.contains(writer.node->origin);
}

/// What the read takes from a value of its cell; null if that is not known.
Value partRead(State& state, const Tracing::Read& read, Value whole) {
  if (read.key == nullptr) return whole;
  if (!read.isPosition) return lookUp(state, whole, read.key);
  const auto position = static_cast<size_t>(read.key->number);
  return whole->isExact && position < whole->items.size() ? whole->items[position] : nullptr;
}

/// The user's function that a call in a method of `receiver` runs; may be unset.
Site functionCalledAt(Site call, const Object* receiver) {
  const Node* callee = call.node->func();
  const bool isOwn = callee->is(Kind::Attribute) && callee->value()->is(Kind::Name) &&
                     receiver != nullptr && receiver->type != nullptr;
  const Cell* member = isOwn ? classMember(*receiver->type, callee->text) : nullptr;
  if (const Object* method = member != nullptr ? functionBehind(member->held.value) : nullptr)
    return method->site;
  return {call.module, semantic::Model::of(*call.module).functionBehind(callee).definition};
}

/// Whether code assigns to a place of that name, itself or in what it calls.
bool assignsPlace(Site code, const Node* place, const Object* receiver,
                  std::set<const Node*>& seen) {
  constexpr size_t kMostFunctions = 32;
  bool found = false;
  syntax::forEachNode(code.node, [&](const Node* node) {
    found = found || (node->context == syntax::Context::Store && node->kind == place->kind &&
                      node->text == place->text);
    if (found || !node->is(Kind::Call) || seen.size() == kMostFunctions) return;
    const Site function = functionCalledAt({code.module, node}, receiver);
    found = function && seen.insert(function.node).second &&
            assignsPlace(function, place, receiver, seen);
  });
  return found;
}

/// Whether the trace may keep what it creates, so that a condition can tell the first use from the
/// others. A store into an unknown object shows only in the source.
bool mayKeepCreation(const State& state) {
  const Tracing& tracing = *state.context.tracing;
  bool stores = tracing.hasWritten;
  for (const Call* call = state.active->call;
       call != nullptr && call->trace == tracing.trace && !stores; call = call->caller) {
    if (call->receiver != nullptr && call->receiver->born >= tracing.born) continue;
    syntax::forEachNode(call->function.node, [&](const Node* node) {
      const bool isPart = node->is(Kind::Attribute) || node->is(Kind::Subscript);
      stores |= (isPart && node->context == syntax::Context::Store) || node->isName("setattr") ||
                (isPart && (node->text == "append" || node->text == "setdefault"));
    });
  }
  return stores;
}

/// Whether a value is drawn behind what may be a condition for the first use, and so may be the
/// first value of a variable. That a trace creates variables does not show this, since that of any
/// optimizer does.
bool mayStartVariable(const Tracing& tracing, const PythonEffect& effect) {
  const bool givesValue = effect.effect == Effect::Random || effect.effect == Effect::Clock ||
                          effect.effect == Effect::Advance;
  if (!givesValue || !tracing.trace->createsVariables || !effect.isConditional) return false;
  const Node* drawn = effect.site.node;
  for (const Call* call = effect.call; call != nullptr && effect.doubt; call = call->caller) {
    const Node* function = call->function.node;
    if (effect.doubt.module != call->function.module ||
        !function->origin.contains(effect.doubt.node->origin)) {
      drawn = call->site.node;
      continue;
    }
    // After an early `return`, the condition holds for the rest of the function.
    const Node* branch =
        semantic::Model::of(*effect.doubt.module).nesting.statementOf(effect.doubt.node);
    if (drawn == nullptr || !branch->origin.contains(drawn->origin)) branch = function;
    // A function that makes a variable itself may draw its value under a condition of its own.
    return std::ranges::any_of(tracing.makers, [&](const auto& maker) {
      return maker.first == function &&
             (maker.second == nullptr || branch->origin.contains(maker.second->origin));
    });
  }
  return true;
}

bool isInDoubtInLoop(const State& state) {
  const Loop* loop = state.context.loop;
  while (loop != nullptr && loop->outer != nullptr) loop = loop->outer;
  return loop != nullptr && loop->doubts != state.context.doubts;
}

bool hasUnknownKey(const Tracing& tracing) {
  const auto isUnknown = [](Value leaf) { return leaf->isScalar() && !leaf->isExact; };
  return std::ranges::any_of(tracing.arguments.list, [&](const Argument& argument) {
    return findLeaf(argument.value, isUnknown) != nullptr;
  });
}

void noteCaller(State& state) {
  if (const Call* caller = state.active->call; caller != nullptr && !state.isTraced())
    state.module().facts.functions[caller->function.node].runsGraph = true;
  for (const Call* each = state.active->call; each != nullptr; each = each->caller) {
    if (each->trace == nullptr) state.drivers.insert(each->function.node);
  }
}

}  // namespace

Tracing& trace(State& state, Tracer tracer, const Node* at, bool repeats,
               const std::function<Value()>& body) {
  if (tracer != Tracer::Hypothesis) noteCaller(state);
  Tracing& tracing = state.tracings.emplace_back();
  if (state.isTraced() && state.trace()->tracer == Tracer::Hypothesis) tracer = Tracer::Hypothesis;
  tracing.trace = state.heap.make(Trace{.tracer = tracer,
                                        .site = state.callSite(at),
                                        .repeats = repeats,
                                        .isAssumed = state.context.isAssumed});
  tracing.trace->mayBeEager = state.mayBeEager();
  tracing.condition = state.context.doubt;
  tracing.bounds = listOf(state.context.bounds);
  const Restore context(state.context);
  const auto follow = [&] {
    state.context = {.tracing = &tracing, .isAssumed = tracing.trace->isAssumed};
    tracing.born = state.store.tick();
    tracing.effects.clear();
    return body();
  };
  const auto followAgain = [&] {
    std::set<const Node*> certain;
    for (const PythonEffect& effect : tracing.effects) {
      if (!effect.isConditional) certain.insert(effect.site.node);
    }
    follow();
    // What the first use stored may be too vague to decide the test for it.
    std::erase_if(tracing.effects, [&](const PythonEffect& effect) {
      return effect.isConditional && certain.contains(effect.site.node);
    });
  };
  tracing.result = follow();
  if (tracing.trace->createsVariables && !tracing.isForNewObjects) {
    tracing.isRepeat = true;
    followAgain();
  } else if (tracing.hasWritten && !tracing.effects.empty() && !state.isRehearsing) {
    const Restore rehearsing(state.isRehearsing, true);
    const Restore reads(tracing.reads);
    Fork fork(state.store);
    followAgain();
    fork.rewind();
  }
  for (const PythonEffect& effect : std::exchange(tracing.effects, {})) {
    if (!mayStartVariable(tracing, effect)) state.observe(effect, !effect.isHypothetical());
  }
  tracing.trace->isOpen = false;
  tracing.met = {};
  tracing.asked = {};
  tracing.makers = {};
  tracing.ended = state.store.tick();
  return tracing;
}

bool checksShapeOfCache(Site read, const Call* call) {
  const Node* statement = semantic::Model::of(*read.module).nesting.statementOf(read.node);
  if (!statement->is(Kind::If)) return false;
  const Node* test = statement->test();
  if (!test->is(Kind::Compare) || test->ops().front()->op != syntax::Op::NotEq) return false;
  const auto isOtherShape = [&](const Node* side) {
    if (side->origin.contains(read.node->origin)) return false;
    if (side->is(Kind::Subscript)) side = side->value();
    return side->is(Kind::Attribute) && side->text == "shape";
  };
  std::set<const Node*> seen;
  const auto refreshes = [&](const Node* part) {
    return assignsPlace({read.module, part}, read.node, call != nullptr ? call->receiver : nullptr,
                        seen);
  };
  return test->origin.contains(read.node->origin) &&
         (isOtherShape(test->left()) || isOtherShape(test->comparators().front())) &&
         std::ranges::any_of(statement->body(), refreshes);
}

void runAgain(State& state, Tracing& tracing, const Node* at) {
  noteCaller(state);
  noteRun(state, tracing);
  if (!tracing.trace->repeatedAt) tracing.trace->repeatedAt = state.callSite(at);
  tracing.trace->repeats = true;
  if (state.context.isAssumed && !tracing.trace->isAssumed) return;
  state.fuel -= std::ssize(tracing.reads);
  for (const Tracing::Read& read : tracing.reads) {
    // Where the function may have been replaced, only the paths that kept it lead here.
    const Held now = state.context.doubts != 0 ? state.store.heldBeside(*read.cell, tracing.owners)
                                               : read.cell->held;
    if (now.written < tracing.ended || !now.writer || now.value == nullptr) continue;
    if (isMeantToKeep(*tracing.trace, now.writer, state.callSite(at)) ||
        fillsOnFirstUse(read, now.writer) || checksShapeOfCache(read.moment.site, read.moment.call))
      continue;
    if (read.isForTrainables && (now.written < state.lastVagueTrainable ||
                                 !now.value->is(Sort::Bool) || !read.value->isExact))
      continue;
    const Value before = partRead(state, read, read.value);
    const Value after = partRead(state, read, now.value);
    if (read.onlyAsksWhetherSet && !hasBecomeNone(before, after)) continue;
    const bool isOtherKey = read.key != nullptr && (before == after || !now.value->isExact);
    // A statement that runs again may well give the same number.
    const bool isSameStatement = now.writer == read.writer && after != nullptr &&
                                 after->isScalar() && !after->isExact && after->varies == nullptr;
    const bool isSameAgain = isSameStatement && !state.isRunning(after->carrier);
    const bool isNextItem = read.key == nullptr && isLoopTarget(now.writer) &&
                            (after->is(Sort::Tensor) || after->is(Sort::Array));
    if (!isNextItem && (isOtherKey || isSameAgain || !hasChanged(before, after, now.writer)))
      continue;
    const Order order = orderOf(state, tracing, now, now.writer == read.writer);
    if (order == Order::Impossible) continue;
    if (read.isOnlyPrinted) {
      state.observe(StaleOutput{read.moment});
    } else {
      const auto held = state.heldBack.times.find(now.writer.node);
      const bool wasHeldBack = held != state.heldBack.times.end() && held->second < tracing.born;
      state.observe(
          StaleRead{read.moment, now.writer, state.callSite(at), before, after, state.active->call,
                    isInDoubtInLoop(state), read.isForTrainables || isSameStatement || wasHeldBack,
                    order == Order::DependsOnStart, hasUnknownKey(tracing)},
          order == Order::Possible);
    }
  }
}

void noteMaker(State& state, const Node* at) {
  if (!state.isTraced() || state.context.isSetUp) return;
  auto& makers = state.context.tracing->makers;
  for (const Call* call = state.active->call; call != nullptr && call->trace == state.trace();
       call = call->caller) {
    if (call == state.active->call) makers.emplace(call->function.node, nullptr);
    if (at != nullptr) makers.emplace(call->function.node, at);
    at = call->site.node;
  }
}

void noteCreation(State& state, const Node* at, const Object* owner, bool startsFromTensor) {
  Tracing* tracing = state.context.tracing;
  if (tracing == nullptr) {
    state.lastCreation = state.store.now();
    return;
  }
  tracing->trace->createsVariables = true;
  if (owner == nullptr) noteMaker(state, at);
  const bool isOwnerNew = owner != nullptr && owner->born >= tracing->born;
  // An older object may have its variables already, and a cache runs its function once.
  const bool mayBeDone =
      state.context.doubts != 0 && (!state.context.doubt || (owner != nullptr && !isOwnerNew));
  const bool onceWorked = state.context.isOnlyInDataset && !startsFromTensor;
  if (mayBeDone || state.context.isGuarded ||
      (onceWorked && state.settings.allowsVariablesInDatasets))
    return;
  VariableCreated creation{state.moment(at), tracing->isForNewObjects,
                           owner != nullptr && owner->isA("keras.Optimizer"), onceWorked};
  if (!tracing->isForNewObjects && (!tracing->isRepeat || (owner != nullptr && !isOwnerNew)))
    return;
  if (creation.isConditional && (tracing->isForNewObjects || mayKeepCreation(state)))
    creation.guard = Guard::Tensor;
  // The fault is where the trace makes the outermost object that has the variables.
  if (isOwnerNew) creation.site = owner->site;
  for (const Call* call = state.active->call; call != nullptr && call->trace == tracing->trace;
       call = call->caller) {
    if (call->receiver != nullptr && call->receiver->born >= tracing->born)
      creation.site = call->receiver->site;
  }
  state.observe(creation);
}

}  // namespace aglens::inference
