#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

void addStarred(State& state, const Node* starred, Arguments& arguments) {
  const Value items =
      pythonItemsOf(state, {evaluate(state, starred->value()), starred->value()}, starred);
  if (items->isExact && arguments.rest == nullptr) {
    for (const Value item : items->items) arguments.list.push_back({item});
  } else {
    arguments.rest = state.heap.join(arguments.rest, anyItem(state, items));
  }
}

void addKeywords(State& state, Value dict, Arguments& arguments) {
  const Value pairs = dict->is(Sort::Dict) ? itemsIn(dict) : nullptr;
  if (pairs == nullptr || !pairs->isExact) {
    if (arguments.rest == nullptr) arguments.rest = unknown();
    return;
  }
  for (const Value pair : pairs->items) {
    const Value key = itemAt(state, pair, 0, 2);
    if (!key->text.empty())
      arguments.list.push_back({itemAt(state, pair, 1, 2), nullptr, key->text});
  }
}

Arguments argumentsOf(State& state, const Node* call) {
  Arguments arguments;
  arguments.list.reserve(call->args().size() + call->keywords().size());
  for (const Node* node : call->args()) {
    if (node->is(Kind::Starred)) {
      addStarred(state, node, arguments);
    } else if (const Value value = evaluate(state, node); arguments.rest == nullptr) {
      arguments.list.push_back({value, node});
    } else {
      arguments.rest = state.heap.join(arguments.rest, value);
    }
  }
  for (const Node* keyword : call->keywords()) {
    const Value value = evaluate(state, keyword->value());
    if (keyword->text.empty()) {
      addKeywords(state, value, arguments);
    } else {
      arguments.list.push_back({value, keyword->value(), keyword->text});
    }
  }
  return arguments;
}

Value calleeOf(State& state, const Node* call) {
  const Node* callee = call->func();
  if (!callee->is(Kind::Attribute)) return evaluate(state, callee);
  Value owner = evaluate(state, callee->value());
  if (owner->is(Sort::Unknown) || owner->is(Sort::Argument)) {
    if (isUsedAsDataset(state, call)) {
      ValueData guessed = *unknownDataset(state);
      guessed.origin = state.origin(Origin::Kind::Use, callee->value());
      owner = state.heap.value(guessed);
    }
    if (const Value model = modelUsedIn(state, call)) owner = model;
  }
  return attributeOf(state, owner, callee->text, callee);
}

bool onlyPrints(Value callee) {
  if (callee->is(Sort::Method)) callee = callee->items[0];
  return callee->is(Sort::Library) && callee->api != nullptr &&
         (callee->api->effect == Effect::Print || callee->api->effect == Effect::Log);
}

Value callPartial(State& state, Value partial, const Arguments& given, const Node* at,
                  Route route) {
  Arguments arguments = *partial->object->arguments;
  // The nodes of the stored arguments may be in another module.
  for (Argument& argument : arguments.list) argument.node = nullptr;
  std::erase_if(arguments.list, [&](const Argument& argument) {
    return !argument.keyword.empty() && given.find(-1, argument.keyword) != nullptr;
  });
  const auto keywords = std::ranges::find_if(
      arguments.list, [](const Argument& each) { return !each.keyword.empty(); });
  arguments.list.insert(keywords, given.list.begin(), given.list.end());
  arguments.rest = state.heap.join(arguments.rest, given.rest);
  return call(state, partial->items[0], arguments, at, route);
}

Value callInstance(State& state, Value instance, const Arguments& arguments, const Node* at,
                   Route route) {
  Value method = userMethod(state, instance, "__call__");
  if (method == nullptr) method = attributeOf(state, instance, "__call__", at);
  return method->is(Sort::Instance) ? unknown() : call(state, method, arguments, at, route);
}

}  // namespace

Route routeOfCall(const State& state, const Node* at) {
  using enum Route::Kind;
  if (!state.isConverted())
    return state.active->call != nullptr ? state.active->call->route : Route();
  if (state.context.autograph == AutoGraph::Disabled) return {TurnedOff, state.site(at)};
  if (state.context.isInWithItem) return {WithItem, state.site(at)};
  return {state.settings.recursive ? Converted : NotRecursive, state.site(at)};
}

Route unconvertedRoute(const State& state, Route::Kind kind, const Node* at,
                       std::string_view library) {
  // The first function that was not converted is the one to name.
  const Call* caller = state.active->call;
  if (caller != nullptr && caller->trace == state.trace() &&
      caller->route.kind > Route::Kind::Eager)
    return caller->route;
  return {kind, state.site(at), library};
}

Value evaluateCall(State& state, const Node* call) {
  const Value callee = calleeOf(state, call);
  if (state.isTraced()) {
    state.tracedCallees[call] = callee;
    Value& every = state.everyTracedCallee[call];
    every = state.heap.join(every, callee);
  }
  Arguments arguments;
  {
    const Restore printing(state.context.isPrinting,
                           state.context.isPrinting || onlyPrints(callee));
    arguments = argumentsOf(state, call);
  }
  return inference::call(state, callee, arguments, call, routeOfCall(state, call));
}

Value call(State& state, Value callee, const Arguments& arguments, const Node* at, Route route) {
  constexpr int kDeepest = 4000;
  if (state.depth > kDeepest) return unknown();
  const Restore depth(state.depth, state.depth + 1);
  switch (callee->sort) {
    case Sort::Function: return invoke(state, callee, arguments, at, route);
    case Sort::Method:
      if (callee->items[0]->is(Sort::Library))
        return callLibrary(state, callee->items[0], callee->items[1], arguments, at);
      return call(state, callee->items[0], arguments.after(callee->items[1]), at, route);
    case Sort::Partial: return callPartial(state, callee, arguments, at, route);
    case Sort::Wrapper: return callWrapper(state, callee, arguments, at, route);
    case Sort::Compiled: return callCompiled(state, callee, arguments, at);
    case Sort::Class: return construct(state, callee, arguments, at);
    case Sort::Instance: return callInstance(state, callee, arguments, at, route);
    case Sort::Library: return callLibrary(state, callee, nullptr, arguments, at);
    case Sort::Either: {
      const auto isOf = [&](Sort sort) {
        return std::ranges::count(callee->items, sort, &ValueData::sort) != 0;
      };
      const Restore mayBeEager(
          state.mayRunEagerly,
          state.mayRunEagerly ||
              (isOf(Sort::Compiled) && (isOf(Sort::Function) || isOf(Sort::Method))));
      return eitherOf(state, callee->items,
                      [&](Value each) { return call(state, each, arguments, at, route); });
    }
    default: return callUnknown(state, callee, arguments, at);
  }
}

bool isUserCallable(Value value) {
  return ever(value, [](Value each) {
    if (each->is(Sort::Instance))
      return each->object->type != nullptr &&
             classMember(*each->object->type, "__call__") != nullptr;
    return each->is(Sort::Compiled) || functionBehind(each) != nullptr;
  });
}

const Object* functionBehind(Value callee) {
  constexpr int kMostWrappers = 16;
  for (int i = 0; i < kMostWrappers && callee != nullptr; ++i) {
    if (callee->is(Sort::Function)) return callee->object;
    if (callee->is(Sort::Compiled)) {
      callee = callee->object->compiled->function;
    } else if (callee->sort >= Sort::Method && callee->sort <= Sort::Wrapper &&
               !callee->items.empty()) {
      callee = callee->items[0];
    } else {
      break;
    }
  }
  return nullptr;
}

}  // namespace aglens::inference
