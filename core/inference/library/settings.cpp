#include "inference/library/library.h"
#include "inference/python/interpreter.h"

// The objects in which programs keep their settings.

namespace aglens::inference {
namespace {

Value emptyObject(State& state, const Node* at) {
  return state.valueOf(Sort::Instance, state.object(state.site(at)));
}

Value simpleNamespace(State& state, const LibraryCall& call) {
  const Value result = emptyObject(state, call.at);
  for (const Argument& argument : call.arguments.list) {
    if (!argument.keyword.empty())
      state.store.set(State::attribute(*result->object, argument.keyword), {argument.value});
  }
  return result;
}

/// The name under which `argparse` keeps an option; empty if it is not known.
std::string destinationOf(const Arguments& arguments) {
  std::string name(arguments.at(-1, "dest")->text);
  for (int i = 0; name.empty() && arguments.find(i) != nullptr; ++i) {
    if (arguments.at(i)->text.starts_with("--")) name = arguments.at(i)->text.substr(2);
  }
  std::ranges::replace(name, '-', '_');
  return name;
}

/// A number is taken at its default. Zero, a flag or a string often chooses a path, and stays
/// unknown.
Value addArgument(State& state, const LibraryCall& call) {
  const std::string name = destinationOf(call.arguments);
  Value fallback = call.arguments.at(-1, "default");
  if (fallback->is(Sort::Int) && call.arguments.at(-1, "type")->text == "builtins.float")
    fallback = plain(Sort::Foreign);
  if (call.receiver->is(Sort::Instance) && !name.empty()) {
    const bool isNumber = fallback->is(Sort::Int) || fallback->is(Sort::Float);
    state.store.set(State::attribute(*call.receiver->object, state.heap.keep(name)),
                    {isNumber && fallback->number != 0 ? fallback : plain(Sort::Foreign)});
  }
  return plain(Sort::Foreign);
}

Value setDefaults(State& state, const LibraryCall& call) {
  if (call.receiver->is(Sort::Instance)) forgetSettings(state, *call.receiver->object);
  return plain(Sort::None);
}

Value parseArguments(State& state, const LibraryCall& call) {
  const Value result = emptyObject(state, call.at);
  if (!call.receiver->is(Sort::Instance)) return result;
  // The program may give the arguments itself.
  const bool takesDefaults = call.arguments.list.empty() || truthOf(call.first()) == false;
  for (const auto& [name, cell] : call.receiver->object->attributes) {
    if (cell.held.value == nullptr) continue;
    state.store.set(State::attribute(*result->object, name),
                    {takesDefaults ? cell.held.value : plain(cell.held.value->sort)});
  }
  return result;
}

Value replaceFields(State& state, const LibraryCall& call) {
  const Value source = call.first();
  if (!source->is(Sort::Instance) || call.arguments.rest != nullptr) return unknown();
  const Value result = simpleNamespace(state, call);
  result->object->type = source->object->type;
  for (const auto& [name, cell] : source->object->attributes) {
    if (State::peek(*result->object, name) == nullptr && cell.held.value != nullptr)
      state.store.set(State::attribute(*result->object, name), {cell.held.value});
  }
  finishFields(state, result, call.at);
  return result;
}

Value defaultDict(State& state, const LibraryCall& call) {
  if (call.arguments.list.size() != 1) return unknown();
  const Value dict = state.container(Sort::Dict, state.heap.tuple({}), call.at);
  state.store.set(State::attribute(*dict->object, "default_factory"), {call.first()});
  return dict;
}

}  // namespace

Models settingModels() {
  return {{"namespace", simpleNamespace},
          {"add_argument", addArgument},
          {"set_defaults", setDefaults},
          {"parse_args", parseArguments},
          {"replace_fields", replaceFields},
          {"defaultdict", defaultDict},
          {"field", dataField}};
}

}  // namespace aglens::inference
