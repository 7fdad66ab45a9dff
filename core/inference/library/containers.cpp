#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

using Change = OuterChange::Kind;

/// The node of the object whose method is called.
const Node* ownerOf(const LibraryCall& call) {
  const bool isMethod = call.at->is(Kind::Call) && call.at->func()->is(Kind::Attribute);
  return isMethod ? call.at->func()->value() : call.at;
}

Value contentsOf(const LibraryCall& call) {
  return itemsIn(call.receiver);
}

void change(State& state, const LibraryCall& call, Value contents, Change kind) {
  state.write(call.receiver->object->contents, contents, call.at, kind);
}

/// The models here are for methods of a list, a set or a dict.
template <Model model>
Value onContainer(State& state, const LibraryCall& call) {
  return call.receiver->isContainer() ? model(state, call) : unknown();
}

Value append(State& state, const LibraryCall& call) {
  if (call.arguments.list.empty()) return unknown();
  const Argument& given = call.arguments.list.back();
  if (call.receiver->is(Sort::Set) && !given.value->is(Sort::Variable) && call.word() == "add")
    needValue(state, Need::Key, given, call.at, nullptr, call.receiver);
  const bool isMany = call.word() == "extend" || call.word() == "update";
  Value contents =
      concatenate(state, contentsOf(call),
                  isMany ? pythonItemsOf(state, given, call.at) : state.heap.tuple({given.value}));
  if (call.word() != "append" && call.word() != "extend")
    contents =
        state.heap.sequence(anyItem(state, contents),
                            call.receiver->is(Sort::List) ? contents->length() : kUnknownCount);
  change(state, call, contents, call.receiver->is(Sort::List) ? Change::Grown : Change::Filled);
  return plain(Sort::None);
}

Value remove(State& state, const LibraryCall& call) {
  const Value contents = contentsOf(call);
  const bool isDict = call.receiver->is(Sort::Dict);
  Value removed = isDict ? lookUp(state, contents, call.first()) : anyItem(state, contents);
  if (isDict && call.arguments.find(1) != nullptr)
    removed = state.heap.join(removed, call.arguments.at(1));
  const bool losesOne = call.receiver->is(Sort::List) && contents->length() > 0;
  Value rest = state.heap.sequence(state.heap.joinAll(contents->items),
                                   losesOne ? contents->length() - 1 : kUnknownCount);
  if (call.word() == "clear" || rest->length() == 0) rest = state.heap.tuple({});
  if (isDict && contents->isExact && call.first()->isExact && call.word() == "pop") {
    std::vector<Value> pairs(contents->items.begin(), contents->items.end());
    const bool wasThere = std::erase_if(pairs, [&](Value pair) {
                            return isSameConstant(itemAt(state, pair, 0, 2), call.first());
                          }) != 0;
    if (wasThere) removed = lookUp(state, contents, call.first());
    rest = state.heap.tuple(pairs);
  }
  change(state, call, rest,
         isDict || !call.word().starts_with("pop") ? Change::Filled : Change::Grown);
  return removed != nullptr && call.word().starts_with("pop") && call.word() != "popitem"
             ? removed
             : unknown();
}

Value reorder(State& state, const LibraryCall& call) {
  Cell& cell = call.receiver->object->contents;
  const Value items =
      state.heap.sequence(state.heap.joinAll(contentsOf(call)->items), contentsOf(call)->length());
  state.store.refine(cell, items);
  return plain(Sort::None);
}

Value copy(State& state, const LibraryCall& call) {
  return state.container(call.receiver->sort,
                         state.read(call.receiver->object->contents, ownerOf(call)), call.at);
}

Value get(State& state, const LibraryCall& call) {
  if (call.arguments.find(0) == nullptr) return unknown();
  const Value key = call.first();
  if (!key->is(Sort::Variable) &&
      needValue(state, Need::Key, *call.arguments.find(0), call.at, nullptr, call.receiver))
    return unknown();
  const Value pairs = state.read(call.receiver->object->contents, call.at, key);
  const Value found = lookUp(state, pairs, key);
  const Value fallback = call.arguments.at(1, {}, plain(Sort::None));
  const bool isThere = pairs->isExact && key->isScalar() && key->isExact && found != nullptr;
  const Value value = isThere ? found : state.heap.join(found, fallback);
  if (call.word() == "setdefault" && !isThere)
    change(state, call, withPair(state, pairs, key, value), Change::Filled);
  return value;
}

Value update(State& state, const LibraryCall& call) {
  Value pairs = contentsOf(call);
  for (const Argument& argument : call.arguments.list) {
    const Value more = argument.value->is(Sort::Dict) ? itemsIn(argument.value) : nullptr;
    if (!argument.keyword.empty()) {
      const Value key =
          state.heap.value({.sort = Sort::String, .isExact = true, .text = argument.keyword});
      pairs = withPair(state, pairs, key, argument.value);
    } else if (more != nullptr && more->isExact) {
      for (const Value pair : more->items)
        pairs = withPair(state, pairs, itemAt(state, pair, 0, 2), itemAt(state, pair, 1, 2));
    } else {
      pairs = withPair(state, pairs, unknown(), unknown());
    }
  }
  if (call.arguments.rest != nullptr) pairs = withPair(state, pairs, unknown(), unknown());
  change(state, call, pairs, Change::Filled);
  return plain(Sort::None);
}

/// `items`, `keys` and `values`.
Value view(State& state, const LibraryCall& call) {
  if (call.word() == "keys") return itemsOf(state, call.receiver, ownerOf(call));
  const Value pairs = state.read(call.receiver->object->contents, ownerOf(call));
  if (call.word() == "items") return pairs;
  std::vector<Value> values;
  for (const Value pair : pairs->items) values.push_back(itemAt(state, pair, 1, 2));
  return pairs->isExact ? state.heap.tuple(values)
                        : state.heap.sequence(state.heap.joinAll(values));
}

Value search(State& state, const LibraryCall& call) {
  const Value item = anyItem(state, contentsOf(call));
  if (const Argument* wanted = call.arguments.find(0);
      wanted != nullptr && always(item, [](Value each) { return each->isScalar(); }))
    needValue(state, Need::Key, *wanted, call.at, nullptr, call.receiver);
  return plain(Sort::Int);
}

/// Whether the `index`-th field of a format has a specification, if its fields are all plain.
bool hasSpecification(std::string_view format, size_t index) {
  for (size_t open = format.find('{'); open != std::string_view::npos;
       open = format.find('{', open + 1)) {
    const std::string_view field = format.substr(open + 1, format.find('}', open) - open - 1);
    if (!field.empty() && field.front() != ':') return false;
    if (index-- == 0) return field.size() > 1;
  }
  return false;
}

Value format(State& state, const LibraryCall& call) {
  ValueData text{.sort = Sort::String};
  size_t index = 0;
  for (const Argument& argument : call.arguments.list) {
    const Value piece =
        formatted(state, argument, call.at, hasSpecification(call.receiver->text, index++));
    if (text.origin == nullptr) text.origin = piece->origin;
    if (text.varies == nullptr) text.varies = piece->varies;
  }
  return state.heap.value(text);
}

Value joinText(State& state, const LibraryCall& call) {
  if (call.arguments.find(0) == nullptr) return plain(Sort::String);
  const Argument parts = *call.arguments.find(0);
  const Value item = anyItem(state, pythonItemsOf(state, parts, call.at));
  if (!isTensor(parts.value)) needValue(state, Need::Text, {item, parts.node}, call.at, &call.api);
  return item->is(Sort::String) ? state.heap.value({.sort = Sort::String, .origin = item->origin})
                                : plain(Sort::String);
}

}  // namespace

Models containerModels() {
  return {{"append", onContainer<append>},
          {"remove", onContainer<remove>},
          {"reorder", onContainer<reorder>},
          {"copy", onContainer<copy>},
          {"get", onContainer<get>},
          {"update", onContainer<update>},
          {"view", onContainer<view>},
          {"search", onContainer<search>},
          {"format", format},
          {"join", joinText}};
}

}  // namespace aglens::inference
