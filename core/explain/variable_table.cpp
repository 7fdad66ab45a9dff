#include "explain/variable_table.h"

#include <algorithm>
#include <array>

#include "explain/wording.h"
#include "passes/block_state.h"
#include "passes/pass_context.h"

namespace aglens::explain {
namespace {

using enum trace::VariableDecision::Kind;

constexpr size_t kWitnessesSought = 3;
/// The methods with which Python's containers change in place.
constexpr auto kChangingMethods = std::to_array<std::string_view>(
    {"add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem",
     "popleft", "remove", "reverse", "setdefault", "sort", "update"});

class VariableTable {
 public:
  VariableTable(const rewrite::RecordedStep& step, const StageFacts& facts,
                const passes::PassContext& context)
      : statement_(step.subject),
        statements_(facts.statements),
        own_(statements_.at(statement_)),
        facts_(*facts.flow),
        reads_(facts.reads),
        names_(context.names),
        namer_(context.namer),
        source_(context.module.source()),
        block_(statement_, facts_),
        state_(*step.carried),
        entry_(facts_.liveness.entryOf(statement_)),
        isLoop_(statement_->isLoop()),
        writes_(findWrites()) {}

  void fill(trace::Explanation& reason) const {
    for (size_t i = 0; i < state_.variables.size(); ++i) reason.variables.push_back(carriedRow(i));
    analysis::NameSet carried;
    for (const analysis::NameId name : state_.variables) carried.insert(name);
    for (const analysis::NameId name : names_.sorted(block_.written - carried))
      reason.variables.push_back(localRow(name));
    const analysis::NameSet inTest =
        statement_->is(Kind::While)
            ? facts_.activity.of(statement_->test(), analysis::ScopePart::Own).bound -
                  block_.written
            : analysis::NameSet();
    for (const analysis::NameId name : names_.sorted(inTest)) {
      reason.variables.push_back(
          {names_.spell(name), NotCarried,
           RichText::format("{}, in the test, where AutoGraph does not look for writes. **The "
                            "value stays local to the test's function**",
                            {writes(name)})});
    }
    const Changes changes = findChangesInPlace();
    const analysis::Scope& function =
        facts_.activity.of(graph().function, analysis::ScopePart::Rest);
    for (const analysis::NameId name :
         names_.sorted(own_.read.value_or(analysis::NameSet()) - block_.written - inTest)) {
      if (function.bound.contains(name) && !names_[name].isComposite() &&
          names_[name].word != graph().function->contextName()->text) {
        reason.variables.push_back({names_.spell(name), NotCarried, whyUnassigned(name, changes)});
      }
    }
    for (const trace::VariableDecision& variable : reason.variables) {
      reason.rows.push_back(
          {RichText::code(variable.name), wordDecision(variable.kind), variable.reason});
    }
    if (!reason.rows.empty()) reason.columns = {"Variable", "Carried as", "Reason"};
    addNotes(reason.notes);
  }

 private:
  /// By the name of what is changed: the method that may change it, as `xs.append` does.
  using Changes = std::unordered_map<std::string_view, const Node*>;

  [[nodiscard]] Changes findChangesInPlace() const {
    Changes changes;
    syntax::forEachNode(statement_, [&](const Node* node) {
      if (node->is(Kind::Attribute) && !node->isGenerated() && node->value()->is(Kind::Name) &&
          std::ranges::count(kChangingMethods, node->text) > 0) {
        changes.emplace(node->value()->text, node);
      }
    });
    return changes;
  }

  [[nodiscard]] RichText whyUnassigned(analysis::NameId name, const Changes& changes) const {
    const auto found = changes.find(names_[name].word);
    if (found == changes.end()) return "not assigned here";
    return RichText::format(
        "`{}` on {} may change it, but is no assignment",
        {found->second->text, pipeline::lineLink(source_, found->second->origin)});
  }

  /// What reads a flag of AutoGraph's own. That code has the line of the jump, which reads nothing.
  [[nodiscard]] RichText readerOfFlag(analysis::NameId name,
                                      const std::vector<analysis::PointId>& points) const {
    const rewrite::NameRole role = namer_.roleOf(names_[name].word);
    if (role == rewrite::NameRole::None) return {};
    bool isUsers = false;
    for (const analysis::PointId point : points) {
      syntax::forEachNode(nodeAt(point), [&](const Node* node) {
        isUsers |= node->isName(names_[name].word) && !node->isGenerated();
      });
    }
    switch (isUsers ? rewrite::NameRole::None : role) {
      case rewrite::NameRole::BreakFlag: return "read by the test that ends its loop";
      case rewrite::NameRole::ContinueFlag:
        return "read by the guard that skips the rest of the iteration";
      case rewrite::NameRole::ReturnFlag:
        return RichText::format("read by the tests that skip the code after a `return`");
      default: return {};
    }
  }

  [[nodiscard]] const Node* nodeAt(analysis::PointId point) const {
    return facts_.flow.points()[point].node;
  }
  [[nodiscard]] const analysis::FlowGraphs::Graph& graph() const {
    return facts_.flow.graphs()[facts_.flow.points()[entry_].graph];
  }
  [[nodiscard]] RichText code(analysis::NameId name) const {
    return RichText::code(names_.spell(name));
  }
  [[nodiscard]] RichText codeList(const std::vector<analysis::NameId>& names) const {
    std::vector<RichText> items;
    items.reserve(names.size());
    for (const analysis::NameId name : names) items.push_back(code(name));
    return RichText::list(items);
  }

  [[nodiscard]] std::unordered_map<analysis::NameId, std::vector<Span>> findWrites() const {
    std::unordered_map<analysis::NameId, std::vector<Span>> spans;
    for (const analysis::PointId point : facts_.flow.inside(statement_)) {
      if (const analysis::Scope* scope = facts_.activity.find(nodeAt(point))) {
        scope->bound.forEach(
            [&](analysis::NameId name) { spans[name].push_back(nodeAt(point)->origin); });
      }
    }
    return spans;
  }

  [[nodiscard]] RichText writes(analysis::NameId name) const {
    const auto found = writes_.find(name);
    return RichText::format(
        "written on {}",
        {lineLinks(source_,
                   found != writes_.end() ? found->second : std::vector{statement_->origin})});
  }

  [[nodiscard]] RichText namesAre(const analysis::NameSet& names) const {
    const std::vector<analysis::NameId> sorted = names_.sorted(names);
    return RichText::format(sorted.size() == 1 ? "{} is" : "{} are", {codeList(sorted)});
  }

  [[nodiscard]] const ReadSearch& search() const {
    if (!reads_) reads_ = std::make_unique<ReadSearch>(facts_);
    return *reads_;
  }

  /// The nearest points from `starts` on whose reads make `name` live.
  [[nodiscard]] std::vector<analysis::PointId> readers(
      analysis::NameId name, const std::vector<analysis::PointId>& starts) const {
    return search().readersOf(name, starts, kWitnessesSought);
  }

  /// Of the closures over `name` whose scope passes `test`: the functions outside the statement, or
  /// the lambdas before it.
  template <typename Test>
  [[nodiscard]] std::vector<Span> functionsThat(Kind kind, analysis::NameId name,
                                                const Test& test) const {
    std::vector<Span> spans;
    for (const Node* function : search().closuresOver(name)) {
      if (function->is(kind) && !function->origin.contains(statement_->origin) &&
          !statement_->origin.contains(function->origin) &&
          (kind != Kind::Lambda || function->origin.begin < statement_->origin.begin) &&
          test(facts_.activity.of(function, analysis::ScopePart::Rest))) {
        spans.push_back(function->origin);
      }
    }
    return spans;
  }

  [[nodiscard]] RichText reads(analysis::NameId name, bool afterwards) const {
    const std::vector<analysis::PointId> points =
        readers(name, afterwards ? facts_.flow.after(statement_) : std::vector{entry_});
    if (points.empty()) {
      const auto captures = [&](const analysis::Scope& scope) {
        return scope.freeReads().contains(name);
      };
      return RichText::format(
          "read by the function on {}, which may be called later",
          {lineLinks(source_, functionsThat(Kind::FunctionDef, name, captures))});
    }
    const Node* reader = nodeAt(points.front());
    if (points.size() == 1 && reader->is(Kind::Return) && reader->isGenerated()) {
      return RichText::format("read afterwards by the function's final `return`");
    }
    if (RichText flag = readerOfFlag(name, points); !flag.empty()) return flag;
    std::vector<Span> nextIteration;
    std::vector<Span> ahead;
    for (const analysis::PointId point : points) {
      (afterwards && point <= facts_.flow.inside(statement_).back() ? nextIteration : ahead)
          .push_back(nodeAt(point)->origin);
    }
    RichText lines = lineLinks(source_, nextIteration);
    if (!nextIteration.empty())
      lines += ahead.empty() ? " (next iteration)" : " (next iteration), and on ";
    lines += lineLinks(source_, ahead);
    return RichText::format(
        afterwards ? "read afterwards on {}" : "its earlier value is read on {}", {lines});
  }

  [[nodiscard]] trace::VariableDecision carriedRow(size_t index) const {
    const analysis::NameId name = state_.variables[index];
    RichText evidence;
    if (names_[name].isComposite()) {
      evidence = RichText::format(
          "{} live before this statement, so AutoGraph can read and restore the attribute or item",
          {namesAre(names_.support(name))});
    } else if (block_.liveOut.contains(name) || block_.liveIn.contains(name)) {
      evidence = reads(name, block_.liveOut.contains(name));
    } else {
      evidence = RichText::format("it is `nonlocal`, so another function may read it");
    }
    const trace::VariableDecision::Kind inBranch = index < state_.outputCount ? Output : InputOnly;
    return {names_.spell(name), isLoop_ ? LoopVariable : inBranch,
            RichText::format("{}; {}", {writes(name), evidence})};
  }

  /// A read that may need the write, although liveness does not count it.
  [[nodiscard]] RichText overlookedRead(analysis::NameId name) const {
    const auto captures = [&](const analysis::Scope& scope) {
      return scope.freeReads().contains(name);
    };
    const auto shares = [&](const analysis::Scope& scope) {
      return scope.nonlocals.contains(name);
    };
    if (own_.function->globals.contains(name)) {
      return RichText::format(". **The write is lost:** the global is never set");
    }
    if (const auto lambdas = functionsThat(Kind::Lambda, name, captures); !lambdas.empty()) {
      return RichText::format(
          ". AutoGraph counts the lambda on {} as reading `{}` only where it is defined. **If the "
          "lambda is called later, it will not see this value**",
          {lineLinks(source_, lambdas), names_[name].word});
    }
    if (const auto functions = functionsThat(Kind::FunctionDef, name, shares); !functions.empty()) {
      return RichText::format(
          ". AutoGraph does not count the `nonlocal` reads of the function on {}. **If that "
          "function is called later, it will not see this value**",
          {lineLinks(source_, functions)});
    }
    if (const auto handlers = handlersThatRead(name); !handlers.empty()) {
      return RichText::format(
          ". AutoGraph assumes that only a `raise` statement raises. **If anything else does, the "
          "handler on {} will not see this value**",
          {lineLinks(source_, handlers)});
    }
    return {};
  }

  /// The handlers that read `name`, of each `try` whose first block holds the statement.
  [[nodiscard]] std::vector<Span> handlersThatRead(analysis::NameId name) const {
    std::vector<Span> spans;
    for (const Node* around = own_.parent; around != nullptr;
         around = statements_.at(around).parent) {
      if (!around->is(Kind::Try)) continue;
      for (const Node* handler : around->handlers()) {
        if (handler->origin.begin > statement_->origin.begin &&
            facts_.activity.of(handler, analysis::ScopePart::Body).read.contains(name)) {
          spans.push_back(handler->origin);
        }
      }
    }
    return spans;
  }

  [[nodiscard]] trace::VariableDecision localRow(analysis::NameId name) const {
    if (names_[name].isComposite()) {
      return {names_.spell(name), NotCarried,
              RichText::format("{}; {} not live before this statement, so AutoGraph cannot read "
                               "and restore the attribute or item",
                               {writes(name), namesAre(names_.support(name) - block_.liveIn)})};
    }
    return {names_.spell(name), NotCarried,
            RichText::format(
                "{}; AutoGraph sees no read of that value after the {}, so it stays local{}",
                {writes(name), isLoop_ ? "iteration" : "branch", overlookedRead(name)})};
  }

  void addNotes(std::vector<RichText>& notes) const {
    const auto declared = [&](const char* keyword, const std::vector<analysis::NameId>& names) {
      if (names.empty()) return;
      notes.push_back(
          RichText::format("`{}` lets the generated functions assign {}. Any other variable that "
                           "they assign is local to them.",
                           {keyword, codeList(names)}));
    };
    declared("global", state_.globals);
    declared("nonlocal", state_.nonlocals);
    if (!state_.undefined.empty()) {
      notes.push_back(RichText::format(
          "The placeholder `ag__.Undefined` is assigned to {} first, since AutoGraph sees no "
          "assignment that reaches {}.",
          {codeList(state_.undefined), pipeline::lineLink(source_, statement_->origin)}));
    }
    if (!isLoop_) {
      notes.push_back(
          RichText::format("The last argument, `{}`, counts the outputs, which are the variables "
                           "that `tf.cond` must give back.",
                           {std::to_string(state_.outputCount)}));
    }
  }

  const Node* statement_;
  const std::unordered_map<const Node*, StageFacts::Statement>& statements_;
  const StageFacts::Statement& own_;
  const analysis::FlowFacts& facts_;
  std::unique_ptr<ReadSearch>& reads_;
  const analysis::NameTable& names_;
  const rewrite::Namer& namer_;
  const SourceFile& source_;
  passes::BlockFacts block_;
  const rewrite::CarriedVariables& state_;
  analysis::PointId entry_;
  bool isLoop_;
  std::unordered_map<analysis::NameId, std::vector<Span>> writes_;
};

}  // namespace

std::string_view wordDecision(trace::VariableDecision::Kind kind) {
  switch (kind) {
    case LoopVariable: return "a loop variable";
    case Output: return "an output";
    case InputOnly: return "only an input";
    case NotCarried: break;
  }
  return "not carried";
}

void explainVariables(pipeline::Recording& recording, FactsCache& cache, size_t step,
                      trace::Explanation& reason) {
  const size_t stage = recording.stageOfStep(step);
  const StageFacts& facts = cache.readBy(stage);
  recording.treeAtEndOf(stage - 1);
  VariableTable(recording.steps()[step - 1], facts, *recording.converter().context()).fill(reason);
}

}  // namespace aglens::explain
