#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "syntax/ast.h"
#include "syntax/objection.h"
#include "text/source_file.h"

namespace aglens::syntax {

// clang-format off
enum class Tok : uint8_t {
  End, Newline, Indent, Dedent,
  Name, Number, String,
  // An f-string is its start, pieces of text, fields and its end. A field is FieldOpen, the tokens
  // of an expression, [FieldEquals], [FieldConversion], [FieldColon, text and fields], FieldClose.
  FStringStart, FStringText, FStringEnd,
  FieldOpen, FieldEquals, FieldConversion, FieldColon, FieldClose,
  // These two have a Token::op.
  Operator, AugAssign,
  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
  Comma, Colon, Semicolon, Dot, Ellipsis, Arrow, Equals, Walrus,
  False, None, True, And, As, Assert, Async, Await, Break, Class, Continue, Def, Del, Elif, Else,
  Except, Finally, For, From, Global, If, Import, In, Is, Lambda, Nonlocal, Not, Or, Pass, Raise,
  Return, Try, While, With, Yield,
  // Soft keywords, which are Names until the mask has seen their line.
  Match, Case, Type,
};
// clang-format on

struct Token {
  Tok kind = Tok::End;
  Op op = Op::None;
  /// A name with characters outside ASCII, or a string with a backslash.
  bool needsDecoding = false;
  /// An `except` whose types the mask puts in parentheses.
  bool opensList : 1 = false;
  /// The start of an argument or a parameter that is so plain that the mask leaves it out.
  bool startsPlainItem : 1 = false;
  Span span;

  [[nodiscard]] bool is(Tok other) const { return kind == other; }
  [[nodiscard]] bool is(Op other) const { return kind == Tok::Operator && op == other; }
  [[nodiscard]] bool isKeyword() const { return kind >= Tok::False && kind <= Tok::Yield; }
  [[nodiscard]] bool startsString() const { return is(Tok::String) || is(Tok::FStringStart); }
  [[nodiscard]] bool continuesStatement() const {
    return is(Tok::Elif) || is(Tok::Else) || is(Tok::Except) || is(Tok::Finally);
  }
  /// 1 if it opens a bracket, -1 if it closes one, and otherwise 0.
  [[nodiscard]] int bracketChange() const {
    if (is(Tok::LeftParen) || is(Tok::LeftBracket) || is(Tok::LeftBrace)) return 1;
    return is(Tok::RightParen) || is(Tok::RightBracket) || is(Tok::RightBrace) ? -1 : 0;
  }
  /// Whether it is the first token after the expression of a field.
  [[nodiscard]] bool endsField() const {
    return kind >= Tok::FieldEquals && kind <= Tok::FieldClose;
  }
  /// Whether an operand may end with it, so that an operator after it is a binary one.
  [[nodiscard]] bool endsOperand() const {
    using enum Tok;
    return kind == Name || kind == Number || kind == String || kind == FStringEnd ||
           kind == RightParen || kind == RightBracket || kind == RightBrace || kind == Ellipsis ||
           kind == False || kind == None || kind == True;
  }
};

/// The text of a keyword or a delimiter.
std::string_view spellingOf(Tok kind);
/// The keyword that `word` is, or Name.
Tok classifyWord(std::string_view word);

/// What CPython would refuse. The entry points of this folder give it a file and a line.
class SyntaxFault : public std::runtime_error {
 public:
  SyntaxFault(Span span, const std::string& message) : std::runtime_error(message), span_(span) {}
  SyntaxFault(const Node* node, const std::string& message, Objection objection = Objection::Other)
      : std::runtime_error(message), span_(node->origin), node_(node), objection_(objection) {}

  /// The error to show for a fault in the text of `source`.
  [[nodiscard]] InputError in(const SourceFile& source) const;
  [[nodiscard]] Span span() const { return span_; }
  /// Null if there is no tree yet.
  [[nodiscard]] const Node* node() const { return node_; }
  [[nodiscard]] Objection objection() const { return objection_; }

 private:
  Span span_;
  const Node* node_ = nullptr;
  Objection objection_ = Objection::Other;
};

}  // namespace aglens::syntax
