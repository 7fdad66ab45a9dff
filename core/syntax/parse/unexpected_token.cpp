#include "syntax/parse/unexpected_token.h"

#include <fmt/core.h>

namespace aglens::syntax {
namespace {

/// What stands before a token on its line.
struct LineSoFar {
  Token first;
  Token previous;
  size_t size = 0;
  int openBrackets = 0;
};

LineSoFar readLineSoFar(std::span<const Token> tokens, size_t index) {
  LineSoFar line{tokens[index]};
  if (index > 0) line.previous = tokens[index - 1];
  for (; index > 0 && tokens[index - 1].kind > Tok::Dedent; --index, ++line.size) {
    line.first = tokens[index - 1];
    line.openBrackets += line.first.bracketChange();
  }
  return line;
}

bool startsOperand(const Token& token) {
  return token.is(Tok::Name) || token.is(Tok::Number) || token.startsString() ||
         token.is(Tok::FieldOpen) || token.is(Tok::None) || token.is(Tok::True) ||
         token.is(Tok::False);
}

std::string describeToken(std::string_view text, const Token& token) {
  switch (token.kind) {
    case Tok::End: return "end of file";
    case Tok::Newline: return "end of line";
    case Tok::Indent: return "indent";
    case Tok::Dedent: return "end of block";
    case Tok::String:
    case Tok::FStringStart:
    case Tok::FieldOpen: return "string";
    case Tok::Number: return "number";
    default: return token.span.size() > 40 ? "name" : fmt::format("'{}'", token.span.of(text));
  }
}

std::string explainAtLineStart(std::string_view text, const Token& token) {
  const std::string_view spelled = token.span.of(text);
  if (token.continuesStatement()) {
    return fmt::format("'{}' does not follow a block that it can continue", spelled);
  }
  if (token.is(Op::RShift)) return "invalid syntax: a '>>>' prompt is not part of Python";
  if (token.is(Op::Mod)) return "invalid syntax: '%' magics work only in a notebook";
  if (token.is(Op::LShift)) return "invalid syntax: is this a merge conflict marker?";
  return {};
}

std::string explainEquals(const LineSoFar& line) {
  if (line.previous.isKeyword()) {
    return fmt::format("cannot assign to '{}', which is a keyword", spellingOf(line.previous.kind));
  }
  if (!line.previous.endsOperand()) return {};
  const bool inTest = line.first.is(Tok::If) || line.first.is(Tok::Elif) ||
                      line.first.is(Tok::While) || line.first.is(Tok::Assert);
  return inTest || line.openBrackets > 0
             ? "invalid syntax: cannot assign here; maybe you meant '==' instead of '='?"
             : "cannot assign to this expression; only names, attributes and subscripts take a "
               "value";
}

std::string explainToken(std::string_view text, const Token& token, const LineSoFar& line) {
  if (line.size == 0) return explainAtLineStart(text, token);
  if (token.is(Tok::AugAssign) && line.previous.is(Tok::Name)) {
    return "an augmented assignment must be a statement of its own, with one target";
  }
  if (token.is(Tok::Equals) || token.is(Tok::AugAssign)) return explainEquals(line);
  if (token.is(Tok::Walrus)) {
    return line.previous.is(Tok::Name) ? "':=' needs parentheses here, and a plain name before it"
                                       : "':=' can assign only to a plain name";
  }
  if (token.is(Op::Mult)) return "cannot use starred expression here";
  if (token.is(Tok::Yield)) return "'yield' needs parentheses here";
  if (token.is(Tok::For) && line.openBrackets > 0 && line.previous.endsOperand()) {
    return "a generator expression, or a tuple before 'for', must be parenthesized";
  }
  if (line.previous.endsOperand() && startsOperand(token)) {
    const std::string_view before = line.previous.span.of(text);
    if (before == "print" || before == "exec") {
      return fmt::format("missing parentheses in call to '{}'; this looks like Python 2", before);
    }
    if (line.openBrackets > 0) return "invalid syntax; perhaps you forgot a comma?";
  }
  const Tok before = line.previous.kind;
  if (token.isKeyword() && (before == Tok::Dot || before == Tok::Def || before == Tok::Class ||
                            before == Tok::As || before == Tok::Import)) {
    return fmt::format("'{}' is a keyword and cannot be a name", spellingOf(token.kind));
  }
  return {};
}

}  // namespace

SyntaxFault unexpectedToken(std::string_view text, std::span<const Token> tokens, size_t index) {
  const Token& token = tokens[index];
  const std::string cause = explainToken(text, token, readLineSoFar(tokens, index));
  return {token.span,
          cause.empty() ? "invalid syntax: unexpected " + describeToken(text, token) : cause};
}

}  // namespace aglens::syntax
