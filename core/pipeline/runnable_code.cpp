#include "pipeline/runnable_code.h"

#include <vector>

#include "pipeline/portable_strings.h"

namespace aglens::pipeline {
namespace {

/// Writes out what `ag__.for_stmt` does with an extra test: it asks before taking each element.
class LoopTestWriter {
 public:
  explicit LoopTestWriter(syntax::Tree& tree) : tree_(tree) {}

  /// `test` is that of the innermost loop. `unguarded` says that the code may run although the
  /// function has returned, so that the test may be false from the start.
  void visit(Node* node, const Node* test, bool unguarded) {
    if (node->isLoop()) {
      test = node->is(Kind::For) ? node->extraTest() : nullptr;
    }
    for (const Field field : node->fields()) {
      const bool skipsGuards = field == Field::FinalBody || field == Field::Cases ||
                               (node->isTry() && field != Field::Body);
      for (Node* child : node->children(field)) {
        if (child != nullptr && child->info().category != syntax::Category::Expression) {
          visit(child, test, unguarded || skipsGuards);
        }
      }
      if (test != nullptr && syntax::isBlock(field))
        testBeforeContinue(node->slot(field).list, test);
    }
    if (node->is(Kind::For) && test != nullptr) finishLoop(node, unguarded);
  }

 private:
  void testBeforeContinue(NodeList& block, const Node* test) {
    std::vector<Node*> statements;
    for (Node* statement : block) {
      if (statement->is(Kind::Continue)) statements.push_back(breakUnless(test, statement->origin));
      statements.push_back(statement);
    }
    block = tree_.list(statements);
  }

  void finishLoop(Node* loop, bool unguarded) {
    std::vector<Node*> body(loop->body().begin(), loop->body().end());
    body.push_back(breakUnless(loop->extraTest(), loop->origin));
    loop->body() = tree_.list(body);
    if (unguarded) loop->iter() = emptyUnless(loop->extraTest(), loop->iter());
    loop->extraTest() = nullptr;
  }

  Node* breakUnless(const Node* test, Span origin) {
    Node* statement = tree_.make(Kind::If, origin);
    statement->test() = negation(test);
    statement->body() = tree_.list({tree_.make(Kind::Break, origin)});
    return statement;
  }

  /// A test is `not flag`, or several of those joined by `and`.
  Node* negation(const Node* test) {
    if (test->is(Kind::UnaryOp)) return tree_.copy(test->operand());
    Node* either = tree_.copy(test);
    either->op = syntax::Op::Or;
    for (Node*& value : either->values()) value = negation(value);
    return either;
  }

  /// `((), iterable)[test]`, which evaluates the iterable in either case, as AutoGraph does.
  Node* emptyUnless(const Node* test, Node* iterable) {
    Node* pair = tree_.make(Kind::Tuple, iterable->origin);
    pair->elts() = tree_.list({tree_.make(Kind::Tuple, iterable->origin), iterable});
    Node* choice = tree_.make(Kind::Subscript, iterable->origin);
    choice->value() = pair;
    choice->slice() = tree_.copy(test);
    return choice;
  }

  syntax::Tree& tree_;
};

}  // namespace

Node* runnableTree(const Node* stageRoot, syntax::Tree& tree) {
  Node* root = tree.copy(stageRoot->is(Kind::Assign) ? stageRoot->value() : stageRoot);
  makeStringsPortable(root, tree);
  if (root->is(Kind::Lambda)) return root;
  root->decorators() = {};
  LoopTestWriter(tree).visit(root, nullptr, false);
  return root;
}

}  // namespace aglens::pipeline
