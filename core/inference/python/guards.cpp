#include "inference/python/interpreter.h"

// Whether a Python condition of unknown value may be there to keep tensors from the code behind it.

namespace aglens::inference {
namespace {

/// How many variables and functions a condition is followed through.
constexpr int kMostGuardSteps = 3;

Guard guardIn(State& state, Site code, int steps);

bool speaksOfEagerness(std::string_view text) {
  return std::ranges::any_of(std::array{"eager", "Eager", "EAGER", "inside_function"},
                             [&](std::string_view word) { return text.find(word) != text.npos; });
}

/// Whether the answer of a function that is not the user's is known to be about something else
/// than tracing.
bool isPlainQuestion(Value callee, const Node* call) {
  if (callee->is(Sort::Method)) callee = callee->items[0];
  // Settings are often in a dict that inference does not know.
  if (callee->is(Sort::Foreign) || call->func()->text == "get") return true;
  const auto isIn = [&](std::string_view library) { return callee->text.starts_with(library); };
  return callee->is(Sort::Library) &&
         (callee->api != nullptr ||
          std::ranges::any_of(
              std::array{"builtins.", "math.", "numpy.", "os.", "random.", "re.", "sys.", "time."},
              isIn));
}

Guard guardOfCall(State& state, Site call, int steps) {
  const auto callee = state.tracedCallees.find(call.node);
  if (callee == state.tracedCallees.end()) return Guard::None;
  if (const Object* function = functionBehind(callee->second))
    return steps == kMostGuardSteps ? Guard::Tensor : guardIn(state, function->site, steps + 1);
  const ModuleFacts& facts = state.modulesByTree.at(call.module)->facts;
  if (const Value result = facts.at(call.node).value; result != nullptr && isTensor(result))
    return Guard::None;
  const bool asksAboutTensor = std::ranges::any_of(call.node->args(), [&](const Node* argument) {
    const Value value = facts.at(argument).value;
    return value != nullptr && findLeaf(value, mayBeTensor) != nullptr;
  });
  if (asksAboutTensor) return call.node->func()->isName("len") ? Guard::Shape : Guard::Tensor;
  return isPlainQuestion(callee->second, call.node) ? Guard::None : Guard::Tensor;
}

/// What the running function assigned to one of its variables; or null.
const Node* assignedValue(State& state, const Node* name) {
  const Cell* cell = cellOf(state, name);
  const Call* call = state.active->call;
  if (cell == nullptr || call == nullptr || cell->held.writer.module != call->function.module ||
      !cell->held.writer || (cell->held.value != nullptr && isTensor(cell->held.value)))
    return nullptr;
  const Node* statement = state.module().model->nesting.statementOf(cell->held.writer.node);
  const bool isOwn = statement != nullptr && statement->is(Kind::Assign) &&
                     call->function.node->origin.contains(statement->origin);
  return isOwn ? statement->value() : nullptr;
}

Guard guardOfPart(State& state, Site part, int steps) {
  const Node* node = part.node;
  if (state.skippedCalls.contains(node)) return Guard::Tensor;
  if (node->is(Kind::Call)) return guardOfCall(state, part, steps);
  if (node->is(Kind::Constant))
    return node->text.starts_with("eager") ? Guard::Tensor : Guard::None;
  if (!node->is(Kind::Name) && !node->is(Kind::Attribute)) return Guard::None;
  if (speaksOfEagerness(node->text) || node->text == "__class__") return Guard::Tensor;
  if (node->is(Kind::Attribute)) {
    const std::array kOfShape{"shape", "get_shape", "ndim", "ndims", "rank", "dtype"};
    return std::ranges::count(kOfShape, node->text) != 0 ? Guard::Shape : Guard::None;
  }
  const Call* running = state.active->call;
  const bool isOwn = running != nullptr && running->function.module == part.module &&
                     running->function.node->origin.contains(node->origin);
  const Node* value = isOwn && steps < kMostGuardSteps ? assignedValue(state, node) : nullptr;
  return value != nullptr ? guardIn(state, {part.module, value}, steps + 1) : Guard::None;
}

Guard guardIn(State& state, Site code, int steps) {
  Guard guard = Guard::None;
  syntax::forEachNode(code.node, [&](const Node* node) {
    if (guard != Guard::Tensor)
      guard = std::max(guard, guardOfPart(state, {code.module, node}, steps));
  });
  return guard;
}

bool asksWhetherTraining(const Node* test) {
  if (test->is(Kind::UnaryOp)) test = test->operand();
  if (test->is(Kind::Compare) && test->comparators().front()->is(Kind::Constant))
    test = test->left();
  return test->isName("training") || test->isName("is_training");
}

/// Whether this outcome means that a parameter is `None`, although a caller gave it a value that
/// nothing shows to be so. The code behind it is for callers that leave the argument out.
bool isForMissingArgument(State& state, const Node* test, bool outcome) {
  const Call* call = state.active->call;
  if (call == nullptr || !test->is(Kind::Compare) || !test->left()->is(Kind::Name) ||
      test->ops().front()->op != (outcome ? syntax::Op::Is : syntax::Op::IsNot) ||
      test->comparators().front()->literal != syntax::Literal::None ||
      !test->comparators().front()->is(Kind::Constant))
    return false;
  const Cell* cell = cellOf(state, test->left());
  return cell != nullptr && cell->held.value != nullptr && cell->held.value->isOpaque() &&
         std::ranges::count(call->function.node->parameters()->args(), cell->held.writer.node) != 0;
}

}  // namespace

void enterDoubt(State& state, const Node* test, bool outcome) {
  Context& context = state.context;
  ++context.doubts;
  Guard guard = Guard::None;
  if (state.isTraced()) {
    guard = isForMissingArgument(state, test, outcome) ? Guard::Tensor
                                                       : guardIn(state, state.site(test), 0);
  }
  // A program both trains and infers, so any other condition says more.
  if (!context.doubt || guard > context.guard ||
      (guard == context.guard && !asksWhetherTraining(test)))
    context.doubt = state.site(test);
  context.guard = std::max(context.guard, guard);
}

}  // namespace aglens::inference
