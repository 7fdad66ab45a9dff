// Compound statements.

#include <algorithm>

#include <fmt/core.h>

#include "syntax/parse/tree_builder.h"

namespace aglens::syntax {

Node* TreeBuilder::compoundStatement() {
  if (peek().continuesStatement()) unexpected();
  readLine();
  switch (rule()) {
    case GrammarRule::If: enter(); return ifStatement();
    case GrammarRule::For: return forStatement();
    case GrammarRule::While: return whileStatement();
    case GrammarRule::Try: return tryStatement();
    case GrammarRule::With: return withStatement();
    case GrammarRule::Match: return matchStatement();
    default: return definition();
  }
}

Node* TreeBuilder::ifStatement() {
  const Level level(*this);
  Node* node = start(Kind::If);
  if (!accept(Tok::If)) expect(Tok::Elif);
  node->test() = namedExpression();
  node->body() = block();
  if (peek().is(Tok::Elif)) {
    enterHeading(GrammarRule::Elif);
    node->orElse() = tree_.list({ifStatement()});
  } else {
    node->orElse() = elseBlock();
  }
  return finish(node);
}

Node* TreeBuilder::forStatement() {
  enter();
  Node* node = start(peek().is(Tok::Async) ? Kind::AsyncFor : Kind::For);
  accept(Tok::Async);
  expect(Tok::For);
  node->target() = asTarget(starExpressions());
  expect(Tok::In);
  node->iter() = starExpressions();
  node->body() = block();
  node->orElse() = elseBlock();
  return finish(node);
}

Node* TreeBuilder::whileStatement() {
  enter();
  Node* node = start(Kind::While);
  expect(Tok::While);
  node->test() = namedExpression();
  node->body() = block();
  node->orElse() = elseBlock();
  return finish(node);
}

Node* TreeBuilder::tryStatement() {
  Node* node = start(Kind::Try);
  const Span keyword = peek().span;
  expect(Tok::Try);
  node->body() = block();
  const size_t mark = stack_.size();
  while (peek().is(Tok::Except)) stack_.push_back(handler(node, stack_.size() == mark));
  node->handlers() = collect(mark);
  if (!node->handlers().empty()) node->orElse() = elseBlock();
  if (peek().is(Tok::Finally)) {
    readLine();
    expect(Tok::Finally);
    node->finalBody() = block();
  } else if (node->handlers().empty()) {
    throw SyntaxFault(keyword, "expected an 'except' or 'finally' block after this 'try'");
  }
  return finish(node);
}

Node* TreeBuilder::handler(Node* statement, bool first) {
  enterHeading(GrammarRule::Except);
  Node* node = start(Kind::ExceptHandler);
  const bool listsTypes = peek().opensList;
  expect(Tok::Except);
  if (peek().is(Op::Mult)) need(Trait::ExceptStar, peek().span);
  const Kind kind = accept(Op::Mult) ? Kind::TryStar : Kind::Try;
  if (first) statement->kind = kind;
  if (statement->kind != kind) {
    throw SyntaxFault(finish(node), "cannot have both 'except' and 'except*' on the same 'try'");
  }
  if (peek().is(Tok::Colon)) {
    if (kind == Kind::TryStar) fail("expected one or more exception types");
  } else if (listsTypes) {
    node->type() = exceptionTypes();
  } else {
    node->type() = expression();
    if (accept(Tok::As)) {
      enter(GrammarRule::Identifier);
      node->target() = asTarget(wordNode(Kind::Name));
    }
  }
  node->body() = block();
  return finish(node);
}

Node* TreeBuilder::exceptionTypes() {
  Node* types = start(Kind::Tuple);
  const uint32_t end = enter(GrammarRule::Parentheses);
  const size_t mark = stack_.size();
  do {
    stack_.push_back(expression());
  } while (accept(Tok::Comma) && before(end));
  if (peek().is(Tok::As)) fail("multiple exception types must be parenthesized when using 'as'");
  types->elts() = collect(mark);
  finish(types);
  if (!has(tree_.versions(), Trait::BareExceptionTypes)) {
    const bool mayBind = types->elts().size() == 2 && types->elts().back()->is(Kind::Name);
    const std::string python2 = mayBind ? "if this is Python 2, write 'except E as e'; " : "";
    throw SyntaxFault(types->origin,
                      "multiple exception types must be parenthesized; " + python2 +
                          describeMissing(Trait::BareExceptionTypes, tree_.versions()));
  }
  return types;
}

Node* TreeBuilder::withStatement() {
  enter();
  Node* node = start(peek().is(Tok::Async) ? Kind::AsyncWith : Kind::With);
  accept(Tok::Async);
  expect(Tok::With);
  node->items() = withItems();
  node->body() = block();
  return finish(node);
}

// The mask opens the clause with an item of its own, so that brackets after it are always a tuple
// to tree-sitter. They hold the items if nothing follows them.
NodeList TreeBuilder::withItems() {
  const uint32_t end = enter(GrammarRule::WithClause);
  enter(GrammarRule::Literal);
  if (rule() == GrammarRule::Parentheses && concrete_[node_].end == end && node_ + 1 < end) {
    return parenthesizedWithItems(enter());
  }
  const size_t mark = stack_.size();
  do {
    stack_.push_back(withItem());
  } while (before(end) && accept(Tok::Comma));
  return collect(mark);
}

Node* TreeBuilder::withItem() {
  Node* item = start(Kind::WithItem);
  item->contextExpr() = expression();
  if (accept(Tok::As)) item->optionalVars() = asTarget(starExpression());
  return finish(item);
}

NodeList TreeBuilder::parenthesizedWithItems(uint32_t end) {
  const size_t firstToken = token_;
  const uint32_t firstNode = node_ - 1;
  const size_t mark = stack_.size();
  expect(Tok::LeftParen);
  while (before(end)) {
    if (peek().is(Op::Mult) || peek().is(Tok::Yield) || peek(1).is(Tok::Walrus)) {
      // No item starts so: the brackets are an expression after all.
      stack_.resize(mark);
      token_ = firstToken;
      node_ = firstNode;
      return tree_.list({withItem()});
    }
    stack_.push_back(withItem());
    if (!accept(Tok::Comma)) break;
  }
  expect(Tok::RightParen);
  return collect(mark);
}

Node* TreeBuilder::definition() {
  const size_t mark = stack_.size();
  while (rule() == GrammarRule::Decorated) {
    enter();
    enter(GrammarRule::Decorator);
    expect(Op::MatMult);
    stack_.push_back(namedExpression());
    expectLayout(Tok::Newline);
    readLine();
  }
  const bool isClass = rule() == GrammarRule::Class;
  enter(isClass ? GrammarRule::Class : GrammarRule::Function);
  const Kind function = peek().is(Tok::Async) ? Kind::AsyncFunctionDef : Kind::FunctionDef;
  Node* node = start(isClass ? Kind::ClassDef : function);
  node->decorators() = collect(mark);
  accept(Tok::Async);
  expect(isClass ? Tok::Class : Tok::Def);
  node->text = identifier();
  node->typeParams() = typeParameters();
  if (!isClass) {
    expect(Tok::LeftParen);
    node->parameters() = parameters(true);
    expect(Tok::RightParen);
    if (accept(Tok::Arrow)) node->returns() = expression();
  } else if (peek().is(Tok::LeftParen)) {
    arguments(node->bases(), node->keywords());
  }
  node->body() = block();
  return finish(node);
}

NodeList TreeBuilder::typeParameters() {
  if (!peek().is(Tok::LeftBracket)) return {};
  need(Trait::TypeParameters, advance().span);
  const NodeList list =
      commaList(enter(GrammarRule::TypeParameters), &TreeBuilder::typeParameter).items;
  expect(Tok::RightBracket);
  const auto misplaced = std::ranges::adjacent_find(list, [](const Node* first, const Node* next) {
    return first->defaultValue() != nullptr && next->defaultValue() == nullptr;
  });
  if (misplaced != list.end()) {
    throw SyntaxFault(misplaced[1],
                      fmt::format("non-default type parameter '{}' follows default type parameter",
                                  misplaced[1]->text));
  }
  return list;
}

Node* TreeBuilder::typeParameter() {
  if (rule() == GrammarRule::Bound) enter();
  if (rule() == GrammarRule::DoubleStar) enter();
  const uint32_t begin = here();
  Kind kind = accept(Op::Mult) ? Kind::TypeVarTuple : Kind::TypeVar;
  if (kind == Kind::TypeVar && accept(Op::Pow)) kind = Kind::ParamSpec;
  Node* node = startAt(kind, begin);
  node->text = identifier();
  if (peek().is(Tok::Colon)) {
    if (kind != Kind::TypeVar) fail("a starred type parameter cannot have a bound");
    advance();
    node->bound() = expression();
  }
  if (peek().is(Tok::Equals)) {
    need(Trait::TypeParameterDefaults, advance().span);
    node->defaultValue() = kind == Kind::TypeVarTuple ? starExpression() : expression();
  }
  return finish(node);
}

}  // namespace aglens::syntax
