#include "syntax/parse/tree_builder.h"

#include <algorithm>

#include <fmt/core.h>

#include "syntax/parse/parser.h"
#include "syntax/parse/unexpected_token.h"
#include "text/unicode.h"

namespace aglens::syntax {

Node* asTarget(Node* node, Context context) {
  node->context = context;
  if (node->is(Kind::Starred)) asTarget(node->value(), context);
  if (node->is(Kind::Tuple) || node->is(Kind::List)) {
    for (Node* item : node->elts()) asTarget(item, context);
  }
  return node;
}

SyntaxFault tooDeep(Span span) {
  return {span, fmt::format("the code is nested too deeply (the limit is {} levels); "
                            "split this chain of operators, calls or 'elif's",
                            kMaxTreeDepth)};
}

TreeBuilder::Level::Level(TreeBuilder& builder) : builder_(builder) {
  if (++builder_.depth_ > kMaxTreeDepth) throw tooDeep(builder_.peek().span);
}

Node* TreeBuilder::module() {
  Node* module = tree_.make(Kind::Module, {0, static_cast<uint32_t>(text_.size())});
  module->body() = statements();
  if (!peek().is(Tok::End)) unexpected();
  return module;
}

void TreeBuilder::readLine() {
  refuseIndent();
  if (nextLine_ == mask_.lines.size() || mask_.lines[nextLine_].firstToken != token_) unexpected();
  const Mask::Line& line = mask_.lines[nextLine_++];
  if (line.lacksColon) {
    while (!peek().is(Tok::Newline)) advance();
    fail("expected ':'");
  }
  concrete_ = parseConcrete(line.span.of(mask_.text));
  if (concrete_.empty()) throw unexpectedToken(text_, tokens_, mask_.findStuckToken(line));
  node_ = 0;
  enter(GrammarRule::Module);
}

uint32_t TreeBuilder::enterHeading(GrammarRule heading) {
  readLine();
  node_ = std::ranges::find(concrete_, heading, &ConcreteNode::rule) - concrete_.begin();
  return enter(heading);
}

bool TreeBuilder::acceptLayout(Tok kind) {
  if (!peek().is(kind)) return false;
  ++token_;
  return true;
}

void TreeBuilder::expectLayout(Tok kind) {
  if (!acceptLayout(kind)) unexpected();
}

void TreeBuilder::expectIndent() {
  if (acceptLayout(Tok::Indent)) return;
  const size_t first = mask_.lines[nextLine_ - 1].firstToken;
  const Tok heading = tokens_[first + (tokens_[first].is(Tok::Async) ? 1 : 0)].kind;
  throw SyntaxFault(tokens_[isAtEnd() ? token_ - 1 : token_].span,
                    fmt::format("expected an indented block after '{}'", spellingOf(heading)));
}

void TreeBuilder::refuseIndent() const {
  if (peek().is(Tok::Indent)) throw SyntaxFault(peek(1).span, "unexpected indent");
}

void TreeBuilder::unexpected() const {
  throw unexpectedToken(text_, tokens_, token_);
}

void TreeBuilder::fail(const std::string& message) const {
  throw SyntaxFault(peek().span, message);
}

void TreeBuilder::need(Trait trait, Span span) const {
  if (!has(tree_.versions(), trait))
    throw SyntaxFault(span, describeMissing(trait, tree_.versions()));
}

NodeList TreeBuilder::collect(size_t mark) {
  const NodeList list = tree_.list(std::span(stack_).subspan(mark));
  stack_.resize(mark);
  return list;
}

void TreeBuilder::collectPairs(size_t mark, NodeList& firsts, NodeList& seconds) {
  const size_t count = (stack_.size() - mark) / 2;
  firsts = tree_.list(count);
  seconds = tree_.list(count);
  for (size_t i = 0; i < count; ++i) {
    firsts[i] = stack_[mark + 2 * i];
    seconds[i] = stack_[mark + 2 * i + 1];
  }
  stack_.resize(mark);
}

TreeBuilder::CommaList TreeBuilder::commaList(uint32_t end, Build item) {
  const size_t mark = stack_.size();
  bool hasComma = false;
  while (before(end)) {
    stack_.push_back((this->*item)());
    if (accept(Tok::Comma)) {
      hasComma = true;
    } else if (before(end)) {
      unexpected();
    }
  }
  return {collect(mark), hasComma};
}

std::string_view TreeBuilder::word() {
  if (!peek().is(Tok::Name)) unexpected();
  const Token& token = advance();
  const std::string_view spelled = token.span.of(text_);
  return token.needsDecoding ? tree_.keep(text::normalizeNfkc(spelled)) : spelled;
}

std::string_view TreeBuilder::identifier() {
  enter(GrammarRule::Identifier);
  return word();
}

Node* TreeBuilder::wordNode(Kind kind) {
  const Span span = peek().span;
  return tree_.make(kind, span, word());
}

Node* TreeBuilder::withDottedNames(Node* value, uint32_t begin) {
  while (peek().is(Tok::Dot) && peek(1).is(Tok::Name)) {
    advance();
    Node* node = startAt(Kind::Attribute, begin);
    node->value() = value;
    node->text = word();
    value = finish(node);
  }
  return value;
}

}  // namespace aglens::syntax
