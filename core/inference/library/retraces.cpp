#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

using Cause = Retrace::Cause;

/// A few traces are normal: one for training and one for evaluation, or one for a short last batch.
constexpr int64_t kFewTraces = 3;

bool hasShape(Value value) {
  return value->is(Sort::Tensor) || value->is(Sort::Array) || value->is(Sort::Spec);
}

bool mayBeAlike(const Compiled& compiled, Value left, Value right, int depth) {
  if (hasShape(left) && hasShape(right)) {
    return !certainlyDiffer(left->dtype, right->dtype) &&
           (compiled.relaxesShapes || !certainlyDiffer(left->shape, right->shape));
  }
  if (left->sort != right->sort) return false;
  if (left->isScalar())
    return left->isExact == right->isExact && (!left->isExact || isSameConstant(left, right));
  if (const Value items = itemsIn(left)) {
    const Value others = itemsIn(right);
    return items->length() == others->length() &&
           (depth > 3 ||
            std::ranges::equal(items->items, others->items, [&](Value one, Value other) {
              return mayBeAlike(compiled, one, other, depth + 1);
            }));
  }
  return left->is(Sort::Dataset) || left->is(Sort::DatasetIterator) ||
         left->object == right->object;
}

bool repeatsOften(const State& state, const Loop* loop) {
  // Each trace for an outer loop serves the calls of the inner one.
  return loop != nullptr && state.isRunning(loop) &&
         (loop->count == kUnknownCount ||
          loop->count > kFewTraces + (loop == state.context.loop ? 0 : 1));
}

/// Whether each iteration makes something anew that is used for that iteration alone. A loop that
/// builds a model each time is meant to trace each time.
bool isMadeEachTime(const State& state, uint32_t born) {
  const Loop* loop = state.context.loop;
  return loop != nullptr && loop->isLong && born >= loop->born && state.lastCreation < loop->born;
}

/// Whether TensorFlow tells objects of this kind apart by their identity.
bool hasIdentity(Value value) {
  if (value->is(Sort::Function)) return true;
  const Object* type = value->is(Sort::Instance) ? value->object->type : nullptr;
  return type != nullptr && type->api == nullptr && !type->asClass->hasUnknownBase &&
         !type->asClass->isDecorated && classMember(*type, "__eq__") == nullptr &&
         classMember(*type, "__array__") == nullptr &&
         classMember(*type, "__tf_tracing_type__") == nullptr;
}

std::optional<std::pair<Cause, const Loop*>> causeIn(const State& state, const Compiled& compiled,
                                                     Value value) {
  if (const Value items = itemsIn(value); items != nullptr && repeatsOften(state, items->varies))
    return std::pair(Cause::Length, items->varies);
  const Value leaf = findLeaf(value, [&](Value each) {
    if (hasIdentity(each)) return isMadeEachTime(state, each->object->born);
    return repeatsOften(state, each->varies) &&
           (each->isScalar() ||
            (hasShape(each) && each->shape.has(Shape::kVarying) && !compiled.relaxesShapes));
  });
  if (leaf == nullptr) return std::nullopt;
  if (hasIdentity(leaf)) return std::pair(Cause::Object, state.context.loop);
  return std::pair(leaf->isScalar() ? Cause::Value : Cause::Shape, leaf->varies);
}

/// Whether a loop changes a variable only by multiplying or dividing it.
bool isOnlyScaled(const Node* name, Site loop) {
  const semantic::Model& model = semantic::Model::of(*loop.module);
  int writes = 0;
  int scalings = 0;
  syntax::forEachNode(loop.node, [&](const Node* node) {
    if (node->context != syntax::Context::Store || !node->isName(name->text)) return;
    ++writes;
    const Node* change = model.parentOf(node);
    if (change->is(Kind::Assign)) change = change->value();
    const bool isUpdate = change->is(Kind::AugAssign) ||
                          (change->is(Kind::BinOp) && change->left()->isName(name->text));
    using enum syntax::Op;
    if (isUpdate && std::ranges::count(std::array{Mult, FloorDiv, LShift, RShift}, change->op) != 0)
      ++scalings;
  });
  return writes != 0 && writes == scalings;
}

/// Names come from a small set, as those of a program's datasets do, and so do the keys of a dict.
/// An integer that doubles or halves, as the size of a grid does, cannot do so for long.
bool mayBeFew(const Argument& argument, Cause cause, const Loop& loop) {
  const Value value = argument.value;
  if (value->is(Sort::Int) && loop.count == kUnknownCount)
    return argument.node != nullptr && argument.node->is(Kind::Name) &&
           isOnlyScaled(argument.node, loop.site);
  if (cause == Cause::Length) return value->is(Sort::Dict);
  return value->is(Sort::String) && loop.mayBeOverNames;
}

Site functionOf(const Object& wrapper) {
  const Object* function = functionBehind(wrapper.compiled->function);
  return function != nullptr ? function->site : Site();
}

/// The `index`-th argument of each trace so far that has one, with the trace's call.
std::vector<std::pair<Argument, Site>> argumentsAt(const Compiled& compiled, size_t index) {
  std::vector<std::pair<Argument, Site>> found;
  const Argument& latest = compiled.traces.back()->arguments.list[index];
  for (const Tracing* tracing : compiled.traces) {
    const std::vector<Argument>& list = tracing->arguments.list;
    if (tracing->mayExist() && index < list.size() && list[index].keyword == latest.keyword &&
        list[index].node != nullptr && tracing->trace->site)
      found.emplace_back(list[index], tracing->trace->site);
  }
  return found;
}

/// Even a second trace is needless for an object that is made anew in the same words, or for
/// another number where the program shows that a tensor does as well.
void noteNeedlessTraces(State& state, const Object& wrapper, const Node* at) {
  const auto textOf = [](const std::pair<Argument, Site>& given) {
    return given.first.node->origin.of(given.second.module->source().text());
  };
  for (size_t i = 0; i < wrapper.compiled->traces.back()->arguments.list.size(); ++i) {
    const auto given = argumentsAt(*wrapper.compiled, i);
    if (given.size() < 2 || given.back().second.node != at) continue;
    const Value value = given.back().first.value;
    for (size_t later = 1; later < given.size(); ++later) {
      const auto& [argument, call] = given[later];
      const Value earlier = given[later - 1].first.value;
      const bool isTwin = later + 1 == given.size() && hasIdentity(value) &&
                          value->object->site.node == argument.node && hasIdentity(earlier) &&
                          textOf(given[later]) == textOf(given[later - 1]) &&
                          state.lastCreation <= earlier->object->born;
      const bool isNumber = value->is(Sort::Tensor) && value->shape.rank() == 0 &&
                            earlier->integer() && argument.value->integer() &&
                            argument.value->is(Sort::Int) &&
                            !isSameConstant(earlier, argument.value);
      if (!isTwin && !isNumber) continue;
      state.observe(Retrace{state.moment(call),
                            isTwin ? Cause::Object : Cause::Value,
                            functionOf(wrapper),
                            {},
                            2,
                            argument.node,
                            argument.value});
      return;
    }
  }
}

}  // namespace

bool mayShareTrace(const Compiled& compiled, const Arguments& left, const Arguments& right) {
  return compiled.signature != nullptr ||
         std::ranges::equal(left.list, right.list, [&](const Argument& one, const Argument& other) {
           return mayBeAlike(compiled, one.value, other.value, 0);
         });
}

bool noteRetraces(State& state, const Object& wrapper, const Arguments& arguments, const Node* at) {
  const Compiled& compiled = *wrapper.compiled;
  const Loop* innermost = state.context.loop;
  if (innermost == nullptr) return false;
  // A call that an `if` lets through now and then costs little.
  const bool isEachTime = innermost->doubts == state.context.doubts;
  if (compiled.loop == innermost && isEachTime && isMadeEachTime(state, wrapper.born)) {
    // What only the first iteration makes, or only some do, is kept for the others.
    if (innermost->repeated == 0) return true;
    if (wrapper.born < innermost->repeated || compiled.doubts != innermost->doubts) return false;
    Moment moment = state.moment(at);
    if (!compiled.isBound) moment.site = wrapper.site;
    state.observe(Retrace{moment, compiled.isBound ? Cause::NewOwner : Cause::NewFunction,
                          functionOf(wrapper), innermost->site, innermost->count});
    return true;
  }
  if (compiled.signature != nullptr) return false;
  bool retraces = false;
  for (const Argument& argument : arguments.list) {
    const auto cause = causeIn(state, compiled, argument.value);
    if (!cause) continue;
    // Where the function is made anew for each value, it has one trace.
    if (wrapper.born >= cause->second->born) continue;
    const bool isFew = mayBeFew(argument, cause->first, *cause->second);
    if (isEachTime) {
      const auto isFloat64 = [](const Argument& each) {
        return each.value->dtype == DType::Float64 ||
               (each.value->is(Sort::Array) && each.value->dtype == DType::Unknown);
      };
      state.observe(Retrace{state.moment(at), cause->first, functionOf(wrapper),
                            cause->second->site, cause->second->count, argument.node,
                            argument.value, std::ranges::any_of(arguments.list, isFloat64), isFew});
    }
    if (!isFew) return true;
    retraces = true;
  }
  return retraces;
}

void noteNewModel(State& state, const Object& model, const Node* at) {
  const Loop* loop = state.context.loop;
  if (isMadeEachTime(state, model.born) && loop->repeated != 0 && model.born >= loop->repeated &&
      loop->doubts == state.context.doubts)
    state.observe(Retrace{state.moment(at), Cause::NewModel, {}, loop->site, loop->count});
}

void noteRecursiveTrace(State& state, const Object& wrapper, const Arguments& arguments,
                        const Node* at) {
  const Call* caller = state.active->call;
  const auto isNumber = [](const Argument& argument) { return argument.value->isNumber(); };
  if (caller != nullptr && caller->function == functionOf(wrapper) &&
      state.context.graph == nullptr && !arguments.list.empty() &&
      std::ranges::all_of(arguments.list, isNumber))
    state.observe(Retrace{state.moment(at), Cause::Recursion, caller->function});
}

void noteManyTraces(State& state, const Object& wrapper, const Arguments& arguments,
                    const Node* at) {
  const Compiled& compiled = *wrapper.compiled;
  noteNeedlessTraces(state, wrapper, at);
  // One trace for each of several models is as it should be.
  const auto isObject = [](Value leaf) { return !leaf->isScalar() && !hasShape(leaf); };
  for (size_t i = 0; i < arguments.list.size(); ++i) {
    const Value value = arguments.list[i].value;
    const auto differs = [&](const Tracing* tracing) {
      if (!tracing->mayExist() || i >= tracing->arguments.list.size() ||
          tracing->trace->site.node != at)
        return false;
      const Value earlier = tracing->arguments.list[i].value;
      if (hasShape(value))
        return hasShape(earlier) && certainlyDiffer(earlier->shape, value->shape);
      if (itemsIn(value) != nullptr)
        return itemsIn(earlier) != nullptr && findLeaf(value, isObject) == nullptr &&
               !mayBeAlike(compiled, earlier, value, 0);
      return value->isScalar() && value->isExact && earlier->sort == value->sort &&
             earlier->isExact && !isSameConstant(earlier, value);
    };
    if (std::ranges::count_if(compiled.traces, differs) != kFewTraces + 1) continue;
    state.observe(Retrace{state.moment(at),
                          hasShape(value) ? Cause::Shape : Cause::Value,
                          functionOf(wrapper),
                          {},
                          kFewTraces + 2,
                          arguments.list[i].node,
                          value});
    return;
  }
}

}  // namespace aglens::inference
