#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

void addCallbacks(Value value, std::vector<Value>& callbacks, int depth = 0) {
  const bool isLayer = value->is(Sort::Instance) && value->object->isA("keras.Layer");
  if (isUserCallable(value) || isLayer) {
    callbacks.push_back(value);
  } else if (depth < 3 && (value->isContainer() || value->is(Sort::Tuple))) {
    for (const Value item : itemsIn(value)->items) addCallbacks(item, callbacks, depth + 1);
  }
}

/// A structure is kept only for the sake of its `TensorArray`s.
Value asLoopVariable(State& state, Value first, Value tensor) {
  const auto isArray = [](Value leaf) { return leaf->is(Sort::TensorArray); };
  if (findLeaf(first, isArray) == nullptr) return tensor;
  return mapLeaves(state, first, [&](Value leaf) { return isArray(leaf) ? leaf : tensor; });
}

Arguments argumentsFor(State& state, const LibraryCall& call) {
  Arguments arguments;
  switch (call.api.gives) {
    case Gives::Nothing: break;
    case Gives::Unknown: arguments.rest = unknown(); break;
    case Gives::Element:
      if (call.receiver->is(Sort::Dataset)) return elementArguments(state, call.receiver, call.at);
      [[fallthrough]];
    case Gives::Tensors:
      if (const Value variables = call.arguments.at(2, "loop_vars");
          call.word() == "while_loop" &&
          (variables->is(Sort::Tuple) || variables->is(Sort::List))) {
        const Value items = itemsOf(state, variables, call.at);
        const Value input = inputTensor(state, state.origin(Origin::Kind::Library, call.at));
        for (const Value item : items->isExact ? items->items : std::span<const Value>())
          arguments.list.push_back({asLoopVariable(state, item, input)});
      }
      if (const Value rows = call.arguments.at(1, "elems");
          call.word() == "map_fn" && rows->is(Sort::Tensor) && !rows->mayBeNest) {
        ValueData row = *inputTensor(state, state.origin(Origin::Kind::Library, call.at), false);
        row.dtype = rows->dtype;
        arguments.list.push_back({state.heap.value(row)});
      }
      arguments.rest = inputTensor(state, state.origin(Origin::Kind::Library, call.at));
      break;
    case Gives::Leaves:
      for (int i = 1; call.arguments.find(i) != nullptr; ++i) {
        Value leaves = nullptr;
        findLeaf(call.arguments.at(i), [&](Value leaf) {
          leaves = state.heap.join(leaves, leaf);
          return false;
        });
        const bool isDict = call.arguments.at(i)->is(Sort::Dict);
        arguments.list.push_back({leaves != nullptr && !isDict ? leaves : unknown()});
      }
      break;
    case Gives::Args: {
      const Value given =
          itemsOf(state, call.arguments.at(1, "args", state.heap.tuple({})), call.at);
      for (const Value item : given->isExact ? given->items : std::span<const Value>())
        arguments.list.push_back({item});
      if (!given->isExact) arguments.rest = anyItem(state, given);
      if (call.arguments.find(2, "kwargs") != nullptr) arguments.rest = unknown();
      break;
    }
  }
  return arguments;
}

Value runCallback(State& state, const LibraryCall& library, Value callback) {
  const ApiEntry& api = library.api;
  const Restore context(state.context);
  const auto run = [&](Route route) {
    return call(state, callback, argumentsFor(state, library), library.at, route);
  };
  const auto unconverted = [&] {
    return unconvertedRoute(state, Route::Kind::Library, library.at, api.name);
  };
  switch (api.runs) {
    case Runs::Converted: return run(convertedByLibrary(state, library.at, api.name));
    case Runs::WhereEnabled:
      return run(state.context.autograph == AutoGraph::Enabled
                     ? convertedByLibrary(state, library.at, api.name)
                     : unconverted());
    case Runs::Dataset: {
      const AutoGraph status = state.context.autograph;
      return trace(state, Tracer::Dataset, library.at, true,
                   [&] {
                     state.context.autograph = status;
                     return run(convertedByLibrary(state, library.at, api.name));
                   })
          .result;
    }
    case Runs::Traced:
      if (state.isTraced()) return run(unconverted());
      return trace(state, Tracer::Library, library.at, false, [&] { return run(unconverted()); })
          .result;
    case Runs::Eagerly:
      state.context = {.autograph = AutoGraph::Disabled, .isAssumed = state.context.isAssumed};
      run({});
      return unknown();
    default: return run(unconverted());
  }
}

/// TensorFlow traces a branch or the body of a loop into a graph of its own.
bool tracesApart(const State& state, const ApiEntry& api) {
  return state.isTraced() && state.trace()->isMade() && api.name.starts_with("tensorflow.") &&
         (api.gives == Gives::Nothing || api.gives == Gives::Tensors) &&
         (api.runs == Runs::Unconverted || api.runs == Runs::Converted);
}

/// Marks the tensors that such a function has made since `start`, and left in outer places.
void closeGraph(State& state, const LibraryCall& call, Value callback, uint32_t start, Path& path) {
  Trace closed = *state.trace();
  const Object* function = functionBehind(callback);
  closed.tracer = Tracer::Library;
  closed.site = state.site(call.at);
  closed.function = function != nullptr ? function->site : Site();
  closed.isOpen = false;
  const auto isInner = [&](Value leaf) {
    return leaf->is(Sort::Tensor) && leaf->trace == state.trace() && leaf->born >= start;
  };
  for (Write& write : path) {
    Held& held = write.after;
    if (held.value == nullptr || !held.writer || findLeaf(held.value, isInner) == nullptr) continue;
    held.value = mapLeaves(state, held.value, [&](Value leaf) {
      if (!isInner(leaf)) return leaf;
      ValueData leaked = *leaf;
      leaked.trace = state.heap.make(closed);
      leaked.origin = state.heap.make(Origin{Origin::Kind::Stored, held.writer, leaf->origin});
      return state.heap.value(leaked);
    });
  }
}

/// TensorFlow traces the function for the gradient, which is the second result, unconverted too.
Value callWithGradient(State& state, Value wrapper, const Arguments& arguments, const Node* at,
                       Route route) {
  const Value result = call(state, wrapper->items[0], arguments, at, route);
  if (!result->is(Sort::Tuple) || !result->isExact || result->items.size() != 2) return unknown();
  if (state.isTraced()) {
    const Arguments upstream{{}, inputTensor(state, state.origin(Origin::Kind::Library, at))};
    call(state, result->items[1], upstream, at, route);
  }
  return result->items[0];
}

}  // namespace

Route convertedByLibrary(State& state, const Node* at, std::string_view library) {
  if (state.context.autograph == AutoGraph::Disabled)
    return {Route::Kind::TurnedOff, state.site(at), library};
  state.context.autograph = AutoGraph::Enabled;
  state.context.features = nullptr;
  state.context.isInWithItem = false;
  return {Route::Kind::Converted, state.site(at), library};
}

Value runCallbacks(State& state, const LibraryCall& call) {
  std::vector<Value> callbacks;
  for (const Argument& argument : call.arguments.list) {
    // These pass their other arguments on.
    const bool isData = call.api.gives == Gives::Args || call.api.gives == Gives::Leaves;
    if (!isData || &argument == &call.arguments.list.front())
      addCallbacks(argument.value, callbacks);
  }
  if (callbacks.empty()) return nullptr;
  const bool areBranches = call.api.gives == Gives::Nothing && state.isTraced();
  const Restore context(state.context);
  if (areBranches)
    state.context.graph = state.heap.make(Graph{state.site(call.at), state.context.graph});
  Fork fork(state.store);
  std::vector<Path> paths;
  std::vector<Value> results;
  for (const Value callback : callbacks) {
    const uint32_t start = state.store.tick();
    results.push_back(runCallback(state, call, callback));
    paths.push_back(fork.path());
    if (tracesApart(state, call.api)) closeGraph(state, call, callback, start, paths.back());
    fork.rewind();
  }
  fork.join(paths, state.heap);
  if (areBranches && results.size() == 2 && cannotBeResults(results[0], results[1]))
    state.observe(Mismatch{state.moment(call.at), {}, {}, results[0], results[1]});
  if (call.api.gives == Gives::Leaves) {
    const Value structure = call.arguments.at(1);
    // What is not known may be a structure itself.
    return mapLeaves(state, structure, [&](Value leaf) {
      if (!leaf->isOpaque() && !leaf->mayBeNest) return results.front();
      if (leaf == structure || !results.front()->is(Sort::Tensor)) return unknown();
      ValueData nest = *results.front();
      nest.mayBeNest = true;
      return state.heap.value(nest);
    });
  }
  const Value result = state.heap.joinAll(results);
  return areBranches ? asOutputs(state, result, state.origin(Origin::Kind::Op, call.at)) : result;
}

Value wrap(State& state, const LibraryCall& call) {
  ValueData wrapper{.sort = Sort::Wrapper, .api = &call.api};
  // Without a function, these are the options of a decorator.
  const Value function = call.first("func");
  if (call.api.model != "wrap.same" && (isUserCallable(function) || function->is(Sort::Wrapper))) {
    wrapper.items = state.heap.keep({function});
  } else if (function->isOpaque() && call.arguments.find(0) != nullptr &&
             call.api.model != "wrap.same") {
    return unknown();
  } else if (call.api.model == "wrap.property" || call.api.model.ends_with("method")) {
    wrapper.items = state.heap.keep({function});
  }
  if (call.api.model == "wrap.cache" || call.word() == "cached_property")
    wrapper.object = &makeCache(state, call);
  return state.heap.value(wrapper);
}

Value callWrapper(State& state, Value wrapper, const Arguments& arguments, const Node* at,
                  Route route) {
  const ApiEntry& api = *wrapper->api;
  if (api.model == "wrap.same") return arguments.at(0);
  if (wrapper->items.empty()) {
    Arguments given = Arguments::of({arguments.at(0)});
    if (const auto limit =
            wrapper->object != nullptr ? wrapper->object->cache->limit : std::nullopt)
      given.list.push_back(
          {state.heap.number(Sort::Int, static_cast<double>(*limit)), nullptr, "maxsize"});
    return wrap(state, {api, unknown(), given, at, 0});
  }
  const Value function = wrapper->items[0];
  const Restore context(state.context);
  if (api.model == "wrap.abstract" || api.model == "wrap.property") return unknown();
  if (api.model == "wrap.exempt") {
    state.context.autograph = AutoGraph::Disabled;
    return call(state, function, arguments, at, {Route::Kind::TurnedOff, state.site(at), api.name});
  }
  if (api.runs == Runs::Eagerly) {
    Arguments eager = arguments;
    for (Argument& argument : eager.list) argument.value = asEager(state, argument.value);
    const Context outer = std::exchange(
        state.context, {.autograph = AutoGraph::Disabled, .isAssumed = state.context.isAssumed});
    call(state, function, eager, at, {});
    state.context = outer;
    return tableResult(state, {api, unknown(), {}, at, 0});
  }
  if (api.model.ends_with("method")) return call(state, function, arguments, at, route);
  route = unconvertedRoute(state, Route::Kind::Library, at, api.name);
  if (api.model == "wrap.gradient") return callWithGradient(state, wrapper, arguments, at, route);
  return api.model == "wrap.cache" ? callCached(state, wrapper, arguments, at, route)
                                   : call(state, function, arguments, at, route);
}

}  // namespace aglens::inference
