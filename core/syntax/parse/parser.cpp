#include "syntax/parse/parser.h"

#include <algorithm>

#include "syntax/lex/lexer.h"
#include "syntax/parse/mask.h"
#include "syntax/parse/tree_builder.h"
#include "syntax/parse/unexpected_token.h"

namespace aglens::syntax {
namespace {

/// The builder bounds its own recursion, but makes chains such as `a.b.c` in a loop.
void checkTreeDepth(const Node* node, int depth) {
  if (depth > kMaxTreeDepth) throw tooDeep(node->origin);
  forEachChild(node, [&](const Node* child) { checkTreeDepth(child, depth + 1); });
}

/// A mistake such as a line that ends in `+` upsets the indentation after it, which is checked
/// first. This finds such a mistake in the lines before `later`.
std::optional<SyntaxFault> findEarlierFault(const std::string& text, Span later) {
  const std::string lines = text.substr(0, text.substr(0, later.begin).rfind('\n') + 1);
  try {
    std::vector<Token> tokens = tokenize(lines);
    const Mask mask = maskTokens(tokens, lines);
    const auto wrong = std::ranges::find_if(mask.lines, [&](const Mask::Line& line) {
      return parseConcrete(line.span.of(mask.text)).empty();
    });
    if (wrong == mask.lines.end()) return std::nullopt;
    const size_t stuck = mask.findStuckToken(*wrong);
    if (tokens[stuck].span.begin == lines.size()) return std::nullopt;
    return unexpectedToken(lines, tokens, stuck);
  } catch (const SyntaxFault&) {
    return std::nullopt;  // The lines were cut inside a bracket, a string or a heading.
  }
}

}  // namespace

Node* parseText(const std::string& text, Tree& tree) {
  std::vector<Token> tokens;
  Mask mask;
  try {
    tokens = tokenize(text);
    mask = maskTokens(tokens, text);
  } catch (const SyntaxFault& fault) {
    throw findEarlierFault(text, fault.span()).value_or(fault);
  }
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
