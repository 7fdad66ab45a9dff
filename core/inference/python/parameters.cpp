#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

/// Whether a read of a variable makes sense only for an array or a tensor.
bool showsTensor(const semantic::Model& model, const Node* name) {
  const Node* user = model.parentOf(name);
  if (user->is(Kind::Attribute)) return user->text == "shape" || user->text == "dtype";
  if (user->is(Kind::BinOp)) return user->op == syntax::Op::MatMult;
  if (user->is(Kind::Call) && user->func()->is(Kind::Attribute))
    return user->func()->text == "watch";
  return user->is(Kind::Subscript) && user->value() == name && user->slice()->is(Kind::Tuple) &&
         std::ranges::count(user->slice()->elts(), Kind::Slice, &Node::kind) != 0;
}

/// The first such read of a parameter that is neither assigned before nor asked for its type.
const Node* useAsTensor(const semantic::Model& model, const Node* parameter) {
  const Node* use = nullptr;
  uint32_t firstWrite = UINT32_MAX;
  for (const semantic::Reference* reference :
       model.scopes[model.scopes.bindingAt(parameter)].references) {
    const Node* node = reference->node;
    if (node == parameter) continue;
    const Node* user = model.parentOf(node);
    if (reference->writes) {
      firstWrite = std::min(firstWrite, model.nesting.statementOf(node)->origin.end);
    } else if (user->is(Kind::Call) &&
               (user->func()->isName("isinstance") || user->func()->isName("hasattr"))) {
      return nullptr;
    } else if (showsTensor(model, node) &&
               (use == nullptr || node->origin.begin < use->origin.begin)) {
      use = user;
    }
  }
  return use != nullptr && use->origin.begin < firstWrite ? use : nullptr;
}

/// What a parameter's annotation or its use tells of a value that is not known.
Value refined(State& state, const Node* parameter, Value value) {
  if (!value->is(Sort::Unknown) && !value->is(Sort::Argument)) return value;
  const semantic::Model& model = *state.module().model;
  const bool isInput =
      value->is(Sort::Argument) && state.isTraced() && state.trace()->tracer != Tracer::Hypothesis;
  if (const Node* annotation = parameter->annotation()) {
    const Node* type = annotation->is(Kind::Subscript) ? annotation->value() : annotation;
    const std::string name = canonicalName(model.certainPath(type)).first;
    if (name == "tensorflow.data.Dataset") return unknownDataset(state);
    if (isInput && (name == "tensorflow.Tensor" || name == "numpy.ndarray"))
      return inputTensor(state, state.origin(Origin::Kind::Use, annotation), false);
    for (const auto& [word, sort] :
         {std::pair("bool", Sort::Bool), {"int", Sort::Int}, {"str", Sort::String}}) {
      if (model.isBuiltin(type, word)) return plain(sort);
    }
    // By Python's convention, an integer suits this annotation too.
    if (model.isBuiltin(type, "float"))
      return state.heap.join(plain(Sort::Float), plain(Sort::Int));
    const bool isCollection = std::ranges::any_of(
        std::array{"list", "tuple", "dict", "List", "Tuple", "Dict", "Sequence", "Mapping"},
        [&](std::string_view word) { return type->text == word; });
    if (isCollection) return unknown();
  }
  const Node* use = isInput ? useAsTensor(model, parameter) : nullptr;
  return use != nullptr ? inputTensor(state, state.origin(Origin::Kind::Use, use), false) : value;
}

/// What a parameter holds that the arguments do not name.
Value leftOut(State& state, Value fallback, Value rest) {
  if (rest == nullptr) return fallback != nullptr ? fallback : unknown();
  if (fallback == nullptr) return rest;
  // A literal default shows that the parameter is a setting.
  if (fallback->isScalar()) return plain(fallback->sort);
  if (fallback->is(Sort::None) && !rest->is(Sort::Tensor)) return state.heap.join(fallback, rest);
  return state.heap.join(fallback, unknown());
}

}  // namespace

void bindParameters(State& state, const Object& function, const Arguments& arguments) {
  const Node* parameters = function.site.node->parameters();
  const auto bind = [&](const Node* parameter, Value value) {
    if (Cell* cell = cellOf(state, parameter))
      cell->held = {refined(state, parameter, value), state.site(parameter), state.store.now()};
  };
  std::vector<const Node*> positional(parameters->posOnlyArgs().begin(),
                                      parameters->posOnlyArgs().end());
  positional.insert(positional.end(), parameters->args().begin(), parameters->args().end());
  const std::vector<Value>& defaults = function.function->defaults;
  for (size_t i = 0; i < positional.size(); ++i) {
    const size_t fromEnd = positional.size() - i;
    const Value fallback =
        fromEnd <= defaults.size() ? defaults[defaults.size() - fromEnd] : nullptr;
    const Argument* given = arguments.find(static_cast<int>(i), positional[i]->text);
    bind(positional[i], given != nullptr ? given->value : leftOut(state, fallback, arguments.rest));
  }
  for (size_t i = 0; i < parameters->kwOnlyArgs().size(); ++i) {
    const Node* parameter = parameters->kwOnlyArgs()[i];
    const Argument* given = arguments.find(-1, parameter->text);
    bind(parameter, given != nullptr
                        ? given->value
                        : leftOut(state, function.function->keywordDefaults[i], arguments.rest));
  }
  if (parameters->vararg() != nullptr) {
    std::vector<Value> extra;
    for (size_t i = positional.size(); arguments.find(static_cast<int>(i)) != nullptr; ++i)
      extra.push_back(arguments.list[i].value);
    const Value given = state.heap.tuple(extra);
    // With `**options` alone, the positions are complete.
    const bool isOpen =
        arguments.rest != nullptr && (extra.empty() || !arguments.rest->is(Sort::Unknown));
    bind(parameters->vararg(),
         isOpen ? concatenate(state, given, state.heap.sequence(arguments.rest)) : given);
  }
  if (parameters->kwarg() != nullptr) {
    Value pairs = state.heap.tuple({});
    for (const Argument& argument : arguments.list) {
      if (argument.keyword.empty() || hasParameter(function, argument.keyword)) continue;
      const Value key =
          state.heap.value({.sort = Sort::String, .isExact = true, .text = argument.keyword});
      pairs = withPair(state, pairs, key, argument.value);
    }
    if (arguments.rest != nullptr) pairs = withPair(state, pairs, plain(Sort::String), unknown());
    bind(parameters->kwarg(), state.container(Sort::Dict, pairs, parameters->kwarg()));
  }
}

bool hasParameter(const Object& function, std::string_view name) {
  const Node* parameters = function.site.node->parameters();
  return std::ranges::count(parameters->args(), name, &Node::text) != 0 ||
         std::ranges::count(parameters->kwOnlyArgs(), name, &Node::text) != 0;
}

}  // namespace aglens::inference
