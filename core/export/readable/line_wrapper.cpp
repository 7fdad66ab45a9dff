#include "export/readable/line_wrapper.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "syntax/lex/lexer.h"
#include "text/character_count.h"
#include "text/unicode.h"

namespace aglens::exporting {
namespace {

using syntax::Op;
using syntax::Tok;

constexpr int kContinuation = 4;
/// Brackets that are nested more deeply than this are not indented any further.
constexpr int kDeepestContinuation = 68;

/// Where an expression is split first, if it has several kinds of place.
enum class Joint : uint8_t {
  Comma,
  Comprehension,
  Conditional,
  Logical,
  Comparison,
  Bitwise,
  Sum,
  Term,
  None
};

/// A token, or a whole f-string.
struct Atom : syntax::Token {
  /// In characters from the start of the line.
  int beginColumn = 0;
  int endColumn = 0;
  /// For an opening bracket, the index of the closing one; otherwise its own.
  size_t last = 0;
  /// An f-string's.
  std::vector<Span> fields;
};

/// The indices of some atoms.
struct Run {
  size_t begin = 0;
  size_t end = 0;
};

std::vector<Atom> atomsOf(const std::vector<syntax::Token>& tokens, std::string_view code) {
  std::vector<Atom> atoms;
  int strings = 0;
  int fields = 0;
  for (const syntax::Token& token : tokens) {
    if (token.is(Tok::Newline) || token.is(Tok::End)) break;
    if (strings == 0) atoms.push_back({token});
    Atom& atom = atoms.back();
    atom.span.end = token.span.end;
    strings += (token.is(Tok::FStringStart) ? 1 : 0) - (token.is(Tok::FStringEnd) ? 1 : 0);
    if (token.is(Tok::FieldOpen) && fields++ == 0) atom.fields.push_back(token.span);
    if (token.is(Tok::FieldClose) && --fields == 0) atom.fields.back().end = token.span.end;
  }
  std::vector<size_t> open;
  for (size_t index = 0; index < atoms.size(); ++index) {
    Atom& atom = atoms[index];
    if (index > 0) {
      const Atom& before = atoms[index - 1];
      atom.beginColumn = before.endColumn + static_cast<int>(atom.span.begin - before.span.end);
    }
    atom.endColumn = atom.beginColumn + text::countCharacters(atom.span.of(code));
    atom.last = index;
    if (atom.bracketChange() > 0) open.push_back(index);
    if (atom.bracketChange() < 0) {
      atoms[open.back()].last = index;
      open.pop_back();
    }
  }
  return atoms;
}

Joint jointOfOperator(Op op) {
  if (op >= Op::Eq) return Joint::Comparison;
  if (op >= Op::LShift && op <= Op::BitAnd) return Joint::Bitwise;
  if (op == Op::Pow) return Joint::None;
  return op == Op::Add || op == Op::Sub ? Joint::Sum : Joint::Term;
}

/// A string as it is printed, in the smallest pieces that may stand in literals of their own.
class StringPieces {
 public:
  StringPieces(const Atom& atom, std::string_view code) : atom_(atom), code_(code) {
    const std::string_view text = atom.span.of(code);
    const size_t quote = text.find_first_of("'\"");
    const bool isTriple = text.size() >= quote + 6 && text[quote + 1] == text[quote];
    closing = text.substr(quote, isTriple ? 3 : 1);
    opening = text.substr(0, quote + closing.size());
    contents = {atom.span.begin + static_cast<uint32_t>(opening.size()),
                atom.span.end - static_cast<uint32_t>(closing.size())};
  }

  /// The end of the most pieces from `begin` that fit, which are one at least. A line end or a
  /// space ends them if one can.
  [[nodiscard]] uint32_t endOfLine(uint32_t begin, int columns) const {
    uint32_t end = begin;
    uint32_t afterSpace = begin;
    while (end < contents.end && (end == begin || code_[end - 1] != '\n')) {
      const uint32_t next = endOfPiece(end);
      columns -= text::countCharacters(Span{end, next}.of(code_));
      if (columns < 0 && end > begin) return afterSpace > (begin + end) / 2 ? afterSpace : end;
      end = next;
      if (code_[end - 1] == ' ') afterSpace = end;
    }
    return end;
  }

  std::string_view opening;
  std::string_view closing;
  Span contents;

 private:
  [[nodiscard]] uint32_t endOfPiece(uint32_t at) const {
    // Just before three quotes, a fourth would end the string.
    while (closing.size() > 1 && code_[at] == closing.front() && at + 1 < contents.end) ++at;
    const auto field = std::ranges::lower_bound(atom_.fields, at, {}, &Span::begin);
    if (field != atom_.fields.end() && field->begin == at) return field->end;
    if (atom_.is(Tok::FStringStart) && (code_[at] == '{' || code_[at] == '}')) return at + 2;
    if (code_[at] == '\\') {
      const char kind = code_[at + 1];
      return at + (kind == 'x' ? 4 : kind == 'u' ? 6 : kind == 'U' ? 10 : 2);
    }
    for (++at; text::continuesCharacter(code_[at]);) ++at;
    return at;
  }

  const Atom& atom_;
  std::string_view code_;
};

/// Each `reserve` is the number of characters that must follow on the last line of a run.
class LineWrapper {
 public:
  LineWrapper(MappedText& out, const MappedText& code, const std::vector<syntax::Token>& tokens,
              std::string_view margin, int column)
      : out_(out),
        code_(code),
        atoms_(atomsOf(tokens, code.text())),
        margin_(margin),
        base_(text::countCharacters(margin)),
        column_(column) {}

  void expression() {
    brackets_ = 1;
    flow({0, atoms_.size()}, base_, 0);
  }

  void statement() {
    const Atom& first = atoms_.front();
    const Run all{0, atoms_.size()};
    if (first.is(Tok::Global) || first.is(Tok::Nonlocal)) return declaration();
    if (all.end == 1 && first.is(Tok::String) && StringPieces(first, text()).closing.size() > 1)
      return docstring();
    if (first.is(Tok::Return) || first.is(Tok::Assert)) {
      put({0, 1});
      for (const Run part : first.is(Tok::Assert) ? split({1, all.end}, Joint::Comma)
                                                  : std::vector<Run>{{1, all.end}}) {
        const bool hasMessage = part.end != all.end;
        value({part.begin, part.end - (hasMessage ? 1 : 0)}, hasMessage ? 3 : 0);
        if (hasMessage) put({part.end - 1, part.end});
      }
      return;
    }
    const size_t begin = startOfValue();
    if (begin == 0) return chain(all, base_, 0);
    const Run targets{0, begin - 1};
    const bool isUnpacking = loosestJoint(targets) == Joint::Comma && countOfEquals(targets) == 0;
    isUnpacking ? value(targets, 4) : chain(targets, base_, 6);
    put({begin - 1, begin});
    value({begin, all.end}, 0);
  }

 private:
  [[nodiscard]] std::string_view text() const { return code_.text(); }
  [[nodiscard]] size_t after(size_t index) const { return atoms_[index].last + 1; }
  [[nodiscard]] int widthOf(Run run) const {
    return atoms_[run.end - 1].endColumn - atoms_[run.begin].beginColumn;
  }
  [[nodiscard]] int spaceBefore(size_t index) const {
    return startsLine_ ? 0 : atoms_[index].beginColumn - atoms_[index - 1].endColumn;
  }
  [[nodiscard]] bool fits(Run run, int reserve) const {
    return column_ + spaceBefore(run.begin) + widthOf(run) + reserve <= kReadableColumns;
  }
  [[nodiscard]] int deeper(int indent) const {
    return std::min(indent + kContinuation, std::max(kDeepestContinuation, base_ + kContinuation));
  }

  /// The indentation waits for the text, which may need some of its room.
  void newLine(int indent) {
    owesLine_ = startsLine_ = true;
    column_ = indent;
  }

  void startText() {
    if (std::exchange(owesLine_, false)) {
      out_.append("\n").append(margin_.substr(0, column_));
      out_.append(std::string(std::max(column_ - base_, 0), ' '));
    }
    startsLine_ = false;
  }

  void write(std::string_view text) {
    startText();
    out_.append(text);
    column_ += text::countCharacters(text);
  }

  void write(Span range) {
    startText();
    out_.append(code_, range);
    column_ += text::countCharacters(range.of(text()));
  }

  void put(Run run) {
    if (spaceBefore(run.begin) > 0) write(" ");
    write(Span{atoms_[run.begin].span.begin, atoms_[run.end - 1].span.end});
  }

  void declaration() {
    put({0, 2});
    for (size_t name = 3; name < atoms_.size(); name += 2) {
      if (fits({name - 1, name + 1}, 0)) {
        put({name - 1, name + 1});
        continue;
      }
      newLine(base_);
      put({0, 1});
      put({name, name + 1});
    }
  }

  /// In a string, a backslash at the end of a line adds nothing.
  void docstring() {
    const StringPieces pieces(atoms_.front(), text());
    write(Span{atoms_.front().span.begin, pieces.contents.begin});
    for (Span rest = pieces.contents; !rest.empty(); column_ = 0) {
      const std::string_view line = rest.of(text()).substr(0, rest.of(text()).find('\n'));
      const bool isLast = line.size() == rest.size();
      const bool fitsWhole =
          column_ + text::countCharacters(line) + (isLast ? 3 : 0) <= kReadableColumns;
      const uint32_t end = fitsWhole ? rest.begin + line.size() + (isLast ? 0 : 1)
                                     : pieces.endOfLine(rest.begin, kReadableColumns - column_ - 3);
      write(Span{rest.begin, end});
      rest.begin = end;
      if (!rest.empty() && text()[end - 1] != '\n') write("\\\n");
    }
    write(pieces.closing);
  }

  [[nodiscard]] int countOfEquals(Run run) const {
    int count = 0;
    for (size_t at = run.begin; at < run.end; at = after(at))
      count += atoms_[at].is(Tok::Equals) ? 1 : 0;
    return count;
  }

  /// After the last `=` of an assignment; otherwise 0.
  [[nodiscard]] size_t startOfValue() const {
    size_t begin = 0;
    for (size_t at = 0; at < atoms_.size() && !atoms_[at].is(Tok::Lambda); at = after(at)) {
      if (atoms_[at].is(Tok::Equals) || atoms_[at].is(Tok::AugAssign)) begin = at + 1;
    }
    return begin;
  }

  /// An expression of a statement, which gets brackets if it has none to break in.
  void value(Run run, int reserve) {
    if (run.begin == run.end) return;
    if (fits(run, reserve)) return put(run);
    if (loosestJoint(run) == Joint::None && bracketToOpen(run)) return chain(run, base_, reserve);
    write(spaceBefore(run.begin) > 0 ? " (" : "(");
    inside(run, base_);
    write(")");
  }

  void inside(Run run, int indent) {
    ++brackets_;
    newLine(deeper(indent));
    flow(run, deeper(indent), 0);
    newLine(indent);
    --brackets_;
  }

  /// Calls `visit(joint, index)` for each place outside brackets at which a new line may start.
  template <typename Visit>
  void forEachJoint(Run run, const Visit& visit) const {
    int lambdas = 0;
    bool inTarget = false;
    bool inComprehension = false;
    for (size_t at = run.begin; at < run.end; at = after(at)) {
      const Atom& atom = atoms_[at];
      const bool isFree = lambdas == 0 && !inTarget && at > run.begin;
      if (isFree && atom.is(Tok::Comma) && at + 1 < run.end) visit(Joint::Comma, at + 1);
      if (isFree) visit(jointBefore(at, inComprehension), at);
      if (atom.is(Tok::Lambda)) ++lambdas;
      if (atom.is(Tok::Colon) && lambdas > 0) --lambdas;
      if (atom.is(Tok::For)) inTarget = inComprehension = true;
      if (atom.is(Tok::In)) inTarget = false;
    }
  }

  [[nodiscard]] Joint jointBefore(size_t at, bool inComprehension) const {
    const Atom& atom = atoms_[at];
    if (!atoms_[at - 1].endsOperand() && !atoms_[at - 1].startsString()) return Joint::None;
    switch (atom.kind) {
      case Tok::Async:
      case Tok::For: return Joint::Comprehension;
      case Tok::If: return inComprehension ? Joint::Comprehension : Joint::Conditional;
      case Tok::Else: return Joint::Conditional;
      case Tok::And:
      case Tok::Or: return Joint::Logical;
      case Tok::In:
      case Tok::Is:
      case Tok::Not: return Joint::Comparison;
      case Tok::Operator: return jointOfOperator(atom.op);
      default: return Joint::None;
    }
  }

  [[nodiscard]] Joint loosestJoint(Run run) const {
    Joint loosest = Joint::None;
    forEachJoint(run, [&](Joint joint, size_t /*at*/) { loosest = std::min(loosest, joint); });
    return loosest;
  }

  [[nodiscard]] std::vector<Run> split(Run run, Joint wanted) const {
    std::vector<Run> parts{run};
    forEachJoint(run, [&](Joint joint, size_t at) {
      if (joint != wanted) return;
      parts.back().end = at;
      parts.push_back({at, run.end});
    });
    return parts;
  }

  /// A name or a literal, with its comma. Several of those share a line.
  [[nodiscard]] bool isShortItem(Run run) const {
    return run.end - run.begin == (atoms_[run.end - 1].is(Tok::Comma) ? 2 : 1);
  }

  /// Inside brackets.
  void flow(Run run, int indent, int reserve) {
    if (fits(run, reserve)) return put(run);
    if (run.end - run.begin > 1 && atoms_[run.end - 1].is(Tok::Comma) &&
        loosestJoint(run) != Joint::Comma) {
      flow({run.begin, run.end - 1}, indent, reserve + 1);
      return put({run.end - 1, run.end});
    }
    const Joint joint = loosestJoint(run);
    if (joint == Joint::None) return chain(run, indent, reserve);
    const bool hangs = joint != Joint::Comma && (atoms_[run.begin].is(Tok::Lambda) ||
                                                 atoms_[run.begin + 1].is(Tok::Equals) ||
                                                 atoms_[run.begin + 1].is(Tok::Colon));
    bool followsShortItem = false;
    for (const Run part : split(run, joint)) {
      const int left = part.end == run.end ? reserve : 0;
      const bool isShort = joint == Joint::Comma && isShortItem(part);
      const int own = hangs && part.begin != run.begin ? deeper(indent) : indent;
      if (part.begin != run.begin && !(isShort && followsShortItem && fits(part, left)))
        newLine(own);
      flow(part, own, left);
      followsShortItem = isShort;
    }
  }

  /// The opening bracket with the most inside it, of those that this line can hold.
  [[nodiscard]] std::optional<size_t> bracketToOpen(Run run) const {
    std::optional<size_t> best;
    for (size_t at = run.begin; at < run.end && fits({run.begin, at + 1}, 0); at = after(at)) {
      if (atoms_[at].last <= at + 1) continue;
      if (!best || widthOf({at, after(at)}) >= widthOf({*best, after(*best)})) best = at;
    }
    return best;
  }

  /// Atoms and brackets, between which a line ends only if no bracket can be opened.
  void chain(Run run, int indent, int reserve) {
    // Outside brackets, a line that goes on needs room for its backslash.
    const int backslash = brackets_ == 0 ? 2 : 0;
    while (run.begin < run.end && !fits(run, reserve)) {
      if (const std::optional<size_t> open = bracketToOpen(run)) {
        put({run.begin, *open + 1});
        inside({*open + 1, atoms_[*open].last}, indent);
        run.begin = atoms_[*open].last;
        continue;
      }
      const Run next{run.begin, run.begin + 1};
      const int left = next.end == run.end ? reserve : backslash;
      if (!fits(next, left) && !startsLine_ && !isWorthStartingHere(next.begin)) {
        write(brackets_ == 0 ? " \\" : "");
        newLine(deeper(indent));
        continue;
      }
      putAtom(next, indent, left);
      run.begin = next.end;
    }
    if (run.begin < run.end) put(run);
  }

  /// Whether it is a string that a line of its own would not hold either.
  [[nodiscard]] bool isWorthStartingHere(size_t index) const {
    constexpr int kLeastRoom = 30;
    return atoms_[index].startsString() && column_ + kLeastRoom < kReadableColumns &&
           base_ + widthOf({index, index + 1}) > kReadableColumns;
  }

  void putAtom(Run run, int indent, int reserve) {
    const Atom& atom = atoms_[run.begin];
    if (fits(run, reserve) || !atom.startsString() || StringPieces(atom, text()).contents.empty()) {
      if (owesLine_) column_ = std::clamp(kReadableColumns - reserve - widthOf(run), 0, column_);
      return put(run);
    }
    // Python joins the literals that stand side by side.
    const StringPieces pieces(atom, text());
    const int frame = text::countCharacters(pieces.opening) +
                      text::countCharacters(pieces.closing) + std::max(reserve, 2);
    if (spaceBefore(run.begin) > 0) write(" ");
    for (Span rest = pieces.contents; !rest.empty();) {
      const Span line{rest.begin, pieces.endOfLine(rest.begin, kReadableColumns - column_ - frame)};
      if (owesLine_)
        column_ = std::clamp(kReadableColumns - frame - text::countCharacters(line.of(text())), 0,
                             column_);
      write(Span{atom.span.begin, pieces.contents.begin});
      write(line);
      write(pieces.closing);
      rest.begin = line.end;
      if (rest.empty()) break;
      write(brackets_ == 0 ? " \\" : "");
      newLine(brackets_ == 0 ? deeper(indent) : indent);
    }
  }

  MappedText& out_;
  const MappedText& code_;
  std::vector<Atom> atoms_;
  std::string_view margin_;
  int base_;
  int column_;
  int brackets_ = 0;
  /// Nothing of the code stands on this line yet.
  bool startsLine_ = true;
  /// Nor have its line end and its indentation been written.
  bool owesLine_ = false;
};

}  // namespace

void appendWrappedStatement(MappedText& out, const MappedText& code, Span line,
                            std::string_view margin) {
  if (text::countCharacters(margin) + text::countCharacters(line.of(code.text())) >
      kReadableColumns) {
    const syntax::LogicalLine scanned = syntax::scanLogicalLine(code.text(), line.begin);
    if (scanned.isComplete)
      return LineWrapper(out, code, scanned.tokens, margin, text::countCharacters(margin))
          .statement();
  }
  out.append(code, line);
}

void appendWrappedExpression(MappedText& out, const MappedText& code, std::string_view margin,
                             int column) {
  const syntax::LogicalLine scanned = syntax::scanLogicalLine(code.text(), 0);
  if (scanned.isComplete)
    return LineWrapper(out, code, scanned.tokens, margin, column).expression();
  out.append(code);
}

std::string wrappedComment(std::string_view prose, std::string_view indent, int columns) {
  constexpr int kLeastRoom = 16;
  const auto room =
      static_cast<size_t>(std::max(columns - text::countCharacters(indent) - 1, kLeastRoom));
  std::string text = "#";
  size_t used = 0;
  while (!prose.empty()) {
    const std::string_view whole = prose.substr(0, prose.find_first_of(" \r\n"));
    const std::string_view word = text::leadingCharacters(whole, room - 1);
    prose.remove_prefix(std::min(word.size() + (word == whole ? 1 : 0), prose.size()));
    if (used > 0 && used + word.size() + 1 > room) {
      text.append("\n").append(indent).append("#");
      used = 0;
    }
    text.append(" ").append(word);
    used += word.size() + 1;
  }
  return text.append("\n").append(indent);
}

}  // namespace aglens::exporting
