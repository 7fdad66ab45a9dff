#include "syntax/parser.h"

#include <algorithm>

#include "syntax/lexer.h"
#include "syntax/mask.h"
#include "syntax/tree_builder.h"
#include "syntax/unexpected_token.h"

namespace aglens {
namespace {

/// The builder bounds its own recursion, but makes chains such as `a.b.c` in a loop.
void checkTreeDepth(const Node* node, int depth) {
  if (depth > kMaxTreeDepth) throw tooDeep(node->origin);
  forEachChild(node, [&](const Node* child) { checkTreeDepth(child, depth + 1); });
}

size_t tokenAfter(const Mask& mask, uint32_t offset) {
  const auto found =
      std::ranges::find_if(mask.tokenEnds, [&](uint32_t end) { return end > offset; });
  return std::min<size_t>(found - mask.tokenEnds.begin(), mask.tokenEnds.size() - 1);
}

}  // namespace

Node* parseText(const std::string& text, Dialect dialect, Tree& tree) {
  std::vector<Token> tokens = tokenize(text, dialect);
  const Mask mask = maskTokens(tokens, text);
  const auto concrete = parseConcrete(mask.text);
  if (!concrete) throw unexpectedToken(text, tokens, tokenAfter(mask, findParseError(mask.text)));
  Node* module = TreeBuilder(text, tokens, mask, *concrete, tree).module();
  if (tokens.size() > kMaxTreeDepth / 2) checkTreeDepth(module, 1);
  return module;
}

Node* parseModule(const SourceFile& source, Tree& tree) {
  try {
    return parseText(source.text(), dialectOf(source), tree);
  } catch (const SyntaxFault& fault) {
    throw fault.in(source);
  }
}

Dialect dialectOf(const SourceFile& source) {
  return source.isNotebook() ? Dialect::Notebook : Dialect::Python;
}

}  // namespace aglens
