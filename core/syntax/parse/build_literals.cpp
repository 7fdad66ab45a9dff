// Constants and f-strings.

#include "syntax/lex/escapes.h"
#include "syntax/lex/numbers.h"
#include "syntax/parse/tree_builder.h"

namespace aglens::syntax {
namespace {

struct StringShape {
  bool raw = false;
  bool bytes = false;
  bool isTemplate = false;
  /// What is between the quotes.
  Span content;
};

StringShape readStringShape(std::string_view text, Span token) {
  StringShape shape;
  uint32_t at = token.begin;
  for (; text[at] != '"' && text[at] != '\''; ++at) {
    shape.raw = shape.raw || (text[at] | ' ') == 'r';
    shape.bytes = shape.bytes || (text[at] | ' ') == 'b';
    shape.isTemplate = shape.isTemplate || (text[at] | ' ') == 't';
  }
  const uint32_t quotes = token.end - at >= 6 && text[at + 1] == text[at] ? 3 : 1;
  shape.content = {at + quotes, token.end - quotes};
  return shape;
}

/// The text that `{x = }` shows. CPython drops from each `#` to the line's end, even in a string.
std::string withoutComments(std::string_view code) {
  std::string shown;
  bool inComment = false;
  for (const char c : code) {
    inComment = c == '#' || (inComment && c != '\n');
    if (!inComment) shown += c;
  }
  return shown;
}

}  // namespace

/// Adjacent strings, or a format. Finished parts gather on the stack, from `mark`.
struct TreeBuilder::StringParts {
  size_t mark = 0;
  /// Text that is not yet in a part.
  std::string text;
  Span span;
  /// Those of the f-string that is being read.
  std::string_view quotes;
  bool isTemplate = false;

  void cover(Span more) {
    if (span.empty()) span.begin = more.begin;
    span.end = more.end;
  }
};

Node* TreeBuilder::literal() {
  enter();
  return atom();  // The mask also shows a name before `[` as a number.
}

Node* TreeBuilder::atom() {
  if (peek().startsString()) return strings();
  if (const uint32_t begin = here(); peek().is(Tok::Name)) {
    return withDottedNames(wordNode(Kind::Name), begin);
  }
  Node* node = start(Kind::Constant);
  node->text = peek().span.of(text_);
  switch (peek().kind) {
    case Tok::None: node->literal = Literal::None; break;
    case Tok::True:
    case Tok::False: node->literal = Literal::Bool; break;
    case Tok::Ellipsis: node->literal = Literal::Ellipsis; break;
    case Tok::Number: readNumber(*node, peek().span, tree_); break;
    default: unexpected();
  }
  advance();
  return finish(node);
}

Node* TreeBuilder::strings() {
  const uint32_t begin = here();
  const StringShape first = readStringShape(text_, peek().span);
  const auto constant = [&](std::string_view value) {
    Node* node = tree_.make(Kind::Constant, {begin, lastEnd_}, value);
    node->literal = first.bytes ? Literal::Bytes : Literal::Str;
    node->flag = text_[begin] == 'u';
    return node;
  };
  if (peek().is(Tok::String) && !peek().needsDecoding && !first.bytes && !peek(1).startsString()) {
    advance();
    return constant(first.content.of(text_));
  }

  StringParts parts{.mark = stack_.size(), .isTemplate = first.isTemplate};
  bool formatted = false;
  while (peek().startsString()) {
    const StringShape shape = readStringShape(text_, peek().span);
    if (shape.bytes != first.bytes) fail("cannot mix bytes and nonbytes literals");
    if (shape.isTemplate) need(Trait::TemplateStrings, peek().span);
    if (shape.isTemplate != first.isTemplate)
      fail("cannot mix t-string literals with string or bytes literals");
    if (peek().is(Tok::FStringStart)) {
      const std::string_view opening = advance().span.of(text_);
      parts.quotes = opening.substr(opening.find_first_of("'\""));
      formatted = true;
      fStringParts(parts, shape.raw);
      expect(Tok::FStringEnd);
    } else {
      plainString(parts);
    }
  }
  if (!formatted) return constant(tree_.keep(parts.text));
  flushText(parts);
  Node* node = startAt(Kind::JoinedStr, begin);
  node->values() = collect(parts.mark);
  node->flag = first.isTemplate;
  return finish(node);
}

void TreeBuilder::plainString(StringParts& parts) {
  const Span token = advance().span;
  const StringShape shape = readStringShape(text_, token);
  appendStringValue(parts.text, text_, shape.content, {shape.raw, shape.bytes});
  parts.cover(token);
}

void TreeBuilder::fStringParts(StringParts& parts, bool raw) {
  while (true) {
    if (peek().is(Tok::FStringText)) {
      parts.cover(peek().span);
      appendStringValue(parts.text, text_, advance().span, {raw, false});
    } else if (peek().is(Tok::FieldOpen)) {
      field(parts);
    } else {
      return;
    }
  }
}

void TreeBuilder::field(StringParts& parts) {
  Node* node = start(Kind::FormattedValue);
  const uint32_t inside = advance().span.end;
  const size_t firstToken = token_;
  if (rule() == GrammarRule::Generator) fail("f-string: a generator expression needs parentheses");
  const uint32_t end = enter(GrammarRule::Parentheses);
  node->value() =
      rule() == GrammarRule::Yield ? yield() : tupleUnlessAlone(end, &TreeBuilder::starExpression);
  const Span written{inside, here()};
  checkFieldCode(parts, written);
  if (parts.isTemplate) {
    // Comments lie between the tokens, and a `#` within one is text.
    std::string code;
    uint32_t done = inside;
    for (const Token& token : tokens_.subspan(firstToken, token_ - firstToken)) {
      code.append(withoutComments(Span{done, token.span.begin}.of(text_)))
          .append(token.span.of(text_));
      done = token.span.end;
    }
    node->written() = tree_.make(Kind::Identifier, written, tree_.keep(code));
  }
  const bool showsCode = accept(Tok::FieldEquals);
  if (showsCode) {
    const Span code{inside, here()};
    parts.text += withoutComments(code.of(text_));
    parts.cover(code);
  }
  flushText(parts);
  if (peek().is(Tok::FieldConversion)) node->text = advance().span.of(text_).substr(1);
  if (peek().is(Tok::FieldColon)) {
    Node* format = start(Kind::JoinedStr);
    advance();
    StringParts formatParts{.mark = stack_.size(), .quotes = parts.quotes};
    fStringParts(formatParts, false);  // Python 3.12 reads escapes even in a raw string's format.
    flushText(formatParts);
    format->values() = collect(formatParts.mark);
    node->formatSpec() = finish(format);
  } else if (showsCode && node->text.empty()) {
    node->text = "r";
  }
  expect(Tok::FieldClose);
  stack_.push_back(finish(node));
}

void TreeBuilder::checkFieldCode(const StringParts& parts, Span code) const {
  if (has(tree_.versions(), Trait::FreeFStringFields)) return;
  for (const std::string_view barred : {parts.quotes, std::string_view("\\"),
                                        std::string_view(parts.quotes.size() == 1 ? "\n" : "\\")}) {
    if (code.of(text_).find(barred) != std::string_view::npos) need(Trait::FreeFStringFields, code);
  }
}

void TreeBuilder::flushText(StringParts& parts) {
  if (!parts.text.empty()) {
    stack_.push_back(tree_.make(Kind::Constant, parts.span, tree_.keep(parts.text)));
    stack_.back()->literal = Literal::Str;
  }
  parts.text.clear();
  parts.span = {};
}

}  // namespace aglens::syntax
