#include "inference/state.h"

#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

/// How much a value tells the rules.
int rankOf(Sighting sighting) {
  const Value value = sighting.value;
  if (value == nullptr) return 0;
  const bool isReal = sighting.call->trace->isMade();
  if (isTensor(value) || value->is(Sort::Dataset) || value->is(Sort::DatasetIterator))
    return isReal && sighting.call->route.kind == Route::Kind::Converted ? 6 : 5;
  if (mayBeTensor(value)) return 4;
  if (value->isOpaque()) return 3;
  return isReal ? 2 : 1;
}

/// `x is None` takes nothing from a value but that it is there.
bool onlyAsksWhetherSet(const State& state, const Node* read, Value value) {
  const Node* user = read != nullptr ? state.module().model->parentOf(read) : nullptr;
  return user != nullptr && user->is(Kind::Compare) &&
         (user->ops().front()->op == syntax::Op::Is ||
          user->ops().front()->op == syntax::Op::IsNot) &&
         user->comparators().front()->literal == syntax::Literal::None &&
         user->comparators().front()->is(Kind::Constant) && !value->is(Sort::None);
}

/// A tensor or an array that takes the place of another, as by shuffling it, most often has its
/// dtype and its shape.
bool onlyAsksForType(const State& state, const Node* read, Value value) {
  const auto hasType = [](Value each) { return each->is(Sort::Tensor) || each->is(Sort::Array); };
  const Node* user =
      read != nullptr && ever(value, hasType) ? state.module().model->parentOf(read) : nullptr;
  if (user == nullptr) return false;
  if (user->is(Kind::Call)) return user->func()->isName("len");
  return user->is(Kind::Attribute) && (user->text == "dtype" || user->text == "shape");
}

}  // namespace

Arguments Arguments::of(std::initializer_list<Value> values) {
  Arguments arguments;
  for (const Value value : values) arguments.list.push_back({value});
  return arguments;
}

const Argument* Arguments::find(int position, std::string_view keyword) const {
  if (position >= 0 && position < std::ssize(list) && list[position].keyword.empty())
    return &list[position];
  const auto found = std::ranges::find(list, keyword, &Argument::keyword);
  return keyword.empty() || found == list.end() ? nullptr : &*found;
}

Value Arguments::at(int position, std::string_view keyword, Value fallback) const {
  const Argument* argument = find(position, keyword);
  return argument != nullptr ? argument->value : fallback;
}

Arguments Arguments::after(Value receiver) const {
  Arguments result{{{receiver}}, rest};
  result.list.insert(result.list.end(), list.begin(), list.end());
  return result;
}

Arguments Arguments::withoutFirst() const {
  return {{list.begin() + (find(0) != nullptr ? 1 : 0), list.end()}, rest};
}

bool State::isRunning(const Loop* loop) const {
  const Loop* running = context.loop;
  while (running != nullptr && running != loop) running = running->outer;
  return running != nullptr;
}

Object& State::object(Site at) {
  return objects.emplace_back(Object{.born = store.now(), .site = at, .contents = store.cell()});
}

Value State::container(Sort sort, Value contents, const Node* at) {
  Object& made = object(site(at));
  made.contents.held.value = contents;
  return valueOf(sort, made);
}

Frame* State::frame(Module& module, semantic::ScopeId scope, Frame* parent) {
  return heap.make(
      Frame{&module, scope, parent, heap.array(module.bindings[scope].size(), store.cell())});
}

Cell& State::attribute(Object& object, std::string_view name) {
  return object.attributes.try_emplace(name, Cell{.born = object.born}).first->second;
}

Value State::peek(const Object& object, std::string_view name) {
  const auto found = object.attributes.find(name);
  return found == object.attributes.end() ? nullptr : found->second.held.value;
}

Value State::read(Cell& cell, const Node* at, Value key, bool isPosition) {
  const Value value = cell.held.value;
  if (value == nullptr || !isOuter(cell.born) || value->is(Sort::Module) ||
      value->is(Sort::Library) || onlyAsksForType(*this, at, value))
    return value;
  if (context.isPrinting) {
    if (!context.isSetUp)
      context.tracing->reads.push_back(
          {moment(at), &cell, value, key, cell.held.writer, isPosition, false, true});
    return value;
  }
  if (onlyAsksWhetherSet(*this, at, value)) {
    Tracing& tracing = *context.tracing;
    if (!context.isSetUp && !tracing.met.contains(&cell) && tracing.asked.emplace(&cell, at).second)
      tracing.reads.push_back({moment(at), &cell, value, key, cell.held.writer, isPosition, true});
    return value;
  }
  const auto [met, isFirst] = context.tracing->met.try_emplace(&cell, site(at));
  if ((isFirst || (key != nullptr && met->second)) && !context.isSetUp)
    context.tracing->reads.push_back({moment(at), &cell, value, key, cell.held.writer, isPosition});
  return value;
}

void State::write(Cell& cell, Value value, const Node* at, OuterChange::Kind kind) {
  if (isOuter(cell.born)) {
    const Site firstRead = context.tracing->met.try_emplace(&cell).first->second;
    context.tracing->hasWritten = true;
    if (!context.isSetUp) observe(OuterChange{moment(at), kind, cell.held.value, value, firstRead});
    value = storedAt(*this, value, site(at));
  }
  // A set-up that may have run before does not run again, and so changes nothing.
  const bool mayBeDone = context.isSetUp && context.doubts != 0 && cell.held.value != nullptr;
  Held held = writing(value, at);
  if (mayBeDone) held.written = cell.held.written;
  store.set(cell, held);
}

void State::noteEffect(const PythonEffect& effect) const {
  if (!expectsError) context.tracing->effects.push_back(effect);
}

void State::sight(const Node* expression, Value value) {
  if (active->call == nullptr || active->call->trace == nullptr || expectsError || isRehearsing)
    return;
  std::vector<Sighting>& sightings = module().facts.sightings;
  const auto id = static_cast<size_t>(expression->id);
  if (id >= sightings.size()) sightings.resize(id + 1);
  const Sighting next{value, active->call, context.doubt, context.guard};
  const auto worth = [](const Sighting& each) {
    return std::tuple(rankOf(each), each.guard == Guard::None, !each.doubt);
  };
  if (worth(next) > worth(sightings[id])) sightings[id] = next;
}

}  // namespace aglens::inference
