#include "syntax/parse/parser.h"

#include <optional>

#include "syntax/lex/lexer.h"
#include "syntax/parse/mask.h"
#include "syntax/parse/tree_builder.h"

namespace aglens::syntax {
namespace {

/// The builder bounds its own recursion, but makes chains such as `a.b.c` in a loop.
void checkTreeDepth(const Node* node, int depth) {
  if (depth > kMaxTreeDepth) throw tooDeep(node->origin);
  forEachChild(node, [&](const Node* child) { checkTreeDepth(child, depth + 1); });
}

/// The tokens are made first, but a mistake such as a misplaced `else` can be what upsets the
/// indentation after it. This finds the first fault in the lines before `later`.
std::optional<SyntaxFault> findEarlierFault(const std::string& text, Span later,
                                            const Versions& versions) {
  const std::string lines = text.substr(0, text.substr(0, later.begin).rfind('\n') + 1);
  std::vector<Token> tokens;
  try {
    tokens = tokenize(lines);
  } catch (const SyntaxFault&) {
    return std::nullopt;  // The lines were cut inside a bracket or a string.
  }
  const Mask mask = maskTokens(tokens, lines);
  Tree scratch(versions);
  TreeBuilder builder(lines, tokens, mask, scratch);
  try {
    builder.module();
  } catch (const SyntaxFault& fault) {
    if (!builder.isAtEnd()) return fault;
  }
  return std::nullopt;
}

}  // namespace

Node* parseText(const std::string& text, Tree& tree) {
  std::vector<Token> tokens;
  try {
    tokens = tokenize(text);
  } catch (const SyntaxFault& fault) {
    throw findEarlierFault(text, fault.span(), tree.versions()).value_or(fault);
  }
  const Mask mask = maskTokens(tokens, text);
  Node* module = TreeBuilder(text, tokens, mask, tree).module();
  if (tokens.size() > kMaxTreeDepth / 2) checkTreeDepth(module, 1);
  return module;
}

Node* parseModule(const SourceFile& source, Tree& tree) {
  try {
    return parseText(source.text(), tree);
  } catch (const SyntaxFault& fault) {
    throw fault.in(source);
  }
}

}  // namespace aglens::syntax
