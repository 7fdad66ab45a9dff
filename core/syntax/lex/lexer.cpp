#include "syntax/lex/lexer.h"

#include <algorithm>

#include <fmt/core.h>

#include "syntax/lex/scanner.h"
#include "text/unicode.h"

namespace aglens::syntax {
namespace {

std::string describeBadCharacter(std::string_view text, size_t at) {
  const size_t begin = at;
  const char32_t character = text::decodeUtf8(text, at);
  const auto number = static_cast<uint32_t>(character);
  if (!text::isPrintable(character))
    return fmt::format("invalid non-printable character U+{:04X}", number);
  return fmt::format("invalid character '{}' (U+{:04X})", text.substr(begin, at - begin), number);
}

}  // namespace

std::vector<Token> tokenize(const std::string& text) {
  return Scanner(text).run();
}

LogicalLine scanLogicalLine(const std::string& text, uint32_t begin) {
  return Scanner(text).runOneLine(begin);
}

LogicalLine Scanner::runOneLine(uint32_t begin) {
  at_ = begin;
  try {
    lineTokens();
  } catch (const SyntaxFault& fault) {
    return {std::move(tokens_), std::max(begin, fault.span().begin), false};
  }
  return {std::move(tokens_), at_};
}

std::vector<Token> Scanner::run() {
  if (const size_t nul = text_.find('\0'); nul != std::string::npos) {
    fail(static_cast<uint32_t>(nul), "source code cannot contain null bytes");
  }
  tokens_.reserve(text_.size() / 6);
  while (!atEnd()) logicalLine();
  changeIndentation({}, at_);
  emit(Tok::End, at_);
  return std::move(tokens_);
}

void Scanner::fail(uint32_t begin, const std::string& message) const {
  const auto size = static_cast<uint32_t>(text_.size());
  throw SyntaxFault(Span{begin, std::min(std::max(at_, begin + 1), size)}, message);
}

void Scanner::logicalLine() {
  const uint32_t lineBegin = at_;
  const Indentation width = measureIndentation();
  if (peek() == '#') skipComment();
  if (peek() != '\n' && !atEnd()) {
    changeIndentation(width, lineBegin);
    lineTokens();
    emit(Tok::Newline, at_);
  }
  if (!atEnd()) ++at_;
}

void Scanner::lineTokens() {
  for (skipSpace(); peek() != '\n' && !atEnd(); skipSpace()) token();
  if (!brackets_.empty()) {
    at_ = brackets_.back();
    fail(at_, fmt::format("'{}' was never closed", peek()));
  }
}

Scanner::Indentation Scanner::measureIndentation() {
  Indentation width;
  uint32_t beforeBackslash = 0;
  while (true) {
    if (peek() == ' ') {
      ++width.wide;
      ++width.narrow;
    } else if (peek() == '\t') {
      width = {(width.wide / 8 + 1) * 8, width.narrow + 1};
    } else if (peek() == '\f') {
      width = {};
    } else if (peek() == '\\') {
      if (beforeBackslash == 0) beforeBackslash = width.wide;
      skipContinuation();
      continue;
    } else {
      return beforeBackslash == 0 ? width : Indentation{beforeBackslash, beforeBackslash};
    }
    ++at_;
  }
}

void Scanner::changeIndentation(Indentation width, uint32_t lineBegin) {
  bool consistent = true;
  if (width.wide > indents_.back().wide) {
    if (indents_.size() > kMaxIndentLevels) {
      fail(at_, fmt::format("too many levels of indentation (the limit is {})", kMaxIndentLevels));
    }
    consistent = width.narrow > indents_.back().narrow;
    indents_.push_back(width);
    emit(Tok::Indent, lineBegin);
  } else {
    for (; width.wide < indents_.back().wide; indents_.pop_back()) emit(Tok::Dedent, at_);
    if (width.wide != indents_.back().wide) {
      fail(at_, "unindent does not match any outer indentation level");
    }
    consistent = width.narrow == indents_.back().narrow;
  }
  if (!consistent) fail(at_, "inconsistent use of tabs and spaces in indentation");
}

void Scanner::skipContinuation() {
  if (at_ + 1 < text_.size() && peek(1) != '\n') {
    fail(at_, "unexpected character after line continuation character");
  }
  if (at_ + 2 >= text_.size()) fail(at_, "the file ends after a line continuation character");
  at_ += 2;
}

void Scanner::skipComment() {
  at_ = static_cast<uint32_t>(std::min(text_.find('\n', at_), text_.size()));
}

void Scanner::skipSpace() {
  while (true) {
    const char c = peek();
    if (c == ' ' || c == '\t' || c == '\f' || (c == '\n' && !brackets_.empty())) {
      ++at_;
    } else if (c == '#') {
      skipComment();
    } else if (c == '\\') {
      skipContinuation();
    } else {
      return;
    }
  }
}

void Scanner::token() {
  const char c = peek();
  if (isAsciiDigit(c) || (c == '.' && isAsciiDigit(peek(1)))) {
    number();
  } else if (isAsciiWordPart(c) || !isAscii(c)) {
    word();
  } else if (c == '"' || c == '\'') {
    string(at_);
  } else {
    punctuation();
  }
}

void Scanner::word() {
  const uint32_t begin = at_;
  const char* end = &text_[at_];
  while (isAsciiWordPart(*end)) ++end;
  const bool ascii = isAscii(*end);
  while (isAsciiWordPart(*end) || !isAscii(*end)) ++end;
  at_ = static_cast<uint32_t>(end - text_.data());
  const std::string_view spelled(&text_[begin], end);

  if ((*end == '"' || *end == '\'') && spelled.size() <= 2) {
    std::string prefix(spelled);
    for (char& letter : prefix) letter = static_cast<char>(letter | ' ');
    std::ranges::replace(prefix, 't', 'f');  // A template string has the same parts.
    if (prefix == "f" || prefix == "fr" || prefix == "rf") {
      fString(begin, prefix != "f");
      return;
    }
    if (prefix == "r" || prefix == "u" || prefix == "b" || prefix == "br" || prefix == "rb") {
      string(begin);
      return;
    }
  }
  if (!ascii) checkIdentifier(begin);
  emit(classifyWord(spelled), begin, !ascii);
}

void Scanner::checkIdentifier(uint32_t begin) const {
  for (size_t next = begin; next < at_;) {
    const auto here = static_cast<uint32_t>(next);
    const char32_t character = text::decodeUtf8(text_, next);
    if (!(here == begin ? text::startsIdentifier(character)
                        : text::continuesIdentifier(character))) {
      throw SyntaxFault(Span{here, static_cast<uint32_t>(next)}, describeBadCharacter(text_, here));
    }
  }
}

void Scanner::punctuation() {
  const char next = peek(1);
  const auto comparison = [&](Op alone, Op orEqual) {
    next == '=' ? take(Tok::Operator, 2, orEqual) : take(Tok::Operator, 1, alone);
  };
  switch (peek()) {
    case '(': return openBracket(Tok::LeftParen);
    case '[': return openBracket(Tok::LeftBracket);
    case '{': return openBracket(Tok::LeftBrace);
    case ')': return closeBracket(Tok::RightParen, '(');
    case ']': return closeBracket(Tok::RightBracket, '[');
    case '}': return closeBracket(Tok::RightBrace, '{');
    case ',': return take(Tok::Comma, 1);
    case ';': return take(Tok::Semicolon, 1);
    case '~': return take(Tok::Operator, 1, Op::Invert);
    case '.': return next == '.' && peek(2) == '.' ? take(Tok::Ellipsis, 3) : take(Tok::Dot, 1);
    case ':': return next == '=' ? take(Tok::Walrus, 2) : take(Tok::Colon, 1);
    case '=': return next == '=' ? take(Tok::Operator, 2, Op::Eq) : take(Tok::Equals, 1);
    case '+': return arithmetic(Op::Add);
    case '%': return arithmetic(Op::Mod);
    case '@': return arithmetic(Op::MatMult);
    case '&': return arithmetic(Op::BitAnd);
    case '|': return arithmetic(Op::BitOr);
    case '^': return arithmetic(Op::BitXor);
    case '-': return next == '>' ? take(Tok::Arrow, 2) : arithmetic(Op::Sub);
    case '*': return next == '*' ? arithmetic(Op::Pow, 2) : arithmetic(Op::Mult);
    case '/': return next == '/' ? arithmetic(Op::FloorDiv, 2) : arithmetic(Op::Div);
    case '>': return next == '>' ? arithmetic(Op::RShift, 2) : comparison(Op::Gt, Op::GtE);
    case '<':
      if (next == '>') fail(at_, "'<>' is Python 2; write '!='");
      return next == '<' ? arithmetic(Op::LShift, 2) : comparison(Op::Lt, Op::LtE);
    case '!':
      if (next == '=') return take(Tok::Operator, 2, Op::NotEq);
      break;
    case '`': fail(at_, "backticks are Python 2; write repr(...)");
    default: break;
  }
  fail(at_, describeBadCharacter(text_, at_));
}

void Scanner::arithmetic(Op op, uint32_t size) {
  peek(size) == '=' ? take(Tok::AugAssign, size + 1, op) : take(Tok::Operator, size, op);
}

void Scanner::openBracket(Tok kind) {
  if (brackets_.size() == kMaxBrackets) {
    fail(at_, fmt::format("too many nested parentheses (the limit is {})", kMaxBrackets));
  }
  brackets_.push_back(at_);
  take(kind, 1);
}

void Scanner::closeBracket(Tok kind, char opener) {
  if (brackets_.empty()) fail(at_, fmt::format("unmatched '{}'", peek()));
  if (const char open = text_[brackets_.back()]; open != opener) {
    fail(at_, fmt::format("closing parenthesis '{}' does not match opening parenthesis '{}'",
                          peek(), open));
  }
  brackets_.pop_back();
  take(kind, 1);
}

}  // namespace aglens::syntax
