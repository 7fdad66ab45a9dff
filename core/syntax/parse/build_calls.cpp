// Arguments and parameters.

#include <algorithm>

#include "syntax/parse/tree_builder.h"

namespace aglens::syntax {
namespace {

void checkArgumentOrder(NodeList arguments) {
  bool afterKeyword = false;
  bool afterUnpacking = false;
  for (const Node* argument : arguments) {
    if (argument->is(Kind::Keyword)) {
      (argument->text.empty() ? afterUnpacking : afterKeyword) = true;
    } else if (afterUnpacking) {
      throw SyntaxFault(argument, "positional argument follows keyword argument unpacking");
    } else if (afterKeyword && !argument->is(Kind::Starred)) {
      throw SyntaxFault(argument, "positional argument follows keyword argument");
    }
  }
}

}  // namespace

/// Parameters and their defaults gather on the stack in pairs, from `mark`.
struct TreeBuilder::ParameterList {
  Node* node = nullptr;
  bool annotated = false;
  size_t mark = 0;
  size_t positionalOnly = 0;
  size_t positional = 0;
  size_t defaults = 0;
  bool afterStar = false;
};

Node* TreeBuilder::call() {
  enter();
  Node* node = start(Kind::Call);
  node->func() = expression();
  if (rule() == GrammarRule::Generator) {
    if (peek(1).startsPlainItem) failAtGeneratorBesideArguments();
    node->args() = tree_.list({expression()});
  } else {
    arguments(node->args(), node->keywords());
  }
  return finish(node);
}

// Without the plain arguments before it, the generator looks like the only one.
void TreeBuilder::failAtGeneratorBesideArguments() {
  for (int depth = 0; depth != 1 || !peek().is(Tok::For);) depth += advance().bracketChange();
  unexpected();
}

void TreeBuilder::arguments(NodeList& positional, NodeList& keywords) {
  const uint32_t end = enter(GrammarRule::Arguments);
  expect(Tok::LeftParen);
  const size_t mark = stack_.size();
  while (atItem(end)) {
    stack_.push_back(peek().startsPlainItem ? plainArgument() : argument());
    if (!accept(Tok::Comma)) break;
  }
  const NodeList all = collect(mark);
  expect(Tok::RightParen);
  checkArgumentOrder(all);
  const auto isPositional = [](const Node* argument) { return !argument->is(Kind::Keyword); };
  const auto count = static_cast<size_t>(std::ranges::count_if(all, isPositional));
  positional = tree_.list(count);
  keywords = tree_.list(all.size() - count);
  std::ranges::partition_copy(all, positional.begin(), keywords.begin(), isPositional);
}

Node* TreeBuilder::argument() {
  if (rule() != GrammarRule::KeywordArgument && rule() != GrammarRule::DoubleStar) {
    return peek().is(Op::Mult) ? starred(&TreeBuilder::expression) : namedExpression();
  }
  const bool named = rule() == GrammarRule::KeywordArgument;
  enter();
  Node* node = start(Kind::Keyword);
  if (named) node->text = identifier();
  named ? expect(Tok::Equals) : expect(Op::Pow);
  node->value() = expression();
  return finish(node);
}

Node* TreeBuilder::plainArgument() {
  if (!peek(1).is(Tok::Equals)) return atom();
  Node* node = wordNode(Kind::Keyword);
  advance();
  node->value() = atom();
  return finish(node);
}

Node* TreeBuilder::lambda() {
  enter();
  Node* node = start(Kind::Lambda);
  expect(Tok::Lambda);
  node->parameters() = parameters(false);
  expect(Tok::Colon);
  node->result() = expression();
  return finish(node);
}

Node* TreeBuilder::parameters(bool annotated) {
  Node* node = start(Kind::Arguments);
  if (rule() != GrammarRule::Parameters) return node;
  const uint32_t end = enter();
  if (!atItem(end)) return node;
  ParameterList list{node, annotated, stack_.size()};
  while (atItem(end)) {
    if (node->kwarg() != nullptr) fail("arguments cannot follow var-keyword argument");
    if (peek().startsPlainItem) {
      Node* arg = wordNode(Kind::Arg);
      addParameter(list, arg, accept(Tok::Equals) ? atom() : nullptr);
    } else {
      rule() == GrammarRule::Separator ? separator(list) : parameter(list);
    }
    if (!accept(Tok::Comma)) break;
  }
  NodeList args;
  NodeList values;
  collectPairs(list.mark, args, values);
  if (list.afterStar && node->vararg() == nullptr && args.size() == list.positional) {
    fail("named arguments must follow bare *");
  }
  node->posOnlyArgs() = args.first(list.positionalOnly);
  node->args() = args.first(list.positional).subspan(list.positionalOnly);
  node->defaults() = values.first(list.positional).last(list.defaults);
  node->kwOnlyArgs() = args.subspan(list.positional);
  node->kwDefaults() = values.subspan(list.positional);
  return finish(node);
}

void TreeBuilder::separator(ParameterList& list) {
  enter();
  if (peek().is(Op::Mult)) {
    if (list.afterStar) fail("* argument may appear only once");
    list.afterStar = true;
    advance();
    return;
  }
  if (list.afterStar) fail("/ must be ahead of *");
  if (list.positionalOnly > 0) fail("/ may appear only once");
  if (list.positional == 0) fail("at least one argument must precede /");
  list.positionalOnly = list.positional;
  expect(Op::Div);
}

void TreeBuilder::parameter(ParameterList& list) {
  if (rule() == GrammarRule::Parameter) enter();
  if (rule() == GrammarRule::DoubleStar) enter();
  if (rule() == GrammarRule::Parentheses) fail("parameters cannot be parenthesized");
  if (peek().is(Op::Mult) && list.afterStar) fail("* argument may appear only once");
  const bool star = accept(Op::Mult);
  const bool doubleStar = !star && accept(Op::Pow);
  Node* arg = start(Kind::Arg);
  arg->text = identifier();
  if (list.annotated && accept(Tok::Colon))
    arg->annotation() = star ? starExpression() : expression();
  finish(arg);
  if (!star && !doubleStar) {
    addParameter(list, arg, accept(Tok::Equals) ? expression() : nullptr);
    return;
  }
  if (peek().is(Tok::Equals)) fail("a starred parameter cannot have a default value");
  (star ? list.node->vararg() : list.node->kwarg()) = arg;
  list.afterStar = list.afterStar || star;
}

void TreeBuilder::addParameter(ParameterList& list, Node* arg, Node* value) {
  stack_.push_back(arg);
  stack_.push_back(value);
  if (list.afterStar) return;
  ++list.positional;
  if (value != nullptr) {
    ++list.defaults;
  } else if (list.defaults > 0) {
    throw SyntaxFault(arg, "parameter without a default follows parameter with a default");
  }
}

}  // namespace aglens::syntax
