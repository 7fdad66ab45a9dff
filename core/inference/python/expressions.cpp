#include <charconv>

#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

/// Calls and expressions nest, and each level takes some of the stack.
constexpr int kDeepest = 4000;

Value constantOf(State& state, const Node* constant) {
  using syntax::Literal;
  const std::string_view text = constant->text;
  double number = 0;
  switch (constant->literal) {
    case Literal::None: return plain(Sort::None);
    case Literal::Bool: return truthValue(text == "True");
    case Literal::Int:
    case Literal::Float: {
      const Sort sort = constant->literal == Literal::Int ? Sort::Int : Sort::Float;
      const bool isRead = std::from_chars(text.begin(), text.end(), number).ec == std::errc();
      return isRead ? state.heap.number(sort, number) : plain(sort);
    }
    case Literal::Str:
    case Literal::Bytes:
      return state.heap.value({.sort = Sort::String, .isExact = true, .text = text});
    default: return plain(Sort::Foreign);
  }
}

Value valueOfName(State& state, const Node* name) {
  Cell* cell = cellOf(state, name);
  if (const Value value = cell != nullptr ? state.read(*cell, name) : nullptr) return value;
  const semantic::Model& model = *state.module().model;
  return model.values.isBound(model.scopes.bindingAt(name)) && state.module().starImports.empty()
             ? unknown()
             : unboundName(state, state.module(), name->text);
}

Value tupleOf(State& state, ConstNodeList parts) {
  Value result = nullptr;
  std::vector<Value> items;
  const auto add = [&](Value more) {
    result = result != nullptr ? concatenate(state, result, more) : more;
  };
  for (const Node* part : parts) {
    if (!part->is(Kind::Starred)) {
      items.push_back(evaluate(state, part));
      continue;
    }
    add(state.heap.tuple(std::exchange(items, {})));
    add(pythonItemsOf(state, {evaluate(state, part->value()), part->value()}, part));
  }
  add(state.heap.tuple(items));
  return result;
}

Value dictOf(State& state, const Node* display) {
  Value pairs = state.heap.tuple({});
  for (size_t i = 0; i < display->keys().size(); ++i) {
    const Node* keyNode = display->keys()[i];
    const Value key = keyNode != nullptr ? evaluate(state, keyNode) : unknown();
    const Value value = evaluate(state, display->values()[i]);
    if (key->is(Sort::Tensor)) needValue(state, Need::Key, {key, keyNode}, display);
    pairs = withPair(state, pairs, key, keyNode != nullptr ? value : unknown());
  }
  return state.container(Sort::Dict, pairs, display);
}

Value joinedText(State& state, const Node* string) {
  ValueData text{.sort = Sort::String};
  for (const Node* part : string->values()) {
    if (!part->is(Kind::FormattedValue)) continue;
    const bool hasFormat = part->formatSpec() != nullptr && part->text.empty() &&
                           !part->formatSpec()->values().empty();
    const Value piece =
        formatted(state, {evaluate(state, part->value()), part->value()}, part->value(), hasFormat);
    if (text.origin == nullptr) text.origin = piece->origin;
    if (text.varies == nullptr) text.varies = piece->varies;
  }
  return state.heap.value(text);
}

Value yielded(State& state, const Node* yield) {
  Value value = yield->value() != nullptr ? evaluate(state, yield->value()) : plain(Sort::None);
  if (yield->is(Kind::YieldFrom)) value = anyItem(state, itemsOf(state, value, yield));
  state.active->yielded = state.heap.join(state.active->yielded, value);
  return unknown();
}

Value compute(State& state, const Node* node) {
  switch (node->kind) {
    case Kind::Constant: return constantOf(state, node);
    case Kind::Name: return valueOfName(state, node);
    case Kind::Attribute:
      return attributeOf(state, evaluate(state, node->value()), node->text, node);
    case Kind::Subscript: return subscript(state, evaluate(state, node->value()), node);
    case Kind::Call: return evaluateCall(state, node);
    case Kind::BinOp: {
      const Argument left{evaluate(state, node->left()), node->left()};
      return binary(state, node->op, left, {evaluate(state, node->right()), node->right()}, node);
    }
    case Kind::UnaryOp: return unary(state, node);
    case Kind::BoolOp: return logical(state, node);
    case Kind::Compare: return comparison(state, node);
    case Kind::IfExp: return conditional(state, node);
    case Kind::Lambda: return defineFunction(state, node);
    case Kind::Tuple: return tupleOf(state, node->elts());
    case Kind::List: return state.container(Sort::List, tupleOf(state, node->elts()), node);
    case Kind::Set: return state.container(Sort::Set, tupleOf(state, node->elts()), node);
    case Kind::Dict: return dictOf(state, node);
    case Kind::JoinedStr: return joinedText(state, node);
    case Kind::Yield:
    case Kind::YieldFrom: return yielded(state, node);
    case Kind::NamedExpr: {
      const Value value = evaluate(state, node->value());
      assign(state, node->target(), {value, node->value()});
      return value;
    }
    default:
      if (node->isComprehension()) return comprehension(state, node);
      syntax::forEachChild(node, [&](const Node* child) { evaluate(state, child); });
      return unknown();
  }
}

}  // namespace

Value evaluate(State& state, const Node* expression) {
  if (state.depth > kDeepest) return unknown();
  const Restore depth(state.depth, state.depth + 1);
  --state.fuel;
  const Value value = compute(state, expression);
  if (state.isTraced()) state.sight(expression, value);
  return value;
}

Cell* cellOf(State& state, const Node* name) {
  const Module& module = state.module();
  const semantic::BindingId binding = module.model->scopes.bindingAt(name);
  if (binding == semantic::BindingId::None) return nullptr;
  const Module::Slot slot = module.slots[static_cast<size_t>(binding)];
  for (Frame* frame = state.active->frame; frame != nullptr; frame = frame->parent) {
    if (frame->scope == slot.scope) return &frame->cells[slot.index];
  }
  return nullptr;
}

Value unboundName(State& state, const Module& module, std::string_view name) {
  Value guess = unknown();
  for (auto star = module.starImports.rbegin(); star != module.starImports.rend(); ++star) {
    if ((*star)->is(Sort::Module)) {
      if (const Value found = moduleMember(state, *(*star)->object->module, name, nullptr))
        return found;
    } else if ((*star)->is(Sort::Library)) {
      // Only a name that the table lists is sure to be in the library.
      const Value found = libraryMember(state, *star, name);
      if (found->api != nullptr && !found->api->name.ends_with('*')) return found;
      if (found->api != nullptr && !found->api->type.empty()) guess = found;
    }
  }
  // Any module may be the one that is run.
  if (name == "__name__")
    return state.heap.value({.sort = Sort::String, .isExact = true, .text = "__main__"});
  // Pasted code often lacks its imports.
  if (name == "tf") return libraryName(state, "tensorflow");
  const Value builtin = libraryMember(state, libraryName(state, "builtins"), name);
  return builtin->is(Sort::Library) && builtin->api == nullptr ? guess : builtin;
}

Value formatted(State& state, Argument operand, const Node* at, bool needsNumber) {
  const Value value = operand.value;
  if (value->is(Sort::String)) return value;
  ValueData text{.sort = Sort::String, .varies = value->varies};
  if (!state.isTraced()) noteUse(state, value, at, !needsNumber);
  if (state.isTraced() && isSymbolic(value)) {
    if (needsNumber) needValue(state, Need::Text, operand, at);
    if (!needsNumber)
      text.origin = state.heap.make(Origin{Origin::Kind::Read,
                                           state.site(operand.node != nullptr ? operand.node : at),
                                           value->origin});
  }
  return state.heap.value(text);
}

}  // namespace aglens::inference
