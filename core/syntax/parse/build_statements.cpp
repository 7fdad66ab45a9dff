// Blocks and simple statements.

#include "syntax/parse/tree_builder.h"

namespace aglens::syntax {
namespace {

bool isCompound(GrammarRule rule) {
  return rule >= GrammarRule::If && rule <= GrammarRule::Class;
}

/// In `(a).b: int`, CPython's parser takes `(a)` for the whole target, and fails.
bool startsWithBracketedTarget(const Node* node, uint32_t begin) {
  const auto isTrailer = [&] { return node->is(Kind::Attribute) || node->is(Kind::Subscript); };
  if (node->origin.begin != begin) return false;
  while (node->origin.begin == begin && (isTrailer() || node->is(Kind::Call))) {
    node = node->is(Kind::Call) ? node->func() : node->value();
  }
  return node->origin.begin != begin && (isTrailer() || node->is(Kind::Name));
}

}  // namespace

NodeList TreeBuilder::statements() {
  const size_t mark = stack_.size();
  while (!peek().is(Tok::Dedent) && !peek().is(Tok::End)) {
    if (mask_.lines[nextLine_].isSimple) {
      simpleLine();
    } else {
      stack_.push_back(compoundStatement());
    }
  }
  return collect(mark);
}

void TreeBuilder::simpleLine() {
  readLine();
  while (!acceptLayout(Tok::Newline)) {
    if (isCompound(rule())) fail("a compound statement must start its own line");
    stack_.push_back(simpleStatement());
    if (!acceptLayout(Tok::Semicolon) && !peek().is(Tok::Newline)) unexpected();
  }
  refuseIndent();
}

NodeList TreeBuilder::block() {
  expect(Tok::Colon);
  if (!acceptLayout(Tok::Newline)) {
    const size_t mark = stack_.size();
    simpleLine();
    return collect(mark);
  }
  expectIndent();
  const NodeList body = statements();
  expectLayout(Tok::Dedent);
  return body;
}

NodeList TreeBuilder::elseBlock() {
  if (!peek().is(Tok::Else)) return {};
  readLine();
  expect(Tok::Else);
  return block();
}

Node* TreeBuilder::simpleStatement() {
  switch (rule()) {
    case GrammarRule::ExpressionStatement: return expressionStatement();
    case GrammarRule::Import: return import();
    case GrammarRule::ImportFrom: return importFrom();
    case GrammarRule::Global: return nameDeclaration(Kind::Global);
    case GrammarRule::Nonlocal: return nameDeclaration(Kind::Nonlocal);
    case GrammarRule::TypeAlias: return typeAlias();
    case GrammarRule::Assert: return keywordStatement(Kind::Assert);
    case GrammarRule::Return: return keywordStatement(Kind::Return);
    case GrammarRule::Delete: return keywordStatement(Kind::Delete);
    case GrammarRule::Raise: return keywordStatement(Kind::Raise);
    case GrammarRule::Pass: return keywordStatement(Kind::Pass);
    case GrammarRule::Break: return keywordStatement(Kind::Break);
    case GrammarRule::Continue: return keywordStatement(Kind::Continue);
    default: unexpected();
  }
}

Node* TreeBuilder::expressionStatement() {
  const uint32_t end = enter();
  if (rule() == GrammarRule::Assignment) return assignment();
  if (rule() == GrammarRule::AugmentedAssignment) return augmentedAssignment();
  Node* node = start(Kind::Expr);
  node->value() =
      rule() == GrammarRule::Yield ? yield() : tupleUnlessAlone(end, &TreeBuilder::starExpression);
  return finish(node);
}

Node* TreeBuilder::assignment() {
  const uint32_t begin = here();
  const size_t mark = stack_.size();
  while (rule() == GrammarRule::Assignment) {
    enter();
    Node* target = asTarget(starExpressions());
    if (peek().is(Tok::Colon) && stack_.size() == mark) return annotatedAssignment(target, begin);
    stack_.push_back(target);
    expect(Tok::Equals);
  }
  Node* node = startAt(Kind::Assign, begin);
  node->targets() = collect(mark);
  node->value() = assignedValue();
  return finish(node);
}

Node* TreeBuilder::annotatedAssignment(Node* target, uint32_t begin) {
  Node* node = startAt(Kind::AnnAssign, begin);
  node->target() = target;
  node->flag = target->is(Kind::Name) && target->origin.begin == begin;
  if (startsWithBracketedTarget(target, begin)) {
    throw SyntaxFault(target, "illegal target for annotation; remove its first parentheses");
  }
  expect(Tok::Colon);
  node->annotation() = expression();
  if (accept(Tok::Equals)) node->value() = assignedValue();
  return finish(node);
}

Node* TreeBuilder::augmentedAssignment() {
  enter();
  Node* node = start(Kind::AugAssign);
  node->target() = asTarget(starExpressions());
  node->op = peek().op;
  expect(Tok::AugAssign);
  node->value() = assignedValue();
  return finish(node);
}

Node* TreeBuilder::keywordStatement(Kind kind) {
  const uint32_t end = enter();
  Node* node = start(kind);
  if (!peek().isKeyword()) unexpected();
  advance();
  if (!before(end)) return finish(node);
  if (kind == Kind::Return) {
    node->value() = starExpressions();
  } else if (kind == Kind::Assert) {
    node->test() = expression();
    if (accept(Tok::Comma)) node->msg() = expression();
  } else if (kind == Kind::Raise) {
    if (rule() == GrammarRule::Commas) fail("'raise E, V' is Python 2; write 'raise E(V)'");
    node->exc() = expression();
    if (accept(Tok::From)) node->cause() = expression();
  } else {
    if (rule() == GrammarRule::Commas) enter();
    node->targets() = commaList(end, &TreeBuilder::starExpression).items;
    for (Node* target : node->targets()) asTarget(target, Context::Del);
  }
  return finish(node);
}

Node* TreeBuilder::nameDeclaration(Kind kind) {
  node_ = enter();
  Node* node = start(kind);
  expect(kind == Kind::Global ? Tok::Global : Tok::Nonlocal);
  const size_t mark = stack_.size();
  do {
    stack_.push_back(wordNode(Kind::Identifier));
  } while (accept(Tok::Comma));
  node->names() = collect(mark);
  return finish(node);
}

Node* TreeBuilder::typeAlias() {
  enter();
  Node* node = start(Kind::TypeAlias);
  need(Trait::TypeStatement, peek().span);
  expect(Tok::Type);
  enter(GrammarRule::Identifier);
  node->target() = asTarget(wordNode(Kind::Name));
  node->typeParams() = typeParameters();
  expect(Tok::Equals);
  node->value() = expression();
  return finish(node);
}

// The mask hides dotted names, so an import's tokens say more than its concrete nodes.
Node* TreeBuilder::import() {
  node_ = enter();
  Node* node = start(Kind::Import);
  expect(Tok::Import);
  const size_t mark = stack_.size();
  do {
    stack_.push_back(alias(true));
  } while (accept(Tok::Comma));
  node->names() = collect(mark);
  return finish(node);
}

Node* TreeBuilder::importFrom() {
  node_ = enter();
  Node* node = start(Kind::ImportFrom);
  expect(Tok::From);
  std::string module;
  while (peek().is(Tok::Dot) || peek().is(Tok::Ellipsis)) module += spellingOf(advance().kind);
  if (peek().is(Tok::Name)) module += modulePath();
  node->text = tree_.keep(module);
  expect(Tok::Import);
  if (peek().is(Op::Mult)) {
    node->names() = tree_.list({tree_.make(Kind::Alias, advance().span, "*")});
    return finish(node);
  }
  const bool parenthesized = accept(Tok::LeftParen);
  const size_t mark = stack_.size();
  do {
    if (peek().is(Tok::Newline)) fail("trailing comma not allowed without surrounding parentheses");
    stack_.push_back(alias(false));
  } while (accept(Tok::Comma) && !peek().is(Tok::RightParen));
  if (parenthesized) expect(Tok::RightParen);
  node->names() = collect(mark);
  return finish(node);
}

Node* TreeBuilder::alias(bool dotted) {
  Node* node = start(Kind::Alias);
  node->text = dotted ? modulePath() : word();
  if (accept(Tok::As)) node->asName() = wordNode(Kind::Identifier);
  return finish(node);
}

std::string_view TreeBuilder::modulePath() {
  std::string path(word());
  while (accept(Tok::Dot)) path.append(".").append(word());
  return tree_.keep(path);
}

}  // namespace aglens::syntax
