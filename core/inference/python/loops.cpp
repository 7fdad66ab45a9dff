#include "inference/python/counters.h"
#include "inference/python/first_iteration.h"
#include "inference/python/interpreter.h"
#include "inference/python/renewal.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

using Body = std::function<bool()>;

/// A short Python loop is followed item by item, which keeps a list of layers exact.
constexpr size_t kMostUnrolledItems = 8;
constexpr int kMostCopies = 24;
constexpr int64_t kFewCopies = 3;

/// Kinds of value settle within a few passes. Nested loops multiply them, so those get fewer.
int mostPasses(int depth) {
  if (depth <= 2) return 5;
  return depth <= 4 ? 2 : 1;
}

bool hasSameKind(Value left, Value right) {
  if (left == nullptr || right == nullptr) return left == right;
  return left->sort == right->sort &&
         (!left->is(Sort::Either) || left->items.size() == right->items.size());
}

/// Follows the iterations of one loop, and joins the ways out of it.
class Iterations {
 public:
  explicit Iterations(State& state)
      : state_(state),
        fork_(state.store),
        context_(state.context),
        exitsBefore_(state.active->exits),
        depth_(state.active->loopDepth, state.active->loopDepth + 1),
        returnsBefore_(state.active->returns.size()) {
    exits_.loop = &fork_;
  }

  void mayEndHere() { ends_.push_back(fork_.path()); }
  [[nodiscard]] bool hasBreak() const { return !exits_.breaks.empty(); }
  [[nodiscard]] bool mayEndEarly() const {
    return hasBreak() || state_.active->returns.size() != returnsBefore_;
  }
  /// What the last iteration changed.
  [[nodiscard]] const Path& changes() const { return changes_; }

  /// Tells whether another iteration can follow.
  bool iterate(const Body& body) {
    const Restore context(state_.context);
    const Restore exits(state_.active->exits, &exits_);
    Fork iteration(state_.store);
    exits_.iteration = &iteration;
    bool continues = body();
    if (!exits_.continues.empty()) {
      if (continues) exits_.continues.push_back(iteration.path());
      iteration.join(std::exchange(exits_.continues, {}), state_.heap);
      continues = true;
    }
    changes_ = iteration.path();
    return continues;
  }

  /// Forgets the lengths that the iteration changed, and tells whether any kind of value did.
  bool widen(const Loop* loop) {
    bool hasChanged = false;
    for (const auto& [cell, before, after] : changes_) {
      hasChanged = hasChanged || !hasSameKind(before.value, after.value);
      if (before.value == nullptr || after.value == nullptr || !before.value->is(Sort::Tuple) ||
          !after.value->is(Sort::Tuple) || before.value->length() == after.value->length())
        continue;
      ValueData grown = *state_.heap.sequence(state_.heap.joinAll(after.value->items));
      grown.varies = loop;
      state_.store.refine(*cell, state_.heap.value(grown));
    }
    return hasChanged;
  }

  bool finish(ConstNodeList orElse) {
    state_.context = context_;
    fork_.join(ends_, state_.heap);
    state_.active->exits = exitsBefore_;
    const bool continues = !ends_.empty() && execute(state_, orElse);
    if (!hasBreak()) return continues;
    if (continues) exits_.breaks.push_back(fork_.path());
    fork_.join(exits_.breaks, state_.heap);
    return true;
  }

  [[nodiscard]] Path path() const { return fork_.path(); }

 private:
  State& state_;
  Fork fork_;
  Context context_;
  LoopExits* exitsBefore_;
  Restore<int> depth_;
  size_t returnsBefore_;
  LoopExits exits_;
  std::vector<Path> ends_;
  Path changes_;
};

Loop* enterLoop(State& state, const Node* node, int64_t count, bool isLong) {
  Loop* loop = state.heap.make(Loop{state.site(node), count, state.context.loop, state.store.tick(),
                                    state.context.doubts, isLong});
  state.context.loop = loop;
  return loop;
}

/// The item of a loop: its numbers differ between iterations, as does what varied when it was made.
Value varying(State& state, Value item, const Loop* loop) {
  const auto changes = [](Value leaf) {
    return leaf->varies != nullptr || leaf->shape.has(Shape::kVarying) ||
           (!leaf->isExact && leaf->isScalar() && !leaf->is(Sort::Bool));
  };
  if (item->is(Sort::List) && variationOf(item) == nullptr) return item;
  if (item->is(Sort::Dict) || (findLeaf(item, changes) == nullptr && variationOf(item) == nullptr))
    return item;
  const Value copy = mapLeaves(state, item, [&](Value leaf) {
    if (!changes(leaf)) return leaf;
    ValueData next = *leaf;
    next.varies = loop;
    return state.heap.value(next);
  });
  if (copy->is(Sort::List) && itemsIn(copy)->varies != nullptr) {
    ValueData items = *itemsIn(copy);
    items.varies = loop;
    copy->object->contents.held.value = state.heap.value(items);
  }
  return copy;
}

/// Whether it is data that a `tf.function` was given in a Python list.
bool isListOfNumbers(Value iterable) {
  return iterable->is(Sort::List) && iterable->object->isArgument &&
         findLeaf(iterable, [](Value leaf) { return !leaf->isNumber(); }) == nullptr;
}

void noteUnrolled(State& state, const Loop& loop, int64_t ops, Value iterable, bool isOverRange,
                  const Path& changes = {}) {
  if (!state.isTraced() || ops == 0 || loop.count < 2) return;
  const auto reshapes = [](const Write& write) {
    return write.before.value != nullptr && write.after.value != nullptr &&
           certainlyDiffer(shapeOf(write.before.value), shapeOf(write.after.value));
  };
  constexpr int64_t kMostCounted = int64_t{1} << 30U;
  int64_t copies = 1;
  for (const Loop* each = &loop; each != nullptr; each = each->outer)
    copies = std::min(kMostCounted, copies * std::clamp<int64_t>(each->count, 1, kMostCounted));
  state.observe(UnrolledLoop{state.moment(loop.site), loop.count, copies, ops, isOverRange,
                             iterable != nullptr && isListOfNumbers(iterable),
                             std::ranges::any_of(changes, reshapes)});
}

/// The keys of a dict, the parts of a setting, or what is not known. Any other list of strings,
/// such as that of a folder's files, is taken for data.
bool mayBeNames(const Node* loop, Value iterable, bool isLong) {
  if (loop->isComprehension()) loop = loop->generators().back();
  const Node* source = loop->find(syntax::Field::Iter);
  const auto wordOf = [](const Node* node) {
    return node != nullptr && node->is(Kind::Call) ? node->func()->text : std::string_view();
  };
  constexpr auto kWrappers =
      std::to_array<std::string_view>({"enumerate", "sorted", "list", "tqdm"});
  while (std::ranges::count(kWrappers, wordOf(source)) != 0 && !source->args().empty())
    source = source->args().front();
  const std::string_view word = wordOf(source);
  if (word == "keys" || word == "items" || word == "values") return true;
  if (isLong) return false;
  if (word.ends_with("glob") || word == "iterdir" || word == "scandir") return false;
  if (word == "split" && !source->args().empty() && source->args().front()->text == "\n")
    return false;
  return iterable->isOpaque() || iterable->is(Sort::Dict) || word == "split";
}

bool pythonLoop(State& state, const Node* node, Value iterable, Value items,
                const std::function<bool(Value)>& body, ConstNodeList orElse) {
  Iterations iterations(state);
  const int64_t count = items->length();
  if (items->isExact && items->items.size() <= kMostUnrolledItems &&
      state.context.copies * count <= kMostCopies) {
    state.context.copies *= static_cast<int>(count);
    const int64_t opsBefore = state.ops;
    const bool ends = std::ranges::all_of(
        items->items, [&](Value item) { return iterations.iterate([&] { return body(item); }); });
    if (ends) iterations.mayEndHere();
    if (ends && count != 0 && isListOfNumbers(iterable))
      noteUnrolled(state, {state.site(node), count}, (state.ops - opsBefore) / count, iterable,
                   false);
    return iterations.finish(orElse);
  }
  const bool isData = iterable->isData();
  const bool isLong = count == kUnknownCount
                          ? items->isRange || isData || iterable->is(Sort::Iterator)
                          : count > kFewCopies;
  Loop* loop = enterLoop(state, node, count, isLong);
  loop->mayBeOverNames = count == kUnknownCount && mayBeNames(node, iterable, isLong);
  // A loop over data or a range is taken to run, since what it sets is not there otherwise.
  if (count == 0 || (count < 0 && !isLong)) iterations.mayEndHere();
  const int passes =
      count == 0 || count == 1 ? static_cast<int>(count) : mostPasses(state.active->loopDepth);
  noteCounter(state, *loop);
  loop->holdsBack = passes > 2 && loop->start;
  if (loop->outer == nullptr && !state.isTraced()) state.heldBack.cells.clear();
  const int64_t decided = state.heldBack.tests;
  int leastPasses = 2;
  for (int pass = 0; pass < passes; ++pass) {
    const int64_t opsBefore = state.ops;
    if (pass > 0) loop->repeated = state.store.tick();
    const Value item = renewedItem(state, varying(state, anyItem(state, items), loop));
    if (!iterations.iterate([&] { return body(item); })) break;
    if (pass == 0 && !iterations.mayEndEarly())
      noteUnrolled(state, *loop, state.ops - opsBefore, iterable, items->isRange || isData,
                   iterations.changes());
    const bool hasChanged = iterations.widen(loop);
    iterations.mayEndHere();
    if (pass == 0 && state.heldBack.tests != decided) leastPasses = 3;
    if (pass + 1 >= leastPasses && !hasChanged) break;
  }
  return iterations.finish(orElse);
}

/// The numbers that a graph loop assigns are tensors from its start.
void noteLoopVariables(State& state, const Node* node, const Node* loop, Decision decision) {
  if (node->isFunction() || node->isComprehension()) return;
  syntax::forEachChild(node,
                       [&](const Node* child) { noteLoopVariables(state, child, loop, decision); });
  Cell* cell = node->is(Kind::Name) && node->context == syntax::Context::Store ? cellOf(state, node)
                                                                               : nullptr;
  if (cell == nullptr || cell->held.value == nullptr) return;
  noteOutputs(state, {{cell, {}, {cell->held.value, state.site(node)}}}, loop, decision);
}

int writesOf(const Node* loop, std::string_view name) {
  int writes = 0;
  syntax::forEachNode(loop, [&](const Node* node) {
    if (node->context == syntax::Context::Store && node->isName(name)) ++writes;
  });
  return writes;
}

/// Only a variable that is updated from itself is sure to be a loop variable.
void noteRankChange(State& state, const Node* loop, const Held& before, const Held& after) {
  if (before.value == nullptr || after.value == nullptr || !isTensor(after.value) ||
      !(isTensor(before.value) || before.value->isNumber()) ||
      after.writer.module != state.module().parsed)
    return;
  const std::optional<int> first = shapeOf(before.value).rank();
  const std::optional<int> next = after.value->shape.rank();
  // A call at the top of the body may be `set_loop_options`.
  const bool mayHaveOptions = loop->body().front()->is(Kind::Expr);
  if (first && next && *first != *next && writesOf(loop, after.writer.node->text) == 1 &&
      !mayHaveOptions && !cannotBeJoined(before.value, after.value) &&
      state.module().model->parentOf(after.writer.node)->is(Kind::AugAssign))
    state.observe(
        Fault{state.moment(after.writer), Fault::Kind::RankChanged, after.value, before.value});
}

/// TensorFlow traces the body once.
bool graphLoop(State& state, const Node* statement, Decision decision, const Body& body) {
  noteLoopVariables(state, statement, statement, decision);
  Iterations iterations(state);
  iterations.mayEndHere();
  if (decision == Decision::Graph)
    state.context.graph = state.heap.make(Graph{state.site(statement), state.context.graph});
  const bool continues = iterations.iterate(body);
  if (continues) iterations.mayEndHere();
  for (const auto& [cell, before, after] : iterations.changes()) {
    if (decision == Decision::Graph && continues && before.value != nullptr &&
        after.value != nullptr && cannotBeJoined(before.value, after.value))
      state.observe(Mismatch{state.moment(statement), before.writer, after.writer, before.value,
                             after.value});
    if (decision == Decision::Graph && continues) noteRankChange(state, statement, before, after);
  }
  iterations.widen(nullptr);
  if (continues) iterations.mayEndHere();
  iterations.finish(statement->orElse());
  noteOutputs(state, iterations.path(), statement, decision);
  return true;
}

/// The iterations of `while i < 1000:`, where the body has `i += 1`.
int64_t countOf(State& state, const Node* loop) {
  const Node* test = loop->test();
  if (!test->is(Kind::Compare) || !test->left()->is(Kind::Name) ||
      test->ops().front()->op != syntax::Op::Lt)
    return kUnknownCount;
  const bool countsUp = std::ranges::any_of(loop->body(), [&](const Node* statement) {
    return statement->is(Kind::AugAssign) && statement->op == syntax::Op::Add &&
           statement->target()->isName(test->left()->text) && statement->value()->text == "1";
  });
  const Node* bound = test->comparators().front();
  if (!countsUp || writesOf(loop, test->left()->text) != 1 || bound->is(Kind::Call))
    return kUnknownCount;
  const std::optional<int64_t> first = evaluate(state, test->left())->integer();
  const std::optional<int64_t> end = evaluate(state, bound)->integer();
  return first && end && *end > *first ? *end - *first : kUnknownCount;
}

/// What may be a structure of tensors may be a dict, whose items are its keys. The item holds the
/// tensor that it is otherwise.
Value itemsOrKeys(State& state, Value iterable, Value items) {
  const bool mayBeDict = state.isTraced() && iterable->is(Sort::Tensor) && iterable->mayBeNest;
  if (!mayBeDict) return items;
  return state.heap.sequence(state.heap.value(
      {.sort = Sort::Argument, .items = state.heap.keep({anyItem(state, items)})}));
}

/// Follows the clauses of a comprehension from one on, and collects its items.
class Collector {
 public:
  Collector(State& state, const Node* node) : state_(state), node_(node) {}

  Value collect() {
    follow(0);
    if (isExact_) return state_.heap.tuple(items_);
    return state_.heap.sequence(state_.heap.joinAll(items_), count_);
  }

 private:
  void follow(size_t level) {
    if (level == node_->generators().size()) {
      const bool isDict = node_->is(Kind::DictComp);
      const Value first = evaluate(state_, isDict ? node_->key() : node_->elt());
      items_.push_back(isDict ? state_.heap.tuple({first, evaluate(state_, node_->value())})
                              : first);
      return;
    }
    const Node* clause = node_->generators()[level];
    const Argument iterable{evaluate(state_, clause->iter()), clause->iter()};
    const Value items =
        itemsOrKeys(state_, iterable.value, pythonItemsOf(state_, iterable, clause));
    const Loop* outer = state_.context.loop;
    const bool isPlain = node_->generators().size() == 1 && clause->ifs().empty();
    if (isPlain) count_ = items->length();
    const auto body = [&](Value item) {
      isExact_ = isExact_ && isPlain && state_.context.loop == outer;
      assign(state_, clause->target(), {item});
      return filter(clause, 0, level);
    };
    isExact_ = isExact_ && items->isExact;
    pythonLoop(state_, node_, iterable.value, items, body, {});
  }

  bool filter(const Node* clause, size_t index, size_t level) {
    if (index == clause->ifs().size()) {
      follow(level + 1);
      return true;
    }
    const Node* test = clause->ifs()[index];
    const Decision decision = decide(state_, {evaluate(state_, test), test}, clause, false);
    if (decision == Decision::False) return true;
    if (decision == Decision::True) return filter(clause, index + 1, level);
    enterDoubt(state_, test);
    return assuming(state_, test, true, [&] { return filter(clause, index + 1, level); });
  }

  State& state_;
  const Node* node_;
  std::vector<Value> items_;
  int64_t count_ = kUnknownCount;
  bool isExact_ = true;
};

}  // namespace

bool executeFor(State& state, const Node* statement) {
  const Argument iterable{evaluate(state, statement->iter()), statement->iter()};
  const auto body = [&](Value item) {
    assign(state, statement->target(), {item});
    return execute(state, statement->body());
  };
  const bool isDataset = always(iterable.value, [](Value each) {
    return each->is(Sort::Dataset) || each->is(Sort::DatasetIterator);
  });
  if (state.isTraced() && state.isConverted() && (isDataset || mayBeTensor(iterable.value))) {
    const Decision decision =
        isDataset || isTensor(iterable.value) ? Decision::Graph : Decision::MaybeGraph;
    const Value items = itemsOf(state, iterable.value, iterable.node);
    const Value item = anyItem(state, itemsOrKeys(state, iterable.value, items));
    return graphLoop(state, statement, decision, [&] { return body(item); });
  }
  if (iterable.value->is(Sort::Iterator) && state.isOuter(iterable.value->object->born))
    state.noteEffect({state.moment(iterable.node), Effect::Advance});
  const Value items = pythonItemsOf(state, iterable, statement);
  return pythonLoop(state, statement, iterable.value, itemsOrKeys(state, iterable.value, items),
                    body, statement->orElse());
}

bool executeWhile(State& state, const Node* statement) {
  const Node* test = statement->test();
  const auto decision = [&] {
    return decide(state, {evaluate(state, test), test}, statement, state.isConverted());
  };
  const auto body = [&] { return execute(state, statement->body()); };
  Decision next = decision();
  if (next == Decision::Graph || next == Decision::MaybeGraph)
    return graphLoop(state, statement, next, body);
  const int64_t count = countOf(state, statement);
  Iterations iterations(state);
  Loop* loop = enterLoop(state, statement, count, count < 0 || count > kFewCopies);
  if (next != Decision::True) iterations.mayEndHere();
  for (int pass = 0; next != Decision::False && pass < mostPasses(state.active->loopDepth);
       ++pass) {
    const int64_t opsBefore = state.ops;
    if (pass > 0) loop->repeated = state.store.tick();
    if (!iterations.iterate(body)) break;
    if (pass == 0 && !iterations.mayEndEarly())
      noteUnrolled(state, *loop, state.ops - opsBefore, nullptr, true);
    const bool hasChanged = iterations.widen(loop);
    next = decision();
    if (next == Decision::Graph && !state.context.isGuarded)
      state.observe(
          Fault{state.moment(test), Fault::Kind::ConditionBecameTensor, evaluate(state, test)});
    if (!test->is(Kind::Constant)) iterations.mayEndHere();
    if (next == Decision::Graph || (pass > 0 && !hasChanged)) break;
  }
  return iterations.finish(statement->orElse());
}

Value comprehension(State& state, const Node* expression) {
  const Value items = Collector(state, expression).collect();
  switch (expression->kind) {
    case Kind::ListComp: return state.container(Sort::List, items, expression);
    case Kind::GeneratorExp: return state.container(Sort::Iterator, items, expression);
    case Kind::SetComp:
      return state.container(Sort::Set, state.heap.sequence(anyItem(state, items)), expression);
    default: {
      Value pairs = items->isExact ? state.heap.tuple({}) : items;
      for (const Value pair : items->isExact ? items->items : std::span<const Value>())
        pairs = withPair(state, pairs, pair->items[0], pair->items[1]);
      return state.container(Sort::Dict, pairs, expression);
    }
  }
}

void repeatedly(State& state, const Node* at, const std::function<void()>& body) {
  const Value steps =
      state.heap.value({.sort = Sort::Tuple, .isRange = true, .number = kUnknownCount});
  const auto step = [&](Value) {
    body();
    return true;
  };
  pythonLoop(state, at, steps, steps, step, {});
}

}  // namespace aglens::inference
