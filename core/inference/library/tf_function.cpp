#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"
#include "semantic/function_options.h"

namespace aglens::inference {
namespace {

constexpr size_t kMostTraces = 12;

Value compiledValue(State& state, Compiled compiled, Site at) {
  Object& object = state.object(at);
  compiled.loop = state.context.loop;
  compiled.doubts = state.context.doubts;
  object.compiled = &state.compiled.emplace_back(std::move(compiled));
  const Value value = state.valueOf(Sort::Compiled, object);
  if (object.compiled->function != nullptr) state.compiledFunctions.push_back(value);
  return value;
}

Value applied(State& state, Compiled compiled, Value function, const Node* at) {
  compiled.function = function;
  if (const auto given = semantic::tfFunctionOptions(*state.module().model, at))
    compiled.features.insert(given->features.begin(), given->features.end());
  if (const Object* behind = functionBehind(function)) {
    const Module& module = *behind->function->closure->module;
    const auto entry = module.entries.find(behind->site.node);
    const auto own = entry != module.entries.end()
                         ? semantic::decoratorOptions(*module.parsed, *entry->second)
                         : semantic::DecoratorOptions();
    if (own.decorated) compiled.features = own.features;
  }
  return compiledValue(state, std::move(compiled), state.site(at));
}

Value tfFunction(State& state, const LibraryCall& call) {
  const Arguments& arguments = call.arguments;
  const auto isOn = [&](std::string_view keyword) {
    return truthOf(arguments.at(-1, keyword, truthValue(false))) != false;
  };
  Compiled compiled{.autograph = truthOf(arguments.at(2, "autograph")) != false,
                    .relaxesShapes = isOn("reduce_retracing") || isOn("experimental_relax_shapes")};
  if (const Value signature = arguments.at(1, "input_signature", plain(Sort::None));
      !signature->is(Sort::None))
    compiled.signature = signature;
  // Options that cannot be seen may hold a signature.
  if (arguments.rest != nullptr || isOn("experimental_follow_type_hints"))
    compiled.signature = unknown();
  if (const Argument* function = arguments.find(0, "func");
      function != nullptr && !function->value->is(Sort::None))
    return applied(state, std::move(compiled), function->value, call.at);
  if (const auto given = semantic::tfFunctionOptions(*state.module().model, call.at))
    compiled.features = given->features;
  return compiledValue(state, std::move(compiled), state.site(call.at));
}

Value inputOf(State& state, const Argument& argument, const Node* at) {
  const Origin* origin =
      state.origin(Origin::Kind::Argument, argument.node != nullptr ? argument.node : at);
  const Value input = mapLeaves(state, argument.value, [&](Value leaf) {
    if (leaf->is(Sort::Unknown) || leaf->is(Sort::Foreign)) return plain(Sort::Argument);
    if (leaf->trace == state.trace()) return leaf;
    if (leaf->varies == nullptr || !leaf->isScalar()) return asInputs(state, leaf, origin);
    return plain(leaf->sort);
  });
  if (input->is(Sort::List)) input->object->isArgument = true;
  return input;
}

/// The arguments as the function gets them while it is traced.
Arguments inputsOf(State& state, const Object& wrapper, const Arguments& arguments,
                   const Node* at) {
  Arguments inputs = arguments;
  const Value signature = wrapper.compiled->signature;
  const Value specs = signature != nullptr ? itemsOf(state, signature, at) : nullptr;
  if (specs != nullptr && specs->isExact) {
    inputs = {};
    for (const Value spec : specs->items) {
      const Origin* origin =
          spec->origin != nullptr ? spec->origin : state.origin(Origin::Kind::Signature, at);
      inputs.list.push_back({mapLeaves(state, spec, [&](Value leaf) {
        return leaf->is(Sort::Spec) ? asInputs(state, leaf, origin) : inputTensor(state, origin);
      })});
    }
    return inputs;
  }
  for (Argument& argument : inputs.list) {
    argument.value = inputOf(state, argument, at);
    if (signature != nullptr && argument.value->isScalar()) argument.value = plain(Sort::Argument);
  }
  if (inputs.rest != nullptr) inputs.rest = inputOf(state, {inputs.rest}, at);
  return inputs;
}

Value followTraced(State& state, const Object& wrapper, const Arguments& arguments,
                   const Node* at) {
  const Compiled& compiled = *wrapper.compiled;
  const Restore context(state.context);
  state.context.autograph = compiled.autograph ? AutoGraph::Enabled : AutoGraph::Disabled;
  state.context.features = compiled.features.empty() ? nullptr : &compiled.features;
  state.context.isInWithItem = false;
  const Route route{compiled.autograph ? Route::Kind::Converted : Route::Kind::TurnedOff,
                    wrapper.site,
                    {},
                    0,
                    true};
  const Value result =
      call(state, compiled.function, inputsOf(state, wrapper, arguments, at), at, route);
  if (const Value text = findLeaf(
          result, [](Value leaf) { return leaf->is(Sort::String) && leaf->origin != nullptr; }))
    state.observe(TensorDescribed{state.moment(text->origin->site), text});
  return asOutputs(state, result, state.origin(Origin::Kind::Op, at));
}

bool hasNewObject(const Compiled& compiled, const Arguments& arguments) {
  const auto exists = [](const Tracing* tracing) {
    return tracing->exists.held.value == truthValue(true);
  };
  if (std::ranges::none_of(compiled.traces, exists)) return false;
  return std::ranges::any_of(arguments.list, [&](const Argument& argument) {
    const Object* object = argument.value->is(Sort::Instance) ? argument.value->object : nullptr;
    return object != nullptr && std::ranges::none_of(compiled.traces, [&](const Tracing* tracing) {
             return std::ranges::any_of(tracing->arguments.list, [&](const Argument& earlier) {
               return earlier.value->object == object || earlier.value->isOpaque();
             });
           });
  });
}

/// TensorFlow converts arrays and Python values to fit a signature, but takes a tensor as it is.
void noteBrokenSignature(State& state, const Compiled& compiled, const Arguments& arguments) {
  Value specs = compiled.signature;
  if (specs != nullptr && specs->is(Sort::List)) specs = itemsIn(specs);
  if (specs == nullptr || !specs->isExact || state.context.isGuarded) return;
  for (const auto& [value, node, keyword] : arguments.list) {
    if (!compiled.isConcrete || node == nullptr) break;
    const Value traced = compiled.traces.front()->arguments.at(-1, keyword);
    if (value->isNumber() && value->isExact && traced->isNumber() && traced->isExact &&
        value->number != traced->number)
      state.observe(Fault{state.moment(node), Fault::Kind::SignatureBroken, value, traced});
  }
  for (int i = 0; i < std::ssize(specs->items) && arguments.find(i) != nullptr; ++i) {
    const auto& [value, node, keyword] = *arguments.find(i);
    const Value spec = specs->items[i];
    if (node == nullptr || !value->is(Sort::Tensor) || value->mayBeNest || !spec->is(Sort::Spec))
      continue;
    if (certainlyDiffer(value->dtype, spec->dtype) || certainlyDiffer(value->shape, spec->shape))
      state.observe(Fault{state.moment(node), Fault::Kind::SignatureBroken, value, spec});
  }
}

void noteCalled(State& state, const Object& wrapper) {
  wrapper.compiled->isCalled = true;
  state.calledCompiled.insert(keyOfCompiled(*wrapper.compiled));
}

/// Whether the function that is being followed makes the `tf.function`, and does nothing with it
/// but call it. Then all its calls are seen, whoever calls that function.
bool isOnlyCalledHere(const State& state, const Object& wrapper, const Node* at) {
  const Call* caller = state.active->call;
  if (caller == nullptr || !at->is(Kind::Call) || wrapper.site.module != caller->function.module ||
      !caller->function.node->origin.contains(wrapper.site.node->origin))
    return false;
  if (at->func() == wrapper.site.node) return true;
  const semantic::Model& model = *state.module().model;
  const semantic::BindingId binding =
      at->func()->is(Kind::Name) ? model.scopes.bindingAt(at->func()) : semantic::BindingId::None;
  if (binding == semantic::BindingId::None ||
      model.scopes.ownerOf(binding) != caller->function.node)
    return false;
  return std::ranges::all_of(model.scopes[binding].references, [&](const semantic::Reference* use) {
    if (use->reads) return model.nesting.isCalled(use->node);
    const Node* user = model.parentOf(use->node);
    return use->node->isFunction() || (user->is(Kind::Assign) && user->targets().size() == 1 &&
                                       user->value() == wrapper.site.node);
  });
}

/// The trace for these arguments, which is made if there is none.
Tracing* traceFor(State& state, const Object& wrapper, const Arguments& arguments, const Node* at,
                  bool runs) {
  Compiled& compiled = *wrapper.compiled;
  const bool retraces = runs && noteRetraces(state, wrapper, arguments, at);
  for (Tracing* tracing : compiled.traces) {
    if (!tracing->mayExist() || !mayShareTrace(compiled, tracing->arguments, arguments)) continue;
    if (runs && !retraces) runAgain(state, *tracing, at);
    return tracing;
  }
  std::erase_if(compiled.traces, [](const Tracing* tracing) {
    return tracing->trace->isAssumed && !tracing->mayExist();
  });
  if (compiled.traces.size() == kMostTraces) return nullptr;
  const bool isForNewObjects = hasNewObject(compiled, arguments);
  const bool mayRunUnseen =
      !runs || (state.context.isAssumed && !isOnlyCalledHere(state, wrapper, at));
  Tracing& tracing = trace(state, Tracer::TfFunction, at, !retraces && mayRunUnseen, [&] {
    state.context.tracing->isForNewObjects = isForNewObjects;
    return followTraced(state, wrapper, arguments, at);
  });
  tracing.owners = {&wrapper, compiled.function->is(Sort::Method)
                                  ? compiled.function->items[1]->object
                                  : nullptr};
  for (const Object* owner : tracing.owners) state.store.watch(owner);
  tracing.arguments = arguments;
  // The lists may change before the next call.
  for (Argument& argument : tracing.arguments.list)
    argument.value = mapLeaves(state, argument.value, [](Value leaf) { return leaf; });
  tracing.exists.born = wrapper.born;
  state.store.set(tracing.exists, truthValue(true), {});
  compiled.traces.push_back(&tracing);
  if (runs && !retraces) noteManyTraces(state, wrapper, arguments, at);
  return &tracing;
}

Value concreteFunction(State& state, const LibraryCall& call) {
  if (!call.receiver->is(Sort::Compiled) || call.receiver->object->compiled->function == nullptr ||
      call.receiver->object->compiled->isConcrete)
    return unknown();
  noteCalled(state, *call.receiver->object);
  Tracing* tracing = state.isTraced()
                         ? nullptr
                         : traceFor(state, *call.receiver->object, call.arguments, call.at, false);
  std::vector<Value> specs;
  for (const Argument& argument : call.arguments.list) {
    const Value value = argument.value;
    const bool isOne = (value->is(Sort::Tensor) || value->is(Sort::Spec)) && !value->mayBeNest;
    if (!argument.keyword.empty()) continue;
    if (!isOne) return unknown();
    specs.push_back(state.heap.value({.sort = Sort::Spec,
                                      .dtype = value->dtype,
                                      .origin = state.origin(Origin::Kind::Signature, call.at)}));
  }
  if (tracing == nullptr || call.arguments.list.empty()) return unknown();
  // A concrete function is a `tf.function` with one trace, for the dtypes that it was given.
  Compiled concrete = *call.receiver->object->compiled;
  concrete.signature = state.heap.tuple(specs);
  concrete.traces = {tracing};
  concrete.isConcrete = true;
  return compiledValue(state, std::move(concrete), state.site(call.at));
}

Value pythonFunction(State& /*state*/, const LibraryCall& call) {
  const Value function =
      call.receiver->is(Sort::Compiled) ? call.receiver->object->compiled->function : nullptr;
  return function != nullptr ? function : unknown();
}

/// `to_graph` converts a function, and traces nothing.
Value toGraph(State& state, const LibraryCall& library) {
  const Restore context(state.context);
  state.context.isAssumed = true;
  Fork fork(state.store);
  call(state, library.first("entity"), {{}, unknown()}, library.at,
       {Route::Kind::Converted, state.site(library.at), {}, 0, true});
  fork.rewind();
  return unknown();
}

Value switchEagerness(State& state, const LibraryCall& call) {
  state.store.set(state.runsEagerly, truthValue(truthOf(call.first("run_eagerly"))), {});
  return plain(Sort::None);
}

}  // namespace

std::pair<const Node*, const Node*> keyOfCompiled(const Compiled& compiled) {
  const Value function = compiled.function;
  const Object* behind = functionBehind(function);
  const Value receiver = function->is(Sort::Method) ? function->items[1] : function;
  const Object* type = receiver->is(Sort::Instance) ? receiver->object->type : nullptr;
  return {behind != nullptr ? behind->site.node : nullptr,
          type != nullptr ? type->site.node : nullptr};
}

Value callCompiled(State& state, Value compiled, const Arguments& arguments, const Node* at) {
  const Object& wrapper = *compiled->object;
  if (wrapper.compiled->function == nullptr)
    return applied(state, *wrapper.compiled, arguments.at(0), at);
  noteCalled(state, wrapper);
  if (runsEagerly(state)) return call(state, wrapper.compiled->function, arguments, at, {});
  for (const Argument& argument : arguments.list) noteUse(state, argument.value, at);
  noteBrokenSignature(state, *wrapper.compiled, arguments);
  if (wrapper.compiled->isConcrete && state.isTraced()) return unknown();
  if (state.isTraced()) {
    noteRecursiveTrace(state, wrapper, arguments, at);
    const Restore inFunction(state.context.isOnlyInDataset, false);
    return followTraced(state, wrapper, arguments, at);
  }
  if (wrapper.compiled->isConcrete) {
    runAgain(state, *wrapper.compiled->traces.front(), at);
    return asEager(state, wrapper.compiled->traces.front()->result);
  }
  const Tracing* tracing = traceFor(state, wrapper, arguments, at, true);
  return tracing != nullptr ? asEager(state, tracing->result) : unknown();
}

Value boundCompiled(State& state, Value compiled, Value instance) {
  Compiled& unbound = *compiled->object->compiled;
  if (unbound.function == nullptr || unbound.isConcrete) return compiled;
  unbound.isCalled = true;
  Value& bound = unbound.bound[instance->object];
  if (bound != nullptr) return bound;
  const Value method = state.heap.value(
      {.sort = Sort::Method, .items = state.heap.keep({unbound.function, instance})});
  bound = compiledValue(state,
                        {method, unbound.signature, unbound.autograph, unbound.relaxesShapes, false,
                         unbound.features, true},
                        compiled->object->site);
  // It is as old as its object.
  Object& object = *bound->object;
  object.born = instance->object->born;
  while (object.compiled->loop != nullptr && object.compiled->loop->born > object.born)
    object.compiled->loop = object.compiled->loop->outer;
  return bound;
}

bool runsEagerly(const State& state) {
  return state.runsEagerly.held.value != nullptr && truthOf(state.runsEagerly.held.value) == true;
}

Models tfFunctionModels() {
  return {{"tf_function", tfFunction},
          {"get_concrete_function", concreteFunction},
          {"python_function", pythonFunction},
          {"to_graph", toGraph},
          {"run_functions_eagerly", switchEagerness}};
}

}  // namespace aglens::inference
