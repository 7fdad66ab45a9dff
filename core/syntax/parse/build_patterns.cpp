// `match` and its patterns.

#include "syntax/parse/tree_builder.h"

namespace aglens::syntax {

Node* TreeBuilder::matchStatement() {
  const uint32_t end = enter();
  Node* node = start(Kind::Match);
  need(Trait::MatchStatement, peek().span);
  expect(Tok::Match);
  uint32_t subjectEnd = node_;
  while (subjectEnd < end && concrete_[subjectEnd].rule != GrammarRule::Block) {
    subjectEnd = concrete_[subjectEnd].end;
  }
  node->subject() = tupleUnlessAlone(subjectEnd, &TreeBuilder::starNamedExpression);
  expect(Tok::Colon);
  expectLayout(Tok::Newline);
  expectIndent();
  const size_t mark = stack_.size();
  while (!peek().is(Tok::Dedent)) stack_.push_back(matchCase());
  node->cases() = collect(mark);
  expectLayout(Tok::Dedent);
  return finish(node);
}

Node* TreeBuilder::matchCase() {
  if (!peek().is(Tok::Case)) fail("expected 'case'");
  const uint32_t end = enterHeading(GrammarRule::Case);
  Node* node = start(Kind::MatchCase);
  expect(Tok::Case);
  uint32_t patternsEnd = node_;
  while (patternsEnd < end && concrete_[patternsEnd].rule != GrammarRule::Block &&
         concrete_[patternsEnd].rule != GrammarRule::IfClause) {
    patternsEnd = concrete_[patternsEnd].end;
  }
  const uint32_t begin = here();
  const CommaList list = commaList(patternsEnd, &TreeBuilder::maybeStarPattern);
  if (list.items.empty()) unexpected();
  node->pattern() = list.items[0];
  if (list.hasComma) {
    node->pattern() = finish(startAt(Kind::MatchSequence, begin));
    node->pattern()->patterns() = list.items;
  }
  if (accept(Tok::If)) {
    enter(GrammarRule::IfClause);
    node->guard() = namedExpression();
  }
  node->body() = block();
  return finish(node);
}

Node* TreeBuilder::pattern() {
  switch (rule()) {
    case GrammarRule::Identifier: return captureOrValuePattern();
    case GrammarRule::AsPattern: enter(); return asPattern();
    case GrammarRule::List: return sequencePattern(Tok::LeftBracket, Tok::RightBracket);
    case GrammarRule::Parentheses: return sequencePattern(Tok::LeftParen, Tok::RightParen);
    case GrammarRule::Dictionary: return mappingPattern();
    case GrammarRule::ClassPattern: return classPattern();
    case GrammarRule::UnionPattern: {
      // tree-sitter may nest the alternatives.
      Node* node = start(Kind::MatchOr);
      const size_t mark = stack_.size();
      const uint32_t end = enter();
      do {
        while (rule() == GrammarRule::UnionPattern) enter();
        stack_.push_back(pattern());
      } while (before(end) && accept(Op::BitOr));
      node->patterns() = collect(mark);
      return finish(node);
    }
    default: break;
  }
  Node* value = patternLiteral();
  if (value->is(Kind::Constant) && value->literal <= Literal::Bool) {
    value->kind = Kind::MatchSingleton;
    return value;
  }
  Node* node = tree_.make(Kind::MatchValue, value->origin);
  node->value() = value;
  return node;
}

Node* TreeBuilder::maybeStarPattern() {
  if (!peek().is(Op::Mult)) return pattern();
  Node* node = start(Kind::MatchStar);
  advance();
  node->text = identifier();
  if (node->text == "_") node->text = {};
  return finish(node);
}

Node* TreeBuilder::asPattern() {
  if (rule() == GrammarRule::AsPattern)
    fail("a pattern with 'as' needs parentheses before another 'as'");
  Node* node = start(Kind::MatchAs);
  node->pattern() = pattern();
  expect(Tok::As);
  node->text = capturedName();
  return finish(node);
}

void TreeBuilder::refuseWildcard() const {
  if (peek().span.of(text_) == "_") fail("cannot use '_' as a name here, since it is the wildcard");
}

std::string_view TreeBuilder::capturedName() {
  refuseWildcard();
  return identifier();
}

Node* TreeBuilder::captureOrValuePattern() {
  if (peek(1).is(Tok::Dot)) refuseWildcard();
  Node* value = expression();
  Node* node = tree_.make(value->is(Kind::Name) ? Kind::MatchAs : Kind::MatchValue, value->origin);
  if (node->is(Kind::MatchValue)) {
    node->value() = value;
  } else if (value->text != "_") {
    node->text = value->text;
  }
  return node;
}

Node* TreeBuilder::patternLiteral() {
  const uint32_t begin = here();
  const bool complex = rule() == GrammarRule::ComplexPattern;
  if (complex) enter();
  const bool negative = accept(Op::Sub);
  if (rule() != GrammarRule::Literal || ((negative || complex) && !peek().is(Tok::Number)))
    unexpected();
  Node* value = literal();
  if (complex && value->literal == Literal::Imaginary) {
    throw SyntaxFault(value, "real number required in complex literal");
  }
  if (negative) {
    Node* negation = finish(startAt(Kind::UnaryOp, begin));
    negation->op = Op::USub;
    negation->operand() = value;
    value = negation;
  }
  if (!complex) return value;
  Node* sum = startAt(Kind::BinOp, begin);
  sum->left() = value;
  sum->op = peek().op;
  expect(Tok::Operator);
  sum->right() = expression();
  if (sum->right()->literal != Literal::Imaginary) {
    throw SyntaxFault(sum->right(), "imaginary number required in complex literal");
  }
  return finish(sum);
}

Node* TreeBuilder::sequencePattern(Tok open, Tok close) {
  const uint32_t end = enter();
  Node* node = start(Kind::MatchSequence);
  expect(open);
  const CommaList list = commaList(end, &TreeBuilder::maybeStarPattern);
  expect(close);
  if (open == Tok::LeftParen && list.items.size() == 1 && !list.hasComma) {
    Node* inner = list.items[0];
    if (inner->is(Kind::MatchStar)) throw SyntaxFault(inner, "cannot use starred pattern here");
    return inner;
  }
  node->patterns() = list.items;
  return finish(node);
}

Node* TreeBuilder::mappingPattern() {
  const uint32_t end = enter();
  Node* node = start(Kind::MatchMapping);
  expect(Tok::LeftBrace);
  const size_t mark = stack_.size();
  while (before(end) && node->text.empty()) {
    if (accept(Op::Pow)) {
      enter(GrammarRule::DoubleStar);
      node->text = capturedName();
    } else {
      stack_.push_back(rule() == GrammarRule::Identifier ? expression() : patternLiteral());
      expect(Tok::Colon);
      stack_.push_back(pattern());
    }
    if (!accept(Tok::Comma)) break;
  }
  collectPairs(mark, node->keys(), node->patterns());
  expect(Tok::RightBrace);
  return finish(node);
}

Node* TreeBuilder::classPattern() {
  const uint32_t end = enter();
  Node* node = start(Kind::MatchClass);
  refuseWildcard();
  node->cls() = expression();
  expect(Tok::LeftParen);
  const auto atKeyword = [&] { return peek().is(Tok::Name) && peek(1).is(Tok::Equals); };
  const size_t mark = stack_.size();
  for (bool more = true; more && before(end) && !atKeyword(); more = accept(Tok::Comma)) {
    stack_.push_back(pattern());
  }
  node->patterns() = collect(mark);
  if (!node->patterns().empty()) refuseWildcard();
  for (bool more = true; more && before(end); more = accept(Tok::Comma)) {
    if (!atKeyword()) fail("positional patterns follow keyword patterns");
    stack_.push_back(tree_.make(Kind::Identifier, peek().span));
    stack_.push_back(keywordPattern(*stack_.back()));
  }
  collectPairs(mark, node->kwdAttrs(), node->kwdPatterns());
  expect(Tok::RightParen);
  return finish(node);
}

// tree-sitter reads `k=p as x` as `(k=p) as x`.
Node* TreeBuilder::keywordPattern(Node& keyword) {
  const bool captures = rule() == GrammarRule::AsPattern;
  if (captures) enter();
  enter(GrammarRule::KeywordPattern);
  keyword.text = identifier();
  expect(Tok::Equals);
  return captures ? asPattern() : pattern();
}

}  // namespace aglens::syntax
