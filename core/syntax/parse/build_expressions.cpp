// Expressions, but for calls, lambdas and literals.

#include "syntax/parse/tree_builder.h"

namespace aglens::syntax {

Node* TreeBuilder::expression() {
  const Level level(*this);
  switch (rule()) {
    case GrammarRule::Identifier: {
      enter();
      const uint32_t begin = here();
      return withDottedNames(wordNode(Kind::Name), begin);
    }
    case GrammarRule::Literal: return literal();
    case GrammarRule::Attribute: return attribute();
    case GrammarRule::Subscript: return subscript();
    case GrammarRule::Call: return call();
    case GrammarRule::Unary:
    case GrammarRule::Not: return peek().is(Tok::Await) ? await() : unary();
    case GrammarRule::Binary: return binary();
    case GrammarRule::Comparison: return comparison();
    case GrammarRule::Boolean: return boolean();
    case GrammarRule::Conditional: return conditional();
    case GrammarRule::Lambda: return lambda();
    case GrammarRule::Parentheses: return parentheses();
    case GrammarRule::List: return display(Kind::List, Tok::LeftBracket, Tok::RightBracket);
    case GrammarRule::Set:
      return peek().startsString() ? literal()
                                   : display(Kind::Set, Tok::LeftBrace, Tok::RightBrace);
    case GrammarRule::Dictionary: return dictionary();
    case GrammarRule::ListComprehension:
      return comprehension(Kind::ListComp, Tok::LeftBracket, Tok::RightBracket);
    case GrammarRule::SetComprehension:
      return comprehension(Kind::SetComp, Tok::LeftBrace, Tok::RightBrace);
    case GrammarRule::DictionaryComprehension:
      return comprehension(Kind::DictComp, Tok::LeftBrace, Tok::RightBrace);
    case GrammarRule::Generator:
      return comprehension(Kind::GeneratorExp, Tok::LeftParen, Tok::RightParen);
    case GrammarRule::AsPattern:
    case GrammarRule::Assignment:
    case GrammarRule::AugmentedAssignment:
    case GrammarRule::Bound:
      // The fault is the token after the first part.
      enter();
      starExpressions();
      unexpected();
    default: unexpected();
  }
}

Node* TreeBuilder::disjunction() {
  if (rule() == GrammarRule::Lambda) fail("a lambda needs parentheses here");
  if (rule() == GrammarRule::Conditional) fail("a conditional expression needs parentheses here");
  return expression();
}

Node* TreeBuilder::bitwiseOr() {
  if (rule() == GrammarRule::Comparison || rule() == GrammarRule::Not ||
      rule() == GrammarRule::Boolean) {
    fail("this expression needs parentheses after a star");
  }
  return disjunction();
}

Node* TreeBuilder::namedExpression() {
  if (!peek().is(Tok::Name) || !peek(1).is(Tok::Walrus)) return expression();
  Node* node = start(Kind::NamedExpr);
  node->target() = asTarget(wordNode(Kind::Name));
  advance();
  node->value() = expression();
  return finish(node);
}

Node* TreeBuilder::starred(Build value) {
  Node* node = start(Kind::Starred);
  advance();
  node->value() = (this->*value)();
  return finish(node);
}

Node* TreeBuilder::starExpression() {
  return peek().is(Op::Mult) ? starred(&TreeBuilder::bitwiseOr) : expression();
}

Node* TreeBuilder::starNamedExpression() {
  return peek().is(Op::Mult) ? starred(&TreeBuilder::bitwiseOr) : namedExpression();
}

Node* TreeBuilder::starExpressions() {
  if (rule() != GrammarRule::Commas) return starExpression();
  return tupleUnlessAlone(enter(), &TreeBuilder::starExpression);
}

Node* TreeBuilder::tupleUnlessAlone(uint32_t end, Build item) {
  const uint32_t begin = here();
  const CommaList list = commaList(end, item);
  if (list.items.empty()) unexpected();
  if (!list.hasComma) return list.items[0];
  Node* tuple = startAt(Kind::Tuple, begin);
  tuple->elts() = list.items;
  return finish(tuple);
}

Node* TreeBuilder::assignedValue() {
  return rule() == GrammarRule::Yield ? yield() : starExpressions();
}

Node* TreeBuilder::yield() {
  const uint32_t end = enter();
  const uint32_t begin = here();
  expect(Tok::Yield);
  Node* node = startAt(accept(Tok::From) ? Kind::YieldFrom : Kind::Yield, begin);
  if (before(end)) node->value() = node->is(Kind::Yield) ? starExpressions() : expression();
  return finish(node);
}

Node* TreeBuilder::unary() {
  enter();
  Node* node = start(Kind::UnaryOp);
  if (accept(Tok::Not)) {
    node->op = Op::Not;
  } else if (accept(Op::Sub)) {
    node->op = Op::USub;
  } else if (accept(Op::Add)) {
    node->op = Op::UAdd;
  } else {
    expect(Op::Invert);
    node->op = Op::Invert;
  }
  node->operand() = disjunction();
  return finish(node);
}

// The `~` of the mask takes all of `a ** b`, where `await` takes only `a`.
Node* TreeBuilder::await() {
  enter();
  Node* node = start(Kind::Await);
  advance();
  const bool inPower = rule() == GrammarRule::Binary;
  if (inPower) enter();
  if (rule() == GrammarRule::Unary) fail("this expression needs parentheses after 'await'");
  node->value() = expression();
  finish(node);
  if (!inPower) return node;
  Node* power = startAt(Kind::BinOp, node->origin.begin);
  expect(Op::Pow);
  power->op = Op::Pow;
  power->left() = node;
  power->right() = expression();
  return finish(power);
}

Node* TreeBuilder::binary() {
  enter();
  Node* node = start(Kind::BinOp);
  node->left() = expression();
  node->op = peek().op;
  if (node->op < Op::Add || node->op > Op::FloorDiv) unexpected();
  expect(Tok::Operator);
  node->right() = expression();
  return finish(node);
}

Node* TreeBuilder::comparison() {
  const uint32_t end = enter();
  Node* node = start(Kind::Compare);
  node->left() = expression();
  const size_t mark = stack_.size();
  while (before(end)) {
    Node* comparator = start(Kind::Operator);
    comparator->op = comparisonOperator();
    stack_.push_back(finish(comparator));
    stack_.push_back(expression());
  }
  collectPairs(mark, node->ops(), node->comparators());
  return finish(node);
}

Op TreeBuilder::comparisonOperator() {
  if (accept(Tok::In)) return Op::In;
  if (accept(Tok::Is)) return accept(Tok::Not) ? Op::IsNot : Op::Is;
  if (accept(Tok::Not)) {
    expect(Tok::In);
    return Op::NotIn;
  }
  if (peek().op < Op::Eq) unexpected();
  return advance().op;
}

// tree-sitter nests `a or b or c` to the left, where Python has one list of any length.
Node* TreeBuilder::boolean() {
  size_t operators = 0;
  for (; rule() == GrammarRule::Boolean; enter()) ++operators;
  const uint32_t begin = here();
  Node* left = disjunction();
  while (operators > 0) {
    const Tok keyword = peek().is(Tok::And) ? Tok::And : Tok::Or;
    const size_t mark = stack_.size();
    stack_.push_back(left);
    do {
      expect(keyword);
      stack_.push_back(disjunction());
    } while (--operators > 0 && peek().is(keyword));
    left = finish(startAt(Kind::BoolOp, begin));
    left->op = keyword == Tok::And ? Op::And : Op::Or;
    left->values() = collect(mark);
  }
  return left;
}

Node* TreeBuilder::conditional() {
  enter();
  Node* node = start(Kind::IfExp);
  node->result() = disjunction();
  expect(Tok::If);
  node->test() = disjunction();
  expect(Tok::Else);
  node->otherwise() = expression();
  return finish(node);
}

Node* TreeBuilder::attribute() {
  enter();
  const uint32_t begin = here();
  Node* value = expression();
  if (!peek().is(Tok::Dot)) unexpected();
  enter(GrammarRule::Identifier);
  return withDottedNames(value, begin);
}

Node* TreeBuilder::subscript() {
  const uint32_t end = enter();
  Node* node = start(Kind::Subscript);
  node->value() = expression();
  expect(Tok::LeftBracket);
  Node* index = tupleUnlessAlone(end, &TreeBuilder::slice);
  node->slice() = index;
  if (index->is(Kind::Starred)) {
    node->slice() = tree_.make(Kind::Tuple, index->origin);
    node->slice()->elts() = tree_.list({index});
  }
  expect(Tok::RightBracket);
  return finish(node);
}

Node* TreeBuilder::slice() {
  if (rule() != GrammarRule::Slice) {
    if (!peek().is(Op::Mult)) return namedExpression();
    need(Trait::StarInIndex, peek().span);
    return starred(&TreeBuilder::expression);
  }
  const uint32_t end = enter();
  const auto part = [&] { return before(end) && !peek().is(Tok::Colon) ? expression() : nullptr; };
  Node* node = start(Kind::Slice);
  node->lower() = part();
  expect(Tok::Colon);
  node->upper() = part();
  if (accept(Tok::Colon)) node->stride() = part();
  return finish(node);
}

Node* TreeBuilder::parentheses() {
  const uint32_t end = enter();
  const uint32_t begin = here();
  expect(Tok::LeftParen);
  if (before(end) && rule() == GrammarRule::Yield) {
    Node* value = yield();
    expect(Tok::RightParen);
    return value;
  }
  const CommaList list = commaList(end, &TreeBuilder::starNamedExpression);
  expect(Tok::RightParen);
  if (list.items.size() == 1 && !list.hasComma) {
    Node* value = list.items[0];
    if (value->is(Kind::Starred)) throw SyntaxFault(value, "cannot use starred expression here");
    return value;
  }
  Node* tuple = startAt(Kind::Tuple, begin);
  tuple->elts() = list.items;
  return finish(tuple);
}

Node* TreeBuilder::display(Kind kind, Tok open, Tok close) {
  const uint32_t end = enter();
  Node* node = start(kind);
  expect(open);
  node->elts() = commaList(end, &TreeBuilder::starNamedExpression).items;
  expect(close);
  return finish(node);
}

Node* TreeBuilder::dictionary() {
  const uint32_t end = enter();
  Node* node = start(Kind::Dict);
  expect(Tok::LeftBrace);
  const size_t mark = stack_.size();
  while (before(end)) {
    const bool isPair = rule() == GrammarRule::Pair;
    enter();
    stack_.push_back(isPair ? expression() : nullptr);
    isPair ? expect(Tok::Colon) : expect(Op::Pow);
    stack_.push_back(isPair ? expression() : bitwiseOr());
    if (!accept(Tok::Comma)) break;
  }
  collectPairs(mark, node->keys(), node->values());
  expect(Tok::RightBrace);
  return finish(node);
}

Node* TreeBuilder::comprehension(Kind kind, Tok open, Tok close) {
  const uint32_t end = enter();
  Node* node = start(kind);
  expect(open);
  if (peek().is(Op::Mult)) fail("iterable unpacking cannot be used in comprehension");
  if (kind == Kind::DictComp) {
    enter(GrammarRule::Pair);
    node->key() = expression();
    expect(Tok::Colon);
    node->value() = expression();
  } else {
    node->elt() = namedExpression();
  }
  const size_t mark = stack_.size();
  while (before(end)) stack_.push_back(forClause(end));
  node->generators() = collect(mark);
  expect(close);
  return finish(node);
}

Node* TreeBuilder::forClause(uint32_t end) {
  enter(GrammarRule::ForClause);
  Node* node = start(Kind::Comprehension);
  node->flag = accept(Tok::Async);
  expect(Tok::For);
  node->target() = asTarget(starExpressions());
  expect(Tok::In);
  node->iter() = disjunction();
  if (peek().is(Tok::Comma))
    fail("a generator expression, or a tuple after 'in', must be parenthesized");
  const size_t mark = stack_.size();
  while (before(end) && rule() == GrammarRule::IfClause) {
    enter();
    expect(Tok::If);
    stack_.push_back(disjunction());
  }
  node->ifs() = collect(mark);
  return finish(node);
}

}  // namespace aglens::syntax
