#include "export/eager_body.h"

#include <algorithm>

#include "export/module_preamble.h"
#include "export/operator_calls.h"
#include "pipeline/portable_strings.h"
#include "syntax/blocks.h"
#include "text/words.h"

namespace aglens::exporting {
namespace {

bool isDeclaration(const Node* node) {
  return node->is(Kind::Global) || node->is(Kind::Nonlocal);
}

void addDeclarations(const Node* node, std::vector<const Node*>& found) {
  syntax::forEachChild(node, [&](const Node* child) {
    if (isDeclaration(child)) found.push_back(child);
    if (child->holdsStatements() && !child->isDefinition()) addDeclarations(child, found);
  });
}

void removeDeclarations(Node* node, syntax::Tree& tree) {
  for (const Field field : node->fields()) {
    if (!syntax::isBlock(field) || node->children(field).empty()) continue;
    NodeList& block = node->slot(field).list;
    const size_t kept = block.size() - std::ranges::remove_if(block, isDeclaration).size();
    block = kept > 0 ? block.first(kept) : tree.list({tree.make(Kind::Pass, node->origin)});
  }
  syntax::forEachChild(node, [&](Node* child) {
    if (child->holdsStatements() && !child->isDefinition()) removeDeclarations(child, tree);
  });
}

Node* eagerTest(ExportedFunction& function, std::string_view operators) {
  syntax::Tree& tree = function.tree;
  Node* call = tree.make(Kind::Call, function.root->origin);
  call->func() =
      tree.make(Kind::Name, call->origin, tree.keep(std::string(operators).append(kEagerTestName)));
  return call;
}

void guardLambda(ExportedFunction& function, Node* test) {
  syntax::Tree& tree = function.tree;
  Node* choice = tree.make(Kind::IfExp, function.root->origin);
  choice->test() = test;
  choice->result() = tree.copy(function.entry.node->result());
  pipeline::makeStringsPortable(choice->result(), tree);
  syntax::forEachNode(choice->result(), [](Node* node) { node->original = true; });
  choice->otherwise() = function.root->result();
  function.root->result() = choice;
}

}  // namespace

bool conversionMatters(ExportedFunction& function, const PlainCalls& calls) {
  constexpr std::string_view kHarmless =
      "ld autograph_artifact with_function_scope FunctionScope ConversionOptions "
      "UndefinedReturnValue";
  bool matters = false;
  syntax::forEachNode(function.root, [&](const Node* node) {
    const std::string_view called = operatorCalledBy(node);
    if (matters || called.empty() || text::mentionsWord(kHarmless, called)) return;
    matters = called != "converted_call" || !calls.isPlain(node, function);
  });
  return matters;
}

std::vector<const Node*> declarationsOf(const Node* definition) {
  std::vector<const Node*> found;
  addDeclarations(definition, found);
  return found;
}

void guardConvertedBody(ExportedFunction& function, std::string_view operators) {
  Node* root = function.root;
  if (root->is(Kind::Lambda)) return guardLambda(function, eagerTest(function, operators));
  syntax::Tree& tree = function.tree;
  removeDeclarations(root, tree);
  const size_t docstrings = syntax::isStringStatement(root->body().front()) ? 1 : 0;
  std::vector<Node*> body(root->body().begin(), root->body().begin() + docstrings);
  std::vector<Node*> guarded(root->body().begin() + docstrings, root->body().end());
  if (guarded.empty() || !guarded.back()->is(Kind::With) ||
      !guarded.back()->body().back()->is(Kind::Return))
    guarded.push_back(tree.make(Kind::Return, root->origin));
  for (const Node* declaration : declarationsOf(function.entry.node))
    body.push_back(tree.copy(declaration));
  Node* guard = body.emplace_back(tree.make(Kind::If, root->origin));
  guard->test() = tree.make(Kind::UnaryOp, root->origin);
  guard->test()->op = syntax::Op::Not;
  guard->test()->operand() = eagerTest(function, operators);
  guard->body() = tree.list(guarded);
  root->body() = tree.list(body);
}

}  // namespace aglens::exporting
