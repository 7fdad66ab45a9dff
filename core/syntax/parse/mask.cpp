#include "syntax/parse/mask.h"

#include <algorithm>

#include "syntax/lex/scanner.h"
#include "syntax/parse/concrete_tree.h"

namespace aglens::syntax {
namespace {

bool startsClause(Tok kind) {
  using enum Tok;
  return kind == If || kind == Elif || kind == Else || kind == For || kind == While ||
         kind == Try || kind == Except || kind == Finally || kind == With || kind == Def ||
         kind == Class || kind == Match || kind == Case;
}

/// The code that must come before a heading for it to be a program.
std::string_view leadInOf(Tok heading) {
  switch (heading) {
    case Tok::Elif:
    case Tok::Else: return "if 1:\n";
    case Tok::Except:
    case Tok::Finally: return "try:\n";
    case Tok::Case: return "match 1:\n ";
    default: return {};
  }
}

class Masker {
 public:
  Masker(std::span<Token> tokens, std::string_view text) : tokens_(tokens), text_(text) {
    mask_.tokenEnds.reserve(tokens.size());
    mask_.text.reserve(tokens.size() * 2);
  }

  Mask run() {
    while (!peek().is(Tok::End)) {
      if (peek().is(Tok::Indent)) {
        blocks_.push_back(heading_);
        passLayout();
      } else if (peek().is(Tok::Dedent)) {
        blocks_.pop_back();
        passLayout();
      } else {
        line();
      }
    }
    pass();
    return std::move(mask_);
  }

 private:
  [[nodiscard]] size_t at() const { return mask_.tokenEnds.size(); }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(mask_.text.size()); }
  [[nodiscard]] size_t depth() const { return listsArguments_.size(); }
  [[nodiscard]] Token& peek(size_t ahead = 0) const { return tokens_[at() + ahead]; }
  [[nodiscard]] Token previous() const { return at() == 0 ? Token() : tokens_[at() - 1]; }
  [[nodiscard]] bool atWord(std::string_view word) const {
    return peek().is(Tok::Name) && peek().span.of(text_) == word;
  }

  /// Moves past a token that leaves no more text.
  void pass() { mask_.tokenEnds.push_back(size()); }

  /// Moves past a token that no error should fall on.
  void passLayout() { mask_.tokenEnds.push_back(0); }

  void write(std::string_view piece) {
    const char last = mask_.text.empty() ? ' ' : mask_.text.back();
    if (isAsciiWordPart(last) && (isAsciiWordPart(piece[0]) || (last == '1' && piece[0] == '.'))) {
      mask_.text += ' ';
    }
    for (const char c : piece) mask_.text += c;
  }

  void replace(std::string_view piece) {
    write(piece);
    pass();
  }

  void beginLine(bool isSimple) {
    mask_.lines.push_back({static_cast<uint32_t>(at()), {size(), size()}, isSimple});
  }

  /// The line end belongs to no token, so that an error after it falls on the next line.
  void endLine(std::string_view last, std::string_view leadOut = {}) {
    mask_.text += last;
    pass();
    mask_.text += '\n';
    mask_.text += leadOut;
    mask_.lines.back().span.end = size();
  }

  void line() {
    if (!blocks_.empty() && blocks_.back() == Tok::Match && atWord("case")) peek().kind = Tok::Case;
    if (atWord("match") && lineEndsInColon()) peek().kind = Tok::Match;
    const Token head = peek().is(Tok::Async) ? peek(1) : peek();
    heading_ = head.kind;
    if (startsClause(head.kind)) {
      clause(head);
    } else if (peek().is(Op::MatMult)) {
      decorator();
    } else {
      simpleLine();
    }
  }

  void decorator() {
    beginLine(false);
    while (!peek().is(Tok::Newline)) token();
    endLine(previous().endsOperand() ? "" : ";", "class z:\n");
  }

  [[nodiscard]] bool lineEndsInColon() const {
    size_t ahead = 1;
    while (!peek(ahead).is(Tok::Newline)) ++ahead;
    return ahead > 2 && peek(ahead - 1).is(Tok::Colon);
  }

  bool openExceptionTypes() {
    int depth = 0;
    for (size_t ahead = 1; depth > 0 || !peek(ahead).is(Tok::Comma); ++ahead) {
      const Token& next = peek(ahead);
      const bool endsTypes = next.is(Tok::Colon) || next.is(Tok::As) || next.is(Tok::Lambda);
      if (next.is(Tok::Newline) || (depth == 0 && endsTypes)) return false;
      depth += next.bracketChange() + (next.is(Tok::FStringStart) ? 1 : 0) -
               (next.is(Tok::FStringEnd) ? 1 : 0);
    }
    peek().opensList = true;
    token();
    if (peek().is(Op::Mult)) token();
    write("(");
    return true;
  }

  void clause(const Token& head) {
    beginLine(false);
    mask_.text += leadInOf(head.kind);
    inPattern_ = head.is(Tok::Case);
    const bool asIsComma = head.is(Tok::With) || head.is(Tok::Except);
    const bool listsTypes = head.is(Tok::Except) && openExceptionTypes();
    for (int lambdas = 0; depth() > 0 || lambdas > 0 || !peek().is(Tok::Colon);) {
      if (peek().is(Tok::Newline)) break;
      if (depth() == 0 && peek().is(Tok::Lambda)) ++lambdas;
      if (depth() == 0 && peek().is(Tok::Colon)) --lambdas;
      asIsComma&& peek().is(Tok::As) ? replace(",") : token();
    }
    inPattern_ = false;
    const bool lacksColon = peek().is(Tok::Newline);
    mask_.lines.back().lacksColon = lacksColon;
    endLine(listsTypes ? "):" : ":");
    if (!lacksColon) peek().is(Tok::Newline) ? passLayout() : simpleLine();
  }

  void simpleLine() {
    beginLine(true);
    for (bool starts = true; !peek().is(Tok::Newline);) {
      if (starts && peek(1).is(Tok::Name) && atWord("type")) peek().kind = Tok::Type;
      starts = peek().is(Tok::Semicolon);
      token();
    }
    endLine(previous().is(Tok::Semicolon) ? "" : ";");
  }

  void token() {
    const Tok kind = peek().kind;
    switch (kind) {
      case Tok::Name: return name();
      case Tok::String:
      case Tok::FStringStart: return strings();
      case Tok::Number:
      case Tok::None:
      case Tok::True:
      case Tok::False: return replace("1");
      case Tok::Operator: return atUnpackingStar() ? pass() : replace(operatorText());
      case Tok::AugAssign: return replace("+=");
      case Tok::Await: return replace("~");
      case Tok::With: return replace("with 1,");
      case Tok::Equals: return replace(depth() == 1 && atTypeDefault() ? "," : "=");
      case Tok::Comma: replace(","); return passPlainItems();
      case Tok::For:
      case Tok::Lambda:
      case Tok::Yield:
        // The commas after these may be their own.
        if (!listsArguments_.empty()) listsArguments_.back() = false;
        break;
      case Tok::LeftParen:
        listsArguments_.push_back(!inPattern_ && previous().endsOperand());
        replace("(");
        return passPlainItems();
      case Tok::LeftBracket:
      case Tok::LeftBrace: listsArguments_.push_back(false); break;
      case Tok::RightParen:
      case Tok::RightBracket:
      case Tok::RightBrace:
        listsArguments_.pop_back();
        if (depth() == 0) inTypeParameters_ = false;
        break;
      default: break;
    }
    replace(spellingOf(kind));
  }

  /// How many tokens the next item has, if it is a name or a literal, with or without `k=`; else 0.
  [[nodiscard]] size_t sizeOfPlainItem() const {
    size_t count = peek().is(Tok::Name) && peek(1).is(Tok::Equals) ? 2 : 0;
    using enum Tok;
    const Tok kind = peek(count++).kind;
    if (kind == Name) {
      while (peek(count).is(Dot) && peek(count + 1).is(Name)) count += 2;
    } else if (kind != Number && kind != String && kind != None && kind != True && kind != False) {
      return 0;
    }
    return peek(count).is(Comma) || peek(count).is(RightParen) ? count : 0;
  }

  void passPlainItems() {
    if (listsArguments_.empty() || !listsArguments_.back()) return;
    while (size_t count = sizeOfPlainItem()) {
      peek().startsPlainItem = true;
      if (peek(count).is(Tok::Comma)) ++count;
      while (count-- > 0) passLayout();
    }
  }

  /// As opposed to the default of a lambda's parameter.
  [[nodiscard]] bool atTypeDefault() const {
    if (!inTypeParameters_) return false;
    int depth = 0;
    for (size_t index = at() - 1; depth <= 0; --index) {
      if (depth == 0 && tokens_[index].is(Tok::Lambda)) return false;
      if (depth == 0 && tokens_[index].is(Tok::Colon)) return true;
      depth += tokens_[index].bracketChange();
    }
    return true;
  }

  [[nodiscard]] std::string_view operatorText() const {
    const Op op = peek().op;
    if (op == Op::BitAnd) return "^";
    if (op == Op::BitXor) return "&";
    return spellingOf(op);
  }

  [[nodiscard]] bool atUnpackingStar() const {
    if (!peek().is(Op::Mult)) return false;
    const Token before = previous();
    return !before.endsOperand() && !before.is(Tok::Except) && !before.is(Tok::Import) &&
           !peek(1).is(Tok::Comma) && !peek(1).is(Tok::RightParen) && !peek(1).is(Tok::Colon);
  }

  void name() {
    const Tok before = previous().kind;
    const bool isValue =
        before != Tok::Dot && before != Tok::Def && before != Tok::Class && before != Tok::Type;
    if (isValue && peek(1).is(Tok::Walrus)) {
      pass();
      pass();
      return;
    }
    inTypeParameters_ |= !isValue && before != Tok::Dot && peek(1).is(Tok::LeftBracket);
    size_t count = 1;
    while (peek(count).is(Tok::Dot) && peek(count + 1).is(Tok::Name)) count += 2;
    write(isValue && peek(count).is(Tok::LeftBracket) ? "1" : "z");
    while (count-- > 0) pass();
  }

  void strings() {
    const size_t first = at();
    int fields = 0;
    for (int open = 0; open > 0 || peek().startsString();) {
      if (peek().is(Tok::FStringStart)) ++open;
      if (peek().is(Tok::FStringEnd)) --open;
      if (peek().is(Tok::FieldOpen)) {
        field(fields++ == 0);
      } else {
        pass();
      }
    }
    write(fields == 0 ? "1" : "}");
    if (fields == 0) mask_.tokenEnds[first] = size();
    mask_.tokenEnds.back() = size();
  }

  void field(bool first) {
    replace(first ? "{(" : ",(");
    listsArguments_.push_back(false);
    while (!peek().endsField()) token();
    listsArguments_.pop_back();
    replace(")");
  }

  std::span<Token> tokens_;
  std::string_view text_;
  Mask mask_;
  /// The keyword of the latest line, and that which opened each enclosing block.
  Tok heading_ = Tok::End;
  std::vector<Tok> blocks_;
  /// For each open bracket or field, whether its commas part arguments or parameters.
  std::vector<bool> listsArguments_;
  bool inPattern_ = false;
  bool inTypeParameters_ = false;
};

}  // namespace

size_t Mask::findStuckToken(const Line& line) const {
  const uint32_t offset = line.span.begin + findParseError(line.span.of(text));
  const auto found = std::ranges::find_if(tokenEnds, [&](uint32_t end) { return end > offset; });
  return std::min<size_t>(found - tokenEnds.begin(), tokenEnds.size() - 1);
}

Mask maskTokens(std::span<Token> tokens, std::string_view text) {
  return Masker(tokens, text).run();
}

}  // namespace aglens::syntax
