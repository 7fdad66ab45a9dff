#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"
#include "semantic/function_options.h"

namespace aglens::inference {
namespace {

// A function is followed anew for each call, up to these limits, so that the work stays in
// proportion to the code.
constexpr int kCallsOfOneKind = 6;
constexpr size_t kKindsOfCall = 16;
constexpr int kDeepestCall = 48;

void mix(size_t& hash, size_t more) {
  constexpr size_t kPrime = 1099511628211U;
  hash = (hash ^ more) * kPrime;
}

void mixKind(size_t& hash, Value value, int depth) {
  mix(hash, static_cast<size_t>(value->sort));
  mix(hash, (value->trace != nullptr ? 1U : 0U) + (value->mayBeNest ? 2U : 0U) +
                (value->isPlaceholder ? 4U : 0U) + (value->shape.has(Shape::kDynamic) ? 8U : 0U) +
                (value->is(Sort::Bool) && value->number != 0 ? 16U : 0U) +
                (value->varies != nullptr ? 32U : 0U));
  if (value->is(Sort::Instance) && value->object->type != nullptr)
    mix(hash, static_cast<size_t>(value->object->type->site.node->id));
  if (value->is(Sort::Function)) mix(hash, static_cast<size_t>(value->object->site.node->id));
  if (value->isContainer()) value = itemsIn(value);
  if (depth < 2 && !value->items.empty()) mixKind(hash, value->items.front(), depth + 1);
}

size_t kindOfCall(const State& state, const Arguments& arguments, Route route) {
  size_t hash = route.kind == Route::Kind::Converted ? 1 : 2;
  mix(hash, state.isTraced() ? 1 + static_cast<size_t>(state.trace()->tracer) : 0);
  mix(hash, state.context.features != nullptr ? state.context.features->size() : 0);
  for (const Argument& argument : arguments.list) mixKind(hash, argument.value, 0);
  return hash;
}

/// Null if a Python value of unknown size is among them, which may well end a recursion.
size_t exactSignature(const Arguments& arguments) {
  size_t hash = 1;
  for (const Argument& argument : arguments.list) {
    const Value value = argument.value;
    if (value->isScalar() && value->isExact) {
      mix(hash, std::hash<double>()(value->number));
    } else if (value->is(Sort::Instance)) {
      mix(hash, std::hash<const Object*>()(value->object));
    } else if (!isTensor(value) && !value->is(Sort::None)) {
      return 0;
    }
  }
  return hash;
}

/// Tells whether the function is being followed already.
bool noteRecursion(State& state, const Object& function, const Arguments& arguments,
                   const Node* at) {
  for (const Activation* each = state.active; each != nullptr; each = each->caller) {
    if (each->call == nullptr || each->call->function != function.site) continue;
    // A layer's method is the same function for each layer in it.
    const Value receiver = arguments.at(0);
    if (receiver->is(Sort::Instance) && receiver->object != each->call->receiver) continue;
    if (each->frame->parent != function.function->closure) continue;
    const bool isInBranch =
        state.context.graph != each->graph && each->call->trace == state.trace();
    if (isInBranch && state.context.doubts == 0 && each->signature != 0 &&
        each->signature == exactSignature(arguments))
      state.observe(Fault{state.moment(at), Fault::Kind::EndlessRecursion});
    // The first level may have had Python numbers where the next has tensors.
    if (isInBranch && each->signature != exactSignature(arguments) && each == state.active &&
        (each->caller == nullptr || each->caller->call == nullptr ||
         each->caller->call->function != function.site))
      return false;
    return true;
  }
  return false;
}

bool returnsDisplay(const Node* node) {
  if (node->is(Kind::Return)) return node->value() != nullptr && node->value()->isDisplay();
  bool found = false;
  if (node->holdsStatements()) {
    syntax::forEachChild(node, [&](const Node* child) {
      found = found || (!child->isDefinition() && returnsDisplay(child));
    });
  }
  return found;
}

/// What another call with such arguments gives: the same kinds, but no object of that call's.
Value likeResult(State& state, const Object& function, Value result, const Node* at) {
  if (result == nullptr) return unknown();
  // Another object, or another setting, may take a `return` with several values.
  const bool mayBeSeveral = result->is(Sort::Tensor) && returnsDisplay(function.site.node);
  return mapLeaves(state, result, [&](Value leaf) {
    if (leaf->is(Sort::Tensor)) {
      ValueData tensor =
          *opResult(state, at, {}, DType::Unknown, {}, leaf->mayBeNest || mayBeSeveral);
      tensor.isPlaceholder = leaf->isPlaceholder;
      const bool isAlike = (leaf->trace != nullptr) == state.isTraced();
      return isAlike ? state.heap.value(tensor) : unknown();
    }
    if (leaf->isScalar() || leaf->isOpaque()) return plain(leaf->sort);
    return leaf->is(Sort::Dataset) ? leaf : unknown();
  });
}

bool yields(const Node* node) {
  bool found = node->is(Kind::Yield) || node->is(Kind::YieldFrom);
  syntax::forEachChild(
      node, [&](const Node* child) { found = found || (!child->isFunction() && yields(child)); });
  return found;
}

/// AutoGraph leaves some functions alone whoever calls them, and others were converted already.
Route actualRoute(State& state, const Object& function, const Arguments& arguments, const Node* at,
                  Route route) {
  if (function.function->isNestedInConverted) return {Route::Kind::Converted, route.site};
  if (route.kind != Route::Kind::Converted || route.isRequested) return route;
  if (definitionOf(function).isGenerator) return {Route::Kind::Generator, state.site(at)};
  if (const std::string_view package = function.function->closure->module->exemptPackage;
      !package.empty())
    return {Route::Kind::ExemptPackage, state.site(at), package};
  const Value receiver = arguments.at(0);
  if (receiver->is(Sort::Instance) && receiver->object->isA("unittest.TestCase") &&
      function.function->closure->owner != nullptr &&
      function.function->closure->owner->is(Sort::Class))
    return {Route::Kind::TestCase, state.site(at)};
  return route;
}

void noteCall(State& state, const Object& function, const Call& call) {
  Module& module = *function.function->closure->module;
  const Node* node = function.site.node;
  Definition& definition = definitionOf(function);
  definition.isFollowed = true;
  if (state.isTraced() && !state.context.tracing->trace->function)
    state.context.tracing->trace->function = function.site;
  if (state.isTraced() && state.trace()->tracer == Tracer::Hypothesis) return;
  definition.isTraced |= state.isTraced();
  definition.isCalledEagerly |= !state.isTraced() && !state.context.isAssumed;
  if (!state.isTraced() && call.caller != nullptr)
    state.eagerCallees[call.caller->function.node].insert(node);
  FunctionUse& use = module.facts.functions[node];
  if (call.route.kind != Route::Kind::Converted) {
    use.runsEagerly |= !state.isTraced() && !state.context.isAssumed;
    if (state.isTraced() && use.unconverted == nullptr) use.unconverted = &call;
    return;
  }
  definition.isConverted = use.isConverted = true;
  if (function.function->isNestedInConverted) return;
  const std::set<Feature>* features = state.context.features;
  const auto entry = module.entries.find(node);
  const bool hasOwn = features != nullptr && entry != module.entries.end() &&
                      semantic::decoratorOptions(*module.parsed, *entry->second).decorated;
  use.conversions.insert(features != nullptr && !hasOwn ? *features : std::set<Feature>());
}

/// Code that replaces a `tf.function` drops its traces, and a function is often replaced by a
/// `tf.function` of itself.
bool holdsCode(const Object& object, std::string_view name) {
  Value value = State::peek(object, name);
  const Cell* member = object.type != nullptr ? classMember(*object.type, name) : nullptr;
  if (value == nullptr && member != nullptr) value = member->held.value;
  return value != nullptr && ever(value, [](Value each) {
           return isStepFunction(each) || each->is(Sort::Compiled) || each->is(Sort::Function) ||
                  each->is(Sort::Method);
         });
}

/// With `seen`, the object is the method's own, and the methods that it calls count too.
void forgetStored(State& state, Object& object, const Definition& definition,
                  std::set<const Definition*>* seen) {
  for (const std::string_view name : definition.storedAttributes) {
    const Value old = State::peek(object, name);
    if (holdsCode(object, name) || (old != nullptr && (old->isScalar() || old->is(Sort::None))))
      state.store.set(State::attribute(object, name),
                      {old != nullptr && old->isNumber() ? plain(old->sort) : unknown()});
  }
  constexpr size_t kMostMethods = 32;
  if (seen == nullptr || object.type == nullptr) return;
  for (const std::string_view name : definition.ownCalls) {
    const Cell* member = classMember(*object.type, name);
    const Object* method = member != nullptr ? functionBehind(member->held.value) : nullptr;
    if (method != nullptr && seen->size() < kMostMethods &&
        seen->insert(&definitionOf(*method)).second)
      forgetStored(state, object, definitionOf(*method), seen);
  }
}

/// Forgets the settings that a call which is not followed may change in its arguments.
void skipCall(State& state, const Object& function, const Arguments& arguments, const Node* at) {
  if (state.isTraced()) state.skippedCalls.insert(at);
  callUnknown(state, unknown(), arguments);
  const Definition& definition = definitionOf(function);
  for (const Argument& argument : arguments.list) {
    Object* object = argument.value->object;
    if (argument.value->is(Sort::Dict) && definition.storesItems) {
      const Held& held = object->contents.held;
      state.store.set(object->contents,
                      {state.heap.sequence(unknown()), held.writer, held.written});
    } else if (argument.value->is(Sort::Instance)) {
      std::set<const Definition*> seen;
      forgetStored(state, *object, definition, &argument == arguments.find(0) ? &seen : nullptr);
    }
  }
}

/// As most properties do. Following such a function costs less than skipping it.
bool onlyReturnsAttribute(const Node* function) {
  if (function->is(Kind::Lambda)) return false;
  ConstNodeList body = function->body();
  if (body.size() == 2 && body.front()->is(Kind::Expr) && body.front()->value()->is(Kind::Constant))
    body = body.subspan(1);
  const Node* result = body.front()->is(Kind::Return) ? body.front()->value() : nullptr;
  return result != nullptr && result->is(Kind::Attribute) && result->value()->is(Kind::Name);
}

/// A method that does nothing is there for a subclass to fill in.
bool isStub(const Object& function) {
  const auto doesNothing = [](const Node* statement) {
    return statement->is(Kind::Pass) ||
           (statement->is(Kind::Expr) && statement->value()->is(Kind::Constant));
  };
  return classAround(function) != nullptr &&
         std::ranges::all_of(function.site.node->body(), doesNothing);
}

Value follow(State& state, const Object& function, const Arguments& arguments, const Call* call) {
  const Node* node = function.site.node;
  Frame* closure = function.function->closure;
  Module& module = *closure->module;
  const Restore context(state.context);
  state.context.isInWithItem = false;
  Fork fork(state.store);
  Activation activation{state.frame(module, *module.model->scopes.scopeOpenedBy(node), closure),
                        call,
                        &fork,
                        state.active,
                        exactSignature(arguments),
                        state.context.graph};
  activation.frame->owner = arguments.at(0);
  const Restore active(state.active, &activation);
  bindParameters(state, function, arguments);
  if (node->is(Kind::Lambda)) return evaluate(state, node->result());
  if (execute(state, node->body()))
    activation.returns.push_back({fork.path(), plain(Sort::None), {}, state.context.graph});
  state.context.graph = activation.graph;
  const Value result = joinReturns(state, activation);
  if (node->is(Kind::AsyncFunctionDef)) return unknown();
  if (!definitionOf(function).isGenerator) return result;
  return state.container(Sort::Iterator, state.heap.sequence(activation.yielded), node);
}

}  // namespace

Definition& definitionOf(const Object& function) {
  return function.function->closure->module->definitions[function.site.node];
}

const Node* classAround(const Object& function) {
  return function.function->closure->module->model->nesting.classOfMethod(function.site.node);
}

Value defineFunction(State& state, const Node* definition) {
  Function& function = state.functions.emplace_back();
  function.closure = state.active->frame;
  function.isNestedInConverted = state.isConverted();
  for (const Node* given : definition->parameters()->defaults())
    function.defaults.push_back(evaluate(state, given));
  for (const Node* given : definition->parameters()->kwDefaults())
    function.keywordDefaults.push_back(given != nullptr ? evaluate(state, given) : nullptr);
  Object& object = state.object(state.site(definition));
  object.function = &function;
  Definition& known = definitionOf(object);
  const Value value = state.valueOf(Sort::Function, object);
  if (known.value == nullptr) {
    known.isGenerator = yields(definition);
    const ConstNodeList parameters = definition->parameters()->args();
    syntax::forEachNode(definition, [&](const Node* node) {
      if (node->is(Kind::Call) && node->func()->is(Kind::Attribute) && !parameters.empty() &&
          node->func()->value()->isName(parameters.front()->text))
        known.ownCalls.insert(node->func()->text);
      if (node->is(Kind::Call) && node->func()->text == "compile" &&
          state.module().model->certainPath(node->func()).empty())
        known.storedAttributes.insert(kStepFunctions.begin(), kStepFunctions.end());
      if (node->is(Kind::Call) && node->func()->isName("setattr") && node->args().size() > 1 &&
          node->args()[1]->is(Kind::Constant))
        known.storedAttributes.insert(node->args()[1]->text);
      if (node->context != syntax::Context::Store) return;
      known.storesItems |= node->is(Kind::Subscript);
      if (node->is(Kind::Attribute)) known.storedAttributes.insert(node->text);
    });
    state.definedFunctions.push_back(value);
  }
  known.value = value;
  return value;
}

Value decorate(State& state, const Node* definition, Value value) {
  const ConstNodeList decorators = definition->decorators();
  for (auto next = decorators.rbegin(); next != decorators.rend(); ++next) {
    if (const Value property = (*next)->text == "setter" && (*next)->is(Kind::Attribute)
                                   ? evaluate(state, (*next)->value())
                                   : unknown();
        property->is(Sort::Wrapper) && !property->items.empty()) {
      ValueData both = *property;
      both.items = state.heap.keep({property->items[0], value});
      return state.heap.value(both);
    }
    const Value decorator = evaluate(state, *next);
    // One decorator serves many functions, and each must be followed through it.
    for (const Value each : alternativesOf(decorator)) {
      if (each->is(Sort::Function)) each->object->function->budgets.clear();
    }
    const Value result =
        call(state, decorator, Arguments::of({value}), *next, routeOfCall(state, *next));
    if (value->is(Sort::Class)) value->object->asClass->isDecorated = true;
    // What an unknown decorator gives most likely calls the function; but these choose among
    // several.
    if (decorator->is(Sort::Library) && decorator->text.starts_with("functools.singledispatch"))
      return unknown();
    if (!result->isOpaque() && !value->is(Sort::Class)) value = result;
  }
  return value;
}

Value invoke(State& state, Value callee, const Arguments& arguments, const Node* at, Route route) {
  const Object& function = *callee->object;
  // Such a call fails, so the program makes it only with another function.
  const Node* parameters = function.site.node->parameters();
  if (parameters->vararg() == nullptr && state.context.doubts != 0 &&
      route.kind != Route::Kind::Keras &&
      arguments.find(static_cast<int>(parameters->posOnlyArgs().size() +
                                      parameters->args().size())) != nullptr)
    return unknown();
  if (state.context.isAssumed && isStub(function)) return unknown();
  route = actualRoute(state, function, arguments, at, route);
  const Value first = arguments.at(0);
  const Object* receiver = first->is(Sort::Instance) ? first->object : nullptr;
  const Call* call = state.heap.make(
      Call{function.site, state.callSite(at), state.active->call, state.trace(), route, receiver});
  int depth = 0;
  for (const Activation* each = state.active; each != nullptr; each = each->caller) ++depth;
  if (state.settings.cancelled && state.settings.cancelled()) state.isCancelled = true;
  auto& budgets = function.function->budgets[receiver != nullptr ? receiver->type : nullptr];
  const size_t kind = kindOfCall(state, arguments, route);
  // A conversion counts even where the function is not followed again.
  const bool isNewWay = state.isTraced() && !definitionOf(function).isTraced;
  noteCall(state, function, *call);
  if (state.isCancelled || depth > kDeepestCall || noteRecursion(state, function, arguments, at))
    return unknown();
  if (state.fuel >= 0 && onlyReturnsAttribute(function.site.node))
    return follow(state, function, arguments, call);
  if (!isNewWay &&
      (state.fuel < 0 || (budgets.size() >= kKindsOfCall && !budgets.contains(kind)))) {
    skipCall(state, function, arguments, at);
    return unknown();
  }
  if (++budgets[kind].used > kCallsOfOneKind) {
    const Value result = budgets[kind].result;
    skipCall(state, function, arguments, at);
    return likeResult(state, function, result, at);
  }
  state.skippedCalls.erase(at);
  const Value result = follow(state, function, arguments, call);
  function.function->budgets[receiver != nullptr ? receiver->type : nullptr][kind].result = result;
  return result;
}

}  // namespace aglens::inference
