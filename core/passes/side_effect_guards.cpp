#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/refusal.h"
#include "passes/pass_context.h"
#include "passes/passes.h"
#include "passes/stranded_lists.h"
#include "rewrite/transformer.h"

namespace aglens::passes {
namespace {

constexpr Rule kGuardCall{
    "guard_call", "What follows a call waits for it.",
    "In a TensorFlow 1 graph, an op whose result nobody uses never runs. The rest of the block "
    "moves under a control dependency on the call on {}."};
constexpr Rule kGuardArguments{
    "guard_call_arguments", "What follows a call waits for it, and so do its arguments.",
    "In a TensorFlow 1 graph, an op whose result nobody uses never runs. The rest of the block "
    "moves under a control dependency on the call on {}, and `alias_tensors` makes later uses of "
    "`{}` wait for it too."};

const CodeTemplate kControlDependency(
    "with ag__.utils.control_dependency_on_returns(call):\n    body");
const CodeTemplate kAliasTensors("aliases = ag__.utils.alias_tensors(arguments)");

using Words = std::set<std::string_view>;

bool isComprehension(const Node* node) {
  return node->has(Field::Generators);
}

/// The user's variables that evaluating `node` is sure to read. Aliasing one that is read only
/// later or only sometimes could raise where the user's code does not.
void collectSureReads(const Node* node, Words& words) {
  const auto collect = [&](const Node* child) { collectSureReads(child, words); };
  if (node->is(Kind::Name)) {
    if (node->original && node->text != "self" && node->text != "tf") words.insert(node->text);
  } else if (node->is(Kind::IfExp)) {
    collect(node->test());
  } else if (node->is(Kind::BoolOp)) {
    collect(node->values().front());
  } else if (node->is(Kind::Compare)) {
    collect(node->left());
    collect(node->comparators().front());
  } else if (isComprehension(node)) {
    collect(node->generators().front()->iter());
  } else if (!node->is(Kind::Lambda)) {
    forEachChild(node, collect);
  }
}

Words argumentsOf(const Node* call) {
  const bool isWrapped = call->from != NodeId::None && call->func()->text == "converted_call";
  Words words;
  for (const Node* argument : call->args().subspan(isWrapped ? 1 : 0))
    collectSureReads(argument, words);
  for (const Node* keyword : call->keywords()) collectSureReads(keyword, words);
  return words;
}

bool bindsInComprehension(const Node* comprehension, std::string_view word) {
  bool binds = false;
  for (const Node* generator : comprehension->generators()) {
    forEachNode(generator->target(), [&](const Node* node) { binds |= node->isName(word); });
  }
  return binds;
}

/// Code that may run later, or in which `word` is another variable, keeps the old name.
void renameReads(Rewrite& step, Node*& slot, std::string_view word, std::string_view alias) {
  const Node* node = slot;
  if (node->original && node->isName(word)) {
    Node* renamed = step.copy(node);
    renamed->text = alias;
    step.set(slot, renamed);
  } else if (!node->has(Field::Parameters) && !node->is(Kind::ClassDef) &&
             !node->is(Kind::GeneratorExp) &&
             !(isComprehension(node) && bindsInComprehension(node, word))) {
    forEachChild(node, [&](Node*& child) { renameReads(step, child, word, alias); });
  }
}

class SideEffectGuardsPass : public Transformer {
 public:
  explicit SideEffectGuardsPass(PassContext& context)
      : Transformer(context.rewriter), context_(context), activity_(context.analyzeActivity()) {
    forEachNode(context.root, [this](const Node* node) {
      if (node->is(Kind::Identifier)) unstable_.insert(node->text);
      if (node->is(Kind::ExceptHandler) && node->target() != nullptr)
        unstable_.insert(node->target()->text);
    });
  }

  void visit(Node*& slot) override {
    Node* node = slot;
    switch (node->kind) {
      case Kind::If:
      case Kind::For:
      case Kind::While:
      case Kind::FunctionDef:
      case Kind::With:
      case Kind::ExceptHandler:
        visitBlock(node, Field::Body, ScopePart::Body);
        visitBlock(node, Field::OrElse, ScopePart::OrElse);
        break;
      case Kind::Try:
        visitBlock(node, Field::Body, ScopePart::Body);
        visitAll(node->handlers());
        visitBlock(node, Field::OrElse, ScopePart::OrElse);
        visitBlock(node, Field::FinalBody, ScopePart::Rest);
        break;
      case Kind::Sequence: refuseMisplacedAppend(node);
      default: visitBlocks(node);
    }
  }

 private:
  struct Block {
    const Scope* scope = nullptr;
    /// The user's variables that a guard in this block has already renamed.
    Words renamed;
  };

  /// One guarded variable: as the user named it, as it is called now, and as it will be.
  struct Alias {
    std::string_view variable;
    std::string_view current;
    std::string_view next;
  };

  void visitBlock(Node* node, Field field, ScopePart part) {
    if (!node->has(field)) return;
    Block outer = std::exchange(block_, {activity_.find(node, part)});
    visitMovingRest(node->slot(field).list);
    block_ = std::move(outer);
  }

  std::vector<Alias> chooseAliases(const Node* call) {
    std::vector<Alias> aliases;
    for (const std::string_view word : argumentsOf(call)) {
      const auto earlier = variableOfAlias_.find(word);
      aliases.push_back({earlier != variableOfAlias_.end() ? earlier->second : word, word, word});
    }
    std::ranges::sort(aliases, {}, &Alias::variable);
    for (Alias& alias : aliases) {
      // Assigning to a variable that the block does not write would make it local to the block.
      const NameId name = context_.names.symbol(alias.variable);
      if (block_.scope->modified.contains(name) ||
          (block_.scope->bound.contains(name) && !unstable_.contains(alias.variable))) {
        continue;
      }
      do {
        alias.next = context_.namer.fresh(alias.variable, {&activity_, block_.scope});
      } while (context_.names.namesEndingIn(alias.next) != nullptr);
      variableOfAlias_[alias.next] = alias.variable;
    }
    return aliases;
  }

  /// An alias would go stale if a callee or a handler could rebind its variable.
  [[nodiscard]] bool mayBeRebound(std::string_view variable) const {
    const Scope& outermost = activity_.of(context_.root, ScopePart::Rest);
    return unstable_.contains(variable) ||
           (context_.module.topLevelNames().isDeclaredShared(variable) &&
            !outermost.bound.contains(context_.names.symbol(variable)));
  }

  static Node* aliasStatement(Rewrite& step, const std::vector<Alias>& aliases) {
    std::vector<Node*> targets;
    std::vector<Node*> sources;
    for (const Alias& alias : aliases) {
      targets.push_back(step.name(alias.next));
      sources.push_back(step.name(alias.current));
    }
    Node* target = targets.size() == 1 ? targets.front() : step.tuple(targets);
    return step.statement(kAliasTensors, {{"aliases", target}, {"arguments", sources}});
  }

  MovedRest afterStatement(NodeList& block, size_t index) override {
    const Node* node = block[index];
    if (!node->is(Kind::Expr) || !node->value()->is(Kind::Call)) return {};
    const std::vector<Alias> aliases = chooseAliases(node->value());
    if (aliases.empty() && index + 1 == block.size()) {
      refuse(node,
             "A side-effect guard has nothing to gate: this call has no variable among its "
             "arguments, and nothing follows it in its block. Use its result, or add a statement "
             "after it.");
    }
    Rewrite step(rewriter(), aliases.empty() ? kGuardCall : kGuardArguments, node);
    const NodeList body = aliases.empty() ? NodeList() : step.list({aliasStatement(step, aliases)});
    Node* guard = step.statement(kControlDependency, {{"call", node->value()}, {"body", body}});
    Node* rest = step.moveRest(block, index, guard->body());
    step.set(block[index], guard);
    std::string variables;
    for (const Alias& alias : aliases) {
      variables.append(variables.empty() ? "" : ", ").append(alias.variable);
      if (alias.next != alias.current && !mayBeRebound(alias.variable) &&
          block_.renamed.insert(alias.variable).second) {
        renameReads(step, rest, alias.current, alias.next);
      }
    }
    step.finish(guard, {LineOf{node}, rewriter().tree().keep(variables)});
    return {rest, &guard->body()};
  }

  PassContext& context_;
  Activity activity_;
  Block block_;
  /// Names that are declared `global` or `nonlocal`, or caught with `as`, anywhere in the function.
  Words unstable_;
  std::map<std::string_view, std::string_view> variableOfAlias_;
};

}  // namespace

void sideEffectGuards(PassContext& context) {
  SideEffectGuardsPass(context).visit(context.root);
}

}  // namespace aglens::passes
