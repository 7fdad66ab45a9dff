#include "inference/library/library.h"
#include "inference/python/cleanups.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"
#include "inference/python/updates.h"

namespace aglens::inference {
namespace {

using Change = OuterChange::Kind;

/// Each exit copies what its loop has changed so far.
constexpr size_t kMostExits = 64;

void store(State& state, const Node* target, Value value, Change kind) {
  if (target->is(Kind::Attribute)) {
    setAttribute(state, evaluate(state, target->value()), target, value, kind);
  } else if (target->is(Kind::Subscript)) {
    setItem(state, target, value, kind);
  } else if (Cell* cell = cellOf(state, target)) {
    state.write(*cell, boundValue(state, target, value), target, kind);
  }
}

void unpack(State& state, const Node* target, Argument value) {
  const Value items = pythonItemsOf(state, value, target);
  const ConstNodeList parts = target->elts();
  const auto star = std::ranges::find(parts, Kind::Starred, &Node::kind);
  const size_t count = star != parts.end() && items->isExact ? items->items.size() : parts.size();
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i]->is(Kind::Starred)) {
      const Value rest = state.heap.sequence(anyItem(state, items));
      assign(state, parts[i]->value(), {state.container(Sort::List, rest, parts[i])});
    } else {
      const size_t index = parts.begin() + i > star ? i + count - parts.size() : i;
      assign(state, parts[i], {index < count ? itemAt(state, items, index, count) : unknown()});
    }
  }
}

/// As in `seen = np.append(seen, x)`.
bool appendsTo(const Node* source, const Node* target) {
  return source->is(Kind::Call) && source->func()->text == "append" && !source->args().empty() &&
         isSamePlace(source->args().front(), target);
}

void executeAssignment(State& state, ConstNodeList targets, const Node* source) {
  const bool isUpdate = !targets.front()->isDisplay() && (mentions(source, targets.front()) ||
                                                          computesFromGet(source, targets.front()));
  Value value = evaluate(state, source);
  if (!isUpdate) {
    for (const Node* target : targets) assign(state, target, {value, source});
    return;
  }
  value = updatedInLoop(state, targets.front(), source, value, value);
  if (value->is(Sort::Array) && state.context.loop != nullptr &&
      appendsTo(source, targets.front())) {
    value = state.heap.value({.sort = Sort::Array,
                              .shape = {{Shape::kVarying}, 1, Shape::Rest::Static},
                              .varies = state.context.loop});
  }
  store(state, targets.front(), value, Change::Updated);
  for (const Node* target : targets.subspan(1)) assign(state, target, {value, source});
}

void executeUpdate(State& state, const Node* statement) {
  const Node* target = statement->target();
  const Argument old{evaluate(state, target), target};
  const Argument operand{evaluate(state, statement->value()), statement->value()};
  if (old.value->is(Sort::List) && statement->op == syntax::Op::Add) {
    Cell& cell = old.value->object->contents;
    const Value more = pythonItemsOf(state, operand, statement);
    state.write(cell, concatenate(state, cell.held.value, more), target, Change::Grown);
    return;
  }
  // The variable of a graph loop is a tensor, and one of Keras's gives a tensor for `-=`.
  if (isPlainVariable(old.value) && state.isTraced() && !state.context.isGuarded &&
      state.context.graph == nullptr && statement->op <= syntax::Op::Mult)
    state.observe(Fault{state.moment(target), Fault::Kind::VariableUpdated, old.value});
  const Value value = binary(state, statement->op, old, operand, statement);
  store(state, target, updatedInLoop(state, target, statement, old.value, value), Change::Updated);
}

void executeExpression(State& state, const Node* expression) {
  const Value value = evaluate(state, expression);
  if (value->is(Sort::TensorArray) && state.isTraced() && value->origin != nullptr &&
      value->origin->site.node == expression)
    state.observe(Fault{state.moment(expression), Fault::Kind::DroppedWrite, value});
}

/// The methods are those of `unittest`, and of the test cases that libraries derive from it.
bool expectsError(const State& state, const Node* manager) {
  if (!manager->is(Kind::Call)) return false;
  const std::string path = state.module().model->certainPath(manager->func());
  return (manager->func()->is(Kind::Attribute) &&
          manager->func()->text.starts_with("assertRaises")) ||
         path == "pytest.raises" || (path == "contextlib.suppress" && state.isTraced());
}

/// A notebook often defines a function again to show another version of it.
void noteReplacedTfFunction(State& state, const Node* definition) {
  const Cell* cell = cellOf(state, definition);
  const Value earlier = cell != nullptr ? cell->held.value : nullptr;
  const Object* function = earlier != nullptr ? functionBehind(earlier) : nullptr;
  if (function == nullptr || function->site.node == definition) return;
  const FunctionUse& use = function->function->closure->module->facts.useOf(function->site.node);
  Site replaced = earlier->is(Sort::Compiled) ? cell->held.writer : Site();
  if (!replaced && use.mayLackDecorator()) replaced = use.replaced;
  if (replaced) state.module().facts.functions[definition].replaced = replaced;
}

bool executeWith(State& state, const Node* statement) {
  const Restore expects(state.expectsError);
  bool leavesGraph = false;
  std::vector<std::pair<Value, const Node*>> exits;
  for (const Node* item : statement->items()) {
    const Restore unconverted(state.context.isInWithItem, true);
    Value manager = evaluate(state, item->contextExpr());
    state.expectsError |= expectsError(state, item->contextExpr());
    if (manager->is(Sort::Instance) && manager->object->isA("tensorflow.init_scope"))
      leavesGraph = true;
    if (const Value exit = userMethod(state, manager, "__exit__")) exits.emplace_back(exit, item);
    if (const Value enter = userMethod(state, manager, "__enter__")) {
      manager = call(state, enter, {}, item, unconvertedRoute(state, Route::Kind::Operator, item));
    } else if (!manager->is(Sort::Instance) && !manager->is(Sort::Foreign)) {
      manager = unknown();
    }
    if (item->optionalVars() != nullptr) assign(state, item->optionalVars(), {manager});
  }
  const auto body = [&] {
    const Restore tracing(state.context.tracing, leavesGraph ? nullptr : state.context.tracing);
    return execute(state, statement->body());
  };
  return executeWithCleanup(state, body, [&] {
    const Value none = plain(Sort::None);
    for (auto each = exits.rbegin(); each != exits.rend(); ++each) {
      call(state, each->first, Arguments::of({none, none, none}), each->second,
           unconvertedRoute(state, Route::Kind::Operator, each->second));
    }
    return true;
  });
}

bool executeAssert(State& state, const Node* statement) {
  const Argument test{evaluate(state, statement->test()), statement->test()};
  // A rule of the conversion's speaks of an `assert` in converted code.
  return decide(state, test, statement, state.isConverted()) != Decision::False ||
         !statement->test()->is(Kind::Constant);
}

void executeDelete(State& state, const Node* target) {
  if (target->is(Kind::Subscript)) deleteItem(state, target);
  if (!target->is(Kind::Attribute)) return;
  const Value owner = evaluate(state, target->value());
  if (owner->is(Sort::Instance)) dropCachedProperties(state, *owner->object, target->text);
}

void executeReturn(State& state, const Node* statement) {
  const Value value =
      statement->value() != nullptr ? evaluate(state, statement->value()) : plain(Sort::None);
  if (state.active->fork == nullptr || !executeCleanups(state)) return;
  state.active->returns.push_back(
      {state.active->fork->path(), value, state.site(statement), state.context.graph});
}

bool executeStatement(State& state, const Node* statement) {
  LoopExits* exits = state.active->exits;
  switch (statement->kind) {
    case Kind::Expr: executeExpression(state, statement->value()); break;
    case Kind::Assign: executeAssignment(state, statement->targets(), statement->value()); break;
    case Kind::AnnAssign:
      if (statement->value() != nullptr)
        executeAssignment(state, statement->children(Field::Target), statement->value());
      break;
    case Kind::AugAssign: executeUpdate(state, statement); break;
    case Kind::FunctionDef:
    case Kind::AsyncFunctionDef: {
      const Value function = defineFunction(state, statement);
      const Value decorated = decorate(state, statement, function);
      definitionOf(*function->object).decorated = decorated;
      noteReplacedTfFunction(state, statement);
      store(state, statement, decorated, Change::Assigned);
      break;
    }
    case Kind::ClassDef:
      store(state, statement, decorate(state, statement, defineClass(state, statement)),
            Change::Assigned);
      break;
    case Kind::Import:
    case Kind::ImportFrom: executeImport(state, statement); break;
    case Kind::If: return executeIf(state, statement);
    case Kind::For:
    case Kind::AsyncFor: return executeFor(state, statement);
    case Kind::While: return executeWhile(state, statement);
    case Kind::With:
    case Kind::AsyncWith: return executeWith(state, statement);
    case Kind::Try:
    case Kind::TryStar: return executeTry(state, statement);
    case Kind::Match: return executeMatch(state, statement);
    case Kind::Assert: return executeAssert(state, statement);
    case Kind::Return: executeReturn(state, statement); return false;
    case Kind::Raise: return false;
    case Kind::Break:
      if (exits != nullptr && exits->breaks.size() < kMostExits && executeCleanups(state, exits))
        exits->breaks.push_back(exits->loop->path());
      return false;
    case Kind::Continue:
      if (exits != nullptr && exits->continues.size() < kMostExits && executeCleanups(state, exits))
        exits->continues.push_back(exits->iteration->path());
      return false;
    case Kind::Delete:
      for (const Node* target : statement->targets()) executeDelete(state, target);
      break;
    default: break;
  }
  return true;
}

}  // namespace

bool execute(State& state, ConstNodeList block) {
  const Restore depth(state.depth, state.depth + 1);
  for (const Node* statement : block) {
    if (state.isTraced()) state.sight(statement, plain(Sort::None));
    if (state.isCancelled || !executeStatement(state, statement)) return false;
  }
  return true;
}

void assign(State& state, const Node* target, Argument value) {
  if (target->isDisplay()) {
    unpack(state, target, value);
  } else {
    store(state, target, value.value, Change::Assigned);
  }
}

}  // namespace aglens::inference
