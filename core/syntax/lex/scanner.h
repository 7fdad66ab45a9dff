#pragma once

#include <string>
#include <vector>

#include "syntax/lex/lexer.h"

namespace aglens::syntax {

constexpr bool isAsciiDigit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool isAsciiWordPart(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isAsciiDigit(c);
}
constexpr bool isAscii(char c) {
  return static_cast<unsigned char>(c) < 0x80U;
}

/// The state of `tokenize`. Layout, names and operators are in lexer.cpp, and numbers and strings
/// in lexer_literals.cpp. It relies on the NUL that ends a std::string.
class Scanner {
 public:
  explicit Scanner(const std::string& text) : text_(text) {}

  std::vector<Token> run();
  LogicalLine runOneLine(uint32_t begin);

 private:
  /// A width with tabs of 8 columns, and of 1. Indentation must mean the same under both.
  struct Indentation {
    uint32_t wide = 0;
    uint32_t narrow = 0;
  };
  struct Quoting {
    uint32_t begin = 0;
    char quote = '"';
    uint32_t size = 1;
    bool raw = false;
  };

  [[nodiscard]] char peek(uint32_t ahead = 0) const { return text_[at_ + ahead]; }
  [[nodiscard]] bool atEnd() const { return at_ >= text_.size(); }
  [[nodiscard]] bool lookingAt(std::string_view word) const {
    return std::string_view(text_).substr(at_).starts_with(word);
  }
  /// Adds a token that ends here.
  void emit(Tok kind, uint32_t begin, bool needsDecoding = false) {
    tokens_.push_back({.kind = kind, .needsDecoding = needsDecoding, .span = {begin, at_}});
  }
  void take(Tok kind, uint32_t size, Op op = Op::None) {
    tokens_.push_back({.kind = kind, .op = op, .span = {at_, at_ + size}});
    at_ += size;
  }
  [[noreturn]] void fail(uint32_t begin, const std::string& message) const;

  void logicalLine();
  void lineTokens();
  Indentation measureIndentation();
  void changeIndentation(Indentation width, uint32_t lineBegin);
  void skipContinuation();
  void skipComment();
  void skipSpace();
  void token();
  void word();
  void checkIdentifier(uint32_t begin) const;
  void punctuation();
  void arithmetic(Op op, uint32_t size = 1);
  void openBracket(Tok kind);
  void closeBracket(Tok kind, char opener);

  void number();
  void radixDigits(uint32_t begin, std::string_view digits, std::string_view name);
  void decimalDigits(uint32_t begin);
  void endNumber(uint32_t begin, std::string_view name);
  Quoting openQuotes(uint32_t begin, bool raw);
  [[nodiscard]] bool atQuotes(const Quoting& quoting) const;
  [[noreturn]] void failUnterminated(const Quoting& quoting) const;
  void string(uint32_t begin);
  void fString(uint32_t begin, bool raw);
  void fStringText(const Quoting& quoting, int nesting, bool startsSpec);
  void fStringEscape(const Quoting& quoting);
  void field(const Quoting& quoting, int nesting);
  void fieldExpression(const Quoting& quoting);
  void fieldConversion();

  const std::string& text_;
  uint32_t at_ = 0;
  std::vector<Token> tokens_;
  std::vector<Indentation> indents_{{}};
  /// The offsets of the brackets that are open.
  std::vector<uint32_t> brackets_;
  int openFStrings_ = 0;
};

}  // namespace aglens::syntax
