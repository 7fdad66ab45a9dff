#include <regex>

#include "check/inferred/program_inspection.h"
#include "check/recorded/changes.h"
#include "inference/library/library.h"
#include "inference/python/interpreter.h"
#include "inference/python/updates.h"
#include "syntax/dotted_name.h"
#include "syntax/print/printer.h"

namespace aglens::check {
namespace {

using recording::Change;

/// Whether the `if` that tests a flag made ops, which the graph then runs whatever the flag is.
bool guardsOps(const RunInspection& at, const recording::Trace& trace, Site test) {
  const Node* statement = at.code.statementAt(test);
  if (statement == nullptr || !statement->is(Kind::If)) return false;
  const int last = at.run.files[test.file]->lines().lineOf(statement->origin.end - 1);
  return std::any_of(trace.lines.upper_bound(test),
                     trace.lines.upper_bound({test.file, std::max(last, test.line)}),
                     [](const auto& entry) { return entry.second.ops != 0; });
}

/// Building a layer or filling a cache on first use is meant to happen once.
bool isMeantForEachCall(const RunInspection& at, const recording::Trace& trace,
                        const Change& change) {
  const Node* statement = at.code.statementAt(change.site);
  if (statement != nullptr && statement->is(Kind::AugAssign)) return true;
  if (statement != nullptr && statement->is(Kind::Assign) &&
      inference::computesFromGet(statement->value(), statement->targets().front()))
    return true;
  if (change.isInPlace) {
    const bool isCache = change.after.is(ValueKind::Dict) || change.after.is(ValueKind::Set);
    return !isCache && (change.holdsSymbolic || !buildsPart(change));
  }
  if (!change.readAt) return false;
  if (change.holdsSymbolic) return true;
  if (change.before.is(ValueKind::Bool)) return guardsOps(at, trace, change.readAt);
  const bool isFirstValue = isAnyOf(change.before.kind, {ValueKind::None, ValueKind::Unset});
  return !isFirstValue && (change.after.isScalar() || change.after.isContainer() ||
                           change.after.is(ValueKind::Array));
}

RichText adviceOnChange(const RichText& place, bool isLog, bool isInteger) {
  if (isLog)
    return say("Return the value, and change {} in the caller, outside the traced code.", {place});
  return say(
      "Keep {} in a `tf.Variable` that is made outside the function, and change it with `assign` "
      "or `assign_add`.{}",
      {place, isInteger ? " Start it as a float if it is combined with floats." : ""});
}

void findSideEffects(const RunInspection& at) {
  for (const recording::Trace& trace : at.run.traces) {
    for (const Change& change : trace.changes) {
      if (!outrunsItsCode(trace) || isHidden(change) || !change.isOuter ||
          !isMeantForEachCall(at, trace, change))
        continue;
      RichText message =
          say("{} Python code runs only while tracing, so it did not happen again, although {}.",
              {describeChange(at, trace, change), at.laterRuns(trace)});
      if (change.holdsSymbolic) message += " The symbolic tensor that it stored has no value.";
      const bool isLog = change.isInPlace && !change.after.is(ValueKind::Array);
      at.warn(change.site, nullptr, message,
              adviceOnChange(RichText::code(change.place), isLog, change.after.type == "int"));
    }
  }
}

bool holdsSymbolic(inference::Value value) {
  return findLeaf(value, [](inference::Value leaf) {
           return leaf->is(Sort::Tensor) && leaf->trace != nullptr;
         }) != nullptr;
}

/// A list of layers or variables is filled once, as the model is built.
bool holdsParts(inference::Value items) {
  const auto isPart = [](inference::Value value) {
    return value->is(Sort::Variable) || value->is(Sort::Instance);
  };
  return findLeaf(items, [&](inference::Value leaf) { return ever(leaf, isPart); }) != nullptr;
}

/// As in `if not self.slots: self.slots.extend(…)`, which happens once in eager code too.
bool isTestedFirst(const Model& model, const Node* change) {
  const std::string place = syntax::unparse(placeChangedBy(change));
  for (const Node* around = change; around != nullptr && !around->isFunction();
       around = model.parentOf(around)) {
    if (!around->is(Kind::If)) continue;
    const Node* test = around->test();
    if (test->is(Kind::UnaryOp)) test = test->operand();
    if (test->is(Kind::Compare) && test->ops().front()->op == syntax::Op::NotIn)
      test = test->comparators().front();
    if (syntax::unparse(test) == place) return true;
  }
  return false;
}

/// As in `rank - len(sizes)`, where `length` is the text of the second part.
bool isShortfall(const Node* count, const std::string& length) {
  const auto isOne = [&](const Node* part) { return isShortfall(part, length); };
  if (calleeWord(count) == "max") return std::ranges::any_of(count->args(), isOne);
  return count->is(Kind::BinOp) && count->op == syntax::Op::Sub &&
         (syntax::unparse(count->right()) == length || isOne(count->left()));
}

/// Whether a sequence has as many items as a list lacks.
bool hasMissingItems(const Node* items, const std::string& length) {
  if (items->is(Kind::BinOp) && items->op == syntax::Op::Mult)
    return isShortfall(items->left(), length) || isShortfall(items->right(), length);
  if (items->isComprehension()) return hasMissingItems(items->generators().front()->iter(), length);
  if (!items->is(Kind::Call) || items->args().empty()) return false;
  const Node* first = items->args().front();
  if (calleeWord(items) == "range")
    return items->args().size() == 1 ? isShortfall(first, length)
                                     : syntax::unparse(first) == length;
  return isAnyOf(calleeWord(items), {"list", "tuple"}) && hasMissingItems(first, length);
}

/// Whether a condition holds only while a list is too short.
bool asksWhetherShort(const Node* test, const std::string& length) {
  if (test->is(Kind::BoolOp) && test->op == syntax::Op::And) {
    return std::ranges::any_of(test->values(),
                               [&](const Node* part) { return asksWhetherShort(part, length); });
  }
  if (!test->is(Kind::Compare)) return isShortfall(test, length);
  const syntax::Op op = test->ops().front()->op;
  if (isAnyOf(op, {syntax::Op::Lt, syntax::Op::LtE, syntax::Op::NotEq}))
    return syntax::unparse(test->left()) == length;
  return op == syntax::Op::Gt && (isShortfall(test->left(), length) ||
                                  syntax::unparse(test->comparators().front()) == length);
}

/// As in `sizes += [1] * (rank - len(sizes))`, which adds nothing the second time.
bool padsToLength(const Model& model, const Node* change) {
  const std::string length = "len(" + syntax::unparse(placeChangedBy(change)) + ')';
  const Node* statement = model.nesting.statementOf(change);
  const Node* around = model.parentOf(statement);
  if (around->is(Kind::While) && asksWhetherShort(around->test(), length)) return true;
  if (around->is(Kind::For) && hasMissingItems(around->iter(), length)) return true;
  if (statement->is(Kind::AugAssign)) return hasMissingItems(statement->value(), length);
  return calleeWord(change) == "extend" && !change->args().empty() &&
         hasMissingItems(change->args().front(), length);
}

/// Whether code reads a place, and only to name ops, at once or through a variable.
bool onlyGivesNames(const Model& model, const Node* code, const Node* place, bool isFirst = true) {
  const std::string text = syntax::unparse(place);
  bool isRead = false;
  const Node* other = findNode(code, [&](const Node* node) {
    if (node->kind != place->kind || node->text != place->text ||
        node->context != syntax::Context::Load || syntax::unparse(node) != text)
      return false;
    isRead = true;
    const Node* part = node;
    for (; !part->isStatement(); part = model.parentOf(part)) {
      if (calleeWord(part) == "name_scope" || (part->is(Kind::Keyword) && part->text == "name"))
        return false;
    }
    return !isFirst || !part->is(Kind::Assign) || !part->targets().front()->is(Kind::Name) ||
           !onlyGivesNames(model, model.parentOf(part), part->targets().front(), false);
  });
  return isRead && other == nullptr;
}

enum class Guarded : uint8_t { Nothing, Assertions, Work };

/// The ops that the `if` which tests a flag makes. The graph runs them whatever the flag is.
Guarded opsBehind(const ProgramInspection& at, inference::Site test) {
  const Node* statement =
      test.module == &at.model.module ? at.model.nesting.statementOf(test.node) : nullptr;
  if (statement == nullptr || !statement->is(Kind::If)) return Guarded::Nothing;
  Guarded most = Guarded::Nothing;
  syntax::forEachNode(statement, [&](const Node* node) {
    const bool prints =
        node->is(Kind::Call) && at.model.certainPath(node->func()) == "tensorflow.print";
    const Node* result = node->is(Kind::AugAssign) ? node->target() : node;
    if (!prints && !(isAnyOf(node->kind, {Kind::Call, Kind::BinOp, Kind::AugAssign}) &&
                     isSymbolic(at.tensors.valueOf(result))))
      return;
    const Node* user = at.model.nesting.statementOf(node);
    const std::string_view word = user->is(Kind::Expr) ? calleeWord(user->value()) : "";
    const bool asserts = user->is(Kind::Assert) || word.starts_with("assert") || word == "Assert";
    most = std::max(most, asserts ? Guarded::Assertions : Guarded::Work);
  });
  // The other branch is not traced, so its ops are not known.
  return most == Guarded::Assertions && !statement->orElse().empty() ? Guarded::Work : most;
}

/// A function that always stores a new variable can run only once, or tracing would fail.
bool isBesideNewVariable(const ProgramInspection& at, const inference::OuterChange& change) {
  const auto storesVariable = [&](const inference::OuterChange& other) {
    if (other.trace != change.trace || other.call != change.call ||
        !other.after->is(Sort::Variable) || other.after->origin == nullptr)
      return false;
    const Node* statement = at.model.nesting.statementOf(other.site.node);
    const inference::Site creation = other.after->origin->site;
    return creation.module == &at.model.module &&
           statement->origin.contains(creation.node->origin) &&
           at.model.parentOf(statement) == change.call->function.node;
  };
  return change.call != nullptr &&
         std::ranges::any_of(at.tensors.facts.each<inference::OuterChange>(), storesVariable);
}

/// As `self.frozen = self.frozen and self.trainable` does, which gives the same a second time.
bool combinesFlags(const Node* statement) {
  return statement->is(Kind::Assign) && statement->value()->is(Kind::BoolOp) &&
         std::ranges::all_of(statement->value()->values(), syntax::isDottedName);
}

bool isMeantForEachCall(const ProgramInspection& at, const inference::OuterChange& change) {
  using enum inference::OuterChange::Kind;
  if (change.before == nullptr || change.before->is(Sort::None) || change.kind == Filled)
    return false;
  const bool isSymbolic = holdsSymbolic(change.after);
  // A condition that aglens cannot work out may be one for the first use.
  const bool mayBeSetUp = change.isConditional && !isSymbolic;
  if (change.kind == Grown) {
    // In a graph's branch or loop, `hidden-change` speaks for it.
    return change.graph == nullptr && !mayBeSetUp && !holdsParts(change.after) &&
           !isTestedFirst(at.model, change.site.node) &&
           (isSymbolic || !padsToLength(at.model, change.site.node));
  }
  if (change.after->is(Sort::Int) &&
      onlyGivesNames(at.model, at.model.module.root(), change.site.node))
    return false;
  if (!change.read || change.after->is(Sort::Instance) || change.after->is(Sort::Variable))
    return false;
  if (change.isConditional && inference::checksShapeOfCache(change.read, change.call)) return false;
  const Node* statement = at.model.parentOf(change.site.node);
  const Node* guard = at.model.parentOf(statement);
  // As in `if self.calls == 0:`, around the creation of variables.
  if (change.trace->createsVariables && guard->is(Kind::If) &&
      change.read.module == &at.model.module &&
      guard->test()->origin.contains(change.read.node->origin))
    return false;
  if (statement->is(Kind::AugAssign) || isSymbolic) return true;
  if (mayBeSetUp || isSameConstant(change.before, change.after)) return false;
  if (change.kind == Updated) return !combinesFlags(statement);
  if (change.after->is(Sort::Bool))
    return !change.trace->createsVariables && opsBehind(at, change.read) != Guarded::Nothing;
  return change.after->isNumber() && change.before->isNumber();
}

/// Whether the same trace takes the change back, or starts by emptying the list.
bool isUndone(const ProgramInspection& at, const inference::OuterChange& change) {
  const Node* node = change.site.node;
  const Node* statement = at.model.parentOf(node);
  const auto isPop = [](const Node* call) {
    return calleeWord(call) == "pop" && call->args().empty();
  };
  const auto undoes = [&](const inference::OuterChange& other) {
    const Node* part = other.site.node;
    if (other.trace != change.trace || part == node) return false;
    const Node* update = at.model.parentOf(part);
    const bool isOpposite = statement->is(Kind::AugAssign) && update->is(Kind::AugAssign) &&
                            statement->op != update->op &&
                            isAnyOf(statement->op, {syntax::Op::Add, syntax::Op::Sub}) &&
                            isAnyOf(update->op, {syntax::Op::Add, syntax::Op::Sub});
    return (isOpposite || calleeWord(part) == "clear" || isPop(part) != isPop(node)) &&
           syntax::unparse(placeChangedBy(part)) == syntax::unparse(placeChangedBy(node));
  };
  return std::ranges::any_of(at.tensors.facts.each<inference::OuterChange>(), undoes);
}

/// Whether the traced code reads a place for more than to change, print or check it.
bool feedsComputation(const ProgramInspection& at, const inference::OuterChange& change) {
  const Node* place = placeChangedBy(change.site.node);
  const std::string text = syntax::unparse(place);
  const auto onlyWatches = [&](const Node* statement) {
    if (statement->is(Kind::If)) return statement->body().front()->is(Kind::Raise);
    if (!statement->is(Kind::Expr))
      return statement->is(Kind::Assert) || statement == at.model.nesting.statementOf(place);
    const std::string_view word = calleeWord(statement->value());
    return isAnyOf(word, {"print", "debug", "info"}) || word.starts_with("assert");
  };
  return findNode(at.model.module.root(), [&](const Node* node) {
           if (node->kind != place->kind || node->text != place->text ||
               node->context != syntax::Context::Load)
             return false;
           const inference::Call* reader = at.tensors.sighting(node).call;
           return reader != nullptr && reader->trace->function == change.trace->function &&
                  syntax::unparse(node) == text && !onlyWatches(at.model.nesting.statementOf(node));
         }) != nullptr;
}

bool addsOne(const Model& model, const Node* place) {
  const Node* statement = model.parentOf(place);
  return statement->is(Kind::AugAssign) && statement->op == syntax::Op::Add &&
         isLiteral(statement->value(), syntax::Literal::Int) && statement->value()->text == "1";
}

/// As `num_traces` and `self.trace_count` are, but not `rays_traced` or `tracer.steps`.
bool isNamedAsTraceCount(const Node* place) {
  static const std::regex kName(
      "_*((n|num|number_of|total)_?)?(re)?trac(e|es|ing|ings)(_?count(er)?)?_*", std::regex::icase);
  constexpr size_t kLongestName = 40;
  while (place->is(Kind::Subscript)) place = place->value();
  return place->text.size() <= kLongestName &&
         std::regex_match(place->text.begin(), place->text.end(), kName);
}

/// Whether the program prints a counter as a number of traces, or asserts it to be 1.
bool isShownAsTraceCount(const ProgramInspection& at, const inference::OuterChange& change) {
  const Node* root = rootName(change.site.node);
  if (root == nullptr) return false;
  const auto isOne = [](const Node* node) {
    return isLiteral(node, syntax::Literal::Int) && node->text == "1";
  };
  const Scopes& scopes = at.model.scopes;
  if (change.site.node->is(Kind::Attribute) || scopes.bindingAt(root) == BindingId::None)
    return false;
  return std::ranges::any_of(scopes[scopes.bindingAt(root)].references, [&](const Reference* use) {
    const Node* statement = at.model.nesting.statementOf(use->node);
    const bool asserts =
        statement->is(Kind::Assert) ||
        (statement->is(Kind::Expr) && calleeWord(statement->value()) == "assertEqual");
    return asserts ? findNode(statement, isOne) != nullptr
                   : statement->is(Kind::Expr) && announcesTracing(statement);
  });
}

/// What a test keeps, and a plain counter of traces, are there to watch tracing, unless the graph
/// depends on them.
bool watchesTracing(const ProgramInspection& at, const inference::OuterChange& change) {
  const bool isCounter = addsOne(at.model, change.site.node);
  if (isCounter && isShownAsTraceCount(at, change)) return true;
  return (ProgramInspection::holdsTests(at.model.module) ||
          (isCounter && isNamedAsTraceCount(change.site.node))) &&
         !holdsSymbolic(change.after) && !feedsComputation(at, change);
}

/// Whether a cache leads to a change, or a condition on something that the same trace changes.
bool mayBeForFirstUse(const ProgramInspection& at, const inference::OuterChange& change) {
  if (!change.doubt) return change.isConditional;
  const auto isTested = [&](const inference::OuterChange& other) {
    if (other.trace != change.trace) return false;
    const Node* place = placeChangedBy(other.site.node);
    while (place->is(Kind::Subscript)) place = place->value();
    return findNode(change.doubt.node, [&](const Node* node) {
             return node->kind == place->kind && node->text == place->text;
           }) != nullptr;
  };
  return std::ranges::any_of(at.tensors.facts.each<inference::OuterChange>(), isTested);
}

void findInferredSideEffects(const ProgramInspection& at) {
  std::set<std::tuple<const Node*, std::string, bool>> seen;
  std::set<const Node*> leaks;
  for (const inference::Leak& leak : at.each<inference::Leak>()) leaks.insert(leak.site.node);
  for (const inference::OuterChange& change : at.each<inference::OuterChange>()) {
    const Node* place = placeChangedBy(change.site.node);
    if ((!change.trace->repeats && change.graph == nullptr) || leaks.contains(change.site.node) ||
        !isMeantForEachCall(at, change) || isUndone(at, change) || isBesideNewVariable(at, change))
      continue;
    const bool mayBeMeant = watchesTracing(at, change);
    const bool mayBeSetUp = mayBeForFirstUse(at, change);
    const Node* function = change.call != nullptr ? change.call->function.node : nullptr;
    if (!seen.emplace(function, syntax::unparse(place), mayBeMeant || mayBeSetUp).second) continue;
    const bool isLog = change.kind == inference::OuterChange::Kind::Grown;
    RichText message =
        say("This changes {} in Python, which runs only while tracing. So it does not happen again "
            "when the graph runs.",
            {at.words.quote(place)});
    if (holdsSymbolic(change.after)) message += " The symbolic tensor that it stores has no value.";
    std::vector<Evidence> evidence;
    ProgramInspection::addRepeat(evidence, change);
    if (mayBeMeant) message += " That is harmless if it is meant to watch tracing.";
    const bool keepsChecking =
        change.after->is(Sort::Bool) && opsBehind(at, change.read) == Guarded::Assertions;
    if (keepsChecking)
      message += " That is harmless if the assertions behind the flag always hold.";
    Report& report = at.warn(
        change, change.site.node, message,
        change.before->is(Sort::Variable)
            ? say("This replaces the variable. Change its value with `assign`, `assign_add` or "
                  "`assign_sub`.")
            : adviceOnChange(at.words.quote(place), isLog, change.after->is(Sort::Int)),
        std::move(evidence));
    weighFailure(report, change);
    if (mayBeSetUp) report.holdBack();
    report.isConditional |= mayBeMeant || keepsChecking;
  }
}

}  // namespace

extern constexpr CheckRule kSideEffect{
    .code = "side-effect",
    .severity = Severity::Warning,
    .summary = "A Python object changes while tracing, and not when the graph runs.",
    .findInRun = findSideEffects,
    .findInProgram = findInferredSideEffects};

}  // namespace aglens::check
