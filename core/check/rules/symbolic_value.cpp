#include <fmt/core.h>

#include "check/demand.h"
#include "check/fix/tensorflow_name.h"
#include "check/inferred/program_inspection.h"
#include "check/inferred/unconverted.h"
#include "check/recorded/run_inspection.h"
#include "inference/objects.h"
#include "syntax/print/printer.h"

namespace aglens::check {
namespace {

/// The part of the failing statement that needs a value, and what it is to Python.
class Culprit {
 public:
  explicit Culprit(const Failure& failure) : failure_(failure), exception_(*failure.exception) {
    if (failure.statement != nullptr) node = search();
  }

  /// Null if no part of the statement is sure to be it.
  const Node* node = nullptr;

  [[nodiscard]] ValueKind kindOf(const Node* place) const {
    const auto found = exception_.values.find(placeText(place));
    return found == exception_.values.end() ? ValueKind::Unset : found->second.kind;
  }

  /// As in "numpy.cos"; empty unless it calls a library.
  [[nodiscard]] std::string libraryOf(const Node* call) const {
    if (call == nullptr || !call->is(Kind::Call) || kindOf(call->func()) != ValueKind::Function)
      return {};
    return exception_.values.at(placeText(call->func())).text;
  }

 private:
  [[nodiscard]] bool usesTensor(const Node* part) const {
    return findUsedValue(part, exception_.origins) != nullptr;
  }

  [[nodiscard]] bool fits(const Node* part) const {
    const bool isIndexed = part->is(Kind::Subscript) &&
                           (usesTensor(part->slice()) || part->context == syntax::Context::Store);
    const ValueKind base = isIndexed ? kindOf(part->value()) : ValueKind::Unset;
    const std::string library = libraryOf(part);
    const bool callsLibrary = library != "builtins.getattr" && library != "builtins.print" &&
                              !library.empty() && !library.starts_with("tensorflow.") &&
                              !library.starts_with("keras.") && usesTensor(part);
    switch (failure_.need) {
      case Need::Value: return part->is(Kind::Attribute) && part->text == "numpy";
      case Need::Method:
        return part->is(Kind::Attribute) &&
               exception_.message.find("attribute '" + std::string(part->text) + '\'') !=
                   std::string::npos;
      case Need::Array:
        return base == ValueKind::Array || (callsLibrary && !library.starts_with("builtins."));
      case Need::Key:
        return base == ValueKind::Dict || (part->is(Kind::Compare) && usesTensor(part)) ||
               callsLibrary;
      case Need::Index:
        return isAnyOf(base, {ValueKind::List, ValueKind::Tuple, ValueKind::String});
      case Need::Text:
        return part->is(Kind::FormattedValue) && part->formatSpec() != nullptr && usesTensor(part);
      case Need::Items:
        if (part->is(Kind::Assign) && part->targets().front()->isDisplay()) return true;
        return callsLibrary || part->is(Kind::Starred);
      default:
        return callsLibrary || (part->op == syntax::Op::Mod && part->is(Kind::BinOp) &&
                                isLiteral(part->left(), syntax::Literal::Str) && usesTensor(part));
    }
  }

  /// Python evaluates the operands of an expression before the expression.
  [[nodiscard]] const Node* search() const {
    const Node* found = nullptr;
    for (const Node* next =
             findInHeading(failure_.statement, [&](const Node* part) { return fits(part); });
         next != nullptr;) {
      found = next;
      next = findInHeading(found, [&](const Node* part) { return part != found && fits(part); });
    }
    return found;
  }

  const Failure& failure_;
  const recording::Exception& exception_;
};

/// A sentence on the other calls of the line that would fail next, with a space before it.
RichText adviceOnRest(const RunInspection& at, const Failure& failure, const Culprit& culprit) {
  const Node* next = findInHeading(failure.statement, [&](const Node* node) {
    const std::string library = culprit.libraryOf(node);
    return (library.starts_with("numpy.") || library.starts_with("math.")) &&
           library != culprit.libraryOf(culprit.node) && !opFor(library).empty() &&
           findUsedValue(node, failure.exception->origins) != nullptr;
  });
  if (next == nullptr) return {};
  return say(" Also use `{}` in place of {}.",
             {opFor(culprit.libraryOf(next)), at.quote(failure.site, next->func())});
}

Demand demandOf(const Failure& failure, const Culprit& culprit) {
  const Node* node = culprit.node;
  Demand demand{failure.need, node, culprit.libraryOf(node)};
  if (node != nullptr && node->is(Kind::FormattedValue)) demand.node = node->value();
  if (node != nullptr && node->is(Kind::Subscript)) {
    const ValueKind base = culprit.kindOf(node->value());
    if (base == ValueKind::Dict) demand.container = Demand::Container::Dict;
    if (base == ValueKind::Array) demand.container = Demand::Container::Array;
  }
  demand.isInDataset = failure.trace != nullptr && !failure.trace->transformation.empty();
  demand.isInAssert = failure.statement != nullptr && failure.statement->is(Kind::Assert);
  return demand;
}

void findSymbolicValues(const RunInspection& at) {
  for (const Failure& failure : at.each(FailureKind::ConcreteValue)) {
    const Culprit culprit(failure);
    const Node* node = culprit.node;
    const Demand demand = demandOf(failure, culprit);
    const Phrases words(*at.run.files[failure.site.file]);
    RichText message = describeDemand(demand, words, at.whileTracing(failure.trace));
    const bool storesTensor = node != nullptr && node->context == syntax::Context::Store;
    const Node* tensor = node != nullptr && node->is(Kind::Assign) ? node->value() : node;
    message += at.provenance(failure, node == nullptr || storesTensor ? failure.statement : tensor);
    if (node == nullptr) message += say(" The error is {}.", {RunInspection::gist(failure)});
    RichText advice = adviceOnDemand(demand, words);
    if (!opFor(demand.library).empty()) advice += adviceOnRest(at, failure, culprit);
    at.fail(failure, failure.site, demand.node, message, advice);
  }
}

Demand demandOf(const Model& model, const inference::ValueNeeded& needed) {
  const Node* node = needed.site.node;
  Demand demand{needed.need, node, needed.api != nullptr ? needed.api->name : ""};
  if (node->isDisplay() && model.parentOf(node)->is(Kind::Assign)) {
    demand.node = model.parentOf(node);
  } else if (needed.need == Need::Value && calleeWord(model.parentOf(node)) == "numpy") {
    demand.node = model.parentOf(node);
  } else if (node->isStatement() && needed.operand != nullptr) {
    demand.node = needed.operand;
  }
  const Sort base = needed.container != nullptr ? needed.container->sort : Sort::Unknown;
  if (base == Sort::Dict) demand.container = Demand::Container::Dict;
  if (base == Sort::Array) demand.container = Demand::Container::Array;
  demand.isInDataset = needed.trace->tracer == inference::Tracer::Dataset;
  demand.isInAssert = node->is(Kind::Assert);
  return demand;
}

/// NumPy makes floats of integers and truth values where it needs to, and an op does not.
bool needsCast(const ProgramInspection& at, const Node* call) {
  if (!call->is(Kind::Call) || call->args().empty()) return false;
  const inference::Value operand = at.tensors.valueOf(call->args().front());
  // The step of a schedule is an integer, except under the older optimizers of Keras 2.
  const bool mayBeStep = operand->dtype == inference::DType::Unknown &&
                         operand->origin != nullptr &&
                         operand->origin->kind == inference::Origin::Kind::Optimizer;
  const inference::DType dtype = mayBeStep ? inference::DType::Int64 : dtypeOf(operand);
  if (dtype == inference::DType::Bool)
    return !isAnyOf(calleeWord(call), {"any", "all"}) && !calleeWord(call).starts_with("logical");
  const bool takesIntegers =
      isAnyOf(calleeWord(call), {"abs", "max", "min", "maximum", "minimum", "sum", "clip"});
  return dtype != inference::DType::Unknown && dtype < inference::DType::Floating && !takesIntegers;
}

/// Whether TensorFlow's op takes the call's arguments as they stand.
bool hasExactOp(const ProgramInspection& at, const inference::ValueNeeded& needed) {
  const Node* call = needed.site.node;
  if (needed.api == nullptr || !needed.api->isExactOp || !call->is(Kind::Call) ||
      call->args().empty())
    return false;
  // An op takes its dtype from its first argument, and that of an array is `float64`.
  const auto leadsWith = [&](const Node* user, Sort sort) {
    return user->is(Kind::Call) && !user->args().empty() && user->args().front() != call &&
           at.tensors.valueOf(user->args().front())->is(sort);
  };
  const auto isCommon = [](const Node* keyword) {
    return isAnyOf(keyword->text, {"axis", "keepdims"});
  };
  const auto isNone = [](const Node* argument) {
    return isLiteral(argument, syntax::Literal::None);
  };
  // The second argument of `math.log` and `round` has no place in the op.
  const bool hasExtra = call->args().size() > 1 && isAnyOf(calleeWord(call), {"log", "round"});
  return !leadsWith(call, Sort::Int) && !leadsWith(call, Sort::Array) &&
         !leadsWith(at.model.parentOf(call), Sort::Array) && !hasExtra && !needsCast(at, call) &&
         std::ranges::all_of(call->keywords(), isCommon) &&
         std::ranges::none_of(call->args(), isNone);
}

/// Whether a tensor of its items has the dtype that the code around expects.
bool holdsNumbers(inference::Value container) {
  if (container->is(Sort::Array)) return container->dtype == inference::DType::Float32;
  if (container->is(Sort::List)) container = container->object->contents.held.value;
  return container->is(Sort::Tuple) && !container->items.empty() &&
         std::ranges::all_of(container->items, &inference::ValueData::isScalar);
}

void rewrite(const ProgramInspection& at, const inference::ValueNeeded& needed, FixWriter& fix) {
  const Node* node = demandOf(at.model, needed).node;
  const auto wrap = [&](const Node* part, std::string_view op, const std::string& rest) {
    fix.replace({part->origin.begin, part->origin.begin},
                fmt::format("{}.{}(", tensorFlowName(fix, node), op));
    fix.replace({part->origin.end, part->origin.end}, rest + ')');
  };
  if (hasExactOp(at, needed)) {
    fix.replace(node->func()->origin, tensorFlowName(fix, node) + needed.api->op.substr(2));
  } else if (node->is(Kind::Assign) && node->targets().size() == 1 &&
             std::ranges::count(node->targets().front()->elts(), Kind::Starred, &Node::kind) == 0) {
    wrap(node->value(), "unstack", fmt::format(", num={}", node->targets().front()->elts().size()));
  } else if (node->is(Kind::Subscript) && node->context == syntax::Context::Load &&
             needed.need == Need::Index && needed.operand == node->slice() &&
             holdsNumbers(needed.container)) {
    fix.replace(node->origin, fmt::format("{}.gather({}, {})", tensorFlowName(fix, node),
                                          fix.textOf(node->value()), fix.valueText(node->slice())));
  } else {
    fix.giveUp();
  }
}

/// The places in one function that have the same need are one fault, which the first of them shows.
void reportTogether(const ProgramInspection& at, std::vector<inference::ValueNeeded> places) {
  const auto holdsOther = [&](const inference::ValueNeeded& outer) {
    return std::ranges::any_of(places, [&](const inference::ValueNeeded& inner) {
      return inner.site != outer.site && (outer.isGuessed() || !inner.isGuessed()) &&
             outer.site.node->origin.contains(inner.site.node->origin);
    });
  };
  // Python evaluates the operands of an expression before the expression.
  const auto innermost = std::ranges::find_if_not(places, holdsOther);
  const inference::ValueNeeded& first = innermost != places.end() ? *innermost : places.front();
  const Demand demand = demandOf(at.model, first);
  std::vector<Evidence> evidence;
  addOrigin(evidence, first.tensor, at.site(demand.node));
  Report& report = at.fail(first, demand.node, describeDemand(demand, at.words, "while tracing"),
                           adviceOnDemand(demand, at.words), std::move(evidence));
  if (!opFor(demand.library).empty() && needsCast(at, demand.node) && first.api->isExactOp)
    report.advice += say(" It does not make floats itself, so give it some with `tf.cast`.");
  if (first.tensor->is(Sort::Argument)) {
    report.severity = Severity::Warning;
    report.message +=
        say(" aglens does not know this argument, and takes it for a tensor since it is asked for "
            "`numpy`.");
  }
  FixWriter fix(at.model);
  // An op gives a tensor where the eager code had an array or a Python value.
  fix.unsafeIf(true);
  for (const inference::ValueNeeded& needed : places) {
    rewrite(at, needed, fix);
    if (&needed == &first) continue;
    const Demand other = demandOf(at.model, needed);
    const std::string op = opFor(other.library);
    addFact(report.evidence, at.site(other.node),
            say("{} fails in the same way{}.",
                {at.words.quote(other.node), op.empty() ? "" : say("; use `{}`", {op})}));
  }
  report.fix = fix.finish();
}

/// Whether the function that makes a call also packs `count` inputs for it: in another call of the
/// same callee, or in an argument of this one, at once or through a variable.
bool packsInputsFor(const inference::Call& call, size_t count) {
  if (!call.site || !call.site.node->is(Kind::Call)) return false;
  const Model& model = Model::of(*call.site.module);
  const Node* site = call.site.node;
  const auto isPassed = [&](const Node* target) {
    return target->is(Kind::Name) &&
           findNode(site, [&](const Node* part) { return part->isName(target->text); }) != nullptr;
  };
  const auto isPack = [&](const Node* node) {
    if (!node->isDisplay() || node->context != syntax::Context::Load ||
        node->elts().size() != count)
      return false;
    const Node* user = model.parentOf(node);
    while (user->is(Kind::IfExp) || user->is(Kind::Keyword)) user = model.parentOf(user);
    if (user->is(Kind::Assign)) return std::ranges::any_of(user->targets(), isPassed);
    return user->is(Kind::Call) && syntax::unparse(user->func()) == syntax::unparse(site->func());
  };
  const Node* caller = site;
  while (!caller->isFunction() && model.parentOf(caller) != nullptr)
    caller = model.parentOf(caller);
  return findNode(caller, isPack) != nullptr;
}

/// Where a caller passes either several inputs or one, the setting that aglens cannot tell may well
/// be the one by which it chooses.
bool unpacksInputsOnCondition(const inference::ValueNeeded& needed) {
  if (!needed.isConditional || !needed.site.node->isDisplay() || needed.call == nullptr ||
      needed.operand == nullptr ||
      std::ranges::none_of(
          needed.call->function.node->parameters()->args(),
          [&](const Node* parameter) { return needed.operand->isName(parameter->text); }))
    return false;
  for (const inference::Call* call = needed.call; call != nullptr; call = call->caller) {
    if (packsInputsFor(*call, needed.site.node->elts().size())) return true;
  }
  return false;
}

void findNeededValues(const ProgramInspection& at) {
  std::map<std::pair<uint32_t, Need>, std::vector<inference::ValueNeeded>> faults;
  std::set<const Node*> seen;
  std::vector<inference::ValueNeeded> needs;
  std::vector<inference::ValueNeeded> guessed;
  for (inference::ValueNeeded needed : at.each<inference::ValueNeeded>()) {
    if (unpacksInputsOnCondition(needed)) needed.guard = inference::Guard::Shape;
    (needed.isGuessed() ? guessed : needs).push_back(needed);
  }
  needs.insert(needs.end(), guessed.begin(), guessed.end());
  for (const inference::ValueNeeded& needed : needs) {
    if (askerOf(needed) != Asker::PlainPython || !isCertain(needed) ||
        !seen.insert(needed.site.node).second)
      continue;
    const uint32_t function = needed.call != nullptr ? needed.call->function.node->origin.begin : 0;
    faults[{function, needed.need}].push_back(needed);
  }
  for (auto& [key, places] : faults) reportTogether(at, std::move(places));
}

}  // namespace

extern constexpr CheckRule kSymbolicValue{
    .code = "symbolic-value",
    .severity = Severity::Error,
    .summary = "Python code needs the value of a symbolic tensor.",
    .findInRun = findSymbolicValues,
    .findInProgram = findNeededValues};

}  // namespace aglens::check
