#include "inference/library/library.h"
#include "inference/python/cleanups.h"
#include "inference/python/counters.h"
#include "inference/python/first_iteration.h"
#include "inference/python/interpreter.h"
#include "inference/python/iteration_order.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

using syntax::Op;

/// A variable whose value a test tells more of, and what it held before.
struct Narrowed {
  Cell* cell;
  Value before;
  Value after;
};

void replace(State& state, const Node* place, const std::function<Value(Value)>& narrow,
             std::vector<Narrowed>& narrowed) {
  Cell* cell = cellOfPlace(state, place);
  if (cell == nullptr || cell->held.value == nullptr) return;
  const Value after = narrow(cell->held.value);
  if (after == nullptr || after == cell->held.value) return;
  narrowed.push_back({cell, cell->held.value, after});
  state.store.refine(*cell, after);
}

/// Such an expression can be evaluated again at no cost, and to no effect.
bool isPlainName(const Node* node) {
  if (node->is(Kind::Tuple)) return std::ranges::all_of(node->elts(), isPlainName);
  return node->is(Kind::Name) || (node->is(Kind::Attribute) && isPlainName(node->value()));
}

/// The alternatives of a value that pass a test; null if none does.
Value only(State& state, Value value, const std::function<bool(Value)>& test) {
  Value rest = nullptr;
  for (const Value each : alternativesOf(value)) {
    if (test(each)) rest = state.heap.join(rest, each);
  }
  return rest;
}

void narrow(State& state, const Node* test, bool outcome, std::vector<Narrowed>& narrowed) {
  const auto withoutNone = [&](Value value) {
    return only(state, value, [](Value each) { return !each->is(Sort::None); });
  };
  // A function that Python can ask about a tensor may well be a test of its type.
  const auto forgetTensor = [&](const Node* call) {
    for (const Node* argument : call->args()) {
      replace(
          state, argument, [](Value value) { return mayBeTensor(value) ? unknown() : value; },
          narrowed);
    }
  };
  if (test->is(Kind::UnaryOp) && test->op == Op::Not) {
    narrow(state, test->operand(), !outcome, narrowed);
  } else if (test->is(Kind::BoolOp)) {
    if (outcome != (test->op == Op::And)) return;
    for (const Node* part : test->values()) narrow(state, part, outcome, narrowed);
  } else if (test->is(Kind::Call)) {
    if (test->func()->isName("isinstance") && test->args().size() == 2 &&
        isPlainName(test->args()[1])) {
      const Value type = evaluate(state, test->args()[1]);
      replace(
          state, test->args()[0],
          [&](Value value) {
            return only(state, value,
                        [&](Value each) { return isInstance(each, type) != !outcome; });
          },
          narrowed);
    }
    if (!test->func()->isName("len")) forgetTensor(test);
  } else if (test->is(Kind::Compare)) {
    const Node* other = test->comparators().front();
    const Op op = test->ops().front()->op;
    if (other->is(Kind::Constant) && other->literal == syntax::Literal::None) {
      if (outcome == (op == Op::IsNot || op == Op::NotEq))
        replace(state, test->left(), withoutNone, narrowed);
    } else if (test->left()->is(Kind::Call) && test->left()->func()->isName("type")) {
      forgetTensor(test->left());
    }
  } else if (outcome) {
    replace(state, test, withoutNone, narrowed);
  }
}

/// Code that asks whether it has tensors has a branch for each case, and tensors take only one.
bool asksForTensor(const State& state, const Node* test) {
  if (test->is(Kind::UnaryOp)) test = test->operand();
  if (!test->is(Kind::Call)) return false;
  const std::string path = state.module().model->certainPath(test->func());
  return path.ends_with(".is_tensor") || path.ends_with(".is_symbolic_tensor");
}

/// Only a branch of unknown outcome is ended by that. A test that seems to be sure of an exit is
/// most often on a setting that the user has yet to fill in.
bool endsWithExit(const State& state, ConstNodeList block) {
  const Node* call =
      !block.empty() && block.back()->is(Kind::Expr) ? block.back()->value() : nullptr;
  if (call == nullptr || !call->is(Kind::Call) || call->func()->text != "exit") return false;
  const semantic::Model& model = *state.module().model;
  return model.isBuiltin(call->func(), "exit") || model.certainPath(call->func()) == "sys.exit";
}

/// Enters one side of a branch. The caller restores the context.
void enterBranch(State& state, const Node* control, Decision decision, bool outcome) {
  if (decision == Decision::Graph) {
    state.context.graph = state.heap.make(Graph{state.site(control), state.context.graph});
  } else {
    enterDoubt(state, control->test(), outcome);
    boundCounters(state, control->test(), outcome);
    state.context.isGuarded |= asksForTensor(state, control->test());
  }
}

void noteMismatches(State& state, const Node* control, const Path& first, const Path& second) {
  const auto compare = [&](const Held& left, const Held& right) {
    if (left.value != nullptr && right.value != nullptr && cannotBeJoined(left.value, right.value))
      state.observe(
          Mismatch{state.moment(control), left.writer, right.writer, left.value, right.value});
  };
  for (const Write& write : first) {
    const auto other = std::ranges::find(second, write.cell, &Write::cell);
    compare(write.after, other != second.end() ? other->after : write.before);
  }
  for (const Write& write : second) {
    if (std::ranges::count(first, write.cell, &Write::cell) == 0)
      compare(write.before, write.after);
  }
}

Value asOutputOf(State& state, Value value, const Node* control, Decision decision) {
  if (decision == Decision::MaybeGraph) return value->isNumber() ? plain(Sort::Argument) : value;
  const bool isPlain = always(value, [](Value each) { return !each->isContainer(); });
  if (decision != Decision::Graph || !isPlain) return value;
  return asOutputs(state, value, state.origin(Origin::Kind::ControlFlow, control));
}

/// All of a `try` but its `finally`.
bool executeHandled(State& state, const Node* statement) {
  Fork fork(state.store);
  std::vector<Path> paths;
  bool continues = false;
  {
    // An exception passes by the tests.
    const Restore bounds(state.context.bounds);
    const Restore guard(
        state.context.isGuarded,
        state.context.isGuarded || (state.isTraced() && !statement->handlers().empty()));
    continues = execute(state, statement->body());
  }
  const std::array<Path, 2> raised{Path(), fork.path()};
  if (continues && execute(state, statement->orElse())) paths.push_back(fork.path());
  for (const Node* handler : statement->handlers()) {
    const Restore context(state.context);
    ++state.context.doubts;
    // Only an exception leads here, and nothing shows one.
    state.context.guard = Guard::Tensor;
    fork.join(raised, state.heap);
    if (handler->target() != nullptr) assign(state, handler->target(), {plain(Sort::Foreign)});
    if (execute(state, handler->body())) paths.push_back(fork.path());
  }
  fork.join(paths, state.heap);
  return !paths.empty();
}

void bindPattern(State& state, const Node* pattern) {
  syntax::forEachNode(pattern, [&](const Node* node) {
    const bool binds =
        node->is(Kind::MatchAs) || node->is(Kind::MatchStar) || node->is(Kind::MatchMapping);
    if (Cell* cell = binds ? cellOf(state, node) : nullptr)
      state.store.set(*cell, unknown(), state.site(node));
  });
}

}  // namespace

Cell* cellOfPlace(State& state, const Node* place) {
  if (place->is(Kind::Name)) return cellOf(state, place);
  const Cell* owner = place->is(Kind::Attribute) ? cellOfPlace(state, place->value()) : nullptr;
  if (owner == nullptr || owner->held.value == nullptr || !owner->held.value->is(Sort::Instance))
    return nullptr;
  auto& attributes = owner->held.value->object->attributes;
  const auto found = attributes.find(place->text);
  return found == attributes.end() ? nullptr : &found->second;
}

std::optional<bool> truthOf(Value value) {
  if (value->is(Sort::None) ||
      (value->is(Sort::Shape) && value->shape.rest == Shape::Rest::Rankless))
    return false;
  if (value->isScalar() && value->isExact) return value->number != 0 || !value->text.empty();
  if (value->isContainer()) value = itemsIn(value);
  if (value->is(Sort::Tuple) && value->length() >= 0) return value->length() != 0;
  if (value->sort >= Sort::Function && value->sort <= Sort::Class) return true;
  if (value->is(Sort::Instance) && value->object->api != nullptr) return true;
  return std::nullopt;
}

Decision decide(State& state, Argument test, const Node* construct, bool isConverted) {
  const Value value = test.value;
  if (const std::optional<bool> truth = truthOf(value))
    return *truth ? Decision::True : Decision::False;
  if (!state.isTraced() || !mayBeTensor(value)) return Decision::Python;
  if (!isConverted) {
    needValue(state, Need::Truth, test, construct);
    return Decision::Python;
  }
  if (isTensor(value)) {
    noteUse(state, value, construct);
    if (certainlyDiffer(value->dtype, DType::Bool) && construct->isStatement() &&
        !construct->is(Kind::Assert) && !state.context.isGuarded)
      state.observe(Fault{state.moment(test.node), Fault::Kind::ConditionNotBool, value});
    const auto sizes = std::span(value->shape.sizes).first(value->shape.count);
    if (std::ranges::any_of(sizes, [](int32_t size) { return size > 1; }) &&
        !construct->is(Kind::UnaryOp) && !construct->is(Kind::Assert) && !state.context.isGuarded)
      state.observe(Fault{state.moment(test.node), Fault::Kind::ConditionNotScalar, value});
    return Decision::Graph;
  }
  // As in `if mask:`, where the parameter is optional.
  return ever(value, [](Value each) { return each->is(Sort::None); }) ? Decision::Python
                                                                      : Decision::MaybeGraph;
}

bool assuming(State& state, const Node* test, bool outcome, const std::function<bool()>& follow) {
  std::vector<Narrowed> narrowed;
  narrow(state, test, outcome, narrowed);
  const bool continues = follow();
  for (auto each = narrowed.rbegin(); each != narrowed.rend(); ++each) {
    if (each->cell->held.value == each->after && each->after == unknown())
      state.store.refine(*each->cell, each->before);
  }
  return continues;
}

bool cannotBeJoined(Value first, Value second) {
  if (first->is(Sort::Tuple) && second->is(Sort::Tuple) && first->isExact && second->isExact) {
    return !std::ranges::equal(first->items, second->items, [](Value left, Value right) {
      return left->is(Sort::Tuple) || !cannotBeJoined(left, right);
    });
  }
  const auto isOne = [](Value value) {
    return value->isScalar() || (isTensor(value) && !value->is(Sort::Either));
  };
  const auto isMany = [](Value value) { return value->is(Sort::Tuple) && !value->isRange; };
  if ((isOne(first) && isMany(second)) || (isMany(first) && isOne(second))) return true;
  const auto hasDType = [&](Value value) { return isOne(value) || value->is(Sort::Tensor); };
  return hasDType(first) && hasDType(second) && certainlyDiffer(dtypeOf(first), dtypeOf(second));
}

bool cannotBeResults(Value first, Value second) {
  const auto isLost = [](Value none, Value other) {
    return none->is(Sort::None) && (other->isScalar() || isSymbolic(other));
  };
  return cannotBeJoined(first, second) || isLost(first, second) || isLost(second, first);
}

void noteOutputs(State& state, const Path& path, const Node* control, Decision decision) {
  for (const Write& write : path) {
    const Held& held = write.cell->held;
    const Site writer = write.after.writer;
    // AutoGraph sees only the assignments in the statement itself.
    if (held.value == nullptr || !writer || writer.module != state.module().parsed ||
        !control->origin.contains(writer.node->origin) || held.value->is(Sort::Tuple))
      continue;
    const Value output = asOutputOf(state, held.value, control, decision);
    if (output != held.value) state.store.refine(*write.cell, output);
  }
}

bool executeIf(State& state, const Node* statement) {
  const Node* test = statement->test();
  const Decision decision =
      decide(state, {evaluate(state, test), test}, statement, state.isConverted());
  if (decision == Decision::True) return execute(state, statement->body());
  if (decision == Decision::False) return execute(state, statement->orElse());
  if (const auto outcome =
          state.active->call == nullptr ? outcomeForTensorFlow(statement) : std::nullopt)
    return execute(state, *outcome ? statement->body() : statement->orElse());
  const std::optional<bool> byCounter = outcomeByCounter(state, test);
  const Context outer = state.context;
  Context following = outer;
  Fork fork(state.store);
  std::vector<Path> paths;
  bool lastOutcome = false;
  bool tracesLater = false;
  // By outcome. Both are worked out first, since a branch may change what the test read.
  std::array<Context, 2> sides;
  for (const bool outcome : {true, false}) {
    enterBranch(state, statement, decision, outcome);
    sides[outcome ? 1 : 0] = std::exchange(state.context, outer);
  }
  for (const bool outcome : {true, false}) {
    const ConstNodeList block = outcome ? statement->body() : statement->orElse();
    const bool exits = endsWithExit(state, block);
    const auto follow = [&] { return execute(state, block) && !exits; };
    const Context& entered = sides[outcome ? 1 : 0];
    if (entered.bounds != outer.bounds && isPast(entered.bounds)) continue;
    state.context = entered;
    if (byCounter == !outcome) enterLaterIteration(state);
    const size_t traces = state.tracings.size();
    const bool continues =
        decision == Decision::Python ? assuming(state, test, outcome, follow) : follow();
    tracesLater |= byCounter == !outcome && state.tracings.size() != traces;
    if (continues) paths.push_back(fork.path());
    if (continues) lastOutcome = outcome;
    // What follows a branch that leaves is the other side of that branch. One that raises or exits
    // only checks its inputs.
    if (!continues && !block.empty() && !block.back()->is(Kind::Raise) && !exits) {
      following = sides[outcome ? 0 : 1];
    } else if (continues &&
               (state.context.doubts > entered.doubts || state.context.graph != entered.graph)) {
      following = state.context;
    }
    state.context = outer;
    fork.rewind();
  }
  if (decision == Decision::Graph && paths.size() == 2)
    noteMismatches(state, statement, paths[0], paths[1]);
  fork.join(paths, state.heap);
  if (paths.size() == 2) {
    noteOutputs(state, fork.path(), statement, decision);
    if (byCounter) keepScalarsOf(state, paths[*byCounter ? 0 : 1], fork.path());
    if (byCounter && tracesLater) noteWarmUp(state, paths[*byCounter ? 0 : 1]);
    following.bounds = outer.bounds;
  }
  if (std::vector<Narrowed> narrowed; paths.size() == 1 && decision == Decision::Python)
    narrow(state, test, lastOutcome, narrowed);
  state.context = following;
  return !paths.empty();
}

bool executeTry(State& state, const Node* statement) {
  return executeWithCleanup(
      state, [&] { return executeHandled(state, statement); },
      [&] { return execute(state, statement->finalBody()); });
}

bool executeMatch(State& state, const Node* statement) {
  evaluate(state, statement->subject());
  Fork fork(state.store);
  std::vector<Path> paths(1);
  for (const Node* option : statement->cases()) {
    const Restore context(state.context);
    enterDoubt(state, statement->subject());
    // The pattern may well be a test of the subject's type.
    std::vector<Narrowed> narrowed;
    replace(
        state, statement->subject(), [](Value) { return unknown(); }, narrowed);
    bindPattern(state, option->pattern());
    if (execute(state, option->body())) paths.push_back(fork.path());
    fork.rewind();
  }
  fork.join(paths, state.heap);
  return true;
}

Value conditional(State& state, const Node* expression) {
  const Node* test = expression->test();
  const Decision decision =
      decide(state, {evaluate(state, test), test}, expression, state.isConverted());
  if (decision == Decision::True) return evaluate(state, expression->result());
  if (decision == Decision::False) return evaluate(state, expression->otherwise());
  Fork fork(state.store);
  std::array<Path, 2> paths;
  std::array<Value, 2> values{};
  for (size_t side = 0; side < values.size(); ++side) {
    const Restore context(state.context);
    enterBranch(state, expression, decision, side == 0);
    const auto follow = [&] {
      values[side] = evaluate(state, side == 0 ? expression->result() : expression->otherwise());
      return true;
    };
    decision == Decision::Python ? assuming(state, test, side == 0, follow) : follow();
    paths[side] = fork.path();
    fork.rewind();
  }
  fork.join(paths, state.heap);
  if (decision == Decision::Graph && cannotBeResults(values[0], values[1])) {
    state.observe(Mismatch{state.moment(expression), state.site(expression->result()),
                           state.site(expression->otherwise()), values[0], values[1]});
  }
  return state.heap.join(asOutputOf(state, values[0], expression, decision),
                         asOutputOf(state, values[1], expression, decision));
}

Value logical(State& state, const Node* operation) {
  const bool isAnd = operation->op == Op::And;
  const Restore context(state.context);
  std::vector<Narrowed> narrowed;
  Value result = nullptr;
  Value tensor = nullptr;
  for (const Node* part : operation->values()) {
    const Value value = evaluate(state, part);
    const bool isLast = part == operation->values().back();
    const Decision decision =
        isLast ? Decision::Python : decide(state, {value, part}, operation, state.isConverted());
    if (decision == (isAnd ? Decision::True : Decision::False)) continue;
    if (decision == Decision::Graph && tensor == nullptr) tensor = value;
    // `a and tensor` is a tensor wherever it matters, which is where the branch is taken.
    const bool decidesLater = !isLast && decision == Decision::Python && value->is(Sort::Bool);
    if (!decidesLater) result = state.heap.join(result, value);
    if (decidesLater && result == nullptr) result = truthValue(!isAnd);
    if (isLast || decision == Decision::True || decision == Decision::False) break;
    if (decision != Decision::Python) continue;
    enterDoubt(state, part, isAnd);
    narrow(state, part, isAnd, narrowed);
  }
  for (auto each = narrowed.rbegin(); each != narrowed.rend(); ++each) {
    if (each->cell->held.value == each->after) state.store.refine(*each->cell, each->before);
  }
  if (tensor != nullptr) return opResult(state, operation, std::array{tensor}, DType::Bool, {});
  if (result->is(Sort::Either) && result->items.size() == 2 && result->items[0]->is(Sort::Bool) &&
      isTensor(result->items[1]))
    return result->items[1];
  return result;
}

Value eitherOf(State& state, std::span<const Value> alternatives,
               const std::function<Value(Value)>& follow) {
  const auto isNone = [](Value each) { return each->is(Sort::None); };
  const bool isAlone = std::ssize(alternatives) - std::ranges::count_if(alternatives, isNone) == 1;
  // The arguments for one function of a large table need not suit the others.
  constexpr int kLargeTable = 4;
  const bool isTable =
      std::ranges::count(alternatives, Sort::Function, &ValueData::sort) >= kLargeTable;
  const bool areTensors = std::ranges::all_of(alternatives, isSymbolic);
  Fork fork(state.store);
  std::vector<Path> paths;
  Value result = nullptr;
  for (const Value each : alternatives) {
    if (isNone(each)) continue;
    const Restore context(state.context);
    if (!isAlone && !areTensors) {
      ++state.context.doubts;
      state.context.isGuarded |= isTable || (!isUserCallable(each) && !each->is(Sort::Instance));
    }
    result = state.heap.join(result, follow(each));
    paths.push_back(fork.path());
    fork.rewind();
  }
  fork.join(paths, state.heap);
  return result != nullptr ? result : unknown();
}

}  // namespace aglens::inference
