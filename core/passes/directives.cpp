#include <algorithm>
#include <array>
#include <utility>

#include "analysis/refusal.h"
#include "passes/pass_context.h"
#include "passes/passes.h"
#include "rewrite/transformer.h"
#include "semantic/model.h"
#include "text/words.h"

namespace aglens::passes {
namespace {

constexpr Rule kLoopOptions{"loop_options", "A directive becomes an annotation of its loop.",
                            "`set_loop_options` does nothing when it runs. The call is removed, "
                            "and its arguments are attached to the loop on {}. The `control_flow` "
                            "pass later passes them on as the loop's options."};
constexpr Rule kUnknownDirective{
    "not_a_directive", "This is not treated as a directive.",
    "`{}` counts as a directive only when the call is a statement of its own. aglens also needs "
    "the file to import it from TensorFlow at the top level."};

enum class Directive : uint8_t { None, LoopOptions, ElementType };

constexpr std::array<std::string_view, 4> kLoopParameters{"parallel_iterations", "swap_memory",
                                                          "maximum_iterations", "shape_invariants"};
constexpr std::array<std::string_view, 3> kElementParameters{"entity", "dtype", "shape"};

bool namesDirective(std::string_view word) {
  return word == "set_loop_options" || word == "set_element_type";
}

Directive directiveAt(std::string_view path) {
  using text::consumePrefix;
  if (consumePrefix(path, "tensorflow.python.autograph.lang.directives.")) {
    if (path == "set_element_type") return Directive::ElementType;
    return path == "set_loop_options" ? Directive::LoopOptions : Directive::None;
  }
  if (!consumePrefix(path, "tensorflow.")) return Directive::None;
  consumePrefix(path, "_api.v2.");
  while (consumePrefix(path, "compat.v1.") || consumePrefix(path, "compat.v2.")) {
  }
  return path == "autograph.experimental.set_loop_options" ? Directive::LoopOptions
                                                           : Directive::None;
}

/// The call's arguments as Keyword nodes: the named ones, then the others under the parameter names
/// that are left. As in AutoGraph, unknown names pass and surplus arguments are dropped.
NodeList namedArguments(Rewrite& step, Node* call, std::span<const std::string_view> parameters) {
  std::vector<Node*> arguments(call->keywords().begin(), call->keywords().end());
  if (std::ranges::count(arguments, "", &Node::text) != 0) {
    analysis::refuse(call, analysis::RefusalKind::DirectiveUnpacks);
  }
  size_t position = 0;
  for (const std::string_view parameter : parameters) {
    if (position == call->args().size()) break;
    if (std::ranges::count(call->keywords(), parameter, &Node::text) != 0) continue;
    arguments.push_back(step.make(Kind::Keyword, parameter));
    arguments.back()->value() = call->args()[position++];
  }
  return step.list(arguments);
}

class DirectivesPass : public Transformer {
 public:
  explicit DirectivesPass(PassContext& context)
      : Transformer(context.rewriter), context_(context) {}

  void visit(Node*& slot) override {
    Node* node = slot;
    if (node->isLoop()) {
      const Loop outer = std::exchange(loop_, {node});
      visitBlocks(node);
      loop_ = outer;
      return;
    }
    if (node->is(Kind::Assign) || node->is(Kind::AugAssign) || node->is(Kind::Expr)) {
      ++loop_.statementsSeen;
    }
    if (node->is(Kind::Expr) && node->value()->is(Kind::Call)) {
      visitCallStatement(slot);
    } else {
      visitBlocks(node);
    }
  }

 private:
  struct Loop {
    Node* node = nullptr;
    int statementsSeen = 0;
    size_t removed = 0;
  };

  // The earlier pass dropped what AutoGraph knew of definitions, so a local `tf` hides nothing.
  [[nodiscard]] Directive directiveOf(const Node* callee) const {
    const Node* root = callee;
    while (root->is(Kind::Attribute)) root = root->value();
    if (!root->is(Kind::Name) || std::ranges::count(context_.function.freeNames, root->text) != 0) {
      return Directive::None;
    }
    // Most calls are ruled out at a glance, so that converting a file seldom needs its model.
    const bool renamed = callee == root && (context_.module.usesOfGlobal(root->text) &
                                            syntax::SymbolTable::kRenamed) != 0;
    if (!renamed && !namesDirective(callee->text)) return Directive::None;
    const semantic::Model& model = semantic::Model::of(context_.module);
    // `import tensorflow` hides its `python` package.
    const bool fromRoot = model.importedPathsOf(root) == std::vector<std::string>{"tensorflow"};
    for (const std::string& path : model.importedPathsOf(callee)) {
      if (fromRoot && path.starts_with("tensorflow.python.")) continue;
      if (const Directive directive = directiveAt(path); directive != Directive::None)
        return directive;
    }
    return Directive::None;
  }

  void visitCallStatement(Node*& slot) {
    Node* call = slot->value();
    const std::string_view callee = call->func()->text;
    switch (directiveOf(call->func())) {
      case Directive::LoopOptions: setLoopOptions(slot); break;
      case Directive::ElementType: setElementType(slot); break;
      case Directive::None:
        if (namesDirective(callee)) {
          rewriter().decline(call, kUnknownDirective, {callee});
        }
    }
  }

  void setLoopOptions(Node*& slot) {
    if (loop_.node == nullptr)
      analysis::refuse(slot, analysis::RefusalKind::LoopOptionsOutsideLoop);
    if (loop_.statementsSeen > 1) {
      analysis::refuse(slot, analysis::RefusalKind::LoopOptionsNotFirst);
    }
    Rewrite step(rewriter(), kLoopOptions, slot);
    Node* options = step.make(Kind::Call);
    options->func() = step.name("set_loop_options");
    options->keywords() = namedArguments(step, slot->value(), kLoopParameters);
    step.set(loop_.node->directives(), options);
    remove(step, slot);
    step.finish(loop_.node, {LineOf{loop_.node}});
  }

  void setElementType(Node*& slot) {
    Node* call = slot->value();
    if (call->args().empty() || !call->args().front()->is(Kind::Name)) {
      analysis::refuse(call, analysis::RefusalKind::ElementTypeWithoutVariable);
    }
    const Node* target = call->args().front();
    Rewrite step(rewriter(), kElementType, slot);
    if (!context_.elementTypes.definitionsOf(target).empty()) {
      context_.elementTypes.declare(target, namedArguments(step, call, kElementParameters));
    }
    remove(step, slot);
    step.finish(nullptr, {target->text});
  }

  // Only a loop gets `pass` when its last statement goes. AutoGraph leaves other blocks empty.
  void remove(Rewrite& step, Node*& slot) {
    const bool emptiesLoop = loop_.node != nullptr &&
                             std::ranges::count(loop_.node->body(), slot) != 0 &&
                             ++loop_.removed == loop_.node->body().size();
    step.set(slot, emptiesLoop ? step.make(Kind::Pass) : step.sequence({}));
  }

  PassContext& context_;
  Loop loop_;
};

}  // namespace

void directives(PassContext& context) {
  DirectivesPass(context).visit(context.root);
}

}  // namespace aglens::passes
